"""The fold from a record's lines to the table. Live play, resuming, undo and `check` are all this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic

from companion.engine.game import Game, Table
from companion.engine.record import Header, Line, Outcome
from companion.errors import Foul, Malformed

UNDO = "undo"
# Marks a move that came with the one before it, from one press, and is undone with it.
JOINED = "joined"


class History(Generic[Table]):
    def __init__(self, game: Game[Table], header: Header) -> None:
        if len(header.players) not in game.seats:
            raise Foul(f"{game.title} is not for {len(header.players)} players")
        if not 1 <= header.first <= len(header.players):
            raise Foul(f"There is no seat {header.first}")
        self.game = game
        self.header = header
        self.lines: list[Line] = []
        self.story: list[str] = []  # a sentence for each of the lines
        self._tables = [game.start(header)]

    @property
    def table(self) -> Table:
        return self._tables[-1]

    @property
    def outcome(self) -> Outcome:
        return self.game.outcome(self.table)

    @property
    def last_step(self) -> Sequence[Line]:
        """The moves that an undo would take back."""
        start = len(self.lines) - 1
        while start > 0 and self.lines[start].get(JOINED):
            start -= 1
        return self.lines[max(start, 0) :]

    def add(self, *lines: Line) -> None:
        """Apply one undo, or moves: all of them or, on a Foul, none."""
        if not all(isinstance(line.get("move"), str) for line in lines):
            raise Malformed('has no "move" that names a kind of move')
        if [line["move"] for line in lines] == [UNDO]:
            self._undo()
            return
        tables = [self.table]
        for line in lines:
            tables.append(self.game.apply(tables[-1], line))
        self.story += list(map(self.game.describe, tables, lines))
        self.lines += lines
        self._tables += tables[1:]

    def _undo(self) -> None:
        if not (lost := len(self.last_step)):
            raise Foul("There is no move to undo")
        del self.lines[-lost:], self.story[-lost:], self._tables[-lost:]
