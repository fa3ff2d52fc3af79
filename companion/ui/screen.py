"""What the OLED shows, as values. `companion.ui.draw` makes the pixels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from companion.ui.events import ACTION_KEYS, Key

COLUMNS = 21
ROWS = 4
# Two names and a verb fit on one line of the OLED.
LONGEST_NAME = 10


class Option(str):
    """The words of a key or of a list's item, with the id that code goes by: `Option("retry", "Retry")`."""

    id: str

    def __new__(cls, id: str, words: str) -> Option:
        option = super().__new__(cls, words)
        option.id = id
        return option

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.id, str(self)


@dataclass(frozen=True)
class Screen:
    """A title of 21 characters, four lines of 21 (five without keys), and three key labels of 8.

    Longer lines are wrapped between words. What then overflows is drawn smaller, in five or six lines of 25.
    A tab in a line pushes the rest to the right edge. ♠♥♦♣ ←↑→↓ ▶ ✓ × · … and Latin letters can be drawn.
    A name in another script counts by its letters here, and is drawn as large as the rest leaves room for.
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
    id: str = ""  # which screen this is, for code that reacts to it; the words are for people
    about: tuple[str | int, ...] = ()  # the cards and seats that the words name, as a record spells them

    @property
    def labels(self) -> dict[Key, str]:
        """The action keys that do something here, each with its label."""
        return {key: label for key, label in zip(ACTION_KEYS, self.keys, strict=False) if label}

    @property
    def options(self) -> tuple[Option, ...]:
        """What can be chosen now: the keys, and the items of a list that are in sight."""
        return tuple(each for each in (*self.keys, *self.lines) if isinstance(each, Option))

    @property
    def text(self) -> str:
        """The title and the lines, on one line of a terminal."""
        return " / ".join(" ".join(line.split()) for line in (self.title, *self.lines) if line.strip())


@dataclass(frozen=True)
class RoleScreen:
    """Show this seat's role. It names no role: only the OLED's painter asks the vault."""

    seat: int
    name: str
