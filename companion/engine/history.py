"""The fold from a record's moves to the table. Live play, resuming, undo and `check` are all this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic

from companion.engine.lines import read_entry, write_entry
from companion.engine.record import Entry, Header, Line, Move, Outcome
from companion.engine.rules import Rules, Table
from companion.errors import Foul


class History(Generic[Table, Move]):
    """The moves that stand, and the table after each."""

    def __init__(self, game: Rules[Table, Move], header: Header) -> None:
        if len(header.players) not in game.seats:
            raise Foul(f"{game.title} is not for {len(header.players)} players")
        if not 1 <= header.first <= len(header.players):
            raise Foul(f"There is no seat {header.first}")
        self.game = game
        self.header = header
        self.entries: list[Entry[Move]] = []
        self.story: list[str] = []  # a sentence for each of the entries
        self.tables = [game.start(header)]  # before each of the entries, and after the last

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def outcome(self) -> Outcome:
        return self.game.outcome(self.table)

    @property
    def lines(self) -> list[Line]:
        """The entries, as a record spells them."""
        return [write_entry(self.game, entry) for entry in self.entries]

    @property
    def last_step(self) -> Sequence[Move]:
        """The moves that an undo would take back."""
        start = len(self.entries) - 1
        while start > 0 and self.entries[start].joined:
            start -= 1
        return [entry.move for entry in self.entries[max(start, 0) :]]

    def add(self, *entries: Entry[Move]) -> None:
        """Apply all of these or, on a Foul, none."""
        tables = [self.table]
        for entry in entries:
            tables.append(self.game.apply(tables[-1], entry.move, entry.allowed))
        for table, entry in zip(tables, entries, strict=False):
            self.story.append(self.game.describe(table, entry.move) + " (allowed)" * entry.allowed)
        self.entries += entries
        self.tables += tables[1:]

    def undo(self) -> None:
        if not (lost := len(self.last_step)):
            raise Foul("There is no move to undo")
        del self.entries[-lost:], self.story[-lost:], self.tables[-lost:]

    def follow(self, line: Line) -> None:
        """Do as one line of a record says. Raises Malformed or Foul."""
        if entry := read_entry(self.game, line):
            self.add(entry)
        else:
            self.undo()
