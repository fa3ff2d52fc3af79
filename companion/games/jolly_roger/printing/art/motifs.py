"""Colours, emblems and the small things that many pieces share. Each is drawn about the origin."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from companion.games.jolly_roger.pieces import CODE_MM, TAG_MM
from companion.printing.motifs import RED
from companion.printing.pen import INK, WHITE, Pen, box, oval
from vision.tags.names import modules

GOLD, WOOD, DARK_WOOD, BONE, PARCHMENT = "#f2c14e", "#b97f4b", "#7d4f2c", "#fbf6e9", "#fdf3d9"
COAL = "#3b3540"


def sabres(pen: Pen, colour: str) -> None:
    for _ in pen.both_sides():
        pen.patch("M -2.7 1.7 Q 1.2 -1.2 4.3 -4.9 Q 4.7 -0.9 -1.8 2.8 Z", colour)
        pen.line("M -3.6 0.9 Q -2 1.8 -1.3 3.7 M -2.4 2.4 -4 4", colour, 1)


def anchor(pen: Pen, colour: str) -> None:
    pen.line(oval(0, -3.6, 1), colour, 0.8)
    pen.line("M 0 -2.4 0 4 M -2.2 -1.3 2.2 -1.3 M -3.7 1.6 C -2.8 5 2.8 5 3.7 1.6", colour, 1.1)
    for _ in pen.both_sides():
        pen.patch("M 4.4 -0.2 L 4.9 2.9 2.2 1.8 Z", colour)


def sun(pen: Pen, colour: str) -> None:
    pen.patch(oval(0, 0, 2.3), colour)
    for turn in range(0, 360, 36):
        with pen.at(0, 0, turn=turn):
            pen.patch("M -0.85 -2.8 0 -5 0.85 -2.8 Z", colour)


def palm(pen: Pen, colour: str) -> None:
    pen.patch("M -0.5 -1.5 Q 0.4 1.5 -1 4 L 1.2 4 Q 1.6 1 0.5 -1.5 Z", colour)
    pen.patch("M -3.6 4.8 Q 0 2.4 3.6 4.8 Z", colour)
    for _ in pen.both_sides():
        pen.patch("M 0 -1.4 Q 0.4 -5.8 3.6 -4.4 Q 1.6 -3.6 0 -1.4 Z", colour)
        pen.patch("M -0.2 -1.4 Q 3.2 -4.8 5 -1 Q 2.6 -2 -0.2 -1.4 Z", colour)
        pen.patch("M -0.2 -1.7 Q 3.9 -2 3.5 1.9 Q 2.2 -0.3 -0.2 -1.7 Z", colour)


def feather(pen: Pen, colour: str) -> None:
    pen.patch(
        "M -2.4 2.8 C -3.6 -1.6 0.4 -4.4 3.8 -4.8 Q 3.9 -2.6 3 -0.9 L 1 -0.3 2.4 0.2 Q 0.8 2.6 -2.4 2.8 Z", colour
    )
    pen.line("M -3.5 4.5 -1.5 1.5", colour, 0.7)


def tentacle(pen: Pen, colour: str) -> None:
    pen.patch(
        "M -4 4.8 C -4.6 -1 -2.6 -4.9 1 -4.8 C 4.8 -4.6 5.2 0.6 1.8 0.8 C -0.2 0.8 -0.2 -1.6 1.4 -1.6 "
        "C 0.8 -0.4 2.8 0 2.8 -1.7 C 2.6 -3.8 -2.8 -3.6 0.6 4.8 Z",
        colour,
    )


def bones(pen: Pen, colour: str) -> None:
    for turn in range(45, 360, 90):
        with pen.at(0, 0, turn=turn):
            pen.line("M 0 0 0 -4.4", colour, 1.3)
            pen.patch(oval(-0.7, -4.7, 0.95) + oval(0.7, -4.7, 0.95), colour)


def deaths_head(pen: Pen, colour: str) -> None:
    """Not crossed bones, which without colour would pass for the red sabres."""
    skull(pen, colour, COAL)


def turtle(pen: Pen, colour: str) -> None:
    pen.patch(oval(0, 0.6, 2.7, 3.2) + oval(0, -3.7, 1.1, 1.4), colour)
    for _ in pen.both_sides():
        pen.patch("M 1.4 -2 Q 4.6 -3.8 4.9 0.2 Q 3.6 -1.2 2 -0.6 Z M 2 2.2 Q 4 3 3.4 4.8 Q 2 4.4 1.2 3.2 Z", colour)


def keyhole(pen: Pen, colour: str) -> None:
    pen.patch(oval(0, -1.8, 2.5), colour)
    pen.patch("M -0.9 -1 0.9 -1 2.2 4.4 -2.2 4.4 Z", colour)


@dataclass(frozen=True)
class Livery:
    """How one kind of piece is told from the rest: by colour, and without colour vision by its emblem."""

    colour: str
    tint: str
    emblem: Callable[[Pen, str], None]  # fills a square of 10 mm
    lettering: str = WHITE  # what shows best on the colour


LIVERIES = {
    "RED": Livery(RED, "#fbe2da", sabres),
    "BLUE": Livery("#1f5fa8", "#dfeaf8", anchor),
    "YELLOW": Livery("#f6c21c", "#fef4cd", sun, INK),
    "GREEN": Livery("#2c9160", "#def1df", palm),
    "KRAKEN": Livery("#74449a", "#ece2f5", tentacle),
    "SKELETON": Livery(COAL, "#e9e7ea", deaths_head),
    "TORTUGA": Livery("#d9701e", "#fdebd3", turtle),
    "PARROT": Livery(PARCHMENT, "#e4f3ee", feather, INK),
    "CHEST-1": Livery(COAL, PARCHMENT, keyhole),
    "CHEST-2": Livery(WHITE, PARCHMENT, keyhole, INK),
}


def tag(pen: Pen, name: str) -> None:
    """The code in pure black, on its white margin."""
    pen.patch(box(-TAG_MM / 2, -TAG_MM / 2, TAG_MM / 2, TAG_MM / 2), WHITE)
    outline, modules = _code(name)
    with pen.at(-CODE_MM / 2, -CODE_MM / 2, scale=CODE_MM / modules):
        pen.patch(outline, "#000000")


@cache
def _code(name: str) -> tuple[str, int]:
    # One path for all the modules: separate squares would show seams between them.
    rows = modules(name)
    squares = (box(x, y, x + 1, y + 1) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return " ".join(squares), len(rows)


def skull(pen: Pen, colour: str, holes: str, edge: str | None = None) -> None:
    """About 10 mm high."""
    pen.shape(
        "M 0 -5 C 5.6 -5 5.8 1.4 3 2.4 L 2.6 4.6 Q 0 5.4 -2.6 4.6 L -3 2.4 C -5.8 1.4 -5.6 -5 0 -5 Z",
        colour,
        edge,
        0.22,
    )
    pen.patch("M 0 0.9 0.8 2.4 -0.8 2.4 Z", holes)
    pen.line("M 0 3.5 0 4.9 M -1.3 3.4 -1.3 4.8 M 1.3 3.4 1.3 4.8", holes, 0.3)
    for _ in pen.both_sides():
        pen.patch("M 0.6 -0.7 Q 2 -2 3.2 -1.4 C 3.8 1.2 0.6 1.6 0.6 -0.7 Z", holes)


def jolly_roger(pen: Pen, colour: str, ground: str) -> None:
    with pen.at(0, 1, scale=1.5):
        bones(pen, colour)
    with pen.at(0, -0.5, scale=0.85):
        skull(pen, colour, ground, ground)


def coin(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.shape(oval(x, y, radius), GOLD, width=0.3)
    pen.line(oval(x, y, radius * 0.72 if radius < 4 else radius - 1), DARK_WOOD, 0.2)


def ribbon(pen: Pen, words: str) -> None:
    for _ in pen.both_sides():
        pen.shape("M 19 -2 L 27 -2 24.8 1.2 27 4.4 19 4.4 Z", "#ecd9a8", width=0.3)
    pen.shape("M -22 -3.2 Q 0 -5 22 -3.2 L 22 3.4 Q 0 1.8 -22 3.4 Z", PARCHMENT, width=0.3)
    pen.text(words, 0, 1.2, 5.2)
