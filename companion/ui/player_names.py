"""What may be a player's name: what the screen can show, and tell from the others."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import combinations

from PIL import Image

from companion.ui import unifont
from companion.ui.font import LARGE
from companion.ui.screen import LONGEST_NAME

MOST_SEATS = 7
# Persian spells with the non-joiner, and the scripts of India with both. They are no letters.
JOINERS = "\u200c\u200d"


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    """Raises ValueError with a sentence for the players."""
    tidy = tuple(map(tidied, names))
    if not 1 <= len(tidy) <= MOST_SEATS:
        raise ValueError(f"Give from 1 to {MOST_SEATS} names.")
    for name in tidy:
        if not is_name(name):
            raise ValueError(f"A name has from 1 to {LONGEST_NAME} letters, unlike {name[: 3 * LONGEST_NAME]!r}.")
    for one, other in combinations(tidy, 2):
        if one.casefold() == other.casefold():
            raise ValueError("Two players have the same name.")
        if looks(one) == looks(other):
            raise ValueError(f"Two names would look alike on the box's screen: {one!r} and {other!r}.")
    return tidy


def tidied(typed: str) -> str:
    """Without the unseen marks that keyboards and editors add, but for one joiner between two letters."""
    seen = "".join(each for each in typed if each in JOINERS or unicodedata.category(each) != "Cf")
    words = (re.sub(f"([{JOINERS}])[{JOINERS}]+", r"\1", word.strip(JOINERS)) for word in seen.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def is_name(tidy: str) -> bool:
    letters = re.sub(f"[{JOINERS}]", "", tidy)
    return len(letters) <= LONGEST_NAME and letters.isprintable() and any(looks(tidy))


def looks(name: str) -> bytes:
    """Its pixels, whatever its letter case. Letters that differ can look alike, as Arabic and Persian ones do."""
    image = Image.new("1", (2 * LONGEST_NAME * unifont.SIDE, unifont.SIDE))
    LARGE.write(image, 0, 0, LARGE.widened(name.casefold(), unifont.SIDE), 255, unifont.SIDE)
    return image.tobytes()
