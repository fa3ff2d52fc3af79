"""Carries out each verdict: records, and after a press also waits, asks or refuses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, cast

from companion.engine.match import Match
from companion.engine.record import Entry
from companion.games.jolly_roger.dialog import questions, screens
from companion.games.jolly_roger.rules.moves import Choose, Move, Split
from companion.games.jolly_roger.rules.state import Pile, State
from companion.games.jolly_roger.tracking import split, turn
from companion.games.jolly_roger.tracking.chart import LOOSE, at_the_edge
from companion.games.jolly_roger.tracking.claims import UNFINISHED
from companion.games.jolly_roger.tracking.marks import Marks, faces, having
from companion.games.jolly_roger.tracking.open_turn import CHANGED
from companion.games.jolly_roger.tracking.tracker import Tracker
from companion.games.jolly_roger.tracking.turn import Hearing
from companion.inference.chooser import Accept, Ask, Refuse, Verdict, Wait, close_to_the_best, decide
from companion.inference.explanation import Explanation
from companion.ui.flow import Flow
from companion.ui.lookout import LOOKING, Lookout, Moved
from companion.ui.widgets import OK, refuse, watch

# After a press that came early, how long the table may lie still before the box gives up waiting; and in all.
STILL_SECONDS, PATIENCE_SECONDS = 3.0, 15.0
# Where every card is down, one more movement could still change the verdict.
PAUSE_SECONDS = 1.6


class Glance(NamedTuple):
    """What the table says with no press."""

    progress: Literal["nothing", "begun", "done"]  # of the move that is due
    entries: tuple[Entry[Move], ...] = ()  # if it is plain
    reopens: bool = False  # the last turn has been changed since its call


class Judge:
    """Rules on what one press has asked about. It raises Retry or Fix when the players choose those."""

    def __init__(self, match: Match[State, Move], tracker: Tracker, lookout: Lookout, pressed: bool = True) -> None:
        self._match, self._tracker, self._lookout = match, tracker, lookout
        self._hearing = Hearing(pressed)
        self._accounts: list[Explanation[Entry[Move]]] = []  # of the turn, at the last verdict
        self._until = match.now + PATIENCE_SECONDS

    def catch_up(self) -> Flow[None]:
        """The move that is due, and then any in this round that the players have finished without a press."""
        if self._has_thought_again():
            self._tracker.reopen()
        match, round_ = self._match, self._match.table.round
        while match.table.round == round_ and (entries := (yield from self._ruling())):
            self.record(entries)

    def record(self, entries: tuple[Entry[Move], ...]) -> None:
        """A split or a choice takes the place of the one that was recorded, and is a step of its own."""
        last, before, zones = entries[-1].move, self._match.table, self._tracker.zones
        if not isinstance(last, Split | Choose):
            self._match.enter(*entries)
            self._tracker.settle(before.turn)
            # What the players have said of a turn stands, whatever the camera makes of it later.
            if not (self._hearing.true or self._hearing.false or self._hearing.allowed):
                self._tracker.leave_open(before, zones)
            self._hearing = Hearing(pressed=False)
            return
        if isinstance(last, Choose) and self._match.table.phase == "choose":
            self._tracker.close_the_split()
        for entry in reversed(entries):
            if self._before(type(entry.move)):
                self._match.undo()
        for entry in entries:
            self._match.enter(entry)
        if isinstance(last, Split):
            self._hearing = Hearing(pressed=True)

    def glance(self) -> Glance:
        if self._has_thought_again():
            return Glance("nothing", reopens=True)
        state, zones, verdict = self._match.table, self._tracker.zones, self._verdict()
        if entries := _moves(verdict):
            return Glance("done", entries)
        if state.phase == "split":
            lying = having(zones[LOOSE], "new", "seen")
            return Glance(
                "done" if split.is_whole(lying) else "begun" if lying[1:] or split.has_begun(zones) else "nothing"
            )
        if state.phase == "choose":
            return Glance("nothing" if isinstance(verdict, Accept) else "begun")
        left = len(cast(Pile, self._accounts[0].facts[turn.AWAITED])) if self._accounts else 0
        return Glance("nothing" if left == len(state.hand) else "begun" if left else "done")

    def take(self, keyed: int) -> None:
        """Records the pile whose key was pressed, unless it is plainly the other that is being played."""
        state = self._match.table
        accounts = self._choices(state, Hearing(pressed=False), keyed)
        other = _moves(decide(accounts, pressed=True, can_wait=False)) if self._lookout.works else ()
        self.record(other or (Entry(Choose(state.turn, keyed)),))

    def _ruling(self) -> Flow[tuple[Entry[Move], ...]]:
        """What to record, if anything."""
        while not (entries := _moves(verdict := self._verdict())):
            state, hearing = self._match.table, self._hearing
            if not hearing.pressed or state.phase == "choose" or (hearing.waited and isinstance(verdict, Accept)):
                break
            if not hearing.waited:
                yield from self._wait()
            elif isinstance(verdict, Refuse | Ask) and state.phase == "split":
                return (yield from self._lookout.during(questions.about_the_split(verdict)))
            elif isinstance(verdict, Refuse):
                yield from self._lookout.during(questions.allowed(refuse(verdict.foul)))
                self._hearing = hearing._replace(allowed=hearing.allowed | {verdict.foul.rule})
            elif isinstance(verdict, Ask):
                question = questions.about_a_turn(verdict, state, hearing)
                with suppress(Moved):  # the table has answered it
                    self._hearing = yield from self._lookout.during(question, lambda: bool(_moves(self._verdict())))
        return entries

    def _verdict(self) -> Verdict[Entry[Move]]:
        state, zones, hearing = self._match.table, self._tracker.zones, self._hearing
        self._accounts = accounts = turn.explain(state, zones, hearing) if state.phase == "play" else []
        if state.phase == "split":
            return self._decide(split.explain(state, zones))
        if state.phase == "choose":
            if (before := self._before(Split)) and _is_regrouped(state, having(zones[LOOSE], "new")):
                return self._decide(split.explain(before, zones))
            return decide(self._choices(state, Hearing(False), None), pressed=False, can_wait=False)
        if before := self._before(Choose):
            keyed = 1 if before.piles[0] == state.hand else 2
            verdict = self._decide(self._choices(before, hearing, keyed))
            if _moves(verdict) or isinstance(verdict, Wait) or (isinstance(verdict, Ask) and verdict.topic):
                return verdict
        # A sure foul is refused before anything is asked, since putting it right may change the answers.
        verdict = self._decide(replace(it, facts={"foul": it.foul and it.foul.rule}) for it in accounts)
        return verdict if isinstance(verdict, Refuse) else self._decide(accounts)

    def _has_thought_again(self) -> bool:
        """Whether the last turn has plainly been changed. No press is ever for that."""
        last = self._tracker.open_turn
        verdict = decide(last.explain(self._tracker.zones) if last else (), pressed=False, can_wait=False)
        return isinstance(verdict, Accept) and bool(verdict.best.facts[CHANGED])

    def _choices(self, unchosen: State, hearing: Hearing, key: int | None) -> list[Explanation[Entry[Move]]]:
        """With no regrouping of a split that the table has allowed, or that a correction has followed."""
        assert self._match.history
        zones, taken = self._tracker.zones, unchosen is not self._match.table
        before = self._match.history.entries[-2 if taken else -1]
        revisable = isinstance(before.move, Split) and not before.allowed
        unseen = self._tracker.layout.unseen if taken else zones[LOOSE]
        return list(turn.explain_choice(unchosen, zones, hearing, key, unseen if revisable else ()))

    def _decide(self, explanations: Iterable[Explanation[Entry[Move]]]) -> Verdict[Entry[Move]]:
        hearing = self._hearing
        asked = bool(hearing.true or hearing.false - {UNFINISHED})
        return decide(explanations, pressed=hearing.pressed, can_wait=not hearing.waited, asked=asked)

    def _before(self, kind: type[Move]) -> State | None:
        """The state before the last step, if that was a split or a choice which the cards may yet overrule."""
        history = self._match.history
        revisable = history and kind in (Split, Choose) and list(map(type, history.last_step)) == [kind]
        return history.tables[-2] if history and revisable else None

    def _awaited(self) -> Pile:
        """The cards that may well be still to play."""
        close = close_to_the_best(self._accounts)
        return cast(Pile, next(filter(None, (it.facts[turn.AWAITED] for it in close)), ()))

    def _wait(self) -> Flow[None]:
        """For one more picture, or for the players' word that all is played."""
        match, awaited = self._match, self._awaited()
        screen = screens.waiting(match.table, awaited, at_the_edge(self._tracker.zones)) if awaited else LOOKING
        until = match.now + (STILL_SECONDS if awaited or match.table.phase == "split" else PAUSE_SECONDS)
        answer: object = OK
        try:
            while answer not in (None, screens.PLAYED):  # an impatient OK must not start the wait afresh
                waiting = watch(screen, seconds=until - match.now, now=match.now)
                answer = yield from self._lookout.during(waiting, lambda: True)
        except Moved:
            self._hearing = self._hearing._replace(waited=match.now >= self._until)
            return
        if answer == screens.PLAYED:
            self._hearing = self._hearing._replace(false=self._hearing.false | {UNFINISHED})
            yield from self._lookout.still()
        self._hearing = self._hearing._replace(waited=True)


def _is_regrouped(state: State, laid: Marks) -> bool:
    """Whether the five cards of the recorded split have since been laid in other groups."""
    moved = faces(split.parted(laid)[0][0]) not in map(Counter, state.piles)
    return split.is_whole(laid) and moved and faces(laid) == state.five


def _moves(verdict: Verdict[Entry[Move]]) -> tuple[Entry[Move], ...]:
    return verdict.best.moves if isinstance(verdict, Accept) else ()
