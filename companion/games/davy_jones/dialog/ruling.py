"""Judging a move before the table: the refusal, and the record."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from companion.engine.match import Match
from companion.engine.recap import Moment
from companion.errors import Foul
from companion.games.davy_jones.dialog.pending import Habit
from companion.games.davy_jones.dialog.places import where_laid
from companion.games.davy_jones.dialog.screens import DONE, reshuffle
from companion.games.davy_jones.dialog.watching import TableLookout
from companion.games.davy_jones.rules.cards import face
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Correction, Move, Peek, cards_played
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.explain import FIRST, against_the_record
from companion.inference.chooser import Ask, decide
from companion.ui.flow import Back, Flow, Retry
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ALLOW, RETRY, ask, confirm, refuse

Judged = TypeVar("Judged", bound=Move)

NOT_YET = Option("not-yet", "Not yet")


class Referee:
    """The match and the camera, as the dialogs of one game use them."""

    def __init__(self, match: Match[State, Move], lookout: TableLookout) -> None:
        self.match = match
        self.lookout = lookout

    @property
    def table(self) -> State:
        return self.match.table

    @property
    def newest(self) -> int:
        """Where the last move is among those that stand."""
        return len(self.match.moves) - 1

    def moment(self, at: int) -> Moment[State, Move]:
        history = self.match.history
        assert history
        return Moment(history.tables[at], history.entries[at].move, history.tables[at + 1])

    def confirm(
        self, title: str, *lines: str, id: str, about: tuple[str | int, ...], moved: Callable[[], bool] = lambda: False
    ) -> Flow[bool]:
        """Put a doubt to the table. Raises Moved if `moved` comes to hold meanwhile."""
        return self.lookout.during(confirm(title, *lines, doubt=True, id=id, about=about), moved)

    def rule(self, move: Judged, fix: Callable[[], Flow[Judged]]) -> Flow[tuple[Judged, bool]]:
        """The move as it is to stand, and whether it stands only because the table allowed it."""
        while True:
            yield from self._mend_the_record(move)
            if (foul := foul_in(self.table, move)) is None:
                return move, False
            if (yield from self.refuse(foul)):
                return move, True
            move = yield from fix()

    def refuse(self, foul: Foul) -> Flow[bool]:
        """True if the table allows it, and False to fix the reading. Raises Retry."""
        try:
            answer = yield from self.lookout.during(refuse(foul))
        except Back:
            self.lookout.start_again()
            raise
        if answer == RETRY:
            self.lookout.start_again()
            raise Retry
        return answer == ALLOW

    def play(self, move: Move, allowed: bool = False) -> Flow[None]:
        self.record(move, allowed)
        yield from self.call_reshuffle(self.newest)

    def record(self, move: Move, allowed: bool = False, *, joined: bool = False) -> None:
        """A `joined` line is undone with the one before it."""
        before = self.table
        self.match.play(move, allowed=allowed, joined=joined)
        if not isinstance(move, Peek):
            self.lookout.habit = Habit()
        if self.table.turn != before.turn:
            self.lookout.end_turn()
        if (trail := self.lookout.trail) and (laid := where_laid(move, before)):
            trail.played(*laid)
        if trail and self.table.shuffles != before.shuffles:
            trail.peeped.clear()

    def call_reshuffle(self, at: int) -> Flow[None]:
        """If that move has emptied the deck."""
        it = self.moment(at)
        if it.after.shuffles != it.before.shuffles and not isinstance(it.move, Correction) and not self.table.winner:
            yield from self.lookout.chore(at, self._reshuffle(it.move))

    def _reshuffle(self, move: Move) -> Flow[None]:
        lines = (reshuffle(self.table, move),)
        screen = Screen("The deck is empty", lines, (DONE, "", NOT_YET), focus=0, id="reshuffle")
        if (yield from self.lookout.during(ask(screen))) == NOT_YET:
            self.record(Correction(deck=0), joined=True)

    def _mend_the_record(self, move: Move) -> Flow[None]:
        """Before a card is said to belong in the pile, the table is asked about each way that it could have left."""
        denied: list[object] = []
        while True:
            accounts = [
                each
                for each in against_the_record(self.lookout.trail, self.table, move)
                if each.facts[FIRST] not in denied
            ]
            if not isinstance(doubt := decide(accounts, pressed=True, can_wait=False), Ask):
                return
            mend = next(each for each in doubt.answers if isinstance(each, Correction))
            card = mend.bought or next(card for card in cards_played(move) if card in self.table.buried)
            words = (f"Was {face(card)} bought?", "I thought that it stayed in the pile")
            words = words if mend.bought else ("Was there a shuffle?", f"{face(card)} was in the pile")
            if (yield from self.confirm(*words, id="left-the-pile", about=(card,))):
                self.record(mend, joined=True)
            else:
                denied.append(mend)
