"""Cards and seats, entered by the buttons."""

from __future__ import annotations

from collections.abc import Sequence

from companion.games.davy_jones.rules.cards import COURTS, JOKER, RANKS, SUITS, face, faces
from companion.games.davy_jones.rules.state import HAND, Table
from companion.ui.flow import Back, Flow
from companion.ui.widgets import choose

NO_MORE = "No more"


def key_card(title: str, *, courts: bool = False) -> Flow[str]:
    (card,) = yield from key_cards(title, most=1, courts=courts)
    return card


def key_cards(
    title: str, suit: str = "", *, least: int = 1, most: int = HAND, courts: bool = False
) -> Flow[tuple[str, ...]]:
    """Each by its rank and then, unless that is given, its suit. Back takes one step back.

    A reading that is being fixed may really have been one of the `courts`.
    """
    cards: list[str] = []
    ranks = (*RANKS, *COURTS) if courts else RANKS
    items = [face(rank + suit) for rank in ranks] if suit else [*ranks, face(JOKER)]
    while len(cards) < most:
        ending = [NO_MORE] if len(cards) >= least else []
        try:
            index = (yield from choose(f"{faces(cards)} and" if cards else title, [*ending, *items])) - len(ending)
        except Back:
            if not cards:
                raise
            cards.pop()
            continue
        if index < 0:
            break
        cards += [JOKER] if index == len(ranks) else (yield from _in_suit(ranks[index], suit))
    return tuple(cards)


def key_rank(title: str) -> Flow[str]:
    """For one player's eyes. Only its worth matters, so any card of that rank stands for it."""
    index = yield from choose(title, [*RANKS, face(JOKER)], private=True)
    return JOKER if index == len(RANKS) else RANKS[index] + "S"


def key_seat(title: str, table: Table, seats: Sequence[int]) -> Flow[int]:
    return seats[(yield from choose(title, [table.name(seat) for seat in seats]))]


def _in_suit(rank: str, suit: str) -> Flow[list[str]]:
    cards = [rank + each for each in suit or SUITS]
    try:
        return cards if suit else [cards[(yield from choose("Which suit?", [face(card) for card in cards]))]]
    except Back:
        return []
