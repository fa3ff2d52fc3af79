"""The pictures that are not pirates. Those for cards fill the same room as a pirate's bust."""

from __future__ import annotations

from companion.games.jolly_roger.printing.art.motifs import (
    BONE,
    COAL,
    DARK_WOOD,
    GOLD,
    LIVERIES,
    WOOD,
    Livery,
    bones,
    coin,
    jolly_roger,
    keyhole,
    palm,
    skull,
)
from companion.printing.pen import INK, WHITE, Pen, box, oval

RED, BLUE, YELLOW, GREEN = (LIVERIES[name].colour for name in ("RED", "BLUE", "YELLOW", "GREEN"))


def parrot(pen: Pen) -> None:
    pen.tube("M -23 10.6 Q 0 8.6 23 10.6", WOOD, 1.6)
    pen.shape("M 2 6 Q 9 15 17 19 Q 13 11 7 3 Z", BLUE)
    pen.shape("M 0 6 Q 5 15 12 21 Q 10 12 6 4 Z", RED)
    pen.shape("M -3 -15 Q -2 -18 2 -18 L 0.6 -16 Q 3 -17 5.4 -15.4 L 2 -13 Z", YELLOW)
    pen.shape("M -8 -10 C -8 -17.4 3 -17.4 4 -9 C 5 -4 9 0 7 7 C 2 11 -6 8 -7 1 Q -7.6 -3 -6.4 -6 Z", RED)
    wing = "M -1.6 -3.4 C 1 -7.6 7 -5.6 8.6 -0.4 Q 10 5 12 11 C 4 9.6 -3 3.6 -1.6 -3.4 Z"
    pen.patch(wing, BLUE)
    with pen.inside(wing):
        pen.shape("M -4 3 Q -1 6.4 1.4 3.6 Q 4.4 6.4 6 2.6 Q 9.4 4 10 0 L 6 -9 -4 -6 Z", GREEN, width=0.3)
        pen.shape("M -4 -1 Q -1 2 1 -0.6 Q 3.6 1.8 5 -1.4 Q 8 -0.4 8.6 -3.6 L 6 -9 -4 -6 Z", YELLOW, width=0.3)
        pen.line("M 3.6 5 8 9.6 M 7 3.6 10.4 9.6", width=0.3)
    pen.line(wing)
    pen.shape("M -7.4 -12.4 C -3 -15 0 -11 -2 -8 Q -4 -5.4 -7 -6.4 Z", WHITE, width=0.3)
    pen.shape("M -6.2 -8.6 Q -5.6 -5 -9.6 -5.4 L -10.4 -8.4 Z", COAL)
    pen.shape("M -7.2 -12.8 C -13.6 -13.4 -14 -7 -11.2 -4.4 Q -10.8 -8.2 -6 -8.2 Z", GOLD)
    pen.patch(oval(-4.1, -10.6, 0.95), INK)
    pen.patch(oval(-4.4, -10.9, 0.3), WHITE)
    for x in -3.4, -2.1, 0.6, 1.9:
        pen.tube(f"M {x} 8.4 Q {x - 0.7} 9.6 {x - 0.1} 10.9", GOLD, 0.6)


def kraken(pen: Pen) -> None:
    skin = "#9565bb"
    for _ in pen.both_sides():
        pen.shape(
            "M 12 22 C 22 12 11 4 14 -6 C 16 -13 24.6 -12 24 -6 C 23.6 -2.6 19.6 -3.4 20.4 -6 "
            "C 21 -4.6 22.6 -5.4 22 -7.2 C 20.6 -10 16.6 -7.6 17.8 -2 C 19 4 27 11 20 22 Z",
            skin,
        )
        for x, y in (17, -3), (17.9, 0.4), (19.4, 3.6), (20.9, 7), (21.5, 10.6):
            pen.shape(oval(x, y, 0.75), BONE, width=0.2)
        pen.shape("M 4 5 C 8 12 12 11 11.4 6.6 C 15.6 11 11 18 2 13 Z", skin)
        pen.shape("M 0 6 L 6 6 Q 5 14 9 22 L 3 22 Q 0 14 0 6 Z", skin)
    pen.shape(
        "M 0 -16.4 C 13 -16.4 12 -4 7.4 0 C 10 6 5 10.4 0 10.4 C -5 10.4 -10 6 -7.4 0 C -12 -4 -13 -16.4 0 -16.4 Z",
        skin,
    )
    for x, y, radius in (-4, -11, 1.5), (-0.4, -13.2, 0.9), (-6.4, -7.6, 0.8), (5, -9, 1.1):
        pen.patch(oval(x, y, radius), "#c5a6de")
    for _ in pen.both_sides():
        pen.shape("M 1.4 2.6 L 6.6 -0.2 C 7.6 5 2.4 6.4 1.4 2.6 Z", GOLD)
        pen.patch(oval(4.3, 2.8, 0.55, 1.4), INK)
        pen.line("M 0.9 2.6 7.2 -0.8", width=0.8)


def skeleton(pen: Pen) -> None:
    pen.shape("M -15 22 C -15 13 -11 11.4 -4 9.6 L 4 9.6 C 11 11.4 15 13 15 22 Z", COAL)
    pen.tube("M 0 6 0 22", BONE, 1.6)
    for _ in pen.both_sides():
        for y in 12, 14.8, 17.6:
            pen.tube(f"M 1.4 {y} Q 5 {y - 1} {y / 2 + 1.6} {y + 1.4}", BONE, 1)
        with pen.at(18.4, 1, scale=0.8):
            bones(pen, "#a9a3ad")
    with pen.at(0, -1.4, scale=1.9):
        skull(pen, BONE, INK, INK)
    pen.shape(
        "M -8 -7 Q -13 -11 -15.4 -7.6 Q -12 -5.4 -8 -7 Z M -8 -6.8 Q -13.6 -5.4 -13 -1 Q -9.4 -2.6 -8 -6.8 Z", "#a9a3ad"
    )
    pen.shape("M -8.8 -5 C -9.4 -15.4 9.4 -15.4 8.8 -5.6 Q 0 -8.6 -8.8 -5 Z", "#a9a3ad")
    for _ in pen.both_sides():
        pen.patch(oval(3.7, -1.8, 0.6), GOLD)


def tortuga(pen: Pen) -> None:
    """The island, which is a turtle."""
    hide = "#9cc47c"
    for x, y, scale, turn in (-4, -6.6, 2, -8), (6.6, -3.4, 1.4, 12):
        with pen.at(x, y, scale, turn):
            palm(pen, GREEN)
    pen.shape("M -12 10 C -16 9 -15 2 -20 2 C -25 2 -25.6 8 -21.6 9 Q -18 10 -16 18 L -10 18 Z", hide)
    pen.patch(oval(-21, 4.8, 0.65), INK)
    pen.line("M -24 6.8 Q -22.4 7.8 -20.6 7", width=0.3)
    pen.shape("M 12 11 Q 20 9 23 15 L 12 18 Z", hide)
    pen.shape("M -13.6 12 Q -12 20 1 20 Q 14 20 15.6 12 Z", "#f6dfa6")
    shell = "M -15 13 C -13 -4.4 15 -4.4 17 13 Z"
    pen.patch(shell, "#e9a04f")
    with pen.inside(shell):
        pen.line(
            "M -3 3 5 3 7.6 7.4 5 12 M -3 3 -5.6 7.4 -3 12 M -3 3 -5 -1 M 5 3 7 -1 M -5.6 7.4 -15 6.4 M 7.6 7.4 17 6.4"
        )
    pen.line(shell)
    pen.tube("M -15 12.8 17 12.8", GOLD, 1.6)


def chest(pen: Pen) -> None:
    pen.shape("M -14 1 L -16 -9 C -15 -17 15 -17 16 -9 L 14 1 Z", WOOD)
    pen.shape("M -12 1 L -13.4 -8.4 C -12 -14 12 -14 13.4 -8.4 L 12 1 Z", DARK_WOOD)
    for y, reach in (-5, 2), (-3, 6), (-1, 8), (1, 10):
        for x in range(-reach, reach + 1, 4):
            coin(pen, x, y + x % 3 / 3, 2.3)
    pen.shape("M 6 -5.6 8 -7.6 11 -7 11.8 -4.4 8.2 -1.6 Z", RED, width=0.3)
    pen.shape(box(-15, 2, 15, 17, 1), WOOD)
    pen.line("M -15 8 15 8 M -15 12.4 15 12.4", DARK_WOOD, 0.3)
    for _ in pen.both_sides():
        pen.shape(box(9, 2, 12, 17), COAL)
        pen.patch(oval(10.5, 7, 0.5) + oval(10.5, 11, 0.5), GOLD)
        coin(pen, 19, 12.6, 2.3)
    pen.shape(box(-15.6, 1.6, 15.6, 4, 0.6), GOLD)
    pen.shape("M -3.2 3 L 3.2 3 3.2 9 Q 0 12.6 -3.2 9 Z", GOLD)
    with pen.at(0, 6.8, scale=0.45):
        keyhole(pen, INK)


def ship(pen: Pen, livery: Livery) -> None:
    """About the middle of the mainsail, which is left white for the tag."""
    pen.line("M 0 -36 -30 19 M 0 -36 41 17", width=0.2)
    pen.tube("M 0 -40 0 26 M 28 23 42 16.6", DARK_WOOD, 1.2)
    pen.shape(
        "M 0.9 -40.4 Q 6 -42 10 -40 Q 14 -38.6 18 -39.6 Q 13 -36 9 -37 Q 5 -38 0.9 -36.8 Z", livery.colour, width=0.3
    )
    pen.shape("M -10 -34.4 L 10 -34.4 Q 15 -29 15 -21.4 Q 0 -24 -15 -21.4 Q -15 -29 -10 -34.4 Z", livery.colour)
    with pen.at(0, -28.6, scale=0.88):
        livery.emblem(pen, livery.lettering)
    pen.shape("M -18 -19 L 18 -19 Q 22 0 19.4 20 Q 0 17 -19.4 20 Q -22 0 -18 -19 Z", WHITE)
    pen.tube("M -11.6 -34.6 11.6 -34.6 M -20 -19.2 20 -19.2", DARK_WOOD, 1)
    hull = "M -36 17 L -23 18 -22 23 Q 0 25.6 22 23 L 23 20.6 34 19.6 Q 31 33 22 39 L -27 39 Q -34 30 -36 17 Z"
    pen.patch(hull, WOOD)
    with pen.inside(hull):
        pen.tube("M -38 25 Q 0 32 36 25", livery.colour, 4.4)
        pen.line("M -38 31 Q 0 37.4 36 31", DARK_WOOD, 0.3)
    pen.line(hull)
    pen.tube("M -36.4 17 L -23 18 -22 23 Q 0 25.6 22 23 L 23 20.6 34 19.6", GOLD, 0.7)
    for x in range(-20, 21, 8):
        pen.shape(oval(x, 28.5 - x * x / 390, 1.3), INK, GOLD, 0.4)
    for cabin in -32, -28.6, -25.2:
        pen.shape(box(cabin - 1, 19.8, cabin + 1, 22.6, 0.6), GOLD, width=0.25)


def flag(pen: Pen) -> None:
    pen.tube("M -22 -25 -22 36", WOOD, 1.4)
    pen.shape(oval(-22, -26, 1.8), GOLD)
    pen.shape("M -21 -22 C -8 -28 8 -16 25 -23 L 22 -15 25.6 -11 21.6 -5 25 1 22.6 4 25 10 C 8 17 -8 5 -21 11 Z", COAL)
    with pen.at(0.6, -6, scale=1.75, turn=4):
        jolly_roger(pen, WHITE, COAL)


def captain(pen: Pen, livery: Livery) -> None:
    """One player's are dark and the other's light, like their chests."""
    pen.shape(oval(0, 0, 9.8), GOLD)
    pen.shape(oval(0, 0, 8.6), livery.colour, width=0.3)
    with pen.at(0, 2.2, scale=0.85):
        skull(pen, livery.lettering, livery.colour)
    pen.shape(
        "M -7.4 -1.2 C -4.4 -2 -4.4 -7 0 -7 C 4.4 -7 4.4 -2 7.4 -1.2 "
        "Q 5.6 0.6 3.4 -0.2 Q 0 -1.2 -3.4 -0.2 Q -5.6 0.6 -7.4 -1.2 Z",
        livery.lettering,
        livery.colour,
    )
    with pen.at(0, -3.8, scale=0.36):
        bones(pen, livery.colour)
