"""The pieces of Jolly & Roger, as a record spells them."""

from __future__ import annotations

from collections import Counter

TREASURE = {"red": 9, "blue": 7, "yellow": 5, "green": 3}
SHIPS = tuple(TREASURE)
SEATS = (1, 2)
CHEST = "chest"
SPOTS = (*SHIPS, CHEST)  # where a player may put a card
SHIP_TAGS = {ship: f"SHIP-{ship.upper()}" for ship in SHIPS}
CHEST_TAGS = tuple(f"CHEST-{seat}" for seat in SEATS)

KRAKEN, SKELETON, TORTUGA = "KRAKEN", "SKELETON", "TORTUGA"
PARROT = "PARROT"  # every back, and a face-down card that nobody has named
SPENDABLE = KRAKEN, TORTUGA  # they do their work, and leave the game
SKELETON_STRENGTH = 3

_COPIES = {"R": (3, 2, 1, 1, 1), "B": (4, 2, 2, 1, 1), "Y": (4, 3, 2, 2, 1), "G": (4, 3, 2, 2, 2)}
PIRATES = {f"{colour}{value}": n for colour, copies in _COPIES.items() for value, n in enumerate(copies, 1)}
SPECIALS = {KRAKEN: 3, SKELETON: 2, TORTUGA: 2}
CARDS = (*PIRATES, *SPECIALS)
_HOMES = {ship[0].upper(): ship for ship in SHIPS}


def pack(specials: bool) -> Counter[str]:
    return Counter({**PIRATES, **SPECIALS} if specials else PIRATES)


def home(card: str) -> str | None:
    """The ship of a pirate's colour."""
    return _HOMES[card[0]] if card in PIRATES else None


def worth(card: str) -> int:
    """What a card adds to a chest."""
    return int(card[1]) if card in PIRATES else 0


def strength(face: str) -> int:
    """What a card showing this face adds to a crew."""
    return {PARROT: 1, SKELETON: SKELETON_STRENGTH}.get(face) or worth(face)


def other(seat: int) -> int:
    return 3 - seat


def spoken(face: str) -> str:
    if face == PARROT:
        return "parrot"
    return face if face in PIRATES else face.capitalize()


def abbreviated(face: str) -> str:
    """Where there is no room for all of a special card's name."""
    return spoken(face)[:4]
