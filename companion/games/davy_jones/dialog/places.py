"""What the record has at each place of the table, and which place a move changes."""

from __future__ import annotations

from companion.games.davy_jones.rules.moves import Buy, Discard, Move
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.glimpse import Where


def card_at(where: Where, table: State) -> str:
    """The card that the record has in this slot, or else on the pile."""
    return table.shop[where] if isinstance(where, int) else table.top


def where_laid(move: Move, table: State) -> tuple[Where, str] | None:
    """The place and the card of a buy or a discard that is made at this table."""
    match move:
        case Buy(give=give, take=take):
            return table.shop.index(take) if take in table.shop else "pile", give
        case Discard(card=card):
            return "pile", card
    return None
