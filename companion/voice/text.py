"""From what is written to what can be said."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from companion.ui.screen import Screen

SIGNS = str.maketrans({"&": " and ", "+": " plus ", "=": " is ", "×": " times ", "#": " number ", "’": "'"})
# Speech engines take brackets, backslashes and control characters for commands, each in a way of its own.
NOT_SPEECH = re.compile(r"[^\w.,:!?'-]|_")
# A bare name is over before the ear expects one: "Anne buys" is heard as "and buys". A title says that a name follows.
TITLE = "Captain"


def speakable(text: str, players: Sequence[str] = ()) -> str:
    """Only words and plain punctuation, with each player's name as it is hailed."""
    if players:
        names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
        # Followed by a capital, the word is only the start of some other name. After "the", it is a card.
        text = re.sub(
            rf"(?<!\w)(?<![Tt]he )(?:{names})(?!\w| [A-Z][a-z])", lambda name: _hailed(name[0], players), text
        )
        text = text.replace(f"{TITLE} {TITLE} ", f"{TITLE} ")
    return " ".join(NOT_SPEECH.sub(" ", text.translate(SIGNS)).split())


def sentences(screen: Screen) -> list[str]:
    """What a screen says, less its counter and the items of a list."""
    text = screen.title.partition("\t")[0]
    for line in filter(None, screen.lines if screen.selected is None else ()):
        runs_on = line[0].islower() or text.endswith(tuple(".,:!?"))
        text += f" {line}" if runs_on else f". {line}"
    return re.split(r"(?<=[.!?]) ", text)


def _hailed(name: str, players: Sequence[str]) -> str:
    """A name of several words may have a title of its own, and a lone letter may be a key's."""
    if not _can_be_said(name):
        return f"Player {players.index(name) + 1}"
    return name if " " in name or len(name) == 1 else f"{TITLE} {name[0].upper()}{name[1:]}"


def _can_be_said(name: str) -> bool:
    """An English voice has no sound for the letters of other scripts, or for an emoji."""
    letters = [unicodedata.name(character, "") for character in name if character.isalpha()]
    return any(letter.startswith("LATIN") for letter in letters) if letters else any(map(str.isdigit, name))
