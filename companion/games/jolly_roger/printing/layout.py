"""Which piece is printed where. Grids are centred on the sheet, so one layout serves both papers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.games.jolly_roger.pieces import CAPTAIN, CARD, SHIP, STICKER, Piece
from companion.games.jolly_roger.rules.cards import CHEST_TAGS, PARROT, SHIP_TAGS, pack

CARDS = tuple(pack(specials=True).elements())
SHIPS, CHESTS = tuple(SHIP_TAGS.values()), CHEST_TAGS


@dataclass(frozen=True)
class Placed:
    """A piece, with its centre in millimetres from the centre of the sheet."""

    name: str
    x: float
    y: float
    shape: Piece


@dataclass(frozen=True)
class Page:
    """One side of a sheet, and the pieces on it."""

    kind: Literal["faces", "backs", "ships", "stickers"]
    pieces: tuple[Placed, ...]


def deck() -> list[Page]:
    """Each sheet of cards followed by its reverse, then the ships and captains."""
    pages = []
    for names in _batches((*CARDS, *CHESTS, "FLAG"), 9):
        faces = _grid(names, CARD, columns=3, top=-1.5 * CARD.height)
        # Turning a sheet on its long edge swaps left and right.
        backs = tuple(Placed(PARROT, -face.x, face.y, CARD) for face in faces if face.name in CARDS)
        pages += [Page("faces", faces), Page("backs", backs)]
    ships = _grid(SHIPS, SHIP, columns=2, top=-SHIP.height)
    captains = _grid(["CAPTAIN-1"] * 4 + ["CAPTAIN-2"] * 4, CAPTAIN, columns=8, top=SHIP.height + 12)
    return [*pages, Page("ships", ships + captains)]


def stickers() -> list[Page]:
    """Faces, ships and chests, then the backs. What room is left holds spare backs."""
    names = (*CARDS, *SHIPS, *CHESTS, *[PARROT] * len(CARDS))
    names += (PARROT,) * (-len(names) % 30)
    return [Page("stickers", _grid(batch, STICKER, columns=5, top=-110)) for batch in _batches(names, 30)]


def _batches(names: Sequence[str], count: int) -> list[Sequence[str]]:
    return [names[start : start + count] for start in range(0, len(names), count)]


def _grid(names: Sequence[str], shape: Piece, columns: int, top: float) -> tuple[Placed, ...]:
    return tuple(
        Placed(
            name,
            (index % columns - (columns - 1) / 2) * shape.width,
            top + (index // columns + 0.5) * shape.height,
            shape,
        )
        for index, name in enumerate(names)
    )
