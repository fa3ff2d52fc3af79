"""Fits a Screen's text into 128×64 pixels, in the largest type that loses none of it."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

from companion.ui.font import LARGE, SMALL, Font
from companion.ui.screen import Screen

WIDTH, HEIGHT = 128, 64
TITLE_HEIGHT = 12
KEYS_HEIGHT = 10
NOTICE_HEIGHT = 8
KEY_WIDTH = 43
KEY_COLUMNS = 8
QR_SIDE = 64
# Each font with the height of its lines, the most legible first.
TYPES = ((LARGE, 10), (SMALL, 8), (SMALL, 7))


@dataclass(frozen=True)
class Layout:
    left: int
    title: str
    title_font: Font
    rows: tuple[tuple[int, str], ...]  # each with the index of the line that it is part of
    font: Font
    pitch: int
    notice: str
    clipped: bool


def lay_out(screen: Screen) -> Layout:
    left = QR_SIDE + 2 if screen.qr else 1
    width = WIDTH - left
    title_font = LARGE if len(_spread(screen.title, 0)) <= width // LARGE.width else SMALL
    title = _spread(screen.title, width // title_font.width)
    clipped = len(title) > width // title_font.width or len(screen.notice) > WIDTH // SMALL.width
    clipped |= any(len(label) > KEY_COLUMNS for label in screen.keys)
    room = HEIGHT - TITLE_HEIGHT - (KEYS_HEIGHT if any(screen.keys) else 0)
    # A notice stands for minutes, so it gives way to a screen that needs all the room.
    for notice in ("" if screen.qr else screen.notice, ""):
        for font, pitch in TYPES:
            rows = _wrapped(screen.lines, width // font.width)
            most = (room - (NOTICE_HEIGHT if notice else 0)) // pitch
            if len(rows) <= most:
                return Layout(left, title, title_font, rows, font, pitch, notice, clipped)
    return Layout(left, title, title_font, rows[:most], font, pitch, "", clipped=True)


def flaw(screen: Screen) -> str | None:
    """Why this screen cannot be shown whole, if it cannot."""
    if lay_out(screen).clipped:
        return "text is clipped"
    text = "".join((screen.title, *screen.lines, *screen.keys, screen.notice)).replace("\t", "")
    missing = {character for character in text if not (LARGE.has(character) and SMALL.has(character))}
    return f"the font lacks {''.join(sorted(missing))}" if missing else None


def _wrapped(lines: tuple[str, ...], columns: int) -> tuple[tuple[int, str], ...]:
    rows = []
    for index, line in enumerate(lines):
        spread = _spread(line, columns)
        rows += [(index, row) for row in ([spread] if len(spread) <= columns else textwrap.wrap(spread, columns))]
    return tuple(rows)


def _spread(line: str, columns: int) -> str:
    left, tab, right = line.partition("\t")
    return left + " " * max(1, columns - len(left) - len(right)) + right.replace("\t", " ") if tab else line
