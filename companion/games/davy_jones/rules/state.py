"""All that the referee knows of a game. It holds no role that has not been revealed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.games.davy_jones.rules.cards import JOKER, PACK, worth
from companion.games.davy_jones.rules.hand_memory import HAND, HandMemory, How

DAVY, HUNTER = "davy", "hunter"


@dataclass(frozen=True)
class State:
    """The game as it stands, for all that the referee knows."""

    players: tuple[str, ...]
    turn: int
    shop: tuple[str, ...]  # all shops as one, since a card may be bought from any
    top: str
    deck: int
    ace: int = 1
    victims_hand: str = "pile"
    role_cards: frozenset[str] = frozenset()  # the court cards that stand for roles, unless the box deals those
    buried: frozenset[str] = frozenset()  # seen to go into the pile since the last shuffle
    outbid: frozenset[str] = frozenset()  # of those, the ones covered by a card that could have bought them
    reshuffled: frozenset[str] = frozenset()  # what the last turn has sent from the pile to a new deck
    memory: HandMemory = field(default_factory=HandMemory)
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

    @property
    def held(self) -> Mapping[str, int]:
        """Each card that a seat certainly has or died with, and that seat."""
        return self.memory.certain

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
        cards = list(cards)
        if self.memory.with_hand(seat, cards):
            return []
        alone = [card for card in cards if not self.memory.with_hand(seat, [card])]
        return alone or [card for card in cards if self.held.get(card) != seat]

    def traded(
        self, seat: int, partner: int, give: str | None, take: str | None, memory: HandMemory, unfair: bool = False
    ) -> HandMemory | None:
        """This memory after a trade, whose cards are None unless shown. None if it knows of no way to make it."""

        def fair(given: str | None, taken: str | None) -> bool:
            if give not in (None, given) or take not in (None, taken):
                return False
            return unfair or (self.can_buy(given, taken) if given and taken else JOKER not in (given, taken))

        before = memory.with_hand(seat, [give] if give else [])
        before = before and before.with_hand(partner, [take] if take else [])
        return before and before.swapped(seat, partner, fair)

    def turn_after(self, seat: int) -> State:
        return replace(self, turn=self.others(seat)[0])

    def remembering(self, memory: HandMemory) -> State:
        """An allowed move can leave a card both held and buried. A doubt about the one is a doubt about both."""
        twice = self.buried.intersection(self.memory.cards)
        doubted = [card for card in twice if card in self.held and card not in memory.certain]
        return replace(self.forgetting(*doubted), memory=memory)

    def holding(self, seat: int, how: How, *cards: str) -> State:
        return self.forgetting(*cards).remembering(self.memory.taking(seat, cards, how))

    def forgetting(self, *cards: str) -> State:
        """These cards are no longer where they were thought to be, out of sight."""
        if not any(card in self.memory.cards or card in self.buried or card in self.outbid for card in cards):
            return self
        buried, outbid = self.buried.difference(cards), self.outbid.difference(cards)
        return replace(self, memory=self.memory.forgetting(cards), buried=buried, outbid=outbid)

    def playing(self, seat: int, *cards: str) -> State:
        """These cards leave the seat's hand."""
        return self.remembering(self.memory.playing(seat, cards)).forgetting(*cards)

    def burying(self, *cards: str) -> State:
        return replace(self, buried=self.buried.union(cards))

    def drawing(self, count: int) -> State:
        if count <= self.deck:
            return replace(self, deck=self.deck - count)
        return replace(self.shuffled(), reshuffled=self.buried)

    def shuffled(self) -> State:
        """All of the pile but its top is a new deck, and every hand has been filled from it."""
        hands = len(self.living) + (self.unlaid is not None)
        table = self.remembering(self.memory.forgetting_hands(self.dead)).forgetting(*self.buried)
        deck = max(len(PACK) - HAND * hands - len(self.face_up), 0)
        return replace(table, deck=deck, shuffles=self.shuffles + 1)
