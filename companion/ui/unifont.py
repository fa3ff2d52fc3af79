"""Emoji and letters of other scripts, from GNU Unifont: 16 pixels high, and squeezed where a screen has less room."""

from __future__ import annotations

import lzma
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image

SIDE = 16
# A row or a column of pixels, a bit each. No numpy: the first screen is drawn before that is loaded.
Pixels = int
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
DIGITS = "\u0660-\u0669\u06f0-\u06f9"
# What joining two lines costs, beside one for each pixel in which they differ. Chosen by eye on Hangul and Chinese.
LOST_GAP_COST, UNEVENNESS_COST = 4, 2


def has(character: str) -> bool:
    return bool(_columns(character))


def width(letter: str) -> int:
    """A mark that stands over or under the letter before it has none."""
    return 0 if unicodedata.category(letter) == "Mn" else len(_columns(letter))


def joined(text: str) -> str:
    """With each Arabic letter in the form that it takes beside its neighbours."""
    if not re.search(f"[{RIGHT_TO_LEFT}]", text):
        return text
    from arabic_reshaper import reshape

    return str(reshape(text))


def left_to_right(text: str, filler: str) -> str:
    """Turns each right-to-left name round where it stands.

    Unicode's own ordering would be wrong here: it takes the commas, arrows and numbers between two such names for
    part of one phrase, and would swap who does a thing with whom it is done to.
    """
    word = f"[{RIGHT_TO_LEFT}][{RIGHT_TO_LEFT}{filler}]*"
    turned = re.sub(f"{word}(?: {word})*", lambda name: name[0][::-1], text)
    return re.sub(f"[{DIGITS}]+", lambda number: number[0][::-1], turned)


@lru_cache(maxsize=256)
def picture(word: str, most_width: int, most_height: int) -> Image.Image:
    """Square letters are squeezed one by one. Others share a line, so they lose the same rows."""
    letters: list[list[Pixels]] = []
    for letter in word:
        columns = _columns(letter)
        if width(letter) or not letters:
            letters.append(list(columns))
        else:
            for back in range(1, min(len(columns), len(letters[-1])) + 1):
                letters[-1][-back] |= columns[-back]
    each = most_width // len(letters)
    if all(unicodedata.east_asian_width(letter) == "W" for letter in word):
        gap = [0] * (each < SIDE)  # in place of the margin that a squeezed letter loses
        parts = [_lowered(_squeezed(letter, each - len(gap)) + gap, most_height) for letter in letters]
    else:
        parts = [_lowered([column for letter in letters for column in _squeezed(letter, each)], most_height)]
    columns = tuple(column for part in parts for column in part)
    image = Image.new("1", (len(columns), min(most_height, SIDE)))
    image.putdata([255 * (column >> row & 1) for row in range(image.height) for column in columns])
    return image


def _lowered(columns: list[Pixels], height: int) -> list[Pixels]:
    return _crossed(_squeezed(_crossed(columns, SIDE), height), len(columns))


def _squeezed(lines: list[Pixels], most: int) -> list[Pixels]:
    """Drops the margins, and then joins the lines that are most alike. Scaling would blur or lose thin strokes."""
    lines = list(lines)
    while len(lines) > most and not (lines[0] and lines[-1]):
        del lines[0 if _margin(lines) > _margin(lines[::-1]) else -1]
    spans = [1] * len(lines)
    while len(lines) > most:
        padded = [0, *lines, 0]
        costs = [
            _cost(*padded[at : at + 4]) + UNEVENNESS_COST * (spans[at] + spans[at + 1]) for at in range(len(lines) - 1)
        ]
        at = costs.index(min(costs))
        lines[at : at + 2], spans[at : at + 2] = [lines[at] | lines[at + 1]], [spans[at] + spans[at + 1]]
    return lines


def _margin(lines: list[Pixels]) -> int:
    return next((index for index, line in enumerate(lines) if line), len(lines))


def _cost(before: Pixels, one: Pixels, other: Pixels, after: Pixels) -> int:
    lost_gaps = (before & ~one & other) | (one & ~other & after)
    return (one ^ other).bit_count() + LOST_GAP_COST * lost_gaps.bit_count()


def _crossed(lines: list[Pixels], length: int) -> list[Pixels]:
    """Rows for columns, or columns for rows."""
    return [sum((line >> bit & 1) << index for index, line in enumerate(lines)) for bit in range(length)]


@lru_cache(maxsize=1024)
def _columns(character: str) -> tuple[Pixels, ...]:
    if not (found := re.search(b"\n%04X:(.*)" % ord(character), _glyphs())):
        return ()
    digits = len(found[1]) // SIDE
    rows = [int(found[1][row * digits : (row + 1) * digits], 16) for row in range(SIDE)]
    return tuple(reversed(_crossed(rows, 4 * digits)))


@cache
def _glyphs() -> bytes:
    """A line a glyph: its code point, and its rows from the top, all in hexadecimal."""
    return lzma.decompress((files("companion.ui") / "fonts" / "unifont.hex.xz").read_bytes())
