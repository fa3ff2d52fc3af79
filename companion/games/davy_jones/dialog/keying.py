"""Cards and seats, entered by the buttons. Each list's title is an Option, whose id is the screen's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.games.davy_jones.rules.cards import COURTS, JOKER, RANKS, SUITS, face, faces
from companion.games.davy_jones.rules.judge import SHOP_CARDS
from companion.games.davy_jones.rules.moves import Deal
from companion.games.davy_jones.rules.state import HAND, State
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option
from companion.ui.widgets import choose

CARD_LAID, CARD_PAID = Option("card-laid", "Card laid"), Option("card-paid", "Card paid")
CARD_DISCARDED, CARDS_SHOWN = Option("card-discarded", "Card discarded"), Option("cards-shown", "Cards shown")
KEY_LETTERS = 8
NO_MORE, THE_JOKER = Option("no-more", "No more"), Option(JOKER, face(JOKER))


@dataclass
class CardList:
    """Cards that are keyed in together. A later screen can come back to them, and finds them as they were left."""

    title: Option
    suit: str = ""
    least: int = 1
    most: int = HAND
    courts: bool = False  # a reading that is being fixed may really have been one
    cards: list[str] = field(default_factory=list)

    def key(self) -> Flow[tuple[str, ...]]:
        """Each by its rank and then, unless that is given, its suit. Back takes one step back.

        So does coming back to a list that is full, since that has nothing more to ask.
        """
        cards, suit = self.cards, self.suit
        del cards[self.most - 1 :]
        ranks = (*RANKS, *COURTS) if self.courts else RANKS
        items = [Option(rank, face(rank + suit) if suit else rank) for rank in ranks] + ([] if suit else [THE_JOKER])
        while len(cards) < self.most:
            ending = [NO_MORE] if len(cards) >= self.least else []
            heading = Option("more-cards", f"{faces(cards)} and") if cards else self.title
            try:
                index = (yield from choose(heading, [*ending, *items], id=heading.id, about=tuple(cards))) - len(ending)
            except Back:
                if not cards:
                    raise
                cards.pop()
                continue
            if index < 0:
                break
            cards += [JOKER] if index == len(ranks) else (yield from _in_suit(ranks[index], suit))
        return tuple(cards)


class KeyedDeal:
    """The shop and the pile, keyed in. The shop's cards last through Back, and through a break in the set-up."""

    def __init__(self) -> None:
        self._shop = CardList(Option("key-shop", "Shop, from left"), least=SHOP_CARDS, most=SHOP_CARDS)

    @property
    def begun(self) -> bool:
        return bool(self._shop.cards)

    def forget(self) -> None:
        self._shop.cards.clear()

    def key(self) -> Flow[Deal]:
        """From where it was left."""
        while True:
            if len(self._shop.cards) == SHOP_CARDS:
                with suppress(Back):
                    return Deal(tuple(self._shop.cards), (yield from key_card(Option("key-pile", "Top of the pile"))))
            yield from self._shop.key()

    def key_anew(self) -> Flow[Deal]:
        """From the first card. Backing out changes nothing."""
        fresh = KeyedDeal()
        dealt = yield from fresh.key()
        self._shop = fresh._shop
        return dealt


def key_card(title: Option, *, courts: bool = False) -> Flow[str]:
    (card,) = yield from CardList(title, most=1, courts=courts).key()
    return card


def key_rank(title: Option, shortcuts: Mapping[str, Option]) -> Flow[str]:
    """For one player's eyes. Only its worth matters, so any card of that rank stands for it.

    `shortcuts` puts ranks on the keys, so that nobody can count the clicks.
    """
    items = [*(Option(rank, rank) for rank in RANKS), THE_JOKER]
    keys = [(RANKS.index(rank), label) for rank, label in shortcuts.items()]
    index = yield from choose(title, items, private=True, id=title.id, shortcuts=keys)
    return JOKER if index == len(RANKS) else RANKS[index] + "S"


def key_seat(
    title: Option, table: State, seats: Sequence[int], about: tuple[str | int, ...] = (), *, quick: bool = False
) -> Flow[int]:
    """If it is to be `quick`, the first two seats and the last are on the keys, and the list starts at the third."""
    items = [Option(str(seat), table.name(seat)) for seat in seats]
    told_apart = len({item[:KEY_LETTERS] for item in items}) == len(items)
    near = sorted({0, min(1, len(seats) - 1), len(seats) - 1}) if quick and told_apart else []
    shortcuts = [(at, Option(items[at].id, items[at][:KEY_LETTERS])) for at in near]
    start = next((at for at in range(len(seats)) if at not in near), 0)
    return seats[(yield from choose(title, items, start, id=title.id, about=about, shortcuts=shortcuts))]


def _in_suit(rank: str, suit: str) -> Flow[list[str]]:
    cards = [rank + each for each in suit or SUITS]
    items = [Option(card, face(card)) for card in cards]
    try:
        return cards if suit else [cards[(yield from choose("Which suit?", items, id="suit"))]]
    except Back:
        return []
