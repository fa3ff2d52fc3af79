"""Jokers as unlike as those of real packs: a figure, and something or nothing in the corners."""

from __future__ import annotations

from collections.abc import Callable

from companion.simulator.pen import Pen, curve, mirrored, polar, star

PAPER, BLACK, RED = "#f6f3ea", "#1b1a1f", "#c21f2c"
BLUE, GREEN, GOLD, GREY, SKIN = "#27498c", "#26734d", "#e0ac36", "#9a9a9a", "#f0d2b0"


def _jester(pen: Pen, ink: str, second: str) -> None:
    pen.shape(star(0, 13, 17, 9, 0.6), second, BLACK)
    for side, colour in ((-1, ink), (1, second)):
        horn = curve(
            (0, -6),
            (side * 4, -26),
            (side * 17, -26),
            (side * 19, -12),
            (side * 12, -18),
            (side * 9, -9),
            (side * 9, -2),
        )
        pen.shape(horn, colour, BLACK)
        pen.disc(side * 19, -10.5, 2, PAPER, BLACK)
    pen.shape([(-6, -6), (0, -29), (6, -6)], ink, BLACK)
    pen.disc(0, -30, 2, PAPER, BLACK)
    pen.oval(0, 3, (9.5, 11), PAPER, BLACK)
    for x in (-3.5, 3.5):
        pen.disc(x, 0, 1.1, BLACK)
    pen.shape(curve((-5, 6), (-3, 12), (3, 12), (5, 6)), ink)


def _juggler(pen: Pen, ink: str, second: str) -> None:
    pen.line([(-2, 8), (-9, 17), (-6, 30), (-11, 30)], ink, 3.4)
    pen.line([(2, 8), (12, 12), (9, 23), (14, 25)], second, 3.4)
    pen.line([(-16, -13), (-12, -3), (0, -7), (12, -3), (16, -13)], ink, 2.6)
    pen.shape(mirrored([(5, -8), (4, 3), (8, 11), (3, 8), (0, 12)]), second, BLACK)
    pen.shape(star(0, -16, 7, 3, 0.5), ink)
    pen.disc(0, -12.5, 4, PAPER, BLACK)
    for bearing in range(-60, 61, 30):
        pen.disc(*polar(0, -13, 17, bearing), 2, second, BLACK)


def _skull(pen: Pen, ink: str, second: str) -> None:
    pen.oval(0, 0, (20, 28), ink, second, 1)
    for side in (-1, 1):
        pen.line([(-12 * side, 8), (12 * side, 19)], PAPER, 2.8)
    pen.disc(0, -9, 10, PAPER)
    pen.shape(mirrored([(6, -3), (5, 5)]), PAPER)
    for x in (-4, 4):
        pen.disc(x, -8, 2.8, ink)
    pen.shape([(0, -4.5), (1.5, -1), (-1.5, -1)], ink)


def _star(pen: Pen, ink: str, second: str) -> None:
    for radius, colour in ((24, ink), (16, PAPER), (11, second)):
        pen.shape(star(0, 0, radius), colour)


def _anchor(pen: Pen, ink: str, second: str) -> None:
    pen.line(curve((0, -22), (26, -8), (-24, 0), (8, 14)), second, 1.4)
    pen.line([(0, -20), (0, 25)], ink, 3.2)
    pen.line([(-11, -13), (11, -13)], ink, 2.6)
    pen.line(curve((-18, 10), (-14, 30), (14, 30), (18, 10)), ink, 3.2)
    pen.disc(0, -24, 4.5, PAPER, ink, 1.8)


def _wheel(pen: Pen, ink: str, second: str) -> None:
    for bearing in range(0, 360, 45):
        pen.line([(0, 0), polar(0, 0, 22, bearing)], second, 2)
    pen.disc(0, 0, 17, None, ink, 3.5)
    pen.disc(0, 0, 4.5, ink)


def _mask(pen: Pen, ink: str, second: str) -> None:
    for bearing in range(-30, 31, 15):
        pen.line([(0, 2), polar(0, 2, 30, bearing)], second, 3)
    pen.shape(mirrored(curve((0, 2), (8, -5), (17, 0), (23, -4), (22, 18), (8, 19), (0, 11))), ink, BLACK)
    for x in (-10, 10):
        pen.oval(x, 7, (4.5, 2.4), PAPER)
    pen.line([(19, 10), (16, 32)], BLACK, 0.9)


def _harlequin(pen: Pen, ink: str, second: str) -> None:
    pen.panel(40, 64, None, ink)
    for row in range(4):
        for column in range(4):
            x, y = column * 10 - 15, row * 16 - 24
            pen.shape([(x - 5, y), (x, y - 8), (x + 5, y), (x, y + 8)], second if (row + column) % 2 else ink)
    pen.panel(36, 12, PAPER, BLACK, radius=2)
    pen.text(0, 0, "JOKER", 10, BLACK)


def _monogram(pen: Pen, ink: str, second: str) -> None:
    for bearing in range(0, 360, 20):
        pen.shape(star(*polar(0, 0, 20, bearing), 3, 4), second)
    pen.text(0, 0, "Jr", 30, ink)


def _moon(pen: Pen, ink: str, second: str) -> None:
    pen.disc(0, 0, 20, ink)
    pen.disc(8, -4, 17, PAPER)
    for x, y, radius in ((9, -5, 5), (15, -21, 3), (-12, -27, 2.5), (13, 26, 3.5), (-8, 29, 2)):
        pen.shape(star(x, y, radius), second, BLACK)


def _ship(pen: Pen, ink: str, second: str) -> None:
    pen.line([(0, -30), (0, 12)], BLACK, 0.9)
    pen.shape(curve((2, -27), (16, -16), (20, -4), (18, 8), (12, 6), (6, 6), (2, 8)), second, BLACK)
    pen.shape([(-2, -22), (-2, 8), (-19, 8)], PAPER, BLACK)
    pen.shape(mirrored([(22, 11), (14, 20)]), ink)
    for y in (23, 27):
        pen.line([(x * 4, y + x % 2 * 2) for x in range(-5, 6)], ink, 0.6)


def _lettering(pen: Pen, ink: str, second: str) -> None:
    for step, letter in enumerate("JOKER"):
        pen.text(step * 7 - 14, step * 13 - 26, letter, 17, second if step % 2 else ink)


_Figure = Callable[[Pen, str, str], None]
# The figure, what its corners hold, and two inks.
DESIGNS: tuple[tuple[_Figure, str, str, str], ...] = (
    (_jester, "column", RED, BLUE),
    (_juggler, "star", BLACK, GREY),
    (_skull, "", BLACK, GREY),
    (_star, "star", RED, GOLD),
    (_anchor, "Jo", BLUE, RED),
    (_wheel, "ring", BLACK, GOLD),
    (_mask, "column", BLACK, GREY),
    (_harlequin, "", RED, GREEN),
    (_monogram, "Jr", BLACK, GREY),
    (_moon, "row", BLUE, GOLD),
    (_ship, "$", BLACK, RED),
    (_lettering, "ring", RED, BLACK),
    (_jester, "", BLACK, PAPER),
    (_juggler, "column", GREEN, GOLD),
    (_skull, "J*", RED, GOLD),
    (_star, "row", BLACK, PAPER),
    (_anchor, "", BLACK, GREY),
    (_wheel, "column", RED, BLUE),
    (_mask, "star", GREEN, RED),
    (_harlequin, "J*", BLACK, GREY),
    (_monogram, "", RED, GREEN),
    (_moon, "column", BLACK, PAPER),
    (_ship, "star", BLUE, GOLD),
    (_lettering, "", BLACK, BLUE),
)


def _corner(pen: Pen, kind: str, ink: str) -> None:
    x, y = -25.6, -36
    if kind == "column":
        for step, letter in enumerate("JOKER"):
            pen.text(x, y - 1.5 + step * 5.6, letter, 6.2, ink)
    elif kind == "row":
        pen.text(x + 8, y - 2, "JOKER", 6.5, ink)
    elif kind == "star":
        pen.shape(star(x, y, 4.2), ink)
    elif kind == "ring":
        pen.disc(x, y, 4, ink)
        pen.shape(star(x, y, 3.4), PAPER)
    elif kind == "J*":
        pen.text(x, y, "J", 10, ink)
        pen.shape(star(x, y + 8.5, 3.3), ink)
    elif kind:
        pen.text(x, y, kind, 10, ink, widest=7.5)


def draw(pen: Pen, design: int) -> None:
    figure, corner, ink, second = DESIGNS[design]
    for _ in range(2):
        _corner(pen, corner, ink)
        pen.turn()
    figure(pen, ink, second)
