"""The menus' switch for the voice."""

from __future__ import annotations

from companion.shell.evening import Evening
from companion.ui.flow import Flow
from companion.ui.screen import Option


def entry(on: bool) -> Option:
    return Option("voice", f"Voice\t{'on' if on else 'off'}")


def switch(evening: Evening) -> Flow[None]:
    """Asks nothing, so that hushing the box is quick."""
    evening.voice = not evening.voice
    yield from ()
