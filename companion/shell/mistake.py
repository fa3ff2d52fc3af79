"""Tells the table of a mistake in the settings file, and offers to play all the same."""

from __future__ import annotations

import textwrap
from contextlib import suppress

from companion.storage.settings.fallback import Mistake
from companion.ui.flow import Back, Flow, Menu
from companion.ui.screen import COLUMNS, ROWS, Option, Screen
from companion.ui.widgets import ask

MORE, PLAY, AGAIN = Option("more", "More"), Option("play", "Play"), Option("mistake", "Mistake")


def tell_of(mistake: Mistake) -> Flow[None]:
    rows = textwrap.wrap(mistake.sentence, COLUMNS)
    stand_in = "the last good settings" if mistake.last_good else "the default settings"
    lines = (f"The box can use {stand_in} until the file is mended",)
    offer = Screen("Play all the same?", lines, (AGAIN, "", PLAY), focus=2, id="play-anyway")
    while True:
        with suppress(Back, Menu):
            for top in range(0, len(rows), ROWS):
                page = tuple(rows[top : top + ROWS])
                yield from ask(Screen("Settings mistake", page, ("", "", MORE), focus=2, id="settings-mistake"))
            if (yield from ask(offer)) == PLAY:
                return
