"""Showing a player their secret role, and nobody else's.

The box cannot see who holds the handset. So a role needs a hold of OK that begins after there was time to hand it
over, and only a press of Next, never a second hold or the passing of time, makes it the next player's turn to look.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace

from companion.ui.events import ACTION_KEYS, Event, Key, Press, Release, Timeout
from companion.ui.flow import Back, Flow, MatchInHand, Prompt
from companion.ui.screen import Option, RoleScreen, Screen
from companion.ui.widgets import HOLD_SECONDS

# Nobody gets the handset to a neighbour sooner, so an earlier press is the last holder's.
HANDOVER_SECONDS = 1.5
# From the press: time to read two words, and a handset put down with OK jammed goes dark.
PEEK_SECONDS = 4.0
# A second look comes within this time. After it the handset may be in other hands, and a hold alone shows nothing.
AGAIN_SECONDS = 3.0

PASSING, READY, HOLDING, SEEN, LOCKED = "role-passing", "role-ready", "role-holding", "role-seen", "role-locked"
AGAIN, PASS_ON = Option("again", "Previous"), Option("pass-on", "Next")
_ONWARD = (Key.NEXT, ACTION_KEYS[2])
_BACKWARD = (Key.PREVIOUS, ACTION_KEYS[0])


def hand_over(match: MatchInHand, seat: int, shown: set[int]) -> Flow[None]:
    """One player's part in a deal of the roles: it ends only when they pass the handset on.

    `shown` gathers the seats whose role has been on the screen, so that Back cannot hide that somebody has looked.
    """
    lines = ("Previous: look again", "Next: go on")
    locked = Screen(f"Still {match.name(seat)}?", lines, (AGAIN, "", PASS_ON), id=LOCKED, about=(seat,))
    done = seat not in shown and (yield from peek(match, seat, lambda: shown.add(seat)))
    while not done and (yield from _press_of((*_ONWARD, *_BACKWARD), match, locked)) in _BACKWARD:
        done = yield from _further_looks(match, seat)


def peek(match: MatchInHand, seat: int, on_shown: Callable[[], None] = lambda: None) -> Flow[bool]:
    """A look that closes by itself, so that the role is not left open. Returns whether the player ended it."""
    name = match.name(seat)
    passing = Screen(f"Pass to {name}", (f"Only {name} may look",), id=PASSING, about=(seat,))
    ready = replace(passing, lines=(f"Are you {name}?", "Hide the screen, then", "hold OK for your role"), id=READY)
    yield from _press_of((), match, passing, HANDOVER_SECONDS)
    while True:
        yield from _press_of((Key.OK,), match, ready)
        if (yield from _look(match, seat, on_shown)):
            return (yield from _further_looks(match, seat))


def shortcut(screen: Screen, now: float) -> Event | None:
    """What skips this screen, for a recording in which one hold of OK is all of a player's look."""
    if screen.id == PASSING:
        return Timeout(now)
    return Press(Key.NEXT, now) if screen.id in (SEEN, LOCKED) else None


def _further_looks(match: MatchInHand, seat: int) -> Flow[bool]:
    """Returns whether the player said that they are done, as against doing nothing."""
    lines = ("Hold OK to look again", "", "Press Next before you", "hand it on")
    seen = Screen(f"{match.name(seat)} only", lines, ("", "", PASS_ON), id=SEEN, about=(seat,))
    while (key := (yield from _press_of((Key.OK, *_ONWARD), match, seen, AGAIN_SECONDS))) is Key.OK:
        yield from _look(match, seat)
    return key is not None


def _look(match: MatchInHand, seat: int, on_shown: Callable[[], None] = lambda: None) -> Flow[bool]:
    """OK has just gone down. Returns whether it stayed down for long enough to show the role."""
    name, pressed = match.name(seat), match.now
    holding = Screen(f"{name}'s role", ("Keep holding OK", "", "Not yours? Let go"), id=HOLDING, about=(seat,))
    if not (yield from _held(match, holding, pressed + HOLD_SECONDS)):
        return False
    on_shown()
    yield from _held(match, RoleScreen(seat, name), pressed + PEEK_SECONDS)
    return True


def _held(match: MatchInHand, screen: Screen | RoleScreen, until: float) -> Flow[bool]:
    while True:
        event = yield Prompt(screen, timeout=until - match.now)
        if isinstance(event, Timeout) or (isinstance(event, Release) and event.key is Key.OK):
            return isinstance(event, Timeout)


def _press_of(
    keys: Collection[Key], match: MatchInHand, screen: Screen, seconds: float | None = None
) -> Flow[Key | None]:
    """The first of these keys to be pressed, or None after so long."""
    until = None if seconds is None else match.now + seconds
    while True:
        event = yield Prompt(screen, timeout=None if until is None else until - match.now)
        if isinstance(event, Timeout) and until is not None:
            return None
        if isinstance(event, Press) and event.key is Key.BACK:
            raise Back
        if isinstance(event, Press) and event.key in keys:
            return event.key
