"""Joins corner indices into physical cards, and doubts a card whose corners disagree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean, median

from vision.cards.index import Index
from vision.scene import Sighting

# A card's indices span this much of its height down and across, to their outer edges; an index is about half as
# wide as it is tall. Bridge and poker packs lie within a tenth of these.
SPAN_DOWN, SPAN_ACROSS, INDEX_WIDTH = 0.91, 0.62, 0.5
LEAST_SHARE = 0.075  # of its card's height, for the smallest index of any pack
LONGEST = 1.35  # times the expected height: a card near a leaning camera looks larger than the others
SKEW = 35  # degrees by which perspective or a curl may turn one corner against another
SAME_EDGE = 0.3  # two corners lie on one long edge when they are offset by less than this share of their distance
SECOND_CORNER = 0.4  # of the doubt that a second corner removes: both are printed alike, so both may mislead alike
# Corners with different labels are of one card when they put its centre within this share of its height, and turn
# within this many degrees. A card that peeps out from under another lies farther off, or its index would be covered.
SAME_CENTRE, SAME_GUESSED_CENTRE, SAME_TURN = 0.06, 0.15, 10
DISSENT = 0.55  # enough for a rival corner of confidence 0.6 to leave any card unsure


@dataclass(frozen=True)
class Card:
    """One physical card, and the corner indices that show it, surest first."""

    sighting: Sighting
    indices: tuple[Index, ...]


def merge(indices: Iterable[Index], card_height: float | None = None) -> list[Sighting]:
    """One sighting for each physical card, surest first."""
    return [card.sighting for card in assemble(indices, card_height)]


def assemble(indices: Iterable[Index], card_height: float | None = None) -> list[Card]:
    """Like `merge`, but each card keeps its indices.

    A card's size is measured between its corners. Where only one shows, it is the height given, or else what the
    other cards suggest for an index of that size, or else the classifier's guess.
    """
    groups = _grouped(sorted(indices, key=lambda index: -index.confidence), card_height)
    heights = [_height_between(*_farthest(group)) if len(group) > 1 else None for group in groups]
    shares = [group[0].size / height for group, height in zip(groups, heights, strict=True) if height]
    share = median(shares) if shares else None
    cards = [
        _card(group, height or card_height or group[0].size / (share or group[0].share))
        for group, height in zip(groups, heights, strict=True)
    ]
    return _reconciled(cards, SAME_CENTRE if card_height or share else SAME_GUESSED_CENTRE)


def _grouped(indices: list[Index], card_height: float | None) -> list[list[Index]]:
    by_label: dict[str, list[list[Index]]] = {}
    for index in indices:
        groups = by_label.setdefault(index.label, [])
        for group in groups:
            if all(_could_share_a_card(index, other, card_height) for other in group):
                group.append(index)
                break
        else:
            groups.append([index])
    return [group for groups in by_label.values() for group in groups]


def _could_share_a_card(one: Index, other: Index, card_height: float | None) -> bool:
    right, down = one.offset_of(other.x, other.y)
    turn = _turn(one, other)
    side_by_side = turn < SKEW and abs(right) > max(abs(down), 0.8 * one.size)
    end_to_end = turn > 180 - SKEW and down > max(abs(right) / 2, 0.8 * one.size)
    tallest = LONGEST * card_height if card_height else max(one.size, other.size) / LEAST_SHARE
    return (side_by_side or end_to_end) and 0.55 < one.size / other.size < 1.8 and _height_between(one, other) < tallest


def _turn(one: Index, other: Index) -> float:
    """The degrees between two indices' directions, 0 to 180."""
    return abs((one.angle - other.angle + 180) % 360 - 180)


def _distance(one: Index, other: Index) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _farthest(group: Sequence[Index]) -> tuple[Index, Index]:
    return max(combinations(group, 2), key=lambda pair: _distance(*pair))


def _diagonal(one: Index, other: Index) -> bool:
    return _turn(one, other) > 90 and abs(one.offset_of(other.x, other.y)[0]) > SAME_EDGE * _distance(one, other)


def _height_between(one: Index, other: Index) -> float:
    """The height of the card that has these two corners."""
    distance, size = _distance(one, other), (one.size + other.size) / 2
    if _turn(one, other) < 90:
        return (distance + INDEX_WIDTH * size) / SPAN_ACROSS
    if not _diagonal(one, other):
        return (distance + size) / SPAN_DOWN
    diagonal = math.hypot(SPAN_DOWN, SPAN_ACROSS)
    return (distance + size * (SPAN_DOWN + SPAN_ACROSS * INDEX_WIDTH) / diagonal) / diagonal


def _card(group: list[Index], height: float) -> Card:
    best = group[0]
    if len(group) > 1 and _diagonal(*(pair := _farthest(group))):
        x, y = (pair[0].x + pair[1].x) / 2, (pair[0].y + pair[1].y) / 2
    else:
        x, y = map(fmean, zip(*(_centre_from(index, group, height) for index in group), strict=True))
    doubt = (1 - best.confidence) * math.prod(1 - SECOND_CORNER * index.confidence for index in group[1:2])
    angle = best.angle + fmean([(index.angle - best.angle + 90) % 180 - 90 for index in group])
    return Card(Sighting(best.label, x, y, 1 - doubt, height, angle % 180), tuple(group))


def _centre_from(index: Index, group: list[Index], height: float) -> tuple[float, float]:
    beside = [other for other in group if other is not index and _turn(index, other) < 90]
    on_right = index.offset_of(beside[0].x, beside[0].y)[0] < 0 if beside else index.on_right
    across = (SPAN_ACROSS * height - INDEX_WIDTH * index.size) / 2
    return index.point_at(-across if on_right else across, (SPAN_DOWN * height - index.size) / 2)


def _reconciled(cards: list[Card], tolerance: float) -> list[Card]:
    """Folds each card into a surer one that lies in the very same place, and makes that one less sure."""
    kept: list[Card] = []
    for card in sorted(cards, key=lambda card: -card.sighting.confidence):
        for place, surer in enumerate(kept):
            if _coincide(surer, card, tolerance):
                dissent = DISSENT * card.sighting.confidence**2 * (card.sighting.label != surer.sighting.label)
                doubted = replace(surer.sighting, confidence=surer.sighting.confidence * (1 - dissent))
                kept[place] = Card(doubted, surer.indices + card.indices)
                break
        else:
            kept.append(card)
    return sorted(kept, key=lambda card: -card.sighting.confidence)


def _coincide(one: Card, other: Card, tolerance: float) -> bool:
    a, b = one.sighting, other.sighting
    return (
        math.hypot(a.x - b.x, a.y - b.y) < tolerance * a.size
        and abs((a.angle - b.angle + 90) % 180 - 90) < SAME_TURN
        # Two indices at one corner are of two cards.
        and all(_distance(mine, theirs) > 0.3 * a.size for mine in one.indices for theirs in other.indices)
    )
