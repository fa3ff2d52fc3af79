"""Judging a move before the table: doubt first, then the refusal, and last the record."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from companion.engine.match import Match
from companion.errors import Foul
from companion.games.davy_jones.dialog.sight import Sight
from companion.games.davy_jones.rules.cards import face
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Buy, Correction, Discard, Move, Peek, cards_played
from companion.games.davy_jones.rules.state import Table
from companion.ui.flow import Back, Flow
from companion.ui.screen import Screen
from companion.ui.widgets import ask, confirm, refuse

Judged = TypeVar("Judged", bound=Move)

# The deck is counted, not seen. Each wrong key at the pile puts the count out by one.
MISCOUNT = 3


class Retry(Exception):
    """The players have put the cards right, and want another look."""


class Referee:
    def __init__(self, match: Match[Table, Move], sight: Sight) -> None:
        self.match = match
        self.sight = sight

    @property
    def table(self) -> Table:
        return self.match.table

    def confirm(self, title: str, *lines: str) -> Flow[bool]:
        """Put a doubt to the table."""
        return (yield from self.sight.during(confirm(title, *lines, doubt=True)))

    def rule(self, move: Judged, fix: Callable[[], Flow[Judged]]) -> Flow[tuple[Judged, bool]]:
        """The move as it is to stand, and whether it stands only because the table allowed it."""
        while True:
            yield from self._doubt_the_pile(move)
            if (foul := foul_in(self.table, move)) is None:
                return move, False
            if (yield from self.refuse(foul)):
                return move, True
            move = yield from fix()

    def refuse(self, foul: Foul) -> Flow[bool]:
        """True if the table allows it, and False to fix the reading. Raises Retry."""
        try:
            answer = yield from self.sight.during(refuse(foul))
        except Back:
            self.sight.start_again()
            raise
        if answer == "Retry":
            self.sight.start_again()
            raise Retry
        return answer == "Allow"

    def play(self, move: Move, allowed: bool = False, *, joined: bool = False) -> Flow[None]:
        before = self.table
        self.record(move, allowed, joined=joined)
        if not isinstance(move, Correction):
            yield from self.call_reshuffle(before)

    def record(self, move: Move, allowed: bool = False, *, joined: bool = False) -> None:
        """A `joined` line is undone with the one before it."""
        before = self.table
        self.match.play(move, allowed=allowed, joined=joined)
        if not isinstance(move, Peek):
            self.sight.trade = None
        if not (trail := self.sight.trail):
            return
        match move:
            case Buy(give=give, take=take):
                trail.explain(before.shop.index(take) if take in before.shop else "pile", give)
            case Discard(card=card):
                trail.explain("pile", card)

    def call_reshuffle(self, before: Table) -> Flow[None]:
        if self.table.shuffles == before.shuffles or self.table.winner:
            return
        lines = (f"Shuffle the pile, all but {face(self.table.top)}, into a new deck. Then draw",)
        screen = Screen("The deck is empty", lines, ("Done", "", "Not yet"), focus=0)
        if (yield from self.sight.during(ask(screen))) == "Not yet":
            self.record(Correction(deck=0), joined=True)

    def _doubt_the_pile(self, move: Move) -> Flow[None]:
        """A card is thought buried on the word of a key, and keys are mistaken."""
        for card in cards_played(move):
            if card in self.table.outbid and (
                yield from self.confirm(f"Was {face(card)} bought?", "I thought that it stayed in the pile")
            ):
                self.record(Correction(bought=card), joined=True)
            doubted = card in self.table.buried and self.table.deck < MISCOUNT
            if doubted and (yield from self.confirm("Was there a shuffle?", f"{face(card)} was in the pile")):
                self.record(Correction(shuffled=True), joined=True)
