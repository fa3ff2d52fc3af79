"""Carries out the chooser's verdicts: records, and after a press also waits, asks or refuses."""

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
from companion.games.jolly_roger.tracking import opening, turn
from companion.games.jolly_roger.tracking.claims import UNFINISHED, Hearing
from companion.games.jolly_roger.tracking.offer import find
from companion.games.jolly_roger.tracking.tracker import Tracker
from companion.inference.chooser import Accept, Ask, Refuse, Verdict, Wait, decide
from companion.ui.flow import Flow
from companion.ui.lookout import LOOKING, Lookout, Moved
from companion.ui.widgets import refuse, watch

# After a press that came early, how long the table may lie still before the box gives up waiting; and in all.
STILL_SECONDS, PATIENCE_SECONDS = 3.0, 15.0
# Where every card is down, one more movement could still change the verdict.
PAUSE_SECONDS = 1.6


class Glance(NamedTuple):
    """What the table says with no press."""

    progress: Literal["nothing", "begun", "done"]  # of the move that is due
    entries: tuple[Entry[Move], ...] = ()  # if it is plain


class Judge:
    """Rules on what one press has asked about. It raises Retry or Fix when the players choose those."""

    def __init__(self, match: Match[State, Move], tracker: Tracker, lookout: Lookout, pressed: bool = True) -> None:
        self._match, self._tracker, self._lookout = match, tracker, lookout
        self._hearing = Hearing(pressed)
        self._awaited: tuple[str, ...] = ()
        self._until = match.now + PATIENCE_SECONDS

    def catch_up(self) -> Flow[None]:
        """The move that is due, and then any in this round that the players have finished without a press."""
        match, round_ = self._match, self._match.table.round
        while match.table.round == round_ and (entries := (yield from self._ruling())):
            self.record(entries)

    def record(self, entries: tuple[Entry[Move], ...]) -> None:
        first, seat = entries[0].move, self._match.table.turn
        if self._before(type(first)):
            self._match.undo()
        self._match.enter(*entries)
        if isinstance(first, Split):
            self._hearing = Hearing(pressed=True)
        elif not isinstance(first, Choose):
            self._tracker.settle(seat)
            self._hearing = Hearing(pressed=False)

    def glance(self) -> Glance:
        state, memory, verdict = self._match.table, self._tracker.memory, self._verdict()
        if entries := _moves(verdict):
            # A spent card that the box has lost sight of may lie by four others, and pass for the fifth.
            astray = state.spent - Counter(card.face for card in memory.litter)
            unsure = isinstance(move := entries[0].move, Split) and any(astray[it] for it in sum(move.piles, ()))
            return Glance("done", () if unsure else entries)
        if state.phase == "split":
            laid = find(memory.loose, memory.litter)
            return Glance("done" if laid.whole else "begun" if memory.begun or laid.cards[1:] else "nothing")
        if state.phase == "choose":
            return Glance("nothing" if isinstance(verdict, Accept) else "begun")
        best = next(iter(turn.explain(state, memory, self._hearing)), None)
        left = len(cast(Pile, best.facts[turn.AWAITED])) if best else 0
        return Glance("nothing" if left == len(state.hand) else "begun" if left else "done")

    def choice(self, keyed: int) -> Move:
        """The pile whose key was pressed, unless the chooser is plainly playing the other."""
        state = self._match.table
        accounts = opening.explain_choice(state, self._tracker.memory, Hearing(pressed=False), keyed)
        other = _moves(decide(accounts, pressed=True, can_wait=False)) if self._lookout.works else ()
        return other[0].move if other else Choose(state.turn, keyed)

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
                self._hearing = replace(hearing, allowed=hearing.allowed | {verdict.foul.rule})
            elif isinstance(verdict, Ask):
                question = questions.about_a_turn(verdict, self._before(Choose), state, hearing)
                with suppress(Moved):  # the table has answered it
                    self._hearing = yield from self._lookout.during(question, lambda: bool(_moves(self._verdict())))
        return entries

    def _verdict(self) -> Verdict[Entry[Move]]:
        state, memory, hearing = self._match.table, self._tracker.memory, self._hearing
        self._awaited = ()
        if state.phase == "split":
            return self._decide(opening.explain_split(state, memory, hearing))
        if state.phase == "choose":
            if (before := self._before(Split)) and opening.is_regrouped(state, memory):
                return self._decide(opening.explain_split(before, memory, hearing))
            return decide(opening.explain_choice(state, memory, Hearing(False), None), pressed=False, can_wait=False)
        accounts = turn.explain(state, memory, hearing)
        self._awaited = cast(Pile, next(filter(None, (it.facts[turn.AWAITED] for it in accounts)), ()))
        if before := self._before(Choose):
            keyed = 1 if before.piles[0] == state.hand else 2
            verdict = self._decide(opening.explain_choice(before, memory, hearing, keyed))
            if _moves(verdict) or isinstance(verdict, Wait) or (isinstance(verdict, Ask) and verdict.topic):
                return verdict
        # A sure foul is refused before anything is asked, since putting it right may change the answers.
        verdict = self._decide(replace(it, facts={"foul": it.foul and it.foul.rule}) for it in accounts)
        return verdict if isinstance(verdict, Refuse) else self._decide(accounts)

    def _decide(self, explanations: Iterable[turn.Reading]) -> Verdict[Entry[Move]]:
        return decide(explanations, pressed=self._hearing.pressed, can_wait=not self._hearing.waited)

    def _before(self, kind: type[Move]) -> State | None:
        """The state before the last step, if that was a split or a choice which the cards may yet overrule."""
        history = self._match.history
        revisable = history and kind in (Split, Choose) and list(map(type, history.last_step)) == [kind]
        return history.tables[-2] if history and revisable else None

    def _wait(self) -> Flow[None]:
        """For one more picture, or for the players' word that all is played."""
        match, awaited = self._match, self._awaited
        screen = screens.waiting(match.table, awaited) if awaited else LOOKING
        seconds = STILL_SECONDS if awaited or match.table.phase == "split" else PAUSE_SECONDS
        try:
            answer = yield from self._lookout.during(watch(screen, seconds=seconds, now=match.now), lambda: True)
        except Moved:
            self._hearing = replace(self._hearing, waited=match.now >= self._until)
            return
        if answer == screens.PLAYED:
            self._hearing = replace(self._hearing, false=self._hearing.false | {UNFINISHED})
            yield from self._lookout.still()
        self._hearing = replace(self._hearing, waited=answer in (None, screens.PLAYED))


def _moves(verdict: Verdict[Entry[Move]]) -> tuple[Entry[Move], ...]:
    return verdict.best.moves if isinstance(verdict, Accept) else ()
