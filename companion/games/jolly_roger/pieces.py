"""The pieces of Jolly & Roger in millimetres, and where each carries its tag. Plain values, cheap to import.

A card's tag is centred in a band at its head. A crew cascades away from its ship, so loosely laid cards all stay
readable, and a card laid the wrong way up still has its tag on the crew's line. Stickers go in the same place.
"""

from __future__ import annotations

from dataclasses import dataclass

CODE_MM = 26.0  # the black square that a Sighting's size measures: three pixels a module from 75 cm
TAG_MM = 33.0  # with its white margin
BAND_MM = 35.0  # how much of a card's head must show for the camera to read it


@dataclass(frozen=True)
class Piece:
    """The size of a printed piece, and the place of its tag."""

    width: float
    height: float
    tag: tuple[float, float] | None = None  # the tag's centre, rightwards and downwards from the piece's centre


CARD = Piece(63, 88, tag=(0, -25))  # faces, backs and chests
SHIP = Piece(94, 88, tag=(0, 0))  # the crews lie to its left and right
CAPTAIN = Piece(22, 22)
FLAG = Piece(63, 88)
STICKER = Piece(35, 40, tag=(0, -2.5))  # the tag above a strip that names it
BERTH_MM = 33.5  # a captain stands this far to the left or right of the ship's centre, clear of its tag


def piece(name: str) -> Piece:
    """The piece that a tag's name, CAPTAIN-1, CAPTAIN-2 or FLAG stands for."""
    return {"SHIP": SHIP, "CAPTAIN": CAPTAIN, "FLAG": FLAG}.get(name.partition("-")[0], CARD)
