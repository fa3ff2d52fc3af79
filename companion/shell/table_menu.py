"""The box's own entries in the menu during a game, and their stand-ins in a replay. The two must stay in step."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.engine.game import Game
from companion.shell import choices, learning, recordings
from companion.shell.evening import Evening
from companion.shell.phones import PHONE_VIEW, phone_view
from companion.shell.power import FAREWELL, SHUT_DOWN, confirm_shut_down, shut_down
from companion.ui.flow import Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import key_press, tell

MISREAD = Option("save-misread", "Save that misread")
Entries = dict[str, Callable[[], Flow[None]]]


def table_entries(evening: Evening, game: Game[Any, Any]) -> Entries:
    lesson: Entries = {learning.HOW_TO_PLAY: partial(learning.remind, evening)} if game.part("lessons") else {}
    return lesson | {
        choices.voice_entry(evening.store.voice): partial(choices.switch_voice, evening.store),
        MISREAD: partial(recordings.save_misread, evening),
        PHONE_VIEW: partial(phone_view, evening),
        SHUT_DOWN: partial(shut_down, evening),
    }


def idle_table_entries(hosted: bool, game: Game[Any, Any]) -> Entries:
    """For a replay: entries that take the same presses as the box's own, and do nothing.

    Unless it is `hosted`, the recording counts its presses down a menu that has no lesson and no voice.
    """
    host = [*[learning.HOW_TO_PLAY] * bool(game.part("lessons")), choices.voice_entry(on=False)] if hosted else []
    return dict.fromkeys(host, _nothing) | {
        MISREAD: partial(tell, "Misread", id="misread-saved"),
        PHONE_VIEW: partial(_glance, Screen(PHONE_VIEW, id=PHONE_VIEW.id)),
        SHUT_DOWN: _decline,
    }


def _nothing() -> Flow[None]:
    yield from ()


def _glance(screen: Screen) -> Flow[None]:
    yield from key_press(screen)


def _decline() -> Flow[None]:
    if (yield from confirm_shut_down()):
        yield from tell(FAREWELL.title, id=FAREWELL.id)
