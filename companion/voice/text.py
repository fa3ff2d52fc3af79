"""From what is written to what can be said."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from companion.ui.screen import Screen

SIGNS = str.maketrans({"&": " and ", "+": " plus ", "=": " is ", "×": " times ", "#": " number ", "’": "'"})
# Speech engines take brackets, backslashes and control characters for commands, each in a way of its own.
NOT_SPEECH = re.compile(r"[^\w.,:!?'-]|_")


def speakable(text: str, players: Sequence[str] = ()) -> str:
    """Only words and plain punctuation. A name that an English voice has no letters for becomes its seat's number."""
    for name in sorted(filter(_is_in_another_script, players), key=len, reverse=True):
        text = text.replace(name, f"Player {players.index(name) + 1}")
    return " ".join(NOT_SPEECH.sub(" ", text.translate(SIGNS)).split())


def sentences(screen: Screen) -> list[str]:
    """What a screen says, less its counter and the items of a list."""
    text = screen.title.partition("\t")[0]
    for line in filter(None, screen.lines if screen.selected is None else ()):
        runs_on = line[0].islower() or text.endswith(tuple(".,:!?"))
        text += f" {line}" if runs_on else f". {line}"
    return re.split(r"(?<=[.!?]) ", text)


def _is_in_another_script(name: str) -> bool:
    letters = [unicodedata.name(character, "") for character in name if character.isalpha()]
    return bool(letters) and not any(letter.startswith("LATIN") for letter in letters)
