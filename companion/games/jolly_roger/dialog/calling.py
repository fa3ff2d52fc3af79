"""Between presses: the box calls a split, a choice or a turn by itself, once the cards have made it plain."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

from companion.engine.match import Match
from companion.games.jolly_roger.dialog.judging import Glance, Judge
from companion.games.jolly_roger.rules.cards import SEATS
from companion.games.jolly_roger.rules.moves import Choose, Move
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.rules.telling import describe
from companion.games.jolly_roger.tracking.marks import having
from companion.games.jolly_roger.tracking.tracker import Tracker
from companion.games.jolly_roger.tracking.turn import laid_by
from companion.ui.flow import Flow
from companion.ui.lookout import CONFIRM_SECONDS, TWICE_SECONDS, Lookout, Moved
from companion.ui.screen import Screen
from companion.ui.widgets import OK, ask, watch

# The cards must lie this long, and then be seen once more: a player may think again.
DWELL_SECONDS = 0.7
# How long a doubt stands before the box asks for a press. While a move is half made, a late OK may be on its way.
PATIENCE_SECONDS = {"nothing": None, "begun": CONFIRM_SECONDS, "done": 2.5}


class Bar:
    """The moves that the players have overruled, which are not to be called while their cards lie there."""

    def __init__(self, resumed: bool) -> None:
        self._moves = Counter[str]()
        self._takes_the_next = resumed  # a game may have stopped just after an undo

    def add(self, moves: Counter[str]) -> None:
        """A turn that was keyed in is undone card by card, so these add up. With none, it bars the next that shows."""
        self._moves = self._moves + moves if moves else Counter()
        self._takes_the_next = not moves

    def lift(self) -> None:
        self._moves, self._takes_the_next = Counter(), False

    def stops(self, moves: Counter[str]) -> bool:
        if self._takes_the_next:
            self.add(moves)
        return bool(moves) and moves <= self._moves


class HandsFree:
    """Records only what is legal and sure. It never refuses, and asks for nothing but a press."""

    def __init__(self, match: Match[State, Move], tracker: Tracker, lookout: Lookout) -> None:
        self._match, self._tracker, self._lookout = match, tracker, lookout
        self._called_at = -math.inf  # of the last split or turn, until an OK confirms it
        self._bar = Bar(resumed=bool(match.history))

    @property
    def calls(self) -> bool:
        return self._match.hands_free and self._lookout.works

    def bar(self, moves: Iterable[Move] = ()) -> None:
        """The players have overruled the cards: these moves, or else whatever the cards now spell."""
        self._bar.add(self._gist(moves))

    def await_move(self, screen: Screen, stalled: Screen) -> Flow[str | None]:
        """Returns a key's label, or None if a move was called or a press only confirmed one."""
        if not self._match.hands_free:
            return (yield from self._lookout.during(ask(screen)))
        self._lookout.look_again()
        key = yield from self._watch(screen, None, lambda: True)
        while not key:
            glance, changed = self._glance(), self._changes()
            if not (glance.entries or glance.reopens):
                key = yield from self._watch(screen, PATIENCE_SECONDS[glance.progress], changed)
                if not (key or changed()):
                    key = yield from self._watch(stalled, None, changed)
            elif not (key := (yield from self._dwell(screen, changed))) and not changed():
                self._call(glance)
                return None
        return None if self._confirms(key) else key

    def _call(self, glance: Glance) -> None:
        self._bar.lift()
        if glance.reopens:
            self._tracker.reopen()
        else:
            Judge(self._match, self._tracker, self._lookout).record(glance.entries)
        if glance.entries and not isinstance(glance.entries[-1].move, Choose):
            self._called_at = self._match.now
        elif (turn := self._glance()).entries:  # the cards that show a choice or a change may be the whole pile
            self._call(turn)

    def _dwell(self, screen: Screen, changed: Callable[[], bool]) -> Flow[str | None]:
        """No picture comes of a table in motion, so only a fresh one shows that it has stayed still."""
        if (key := (yield from self._watch(screen, DWELL_SECONDS, changed))) or changed():
            return key
        self._lookout.look_again()
        return (yield from self._watch(screen, None, lambda: True))

    def _watch(self, screen: Screen, seconds: float | None, moved: Callable[[], bool]) -> Flow[str | None]:
        with suppress(Moved):
            key = yield from self._lookout.during(watch(screen, seconds=seconds, now=self._match.now), moved)
            return key if isinstance(key, str) else None
        return None

    def _changes(self) -> Callable[[], bool]:
        """Tells whether the table has come to look different since this was asked for."""

        def view() -> object:
            return self.calls, self._tracker.sees_all, self._tracker.zones

        before = view()
        return lambda: view() != before

    def _glance(self) -> Glance:
        if not self.calls:
            return Glance("nothing")
        glance = Judge(self._match, self._tracker, self._lookout, pressed=False).glance()
        if not self._tracker.sees_all:
            return Glance(glance.progress)
        if glance.progress == "nothing":
            if not any(having(laid_by(seat, self._tracker.zones), None, "seen") for seat in SEATS):
                self._bar.lift()
        elif self._bar.stops(self._gist(entry.move for entry in glance.entries)):
            return Glance(glance.progress)
        return glance

    def _confirms(self, key: str) -> bool:
        """Whether this press is for the move that was called. A pile's key is, until the piles could be read."""
        since = self._match.now - self._called_at
        if key != OK:
            return since < TWICE_SECONDS
        self._called_at = -math.inf
        return since < CONFIRM_SECONDS and not self._needs_a_press()

    def _needs_a_press(self) -> bool:
        """Whether all of the next move is down and cannot be called, or the last turn is to be judged again."""
        glance = self._glance()
        return glance.reopens or (glance.progress == "done" and not glance.entries)

    def _gist(self, moves: Iterable[Move]) -> Counter[str]:
        """What all can see of these moves, in whatever order they were made."""
        state = self._match.table
        return Counter(str(move.pile) if isinstance(move, Choose) else describe(state, move) for move in moves)
