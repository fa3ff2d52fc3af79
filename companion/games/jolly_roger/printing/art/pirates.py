"""The five ranks of pirate, as busts about the middle of the face: 18 mm above it and 22 below."""

from __future__ import annotations

from dataclasses import dataclass

from companion.games.jolly_roger.printing.art.motifs import BONE, COAL, DARK_WOOD, GOLD, Livery, jolly_roger
from companion.printing.pen import INK, WHITE, Pen, oval

SKINS = ("#f6cfae", "#c98f62", "#e8b48a", "#a56d48")
HAIRS = ("#c2571f", "#352a2a", "#7a4a26", "#4a4248")
STRAW = "#ecd9a8"
SHOULDERS = "M -16 22 C -16 13 -12 11.4 -4 9.6 L 4 9.6 C 12 11.4 16 13 16 22 Z"
CROWN = "M -7.7 -2.6 C -9 -13.4 9 -13.4 7.7 -2.6 Q 0 -6.4 -7.7 -2.6 Z"


@dataclass(frozen=True)
class Looks:
    """The colours of one pirate."""

    livery: Livery
    skin: str
    hair: str


def deckhand(pen: Pen, looks: Looks) -> None:
    colour = looks.livery.colour
    pen.patch(SHOULDERS, WHITE)
    with pen.inside(SHOULDERS):
        for stripe in 12, 15, 18, 21:
            pen.line(f"M -17 {stripe} Q 0 {stripe + 2} 17 {stripe}", colour, 1.4)
    pen.line(SHOULDERS)
    _head(pen, looks)
    _eyes(pen)
    _grin(pen)
    pen.patch("M 0.5 4.7 1.7 4.6 1.7 5.8 0.5 5.9 Z", INK)
    pen.shape(
        "M 7.4 -4 Q 12 -8.4 14.6 -5 Q 11.6 -2.4 7.4 -4 Z M 7.4 -3.8 Q 13 -2.6 12.6 2.4 Q 8.6 0.6 7.4 -3.8 Z", colour
    )
    pen.shape(CROWN, colour)
    for x, y in (-5, -6), (-2.4, -8.6), (0, -6.2), (2.6, -8.6), (5, -6):
        pen.patch(oval(x, y, 0.7), WHITE)
    pen.shape(oval(7.8, -3.8, 1.3), colour)


def lookout(pen: Pen, looks: Looks) -> None:
    colour = looks.livery.colour
    pen.shape(SHOULDERS, BONE)
    for _ in pen.both_sides():
        pen.shape("M 4.6 9.8 L 11 11.6 Q 10 17 12 22 L 2.4 22 Q 5.4 16 4.6 9.8 Z", colour)
        for y in 13.2, 10.6, 8, 5.4, 2.8:
            pen.shape(oval(7.4 + y / 12, y, 1.8, 1.9), looks.hair)
    _head(pen, looks)
    pen.line("M -4.2 -0.2 Q -3 -1.4 -1.8 -0.2 M -4.4 -2.2 Q -3 -2.8 -1.6 -2", width=0.5)
    pen.line("M -2.6 4.9 Q 0.2 7 2.8 4.6", width=0.5)
    for _ in pen.both_sides():
        pen.shape("M 0 -7 Q 3 -2.6 7.5 -2.4 L 7.6 -7 Z", looks.hair)
    pen.shape("M -7 -7 L -6.4 -13 Q 0 -15 6.4 -13 L 7 -7 Z", STRAW)
    pen.shape("M -7 -7 L -6.7 -10.6 Q 0 -12.2 6.7 -10.6 L 7 -7 Z", colour)
    pen.shape("M -13.4 -5.4 Q 0 -11.4 13.4 -5.4 Q 12 -3.6 7.6 -4.8 Q 0 -6.8 -7.6 -4.8 Q -12 -3.6 -13.4 -5.4 Z", STRAW)
    with pen.at(2.2, -0.4, turn=9):  # her spyglass
        for left, right, half, metal in (
            (0, 5, 1.4, GOLD),
            (5, 11, 1.9, GOLD),
            (11, 18, 2.4, DARK_WOOD),
            (18, 19.6, 2.9, GOLD),
        ):
            pen.shape(f"M {left} {-half} {right} {-half} {right} {half} {left} {half} Z", metal)
    pen.tube("M 13.6 18 Q 18.6 14 15.6 7.4", BONE, 3.8)
    pen.shape(oval(15, 3.8, 2.6, 2.9), looks.skin)
    pen.line("M 14.2 1.2 14.1 3.2 M 15.9 1.3 15.8 3.4", width=0.3)


def gunner(pen: Pen, looks: Looks) -> None:
    pen.shape(SHOULDERS, looks.livery.colour)
    pen.shape("M -12 12 L -8.4 10.6 9 22 2.6 22 Z", DARK_WOOD)
    _head(pen, looks)
    _eyes(pen)
    pen.shape("M -7 1 C -9.6 15 9.6 15 7 1 Q 5.6 4.6 3.4 4 L -3.4 4 Q -5.6 4.6 -7 1 Z", looks.hair)
    _grin(pen, 0.8)
    _moustache(pen, looks)
    _eye_patch(pen)
    pen.shape("M -7.4 -3.6 L -6.6 -6.6 Q 0 -8.6 6.6 -6.6 L 7.4 -3.6 Q 0 -5.8 -7.4 -3.6 Z", looks.livery.colour)
    pen.line(oval(-7.9, 3.8, 1.4), GOLD, 0.7)
    pen.line("M 17.4 6.6 Q 17.4 3.6 19.6 2.6", width=0.6)  # his bomb
    pen.shape(
        "M 19.6 -0.4 20.4 1.6 22.6 1.2 21.2 2.9 22.4 4.8 20.2 4 19 5.6 18.8 3.5 16.8 2.4 18.9 1.8 Z", GOLD, width=0.25
    )
    pen.shape("M 16 6.2 18.8 6.4 18.6 9 15.8 8.8 Z", COAL)
    pen.shape(oval(16.8, 12.6, 4.8), COAL)
    pen.line("M 13.6 11.8 Q 14.1 9.9 16 9.4", WHITE, 0.6)


def first_mate(pen: Pen, looks: Looks) -> None:
    _cutlass(pen)
    for _ in pen.both_sides():
        pen.shape("M 0 -6 L 8 -6 C 12 -2 9.4 2 11.6 5 C 14 9 11 13 6 12 L 0 10 Z", looks.hair)
    _coat(pen, looks)
    _head(pen, looks)
    _eyes(pen)
    pen.shape("M -2.6 5 Q -0.8 4.2 0 4.8 Q 1 4.1 2.9 4.6 Q 0.4 7.6 -2.6 5 Z", "#b8323a", width=0.25)
    for _ in pen.both_sides():
        pen.line(oval(7.9, 4, 1.5), GOLD, 0.7)
        pen.line("M 4 -0.9 4.9 -1.5", width=0.35)
    pen.shape("M -7 -8 C -6 -16.4 6 -16.4 7 -8 Z", COAL)
    brim = "Q -10 -12.4 -6 -10.6 Q -2 -9 0 -6.6 Q 2 -9 6 -10.6 Q 10 -12.4 14 -6.4"
    pen.shape(f"M -14 -6.4 {brim} Q 6 -4.6 0 -3 Q -6 -4.6 -14 -6.4 Z", COAL)
    pen.tube(f"M -14 -6.4 {brim}", looks.livery.colour, 1)


def buccaneer(pen: Pen, looks: Looks) -> None:
    _coat(pen, looks)
    for _ in pen.both_sides():
        for x in 10.4, 12, 13.6, 15.2:
            pen.tube(f"M {x} {8.4 + x / 3} {x + 0.5} {11.4 + x / 3}", GOLD, 0.9)
        with pen.at(12.4, 12.2, turn=20):
            pen.shape(oval(0, 0, 3.8, 1.4), GOLD)
        pen.shape("M 5 -5 L 9 -5 Q 11.4 1 9.6 7 L 5 7 Z", looks.hair)
    _head(pen, looks)
    _eyes(pen)
    pen.shape(
        "M -7 1 Q -9.6 6 -7.4 10.6 L -6 9.6 Q -6 13.6 -3.6 15.6 L -2.6 14 Q -2 16.4 0 18 Q 2 16.4 2.6 14 L 3.6 15.6 "
        "Q 6 13.6 6 9.6 L 7.4 10.6 Q 9.6 6 7 1 Q 5.6 4.6 3.4 4 L -3.4 4 Q -5.6 4.6 -7 1 Z",
        looks.hair,
    )
    _grin(pen, 0.9)
    _moustache(pen, looks)
    pen.shape(
        "M 6 -11 C 8 -18 16 -18.6 21 -14 L 18.4 -13.8 20 -11.4 17 -12 17.4 -9.4 Q 12 -13 6 -11 Z", looks.livery.colour
    )
    top = "C -11 -7 -10 -16.4 0 -16.4 C 10 -16.4 11 -7 17 -5.4"
    pen.shape(f"M -17 -5.4 {top} Q 13 -1.6 7.6 -3.4 Q 0 -5.6 -7.6 -3.4 Q -13 -1.6 -17 -5.4 Z", COAL)
    pen.tube(f"M -17 -5.4 {top}", GOLD, 0.7)
    with pen.at(0, -10.4, scale=0.58):
        jolly_roger(pen, WHITE, COAL)


RANKS = (
    ("Deckhand", deckhand),
    ("Lookout", lookout),
    ("Gunner", gunner),
    ("First Mate", first_mate),
    ("Buccaneer", buccaneer),
)


def _head(pen: Pen, looks: Looks) -> None:
    pen.shape("M -3.2 6 L -3.6 10 Q 0 14 3.6 10 L 3.2 6 Z", looks.skin)
    for _ in pen.both_sides():
        pen.shape(oval(7.3, 0.8, 1.5, 2), looks.skin)
    pen.shape("M 0 -10 C 9.4 -10 7.6 2 6.2 5 C 4 10.2 -4 10.2 -6.2 5 C -7.6 2 -9.4 -10 0 -10 Z", looks.skin)
    pen.line("M 0.3 0.2 Q 2.2 2.8 -0.4 3", width=0.35)


def _eyes(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape(oval(3, -0.3, 1.3, 1.1), WHITE, width=0.25)
        pen.patch(oval(2.9, -0.3, 0.7), INK)
        pen.line("M 1.5 -1.9 Q 3 -3 4.7 -2.5", width=0.6)


def _eye_patch(pen: Pen) -> None:
    pen.line("M -3 -5 7.2 0", width=0.6)
    pen.patch("M 0.9 -2.6 L 5.4 -1.2 C 5.4 2.6 0.2 2 0.9 -2.6 Z", INK)


def _grin(pen: Pen, drop: float = 0) -> None:
    with pen.at(0, drop):
        pen.shape("M -3.4 4.3 Q 0 5.2 3.4 4.1 C 2.4 7.8 -2.4 7.8 -3.4 4.3 Z", WHITE, width=0.35)


def _moustache(pen: Pen, looks: Looks) -> None:
    for _ in pen.both_sides():
        pen.shape("M 0 3.4 C 2.4 2 4 5 6.4 2.8 C 6 6.4 2 6 0 4.8 Z", looks.hair, width=0.3)


def _coat(pen: Pen, looks: Looks) -> None:
    pen.shape(SHOULDERS, looks.livery.colour)
    pen.shape("M -4.4 9.6 L 4.4 9.6 2.6 22 -2.6 22 Z", WHITE)
    for _ in pen.both_sides():
        pen.shape("M 4.4 9 L 8.6 11 7 13.4 8.4 15 2.6 22 Z", COAL)
        pen.shape(oval(8.6, 18, 0.8), GOLD, width=0.25)


def _cutlass(pen: Pen) -> None:
    with pen.at(-15.6, 13, turn=-14):
        pen.shape("M -1 0 Q -0.6 -12 -2.6 -19 L -1.6 -21 -2.6 -25 C 3.4 -19 2.6 -8 1.2 0 Z", "#e4e9ee")
        pen.tube("M 0 0 0 6", DARK_WOOD, 1.4)
        pen.tube("M 2.8 0 L -2.4 0 C -5 1.4 -4 6 0 6.4", GOLD, 0.9)
