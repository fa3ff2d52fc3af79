"""The two bitmap fonts. They are bundled because Pillow's default differs from one release to the next."""

from __future__ import annotations

import unicodedata
from functools import cached_property
from importlib.resources import files

from PIL import Image


class Font:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._drawn: dict[str, Image.Image] = {}

    def has(self, character: str) -> bool:
        return character in self._rows

    def write(self, image: Image.Image, x: int, y: int, text: str, ink: int) -> None:
        for index, character in enumerate(self.drawn(text)):
            image.paste(ink, (x + index * self.width, y), self._glyph(character))

    def drawn(self, text: str) -> str:
        """As it will look: a letter that the font lacks loses its accent, or else is a question mark."""
        choices = ((character, unicodedata.normalize("NFKD", character)[0], "?") for character in text)
        return "".join(next(filter(self.has, choice)) for choice in choices)

    def _glyph(self, character: str) -> Image.Image:
        if character not in self._drawn:
            rows = bytes.fromhex(self._rows[character])
            self._drawn[character] = Image.frombytes("1", (self.width, self.height), rows)
        return self._drawn[character]

    @cached_property
    def _rows(self) -> dict[str, str]:
        text = (files("companion.ui") / "fonts" / f"fixed-{self.width}x{self.height}.txt").read_text("ascii")
        glyphs = (line.split(":") for line in text.splitlines() if not line.startswith("#"))
        return {chr(int(code, 16)): rows for code, rows in glyphs}


LARGE = Font(6, 10)
SMALL = Font(5, 7)
