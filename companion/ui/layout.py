"""Fits a Screen's text into 128×64 pixels, in the largest type that loses none of it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.ui.font import LARGE, SMALL, Font, drawn, is_foreign
from companion.ui.screen import Screen

WIDTH, HEIGHT = 128, 64
RULE_HEIGHT = 2  # under the title
KEYS_HEIGHT = 10
NOTICE_HEIGHT = 8
KEY_WIDTH = 43
KEY_COLUMNS = 8
QR_SIDE = 64
# Each font with the height of its lines, the most legible first.
TYPES = ((LARGE, 10), (SMALL, 8), (SMALL, 7))
# The height and the width that a letter of another script may take, the most legible first. At 13 a list still has
# four rows. At the last it takes no more room than a Latin letter, so that a name in any script fits where any does.
SIZES = ((17, 16), (13, 13), (10, 10), (10, 8), (8, 8), (7, 8), (7, 6), (7, 5))


@dataclass(frozen=True)
class Row:
    """One row of type, with fillers where its letters are wider than a column."""

    text: str
    font: Font
    height: int
    line: int | None = None  # the index of the line that it is part of

    @property
    def width(self) -> int:
        return len(self.text) * self.font.width


@dataclass(frozen=True)
class Layout:
    """A screen's title and lines as rows, from the top."""

    left: int
    title: Row
    rows: tuple[Row, ...]
    notice: str
    clipped: bool


def lay_out(screen: Screen) -> Layout:
    left = QR_SIDE + 2 if screen.qr else 1
    width = WIDTH - left
    clipped = len(drawn(screen.notice)) > WIDTH // SMALL.width
    clipped |= any(len(drawn(label)) > KEY_COLUMNS for label in screen.keys)
    room = HEIGHT - RULE_HEIGHT - (KEYS_HEIGHT if any(screen.keys) else 0)
    # A notice stands for minutes, so it gives way to a screen that needs all the room.
    for notice in ("" if screen.qr else screen.notice, ""):
        for title, rows in _settings(screen, width):
            free = room - title.height - (NOTICE_HEIGHT if notice else 0)
            if sum(row.height for row in rows) <= free and all(row.width <= width for row in rows):
                return Layout(left, title, rows, notice, clipped or title.width > width)
    return Layout(left, title, rows[: free // SMALL.height], "", clipped=True)


def flaw(screen: Screen) -> str | None:
    """Why this screen cannot be shown whole, if it cannot."""
    if lay_out(screen).clipped:
        return "text is clipped"
    text = "".join((screen.title, *screen.lines, *screen.keys, screen.notice))
    missing = {character for character in text if character != "?" and drawn(character) == "?"}
    return f"the font lacks {''.join(sorted(missing))}" if missing else None


def small_row(text: str, columns: int) -> Row:
    """A key's label or a notice."""
    texts = [SMALL.widened(text, widest) for height, widest in SIZES if height == SMALL.height]
    return Row(next((text for text in texts if len(text) <= columns), texts[-1]), SMALL, SMALL.height)


def _settings(screen: Screen, width: int) -> Iterator[tuple[Row, tuple[Row, ...]]]:
    """Each way to set the title and the lines, the most legible first."""
    sizes = SIZES if is_foreign("".join((screen.title, *screen.lines))) else SIZES[-1:]
    for tall, widest in sizes:
        title = _title(screen.title, width, tall)
        # Small type is not worth the largest letters, since the next size is nearly as clear.
        for font, pitch in TYPES[:1] if (tall, widest) == SIZES[0] else TYPES:
            rows = [
                Row(text, font, max(pitch, tall) if is_foreign(text) else pitch, index)
                for index, line in enumerate(screen.lines)
                for text in _wrapped(font.widened(line, widest), width // font.width, (tall, widest) == SIZES[-1])
            ]
            yield title, tuple(rows)


def _title(text: str, width: int, tallest: int) -> Row:
    rows = [
        Row(font.widened(text, widest), font, max(tall, LARGE.height) if is_foreign(text) else LARGE.height)
        for tall, widest in SIZES
        if tall <= max(tallest, LARGE.height)
        for font in (LARGE, SMALL)
    ]
    row = next((row for row in rows if len(_spread(row.text, 0)) <= width // row.font.width), rows[-1])
    return replace(row, text=_spread(row.text, width // row.font.width))


def _wrapped(line: str, columns: int, last_resort: bool) -> list[str]:
    """A row of a table stays whole as long as smaller letters might make it fit."""
    spread = _spread(line, columns)
    if len(spread) <= columns or ("\t" in line and not last_resort):
        return [spread]
    return textwrap.wrap(spread, columns)


def _spread(line: str, columns: int) -> str:
    left, tab, right = line.partition("\t")
    gap = max(int(not right.startswith(" ")), columns - len(left) - len(right))
    return left + " " * gap + right.replace("\t", " ") if tab else line
