"""Showing each player their secret role, and nobody else's."""

from __future__ import annotations

from companion.ui.events import Key, Press
from companion.ui.flow import Back, Flow, Prompt
from companion.ui.screen import RoleScreen, Screen
from companion.ui.widgets import HOLD_SECONDS, while_ok_is_held

# Time to read two words; a handset put down with OK jammed goes dark.
PEEK_SECONDS = 4.0


def peek(seat: int, name: str) -> Flow[None]:
    """Show a role only while OK is held. A tap is too short to read, so it does not pass the handset on."""
    screen = Screen(f"Pass to {name}", (f"Are you {name}?", "Hide the screen, then", "hold OK for your role"))
    while True:
        event = yield Prompt(screen)
        if isinstance(event, Press) and event.key is Key.BACK:
            raise Back
        if isinstance(event, Press) and event.key is Key.OK:
            released = yield from while_ok_is_held(RoleScreen(seat, name), PEEK_SECONDS, event.at)
            if released is None or released - event.at >= HOLD_SECONDS:
                return
