"""Finds the divider's five cards among those that lie loose, and the gap between the two groups."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from companion.games.jolly_roger.pieces import CARD
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Pile
from companion.games.jolly_roger.tracking.marks import Mark, Marks

# Millimetres of bare table. Cards further apart than this have nothing to do with each other.
TOGETHER = 170.0
# The gap between the groups is at least a finger wide, and plainly wider than any within a group.
GAP, PLAINLY = 15.0, 1.5


@dataclass(frozen=True)
class Split:
    groups: tuple[Marks, Marks] = ((), ())
    parted: bool = False  # whether it is plain where one group ends

    @property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(tuple(card.face for card in group) for group in self.groups)

    @property
    def cards(self) -> Marks:
        return (*self.groups[0], *self.groups[1])

    @property
    def count(self) -> int:
        return len(self.cards)

    @property
    def whole(self) -> bool:
        return self.parted and self.count == CARDS_A_ROUND


def find(loose: Marks, litter: Marks) -> Split:
    """`litter`, such as a spent kraken, is no part of it for as long as it lies where it was put."""
    laid = [card for card in loose if card.state == "seen" and not any(_upon(old, card) for old in litter)]
    heaps = _joined(laid, lambda gap: gap < TOGETHER)
    cards = min(heaps, key=lambda heap: abs(len(heap) - CARDS_A_ROUND), default=[])
    if len(cards) < 2:
        return Split((tuple(cards), ()))
    *_, within, between = [0.0, *_spanning_gaps(cards)]
    if between < GAP + PLAINLY * max(within, 0):
        return Split((tuple(cards), ()))
    first, second = _joined(cards, lambda gap: gap < between)
    return Split((tuple(first), tuple(second)), parted=True)


def _upon(old: Mark, card: Mark) -> bool:
    return old.face == card.face and abs(old.centre - card.centre) < CARD.width / 2


def _spanning_gaps(cards: Sequence[Mark]) -> list[float]:
    """The gaps that must be bridged to join all the cards, the widest last."""
    joined, apart, gaps = [cards[0]], list(cards[1:]), []
    while apart:
        gap, index = min((_gap(one, other), index) for one in joined for index, other in enumerate(apart))
        joined.append(apart.pop(index))
        gaps.append(gap)
    return sorted(gaps)


def _joined(cards: Sequence[Mark], near: Callable[[float], bool]) -> list[list[Mark]]:
    """The groups that near cards make, each in order along the table."""
    cards = sorted(cards, key=lambda card: card.centre.real)
    group = list(range(len(cards)))
    for one, other in combinations(range(len(cards)), 2):
        if near(_gap(cards[one], cards[other])):
            low, high = sorted((group[one], group[other]))
            group = [low if number == high else number for number in group]
    return [[card for card, its in zip(cards, group, strict=True) if its == number] for number in sorted(set(group))]


def _gap(one: Mark, other: Mark) -> float:
    """The bare table between two cards, on the line that joins their centres."""
    way = other.centre - one.centre
    if not way:
        return 0.0
    turned = (way / abs(way) / card.heading for card in (one, other))
    edges = (0.5 / max(abs(to.real) / CARD.width, abs(to.imag) / CARD.height) for to in turned)
    return abs(way) - sum(edges)
