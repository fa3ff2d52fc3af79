"""All that the referee knows of a game. It holds no role that has not been revealed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.games.davy_jones.rules.cards import JOKER, PACK, worth

HAND = 3
DAVY, HUNTER = "davy", "hunter"


@dataclass(frozen=True)
class Table:
    """The game as it stands, for all that the referee knows."""

    players: tuple[str, ...]
    turn: int
    shop: tuple[str, ...]  # all shops as one, since a card may be bought from any
    top: str
    deck: int
    ace: int = 1
    victims_hand: str = "pile"
    buried: frozenset[str] = frozenset()  # seen to go into the pile since the last shuffle
    outbid: frozenset[str] = frozenset()  # of those, the ones covered by a card that could have bought them
    held: Mapping[str, int] = field(default_factory=dict)  # a card, and the seat that certainly has it or died with it
    dead: frozenset[int] = frozenset()
    roles: Mapping[int, str] = field(default_factory=dict)
    unlaid: int | None = None  # a victim whose hand has yet to become a shop
    redealing: bool = False  # new roles are due, and not all have seen theirs
    shuffles: int = 0
    winner: str | None = None
    victor: int | None = None  # Davy Jones if he won, else his killer

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat not in self.dead)

    @property
    def for_sale(self) -> tuple[str, ...]:
        return tuple(card for card in self.face_up if card != JOKER)

    @property
    def face_up(self) -> tuple[str, ...]:
        return (*self.shop, self.top)

    @property
    def unseen(self) -> tuple[str, ...]:
        """The cards that might be in a hand."""
        return tuple(card for card in PACK if card not in self.face_up and card not in self.buried)

    def name(self, seat: int) -> str:
        return self.players[seat - 1]

    def worth(self, *cards: str) -> int:
        return sum(worth(card, self.ace) for card in cards)

    def can_buy(self, give: str, take: str) -> bool:
        return JOKER not in (give, take) and self.worth(give) >= self.worth(take)

    def others(self, seat: int) -> tuple[int, ...]:
        """The other living seats, clockwise from this one."""
        return tuple(sorted((other for other in self.living if other != seat), key=lambda other: other < seat))

    def surprises(self, seat: int, cards: Iterable[str]) -> list[str]:
        """Those of these cards that the seat should not have, by memory. That is cause for a question, no more."""
        known = {card for card, holder in self.held.items() if holder == seat}
        new = [card for card in cards if card not in known]
        return new if len(known) + len(new) > HAND else [card for card in new if card in self.held]

    def turn_after(self, seat: int) -> Table:
        return replace(self, turn=self.others(seat)[0])

    def holding(self, seat: int, *cards: str) -> Table:
        table = self.forgetting(*cards)
        return replace(table, held={**table.held, **dict.fromkeys(cards, seat)}) if cards else table

    def forgetting(self, *cards: str) -> Table:
        """These cards are no longer where they were thought to be, out of sight."""
        if not any(card in self.held or card in self.buried or card in self.outbid for card in cards):
            return self
        held = {card: seat for card, seat in self.held.items() if card not in cards}
        return replace(self, held=held, buried=self.buried.difference(cards), outbid=self.outbid.difference(cards))

    def playing(self, seat: int, *cards: str) -> Table:
        """These cards leave the seat's hand. If memory says that it had no room for them, memory is wrong."""
        wrong = [card for card, holder in self.held.items() if holder == seat] if self.surprises(seat, cards) else []
        return self.forgetting(*cards, *wrong)

    def burying(self, *cards: str) -> Table:
        return replace(self, buried=self.buried.union(cards))

    def drawing(self, count: int) -> Table:
        return replace(self, deck=self.deck - count) if count <= self.deck else self.shuffled()

    def shuffled(self) -> Table:
        """All of the pile but its top is a new deck, and every hand has been filled from it."""
        hands = len(self.living) + (self.unlaid is not None)
        held = {card: seat for card, seat in self.held.items() if seat not in self.dead}
        deck = max(len(PACK) - HAND * hands - len(self.face_up), 0)
        return replace(self.forgetting(*self.buried), deck=deck, held=held, shuffles=self.shuffles + 1)
