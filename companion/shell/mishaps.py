"""What the box says as it starts, of a mistake in the settings file or of a saved file that it cannot use."""

from __future__ import annotations

import textwrap
from contextlib import suppress

from companion.shell.evening import Mishap
from companion.storage.settings.fallback import Mistake
from companion.storage.store import MemoryMishap
from companion.ui.flow import Back, Flow, Menu
from companion.ui.screen import COLUMNS, ROWS, Option, Screen
from companion.ui.widgets import ask, tell

MORE, PLAY, AGAIN = Option("more", "More"), Option("play", "Play"), Option("mistake", "Mistake")
LATER = "is in a later format; upgrade to open it"
UNSAVED = "Names and wins will not be saved"
MISHAPS: dict[Mishap | MemoryMishap, tuple[str, ...]] = {
    "later-format": ("From a later version", f"The last game {LATER}. It stays saved"),
    "unreadable": ("Saved game locked", "The box may not read it. It stays saved"),
    "damaged": ("Saved game damaged", "It was set aside, not deleted. Please start a new one"),
    "roles-lost": ("The roles are lost", "The moves are all saved. The game can go on with new roles"),
    "later-memory": ("From a later version", f"memory.json {LATER}.", UNSAVED),
    "locked-memory": ("A file is locked", "The box may not read memory.json.", UNSAVED),
    "damaged-memory": (
        "A file was damaged",
        "Names, house rules and tonight's tally start afresh.",
        "The games are all saved",
    ),
}


def tell_of_mishap(mishap: Mishap | MemoryMishap) -> Flow[None]:
    return tell(*MISHAPS[mishap], id=mishap)


def tell_of_mistake(mistake: Mistake) -> Flow[None]:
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
