"""The last screen of a game, and the pages of the recap behind it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from companion.ui.flow import Back, Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import OK, ask, choose

REMATCH, UNDO, MENU = KEYS = Option("rematch", "Rematch"), Option("undo", "Undo"), Option("menu", "Menu")
RESULT = Option("result", "Back to the result")


def ending(
    title: str, lines: Sequence[str], recap: Sequence[str], extras: Mapping[str, Callable[[], Flow[None]]]
) -> Flow[str]:
    """Returns one of KEYS, or OK when all has been seen.

    No key has the focus, and OK only turns the page. Every page has the same keys, so one OK too many changes nothing.
    """
    hint = ["OK tells the story"] if recap else []
    pages = [Screen(title, (*lines, *hint), KEYS, id="ending")]
    pages += [
        Screen(f"The story\tOK▶ {number}/{len(recap)}", (sentence,), KEYS, id="recap", about=(number,))
        for number, sentence in enumerate(recap, 1)
    ]
    page = 0
    while page < len(pages):
        try:
            if (answer := (yield from ask(pages[page]))) != OK:
                return answer
            page += 1
        except Back:
            if page == 0:
                raise
            page -= 1
    with suppress(Back):
        if extras and (index := (yield from choose("And now?", [RESULT, *extras], id="after-the-recap"))):
            yield from list(extras.values())[index - 1]()
    return OK
