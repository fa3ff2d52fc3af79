"""The simulator's own pack. Its font and suit shapes are kept out of the recogniser's training."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from companion.simulator import jokers
from companion.simulator.jokers import BLACK, BLUE, GOLD, GREEN, PAPER, RED, SKIN
from companion.simulator.pen import Pen, Point, curve, mirrored, polar, star

WIDTH_MM, HEIGHT_MM = 63.0, 88.0
STYLES = len(jokers.DESIGNS)
FACE = re.compile(r"(?:10|[2-9AJQK])[SHDC]|JOKER|BACK")

# Right halves, one unit tall, about their centres.
_HEART = curve((0, -0.26), (0.08, -0.6), (0.48, -0.57), (0.46, -0.2), (0.44, 0.05), (0.14, 0.24), (0, 0.5))
_DIAMOND = curve((0, -0.52), (0.12, -0.32), (0.24, -0.15), (0.39, 0), (0.24, 0.15), (0.12, 0.32), (0, 0.52))
_SPADE = curve((0, -0.5), (0.13, -0.27), (0.43, -0.13), (0.43, 0.11), (0.42, 0.38), (0.09, 0.38), (0, 0.14))
_STEM = curve((0.03, 0), (0.03, 0.25), (0.06, 0.4), (0.18, 0.5))
_LEAVES = ((0, -0.275), (-0.245, 0.09), (0.245, 0.09))

# Each rank's pips as (column, row): those above the middle are drawn from both ends, the rest once.
_CORNERS = ((-1, -1), (1, -1))
_INNER = ((-1, -1 / 3), (1, -1 / 3))
_WAIST = ((-1, 0), (1, 0))
_PIPS: dict[str, tuple[tuple[Point, ...], tuple[Point, ...]]] = {
    "2": (((0, -1),), ()),
    "3": (((0, -1),), ((0, 0),)),
    "4": (_CORNERS, ()),
    "5": (_CORNERS, ((0, 0),)),
    "6": (_CORNERS, _WAIST),
    "7": (_CORNERS, (*_WAIST, (0, -0.5))),
    "8": ((*_CORNERS, (0, -0.5)), _WAIST),
    "9": (_CORNERS + _INNER, ((0, 0),)),
    "10": ((*_CORNERS, *_INNER, (0, -2 / 3)), ()),
}
_LATIN: dict[str, tuple[list[Point], str]] = {
    "S": ([(0, -8), (2.2, -5), (2.2, 3), (6, 3), (6, 4.5), (1.2, 4.5), (1.2, 8)], BLUE),
    "H": ([(6, -7), (5, 0), (1.2, 3), (1.2, 5.5), (4.5, 7.5)], RED),
    "D": ([polar(0, 0, 6.5, bearing) for bearing in range(0, 181, 15)], GOLD),
    "C": ([(2.5, -8), (4.5, -4), (3, -2), (4.5, 1), (2, 3), (1.5, 8)], GREEN),
}
_BACKS = ("#7d1f2b", "#1f3a68", "#1f5545", "#4a2a5c", "#2b2b33")
_INDEX_SIZES = (1.0, 0.92, 1.08)


@dataclass(frozen=True)
class Pack:
    """Draws playing cards. Styles differ in their Joker, their back and the size of their indices.

    A game with pieces of its own adds them in a subclass.
    """

    style: int = 0

    def has(self, face: str) -> bool:
        return bool(FACE.fullmatch(face))

    def sprite(self, face: str, px_per_mm: float) -> np.ndarray:
        """A card such as "10H", "JOKER" or "BACK", upright, as BGRA."""
        if not FACE.fullmatch(face):
            raise ValueError(f"{face} is not a playing card")
        pen = Pen(WIDTH_MM, HEIGHT_MM, px_per_mm)
        pen.panel(WIDTH_MM - 0.1, HEIGHT_MM - 0.1, PAPER, "#d5d0c4", radius=3.2)
        if face == "BACK":
            _back(pen, _BACKS[self.style % len(_BACKS)])
        elif face == "JOKER":
            jokers.draw(pen, self.style % STYLES)
        else:
            _front(pen, face[:-1], face[-1], _INDEX_SIZES[self.style % len(_INDEX_SIZES)])
        return pen.finish()


@dataclass(frozen=True)
class OddPack(Pack):
    """Coins, cups, swords and batons, as in Spain or Italy, with nothing in the corners that the box could read."""

    def sprite(self, face: str, px_per_mm: float) -> np.ndarray:
        if face[:-1] not in ("A", *_PIPS):
            return super().sprite(face, px_per_mm)
        pen, (twice, once) = Pen(WIDTH_MM, HEIGHT_MM, px_per_mm), _PIPS.get(face[:-1], ((), ((0, 0),)))
        pen.panel(WIDTH_MM - 0.1, HEIGHT_MM - 0.1, PAPER, "#d5d0c4", radius=3.2)
        pen.panel(55, 80, None, BLACK)
        for places in (twice, twice, once):
            pen.turn()
            for column, row in places:
                _latin_pip(pen, face[-1], 16 * column, 29 * row, 2 if face[0] == "A" else 1)
        return pen.finish()


def _latin_pip(pen: Pen, suit: str, x: float, y: float, size: float) -> None:
    half, colour = _LATIN[suit]
    pen.shape(((x + across * size, y + down * size) for across, down in mirrored(half)), colour, BLACK)
    pen.shape(star(x, y, 2.6 * size, 4), PAPER, BLACK)


def _ink(suit: str) -> str:
    return RED if suit in "HD" else BLACK


def _pip(pen: Pen, suit: str, x: float, y: float, size: float) -> None:
    halves = {"H": [_HEART], "D": [_DIAMOND], "S": [_SPADE, _STEM], "C": [_STEM]}[suit]
    for half in halves:
        pen.shape(((x + across * size, y + down * size) for across, down in mirrored(half)), _ink(suit))
    if suit == "C":
        pen.disc(x, y - 0.02 * size, 0.1 * size, BLACK)
        for across, down in _LEAVES:
            pen.disc(x + across * size, y + down * size, 0.218 * size, BLACK)


def _front(pen: Pen, rank: str, suit: str, index: float) -> None:
    twice, once = _PIPS.get(rank, ((), ()))
    for _ in range(2):
        pen.turn()
        pen.text(-25.6, -39.6 + 3.7 * index, rank, 10.4 * index, _ink(suit), widest=7.2 * index)
        _pip(pen, suit, -25.6, -39.6 + 12 * index, 6.2 * index)
        for column, row in twice:
            _pip(pen, suit, 12.5 * column, 27 * row, 13.5)
        if rank in "JQK":
            _court(pen, rank, suit)
    for column, row in once:
        _pip(pen, suit, 12.5 * column, 27 * row, 13.5)
    if rank == "A":
        _pip(pen, suit, 0, 0, 32 if suit == "S" else 20)


def _court(pen: Pen, rank: str, suit: str) -> None:
    """The upper half of a jack, queen or king."""
    robe, trim = (RED, BLUE) if suit in "HD" else (BLUE, RED)
    pen.panel(40, 70, None, BLUE)
    pen.shape(mirrored(curve((5, -14), (14, -13), (18, -9), (19, 0))), robe, BLACK)
    pen.shape(mirrored([(6, -14), (9, -12), (3, 0)]), GOLD, BLACK)
    for x, y in ((-13, -4), (13, -4), (-11, -9), (11, -9)):
        pen.shape(star(x, y, 1.8, 4), PAPER)
    pen.oval(0, -19, (7.5, 9 if rank == "Q" else 6.5), GOLD if rank != "K" else "#b9b4aa", BLACK)
    pen.oval(0, -20, (5, 6.5), SKIN, BLACK)
    if rank == "K":
        pen.shape(mirrored([(0, -17.5), (4.8, -18.5), (3.5, -12), (0, -9)]), "#b9b4aa", BLACK)
    if rank == "J":
        pen.shape(mirrored([(0, -31), (6, -30), (10, -25), (0, -24)]), trim, BLACK)
    else:
        pen.shape(mirrored([(0, -33), (2.5, -28.5), (7, -32), (5.5, -25)]), GOLD, BLACK)
        pen.disc(0, -27.3, 1.1, trim)
    for side in (-2, 2):
        pen.disc(side, -21.3, 0.6, BLACK)
    pen.line([(-1.4, -16.5), (1.4, -16.5)], RED, 0.6)
    pen.line([(15.5, -1), (15.5, -29)], trim, 1.1)
    pen.shape(star(15.5, -30, 3, 6 if rank == "Q" else 4, 0.55), GOLD, BLACK)
    _pip(pen, suit, -14, -28, 9.5)


def _back(pen: Pen, colour: str) -> None:
    pen.panel(56, 81, colour, None, radius=1.5)
    pen.panel(53, 78, None, PAPER, radius=1)
    for row in range(-9, 10):
        for column in range(-6 + row % 2, 7, 2):
            pen.shape(star(column * 3.9, row * 3.9, 2, 4, 0.35), "#d9c9a8")
    pen.disc(0, 0, 15, colour, PAPER, 0.7)
    for bearing in range(0, 360, 15):
        pen.disc(*polar(0, 0, 13, bearing), 0.4, PAPER)
    pen.shape(star(0, 0, 11.5, 8, 0.35), PAPER)
    pen.disc(0, 0, 2.2, colour)
