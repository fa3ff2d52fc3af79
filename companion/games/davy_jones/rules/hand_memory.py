"""Where the cards are that went into a hand in public.

The memory is every way in which those cards could lie now. A blind trade adds ways, one for each pair of cards that
it might have swapped, and a card that is played strikes out the ways that had it elsewhere. What all ways agree on
is certain. Each hand's other places hold cards that nobody has seen.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

HAND = 3
# Past this the vaguest card is forgotten, which loses a doubt but never a truth. Real games seldom reach it.
MOST_WAYS = 32

How: TypeAlias = Literal["bought", "got", "showed"]
Way: TypeAlias = tuple[int, ...]  # a seat for each remembered card
# Whether a trade may give the one card for the other. None is any card that is not remembered.
Fair: TypeAlias = Callable[[str | None, str | None], bool]


class Seen(NamedTuple):
    """The last time that the whole table saw a card in a hand."""

    card: str
    seat: int
    how: How


@dataclass(frozen=True)
class HandMemory:
    """The remembered cards, and the ways they could lie. A dead player keeps theirs until the pile is shuffled."""

    seen: tuple[Seen, ...] = ()
    ways: frozenset[Way] = frozenset({()})

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return tuple(each.card for each in self.seen)

    @property
    def holders(self) -> Mapping[str, set[int]]:
        """Each card, with the seats of which one has it."""
        return dict(zip(self.cards, map(set, zip(*self.ways, strict=True)), strict=True))

    @property
    def certain(self) -> Mapping[str, int]:
        return {card: min(seats) for card, seats in self.holders.items() if len(seats) == 1}

    def hands(self, seat: int) -> Iterator[list[str]]:
        """The remembered part of this seat's hand, in each way."""
        return (self._hand(way, seat) for way in self.ways)

    def with_hand(self, seat: int, cards: Collection[str], size: int = HAND) -> HandMemory | None:
        """The memory once these are seen in a hand of this size. None if it has no way for them to be there."""
        shown = set(cards)
        known, new = shown.intersection(self.cards), sorted(shown.difference(self.cards))
        hands = zip(self.ways, self.hands(seat), strict=True)
        ways = [way for way, hand in hands if known.issubset(hand) and len(hand) + len(new) <= size]
        seen = (*self.seen, *(Seen(card, seat, "showed") for card in new))
        return HandMemory(seen, frozenset(way + (seat,) * len(new) for way in ways)) if ways else None

    def swapped(self, seat: int, partner: int, fair: Fair) -> HandMemory | None:
        """The memory after a trade. None if it has no two cards that could have been swapped."""
        ways = set()
        for way in self.ways:
            for give, take in product(self._choices(way, seat), self._choices(way, partner)):
                if fair(give, take):
                    moved = {give: partner, take: seat}
                    ways.add(tuple(map(moved.get, self.cards, way)))
        return HandMemory(self.seen, frozenset(ways))._trimmed() if ways else None

    def taking(self, seat: int, cards: Collection[str], how: How) -> HandMemory:
        """All have seen these go into this hand, whatever was remembered of them."""
        memory = self.forgetting(cards)
        seen = (*memory.seen, *(Seen(card, seat, how) for card in dict.fromkeys(cards)))
        ways = frozenset(way + (seat,) * len(set(cards)) for way in memory.ways)
        return replace(memory, seen=seen, ways=ways)

    def playing(self, seat: int, cards: Collection[str]) -> HandMemory:
        """These leave the hand in public. If memory had no way for that, it was wrong about the hand."""
        return (self.with_hand(seat, cards) or self.forgetting_hands({seat})).forgetting(cards)

    def forgetting(self, cards: Iterable[str]) -> HandMemory:
        lost = set(cards)
        if lost.isdisjoint(self.cards):
            return self
        kept = [index for index, card in enumerate(self.cards) if card not in lost]
        ways = frozenset(tuple(way[index] for index in kept) for way in self.ways)
        return HandMemory(tuple(self.seen[index] for index in kept), ways)

    def forgetting_hands(self, seats: Collection[int]) -> HandMemory:
        """Without any card that one of these seats might have."""
        return self.forgetting(card for card, holders in self.holders.items() if not holders.isdisjoint(seats))

    def grounds(self, holds: Callable[[HandMemory], bool]) -> HandMemory:
        """As little of the memory as something that `holds` of it rests on."""
        memory = self
        for card in self.cards:
            if holds(less := memory.forgetting([card])):
                memory = less
        return memory

    def _hand(self, way: Way, seat: int) -> list[str]:
        return [card for card, holder in zip(self.cards, way, strict=True) if holder == seat]

    def _choices(self, way: Way, seat: int) -> list[str | None]:
        hand = self._hand(way, seat)
        return [*hand, None] if len(hand) < HAND else [*hand]

    def _trimmed(self) -> HandMemory:
        memory = self
        while len(memory.ways) > MOST_WAYS:
            holders = memory.holders
            memory = memory.forgetting([max(holders, key=lambda card: len(holders[card]))])
        return memory
