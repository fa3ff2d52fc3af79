"""From what is written to what can be said."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Collection, Sequence

from companion.ui.screen import Screen

SIGNS = str.maketrans({"&": " and ", "+": " plus ", "=": " is ", "×": " times ", "#": " number ", "’": "'"})
# Speech engines take brackets, backslashes and control characters for commands, each in a way of its own.
NOT_SPEECH = re.compile(r"[^\w.,:!?'-]|_")
# A bare name is over before the ear expects one: "Anne buys" is heard as "and buys". A title says that a name follows.
TITLE = "Captain"
# Until a sentence is finished, each name in it is a mark: a character for private use, which no other step alters.
# These are the first seat's, for a name to be hailed and for one to be said as it is written.
HAILED, BARE = 0xE000, 0xE100


def marks(players: Sequence[str]) -> tuple[str, ...]:
    """What stands for each player in a text that is given to `speakable`."""
    return tuple(chr(HAILED + index) for index in range(len(players)))


def marked(text: str, players: Sequence[str], game: str = "", terms: Collection[str] = ()) -> str:
    """A screen's text, with marks for its names. The `game`'s title names nobody.

    A name such as "red", or one of the game's `terms`, may not mean the player here. As written, it is right for both.
    """

    def mark(found: re.Match[str]) -> str:
        if (name := found[0]) not in players:
            return name
        in_doubt = name in terms or (name.isascii() and (name.islower() or name.isdigit()))
        return chr((BARE if in_doubt else HAILED) + players.index(name))

    names = "|".join(map(re.escape, sorted(filter(None, (*players, game)), key=len, reverse=True)))
    # Followed by a capital, the word is only the start of some other name. After "the", or with a suit, it is a card.
    pattern = rf"(?<!\w)(?<![Tt]he )(?![0-9A-Z]+[♠♥♦♣])(?:{names})(?!\w| [A-Z][a-z])"
    return re.sub(pattern, mark, text) if players else text


def speakable(text: str, players: Sequence[str] = ()) -> str:
    """Only words and plain punctuation, with the players' names in place of their marks."""
    names = {HAILED + index: _hailed(name, players) for index, name in enumerate(players)}
    names |= {BARE + index: _unpunctuated(name) for index, name in enumerate(players)}
    text = text.translate(names).replace(f"{TITLE} {TITLE} ", f"{TITLE} ")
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
    sounds = [_sound(each.removeprefix(f"{TITLE} ")) for each in players]
    if not (sound := sounds[players.index(name)]) or sounds.count(sound) > 1:
        seat = players.index(name) + 1
        return f"Seat {seat}" if _sound(f"Player {seat}") in sounds else f"Player {seat}"
    said = _unpunctuated(name)
    if " " in name or len(name) == 1 or said.title() == TITLE:
        return said
    return f"{TITLE} {said[0].upper()}{said[1:]}"


def _unpunctuated(name: str) -> str:
    """A voice would end its sentence in the middle of "Dr. No"."""
    return " ".join(re.sub("[.,:!?]", " ", name).split())


def _sound(name: str) -> str:
    """An English voice has none for an emoji, or for the letters of other scripts. Beside those a digit is no name."""
    latin = [each for each in name if unicodedata.name(each, "").startswith("LATIN") or each in string.digits]
    return "".join(latin).casefold() if any(map(str.isalpha, latin)) or not any(map(str.isalpha, name)) else ""
