"""An odd pack, whose corners the box cannot read. Its Joker is shown at the deal, as any other is."""

from __future__ import annotations

from companion.engine.teachable import Teachable
from vision.scene import BACK

SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
HALVES = ("A", "2", "3", "4", "5"), ("6", "7", "8", "9", "10")
ROLE_CARDS = "JH", "JS", "QS", "KS", "JC", "QC", "KC"
_SIGNS = str.maketrans("SHDC", "♠♥♦♣")

ROWS = {
    f"{name} {ranks[0]} to {ranks[-1]}": tuple(rank + suit for rank in ranks)
    for suit, name in SUITS.items()
    for ranks in HALVES
}
TEACHABLE = Teachable("cards", BACK, ROWS, lambda card: card.translate(_SIGNS), ROLE_CARDS)
