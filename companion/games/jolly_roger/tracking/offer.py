"""Finds the divider's five cards among those that lie loose, and the gap between the two groups."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from companion.games.jolly_roger.pieces import CARD
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Pile, State
from companion.games.jolly_roger.tracking.marks import Mark, Marks

# Millimetres of bare table. Cards further apart than this have nothing to do with each other.
TOGETHER = 170.0
# The gap between the groups is this many times any within a group, and then a finger's width more.
PLAINLY, FINGER = 1.5, 18.0


@dataclass(frozen=True)
class Offer:
    """Cards that lie together, parted at their widest gap."""

    groups: tuple[Marks, Marks] = ((), ())
    untouched: Pile = ()  # the group that was seen to lie whole while the other was being played

    @property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(tuple(card.face for card in group) for group in self.groups)

    @property
    def cards(self) -> Marks:
        return (*self.groups[0], *self.groups[1])

    @property
    def parting(self) -> float:
        """By how many fingers the widest gap stands out from the others."""
        *_, within, between = [0.0, 0.0, *(gap for gap, _ in _joinings(self.cards))]
        return (between - PLAINLY * max(within, 0)) / FINGER

    @property
    def whole(self) -> bool:
        return len(self.cards) == CARDS_A_ROUND and self.parting >= 1

    def is_of(self, state: State) -> bool:
        """Whether it is made of the cards last dealt."""
        return sorted(card.face for card in self.cards) == sorted(state.dealt[-CARDS_A_ROUND:])

    def in_play(self, loose: Marks) -> Offer:
        """After a picture in which play has begun."""
        whole = [pile for pile, group in zip(self.piles, self.groups, strict=True) if {*group} <= {*self.lying(loose)}]
        return replace(self, untouched=whole[0]) if len(whole) == 1 and not self.untouched else self

    def lying(self, loose: Marks) -> Marks:
        """Those of its cards that have not been touched."""
        return tuple(card for card in self.cards if any(map(card.stays, loose)))


def find(loose: Marks, litter: Marks) -> Offer:
    """`litter`, such as a spent kraken, is no part of it, even if it is nudged."""
    laid = [it for it in loose if it.state == "seen" and not any(old.is_like(it) and old.touches(it) for old in litter)]
    heaps = [Offer(((card,), ())) for card in laid]
    for gap, offer in _joinings(laid):
        if gap < TOGETHER:
            heaps = [*(heap for heap in heaps if heap.cards[0] not in offer.cards), offer]
    return min(heaps, key=lambda heap: abs(len(heap.cards) - CARDS_A_ROUND), default=Offer())


def _joinings(cards: Sequence[Mark]) -> Iterator[tuple[float, Offer]]:
    """Join the cards into ever larger groups, across the narrowest gap first. Groups are in order along the table."""
    groups: dict[Mark, Marks] = {card: (card,) for card in cards}
    for one, other in sorted(combinations(groups, 2), key=lambda pair: _gap(*pair)):
        if other not in groups[one]:
            joined = tuple(sorted(groups[one] + groups[other], key=lambda card: card.centre.real))
            first, second = sorted((groups[one], groups[other]), key=lambda group: group[0].centre.real)
            yield _gap(one, other), Offer((first, second))
            groups |= dict.fromkeys(joined, joined)


def _gap(one: Mark, other: Mark) -> float:
    """The bare table between two cards, on the line that joins their centres."""
    way = other.centre - one.centre
    if not way:
        return 0.0
    turned = (way / abs(way) / card.heading for card in (one, other))
    edges = (0.5 / max(abs(to.real) / CARD.width, abs(to.imag) / CARD.height) for to in turned)
    return abs(way) - sum(edges)
