"""Between moves: the box calls a buy or a discard by itself, once the table is still and no other account is near."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, TypeAlias

from companion.games.davy_jones.dialog import screens
from companion.games.davy_jones.dialog.pending import Habit
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.moves import Buy, Discard
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.explain import KEY_FOR, Request
from companion.inference.chooser import Accept, decide
from companion.inference.explanation import Explanation
from companion.ui.flow import Flow
from companion.ui.lookout import Moved
from companion.ui.screen import Screen
from companion.ui.widgets import ask, watch

# A doubt stands this long before the box asks for a press: the move may be half made, or the press on its way.
PATIENCE_SECONDS = 2.5
LEAVING_SECONDS = 1.0  # a hand that has laid a card is gone by then, unless it is resting there
# A press of habit comes within this time, and must not answer the screen that calls for a shuffle.
HABIT_SECONDS = 1.0

# Why none is called. Cards are those of the shop and the pile that are out of sight, where a move would be missed.
NoMove: TypeAlias = Literal["nothing", "hand", "doubt"] | tuple[str, ...]


def await_move(referee: Referee, screen: Screen) -> Flow[str | None]:
    """Show this screen until a key is pressed, which is returned, or a move has been called."""
    lookout, match = referee.lookout, referee.match
    if not (match.hands_free and lookout.trail):
        return (yield from lookout.during(ask(screen)))
    if lookout.laid():
        lookout.look_again()
    waited, seen = False, _seen(referee)

    def changed() -> bool:
        nonlocal seen
        before, seen = seen, _seen(referee)
        return seen != before

    while not isinstance(seen, Buy | Discard):
        shown = _overdue(referee, seen) if waited and seen != "nothing" else screen
        seconds = None if waited or seen == "nothing" else LEAVING_SECONDS if seen == "hand" else PATIENCE_SECONDS
        try:
            waiting = watch(shown, seconds=seconds, now=match.now)
            if isinstance(key := (yield from lookout.during(waiting, changed)), str):
                return key
            waited, seen = True, _seen(referee)
        except Moved:
            waited = False
    yield from _call(referee, seen)
    return None


def _overdue(referee: Referee, seen: NoMove) -> Screen:
    if isinstance(seen, tuple):
        return screens.out_of_sight(referee.match, seen)
    return screens.stalled(referee.table, by_a_hand=seen == "hand")


def _seen(referee: Referee) -> Buy | Discard | NoMove:
    lookout, table = referee.lookout, referee.table
    if not (lookout.works and lookout.trail and lookout.glimpse) or lookout.habit.disputed:
        return "nothing"
    if not lookout.laid():
        return lookout.unseen() or "nothing"
    if lookout.glimpse.busy:
        return "hand"
    accounts = explain.since_last_move(lookout.trail, table, Request(None, referee.match.now))
    match decide(accounts, pressed=False, can_wait=True):
        case Accept(Explanation(moves=(first, *_))) if isinstance(first.move, Buy | Discard) and not first.lacks_a_name:
            return first.move
    return "doubt"


def _call(referee: Referee, move: Buy | Discard) -> Flow[None]:
    before, match, lookout = referee.table, referee.match, referee.lookout
    referee.record(move)
    lookout.habit = Habit(KEY_FOR[type(move)], match.now)
    if referee.table.shuffles != before.shuffles:
        yield from lookout.chore(referee.newest, _shuffle_after_a_pause(referee))


def _shuffle_after_a_pause(referee: Referee) -> Flow[None]:
    told = replace(screens.turn_screen(referee.table, screens.news(referee.match, 1)), id="called")
    yield from referee.lookout.during(watch(told, seconds=HABIT_SECONDS, now=referee.match.now))
    referee.lookout.habit = Habit()
    yield from referee.call_reshuffle(referee.newest)
