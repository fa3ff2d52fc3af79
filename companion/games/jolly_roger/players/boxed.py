"""Sets with no tags, as a shop might sell them. Each style is hard to tell apart in a way of its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from companion.games.jolly_roger.pieces import CARD, piece
from companion.games.jolly_roger.players.art import PiratePack
from companion.games.jolly_roger.rules.cards import PARROT, PIRATES, TREASURE
from companion.simulator.jokers import BLACK, DESIGNS, GOLD, GREY, PAPER
from companion.simulator.pen import Pen, polar, star
from vision.tags.names import NAMES

INKS = {"R": "#c2352c", "B": "#2f62b0", "Y": "#e3b423", "G": "#35904d"}
SEA, SAND, PLUM, TEAK = "#7fb2c4", "#e3cfa0", "#6a3d7a", "#7a4e2a"
# Of the simulator's Jokers, the figure that each of the other pieces borrows.
FIGURES = {"KRAKEN": 6, "SKELETON": 2, "TORTUGA": 9, "CHEST-1": 4, "CHEST-2": 5, "SHIP": 10, PARROT: 3}
PORTRAITS = (0, 1, 7, 8, 11)
HEAD = -CARD.height / 2


def _figure(pen: Pen, design: int, ink: str, second: str) -> None:
    DESIGNS[design][0](pen, ink, second)


def _scenery(pen: Pen, seed: str, colours: tuple[str, ...]) -> None:
    chance = Random(seed)
    for _ in range(40):
        x, y, radius = chance.uniform(-24, 24), chance.uniform(-36, 36), chance.uniform(1.5, 5)
        pen.shape(star(x, y, radius, chance.randint(3, 6), chance.uniform(0.4, 0.9)), chance.choice(colours))


def _painted(pen: Pen, ink: str, value: int) -> None:
    """Printed to the edge, with a portrait for each number."""
    pen.panel(CARD.width - 0.6, CARD.height - 0.6, ink, None, 3)
    pen.panel(55, 80, SAND, BLACK, 2)
    _scenery(pen, f"painted {value}", (SEA, TEAK, ink, PAPER))
    _figure(pen, PORTRAITS[value - 1], ink, TEAK)
    pen.disc(-20, HEAD + 11, 7.5, ink, BLACK)
    pen.text(-20, HEAD + 11, str(value), 14, PAPER)


def _twinned(pen: Pen, ink: str, value: int) -> None:
    """One picture on every card, and only a small badge at each end to tell them apart."""
    pen.panel(57, 82, SEA, BLACK, 2)
    _scenery(pen, "twinned", (SAND, PAPER, TEAK))
    _figure(pen, PORTRAITS[0], PLUM, GREY)
    for _ in range(2):
        pen.disc(-20, HEAD + 11, 7, ink, BLACK)
        pen.text(-20, HEAD + 11, str(value), 13, PAPER)
        pen.turn()


def _plain(pen: Pen, ink: str, value: int) -> None:
    """A colour and a number, and little else to hold on to."""
    pen.panel(56, 81, ink, None, 3)
    pen.text(0, 0, str(value), 46, PAPER)
    for _ in range(2):
        pen.text(-20, HEAD + 11, str(value), 14, PAPER)
        pen.turn()


def _counted(pen: Pen, ink: str, value: int) -> None:
    """So many coins on white, so that a part of one card is like the whole of another."""
    places = [(0, 0)] * (value % 2) + [(-12, -18), (12, 18), (12, -18), (-12, 18)][: value - value % 2]
    for x, y in places:
        pen.disc(x, y, 8, ink, BLACK)
        pen.shape(star(x, y, 5.5), PAPER)
    for _ in range(2):
        pen.text(-23, HEAD + 9, str(value), 13, ink)
        pen.turn()


# How a pirate is drawn, and the ground of the other pieces.
STYLES: tuple[tuple[Callable[[Pen, str, int], None], str], ...] = (
    (_painted, SAND),
    (_twinned, SEA),
    (_plain, GREY),
    (_counted, PAPER),
)


@dataclass(frozen=True)
class BoxedPack(PiratePack):
    """The pieces in one of STYLES."""

    def sprite(self, face: str, px_per_mm: float) -> np.ndarray:
        if face not in NAMES:
            return super().sprite(face, px_per_mm)
        (pirate, ground), size = STYLES[self.style % len(STYLES)], piece(face)
        pen = Pen(size.width, size.height, px_per_mm)
        pen.panel(size.width - 0.1, size.height - 0.1, PAPER, "#d5d0c4", 3.2)
        if face in PIRATES:
            pirate(pen, INKS[face[0]], int(face[1]))
            return pen.finish()
        pen.panel(size.width - 6, size.height - 6, TEAK if face == PARROT else ground, BLACK, 2)
        if face.startswith("SHIP"):
            _ship(pen, face.removeprefix("SHIP-"))
        elif face == PARROT:
            _back(pen, patterned=self.style % 2 == 1)
        else:
            _scenery(pen, face, (TEAK, GOLD))
            _figure(pen, FIGURES[face], PLUM, GOLD)
        return pen.finish()


def _ship(pen: Pen, colour: str) -> None:
    _figure(pen, FIGURES["SHIP"], TEAK, INKS[colour[0]])
    for x in (-33, 33):
        pen.disc(x, -30, 8, INKS[colour[0]], BLACK)
        pen.text(x, -30, str(TREASURE[colour.lower()]), 14, PAPER)


def _back(pen: Pen, patterned: bool) -> None:
    for x in range(-21, 22, 7) if patterned else ():
        for y in range(-35, 36, 7):
            pen.shape(star(x, y, 2.6, 4), SAND)
    for bearing in range(0, 360, 30):
        pen.disc(*polar(0, 0, 24, bearing), 1.8, PAPER)
    _figure(pen, FIGURES[PARROT], INKS["G"], INKS["R"])
