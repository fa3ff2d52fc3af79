"""From what is written to what can be said."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Sequence

from companion.ui.screen import Screen

SIGNS = str.maketrans({"&": " and ", "+": " plus ", "=": " is ", "×": " times ", "#": " number ", "’": "'"})
# Speech engines take brackets, backslashes and control characters for commands, each in a way of its own.
NOT_SPEECH = re.compile(r"[^\w.,:!?'-]|_")
# A bare name is over before the ear expects one: "Anne buys" is heard as "and buys". A title says that a name follows.
TITLE = "Captain"


def speakable(text: str, players: Sequence[str] = (), game: str = "") -> str:
    """Only words and plain punctuation, with each player's name as it is hailed. The `game`'s title names nobody."""
    if players:
        names = "|".join(map(re.escape, sorted(filter(None, (*players, game)), key=len, reverse=True)))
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
    if name not in players:
        return name
    if not (sound := _sound(name)) or list(map(_sound, players)).count(sound) > 1:
        return f"Player {players.index(name) + 1}"
    return name if " " in name or len(name) == 1 else f"{TITLE} {name[0].upper()}{name[1:]}"


def _sound(name: str) -> str:
    """An English voice has none for an emoji, or for the letters of other scripts. Beside those a digit is no name."""
    latin = [each for each in name if unicodedata.name(each, "").startswith("LATIN") or each in string.digits]
    return "".join(latin).casefold() if any(map(str.isalpha, latin)) or not any(map(str.isalpha, name)) else ""
