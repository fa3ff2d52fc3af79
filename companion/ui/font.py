"""The two bitmap fonts. They are bundled because Pillow's default differs from one release to the next.

Text stands in columns of one width. A word in another script is drawn from Unifont, across as many columns as it has
letters and fillers.
"""

from __future__ import annotations

import math
import unicodedata
from functools import cached_property, lru_cache
from importlib.resources import files
from itertools import groupby

from PIL import Image

from companion.ui import unifont

FILLER = "\0"
SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"  # each only colours the emoji before it


class Font:
    """Latin, Greek and Cyrillic letters of one size, with the suits and a few signs."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._drawn: dict[str, Image.Image] = {}

    def has(self, character: str) -> bool:
        return character in self._rows

    def write(self, image: Image.Image, x: int, y: int, text: str, ink: int, tall: int = 0) -> None:
        """Words in other scripts may be `tall` pixels high, and the rest then stands at their middle."""
        tall = max(tall, self.height)
        top = y + (tall - self.height + 1) // 2
        for foreign, run in _runs(unifont.left_to_right(drawn(text), FILLER)):
            room = len(run) * self.width
            if not foreign:
                for index, character in enumerate(run):
                    image.paste(ink, (x + index * self.width, top), self._glyph(character))
            elif letters := run.replace(FILLER, ""):
                word = unifont.picture(letters, room, tall)
                image.paste(ink, (x + (room - word.width) // 2, y), word)
            x += room

    def widened(self, text: str, widest: int) -> str:
        """With fillers that give each letter of another script its width, up to `widest` pixels."""

        def columns(word: str) -> int:
            return math.ceil(sum(min(unifont.width(letter), widest) for letter in word) / self.width)

        return "".join(run.ljust(columns(run), FILLER) if foreign else run for foreign, run in _runs(drawn(text)))

    def _glyph(self, character: str) -> Image.Image:
        if character not in self._drawn:
            rows = bytes.fromhex(self._rows.get(character, self._rows[" "]))
            self._drawn[character] = Image.frombytes("1", (self.width, self.height), rows)
        return self._drawn[character]

    @cached_property
    def _rows(self) -> dict[str, str]:
        text = (files("companion.ui") / "fonts" / f"fixed-{self.width}x{self.height}.txt").read_text("ascii")
        glyphs = (line.split(":") for line in text.splitlines() if not line.startswith("#"))
        return {chr(int(code, 16)): rows for code, rows in glyphs}


# Both have the same letters.
LARGE = Font(6, 10)
SMALL = Font(5, 7)


@lru_cache(maxsize=512)
def drawn(text: str) -> str:
    """The letters that stand for this text on the screen, in the order of reading."""
    return "".join(map(_stand_in, unifont.joined(text)))


def is_foreign(text: str) -> bool:
    """Whether any of it is drawn from Unifont."""
    return any(foreign for foreign, _ in _runs(drawn(text)))


def _stand_in(character: str) -> str:
    """A letter that the fonts lack loses its accent, or comes from Unifont, or else is a question mark."""
    if LARGE.has(character) or character in ("\t", FILLER):
        return character
    if LARGE.has(bare := unicodedata.normalize("NFKD", character)[0]):
        return bare
    if unifont.has(character):
        return character
    return "" if unicodedata.category(character) in ("Mn", "Cf") or character in SKIN_TONES else "?"


@lru_cache(maxsize=512)
def _runs(text: str) -> tuple[tuple[bool, str], ...]:
    """The stretches that Unifont draws and those that it does not, each with which it is."""
    runs = groupby(text, lambda character: not LARGE.has(character) and character != "\t")
    return tuple((foreign, "".join(run)) for foreign, run in runs)
