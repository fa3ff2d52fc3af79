"""What the OLED shows, as values. `companion.screen.draw` makes the pixels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

COLUMNS = 21
ROWS = 4


@dataclass(frozen=True)
class Screen:
    """A title of 21 characters, four lines of 21 (five without keys), and three key labels of 8.

    Longer lines are wrapped between words. What then overflows is drawn smaller, in five or six lines of 25.
    A tab in a line pushes the rest to the right edge. ♠♥♦♣ ←↑→↓ ▶ ✓ × · … and Latin letters can be drawn.
    """

    title: str
    lines: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()  # what A, B and C do; "" for nothing
    focus: int | None = None  # the key that OK stands for
    selected: int | None = None  # the highlighted line
    tone: Literal["plain", "question", "refusal"] = "plain"  # a doubt or a refusal is marked, and sounds the buzzer
    private: bool = False  # for one player's eyes: never in a page, a log or a narration
    notice: str = ""  # a fault; set by the shell
    qr: str = ""  # drawn on the left, with the title and lines beside it
    picture: bytes = b""  # a 128×64 bitmap, a bit a pixel, drawn in place of all text

    @property
    def text(self) -> str:
        """The title and the lines, on one line of a terminal."""
        return " / ".join(" ".join(line.split()) for line in (self.title, *self.lines) if line.strip())


@dataclass(frozen=True)
class Peek:
    """Show this seat's role. It names no role: only the OLED's painter asks the vault."""

    seat: int
    name: str
