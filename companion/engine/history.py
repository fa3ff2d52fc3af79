"""The fold from a record's moves to the table. Live play, resuming, undo and `check` are all this."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from companion.engine.lines import read_entry, write_entry
from companion.engine.recap import Moment, Recap
from companion.engine.record import Entry, Header, Line, Move, Outcome, Table
from companion.engine.rules import Rules
from companion.errors import Foul


@dataclass(frozen=True, slots=True)
class Told(Generic[Move]):
    """One sentence of a game's story."""

    move: Move
    sentence: str
    lasting: bool  # it tells of a secret that was shown, and no undo takes it out


class History(Generic[Table, Move]):
    """The moves that stand, the table after each, and the story, which keeps what was shown through any undo."""

    def __init__(self, game: Rules[Table, Move], header: Header) -> None:
        if len(header.players) not in game.seats:
            raise Foul(f"{game.title} is not for {len(header.players)} players")
        if not 1 <= header.first <= len(header.players):
            raise Foul(f"There is no seat {header.first}")
        self.game = game
        self.header = header
        self.entries: list[Entry[Move]] = []
        self.tables = [game.start(header)]  # before each of the entries, and after the last
        self.told: list[Told[Move]] = []
        self._places: list[int] = []  # where in `told` each of the entries is
        self._kept = 0  # how many entries the last undo left
        self.lost: Sequence[Move] = ()  # and what it took
        self._retold: deque[Move] = deque()  # what remains of that, and is in the story ahead of its line
        self._was_sealed = False  # by an earlier step, which may have been undone but is still in the record

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def outcome(self) -> Outcome:
        return self.game.outcome(self.table)

    @property
    def sealed(self) -> bool:
        """Whether its record names something that is still a secret."""
        return (self._was_sealed or self.game.seals(self.table)) and not self.outcome.over

    @property
    def story(self) -> list[str]:
        return [told.sentence for told in self.told]

    @property
    def recap(self) -> Recap:
        """Empty unless the game is over, since it tells secrets."""
        if not self.outcome.over:
            return Recap()
        return self.game.recap(list(map(Moment, self.tables, (entry.move for entry in self.entries), self.tables[1:])))

    @property
    def lines(self) -> list[Line]:
        """The entries, as a record spells them."""
        return [write_entry(self.game, entry) for entry in self.entries]

    @property
    def last_step(self) -> Sequence[Move]:
        """The newest move, and those that it is joined to."""
        start = len(self.entries) - 1
        while start > 0 and self.entries[start].joined:
            start -= 1
        return [entry.move for entry in self.entries[max(start, 0) :]]

    @property
    def fresh(self) -> Move | None:
        """The newest move but for notices, unless an undo has come since: all that it called for was done long ago."""
        since = (entry.move for entry in reversed(self.entries[self._kept :]))
        return next((move for move in since if not self.game.is_notice(move)), None)

    @property
    def undoable(self) -> Sequence[Told[Move]]:
        """What an undo would take back: the last step, less its notices."""
        step = zip(reversed(self.last_step), reversed(self._places), strict=False)
        return [self.told[place] for move, place in step if not self.game.is_notice(move)][::-1]

    @property
    def owed(self) -> Sequence[Move]:
        """The moves that must follow the last undo, where the record ends before them."""
        moves = [entry.move for entry in self.entries]
        due, made = list(self.game.remains(moves[: self._kept], self.lost)), moves[self._kept :]
        return due[len(made) :] if due[: len(made)] == made else ()

    def add(self, *entries: Entry[Move]) -> None:
        """Apply all of these or, on a Foul, none."""
        tables = [self.table]
        for entry in entries:
            tables.append(self.game.apply(tables[-1], entry.move, entry.allowed))
        for table, entry in zip(tables, entries, strict=False):
            self._was_sealed |= not entry.joined and self.game.seals(table)
            self._places.append(len(self.told))
            if self._retold and self._retold.popleft() == entry.move:
                continue
            self._retold.clear()
            sentence = self.game.describe(table, entry.move) + " (allowed)" * entry.allowed
            self.told.append(Told(entry.move, sentence, self.game.is_notice(entry.move)))
        self.entries += entries
        self.tables += tables[1:]

    def undo(self) -> None:
        if not (lost := self.last_step):
            raise Foul("There is no move to undo")
        self._was_sealed |= self.game.seals(self.table)
        self._retold.clear()
        for move in reversed(lost):
            del self.entries[-1], self.tables[-1]
            place, facts = self._places.pop(), self.game.remains((), [move])
            self._retold.extendleft(reversed(facts))
            if not self.game.is_notice(move):
                self.told[place : place + 1] = self._undone(self.told[place], facts)
        self._kept, self.lost = len(self.entries), lost

    def follow(self, line: Line) -> None:
        """Do as one line of a record says. Raises Malformed or Foul."""
        if entry := read_entry(self.game, line):
            self.add(entry)
        else:
            self.undo()

    def _undone(self, told: Told[Move], facts: Sequence[Move]) -> list[Told[Move]]:
        """What the story keeps of a move."""
        kept = [replace(told, sentence=f"{told.sentence} (undone)", lasting=True)] * self.game.reveals(told.move)
        return kept + [Told(fact, self.game.describe(self.table, fact), lasting=True) for fact in facts]
