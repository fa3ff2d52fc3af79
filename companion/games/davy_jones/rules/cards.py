"""Playing cards, spelt as a record spells them: AS, 10H, JOKER."""

from __future__ import annotations

from collections.abc import Iterable

JOKER = "JOKER"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
COURTS = ("J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
NUMBERED = tuple(rank + suit for suit in SUITS for rank in RANKS)
PACK = (*NUMBERED, JOKER)
REAL = frozenset((*PACK, *(rank + suit for suit in SUITS for rank in COURTS)))

# Under the house rule for real role cards.
ROLE_CARDS = {"JH": "davy"} | {rank + suit: "hunter" for rank in COURTS for suit in "SC"}


def rank_of(card: str) -> str:
    return "" if card == JOKER else card[:-1]


def suit_of(card: str) -> str:
    return "" if card == JOKER else card[-1]


def worth(card: str, ace: int) -> int:
    """The Joker and court cards have no value."""
    rank = rank_of(card)
    if rank == "A":
        return ace
    return int(rank) if rank.isdigit() else 0


def face(card: str) -> str:
    """A card as a screen shows it."""
    return "Joker" if card == JOKER else rank_of(card) + SUITS[suit_of(card)]


def faces(cards: Iterable[str]) -> str:
    return " ".join(map(face, cards))
