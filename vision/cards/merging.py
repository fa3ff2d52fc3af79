"""Joins corner indices into physical cards, and doubts a card whose corners disagree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, permutations, product
from statistics import fmean, median

from vision.cards.index import Index
from vision.scene import JOKER, Sighting

# A card's indices span this much of its height down and across, to their outer edges; an index is about half as
# wide as it is tall. Bridge and poker packs lie within a tenth of these.
SPAN_DOWN, SPAN_ACROSS, INDEX_WIDTH = 0.91, 0.62, 0.5
LEAST_SHARE = 0.075  # of its card's height, for the smallest index of any pack
LONGEST = 1.35  # times the expected height: a card near a leaning camera looks larger than the others
SKEW = 35  # degrees by which perspective or a curl may turn one corner against another
SAME_EDGE = 0.3  # two corners lie on one long edge when they are offset by less than this share of their distance
SECOND_CORNER = 0.4  # of the doubt that a second corner removes: both are printed alike, so both may mislead alike
# Corners with different labels are of one card only when they lie just so: turned alike within these degrees, on a
# line within these degrees of an edge or a diagonal, and as far apart as the card's height implies within this factor.
SAME_TURN, SAME_BEARING, SAME_HEIGHT, SAME_GUESSED_HEIGHT = 10, 15, 1.3, 1.5
UNRELATED = 0.5  # of that slack is left to labels that share neither rank nor suit, as a misreading nearly always does
DISSENT = 0.55  # a rival corner of confidence 0.6 leaves a card unsure; against three corners it takes 0.85
REMEMBERED = 64  # cards: in play, most lie as they did at the last reading


@dataclass(frozen=True)
class Card:
    """One physical card, and the corner indices that show it, surest first."""

    sighting: Sighting
    indices: tuple[Index, ...]

    @cached_property
    def is_surely_no_joker(self) -> bool:
        """A J over a star can pass for a jack."""
        return self.sighting.sure and self.shows_both_ends and self.sighting.label[0] != "J"

    @cached_property
    def shows_both_ends(self) -> bool:
        """Whether two opposite corners were read, or all of a taught face. A Joker is found only if most shows."""
        if not self.indices:
            return self.sighting.whole or self.sighting.label == JOKER
        return any(
            abs(right) > 0.15 * self.sighting.size and down > 0.4 * self.sighting.size
            for one, other in permutations(self.indices, 2)
            for right, down in [one.offset_of(other.x, other.y)]
        )


def merge(indices: Iterable[Index], card_height: float | None = None) -> list[Sighting]:
    """One sighting for each physical card, surest first."""
    return [card.sighting for card in assemble(indices, card_height)]


def assemble(indices: Iterable[Index], card_height: float | None = None) -> list[Card]:
    """Like `merge`, but each card keeps its indices.

    A card's size is measured between its corners. Where only one shows, it is the height given, or else what the
    other cards suggest for an index of that size, or else the classifier's guess.
    """
    by_label: dict[str, list[Index]] = {}
    for index in sorted(indices, key=lambda index: -index.confidence):
        by_label.setdefault(index.label, []).append(index)
    groups = [group for alike in by_label.values() for group in _grouped(tuple(alike), card_height)]
    shares = [group[0].size / height for group, height in groups if height]
    share = median(shares) if shares else None
    cards = [
        _card(group, height or card_height or group[0].size / (share or group[0].share)) for group, height in groups
    ]
    return _reconciled(cards, SAME_HEIGHT if card_height or share else SAME_GUESSED_HEIGHT)


@lru_cache(REMEMBERED)
def _grouped(alike: tuple[Index, ...], card_height: float | None) -> tuple[tuple[tuple[Index, ...], float | None], ...]:
    """Indices of one label, card by card, each with its height if it has two corners to measure between."""
    groups: list[list[Index]] = []
    for index in alike:
        for group in groups:
            if all(_could_share_a_card(index, other, card_height) for other in group):
                group.append(index)
                break
        else:
            groups.append([index])
    return tuple((tuple(group), _height_between(*_farthest(group)) if len(group) > 1 else None) for group in groups)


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


@lru_cache(REMEMBERED)
def _card(group: tuple[Index, ...], height: float) -> Card:
    best = group[0]
    if whole := len(group) > 1 and _diagonal(*(pair := _farthest(group))):
        x, y = (pair[0].x + pair[1].x) / 2, (pair[0].y + pair[1].y) / 2
    else:
        x, y = map(fmean, zip(*(_centre_from(index, group, height) for index in group), strict=True))
    doubt = (1 - best.confidence) * math.prod(1 - SECOND_CORNER * index.confidence for index in group[1:2])
    angle = best.angle + fmean([(index.angle - best.angle + 90) % 180 - 90 for index in group])
    others = tuple((label, min(chance, doubt)) for label, chance in best.others)
    return Card(Sighting(best.label, x, y, 1 - doubt, height, angle % 180, others, whole), group)


def _centre_from(index: Index, group: Sequence[Index], height: float) -> tuple[float, float]:
    beside = [other for other in group if other is not index and _turn(index, other) < 90]
    on_right = index.offset_of(beside[0].x, beside[0].y)[0] < 0 if beside else index.on_right
    across = (SPAN_ACROSS * height - INDEX_WIDTH * index.size) / 2
    return index.point_at(-across if on_right else across, (SPAN_DOWN * height - index.size) / 2)


def _reconciled(cards: list[Card], tolerance: float) -> list[Card]:
    """Folds each card into a surer one whose missing corners it supplies. If they disagree, that one is less sure."""
    kept: list[Card] = []
    indices = [index for card in cards for index in card.indices]
    for card in sorted(cards, key=lambda card: -card.sighting.confidence):
        for place, surer in enumerate(kept):
            if _completes(card, surer, tolerance) and not _parted(card.indices[0], surer.indices[0], indices):
                kept[place] = _joined(surer, card)
                break
        else:
            kept.append(card)
    return sorted(kept, key=lambda card: -card.sighting.confidence)


def _joined(surer: Card, card: Card) -> Card:
    label, indices = surer.sighting.label, surer.indices + card.indices
    if all(index.label == label for index in indices):
        return _card(indices, _height_between(*_farthest(indices)))
    outvoted = max(sum(index.label == label for index in surer.indices) - 1, 1)
    dissent = DISSENT * card.sighting.confidence**2 * (card.sighting.label != label)
    lost = surer.sighting.confidence * dissent / outvoted
    others = dict(surer.sighting.others) | ({card.sighting.label: lost} if lost else {})
    ranked = tuple(sorted(others.items(), key=lambda other: -other[1]))
    return Card(replace(surer.sighting, confidence=surer.sighting.confidence - lost, others=ranked), indices)


def _completes(card: Card, surer: Card, tolerance: float) -> bool:
    one, other = card.sighting, surer.sighting
    if math.hypot(one.x - other.x, one.y - other.y) > other.size / 2:
        return False
    pairs = list(product(surer.indices, card.indices))
    same_corner = any(_turn(mine, theirs) < 90 and mine.on_right == theirs.on_right for mine, theirs in pairs)
    # A steep view stretches and skews a card beyond any rule, and then the label has to vouch for its corners.
    return not same_corner and (one.label == other.label or any(_just_so(*p, other.size, tolerance) for p in pairs))


def _parted(one: Index, other: Index, indices: list[Index]) -> bool:
    """Whether a third index lies between two, as in a fan."""
    way = _distance(one, other) + 0.2 * one.size
    return any(_distance(one, each) + _distance(each, other) < way for each in indices if each not in (one, other))


def _just_so(one: Index, other: Index, height: float, tolerance: float) -> bool:
    """Whether two indices lie as two different corners of a card of about this height do."""
    turn = _turn(one, other)
    slack = 1 if one.label[:-1] == other.label[:-1] or one.label[-1] == other.label[-1] else UNRELATED
    across, along = SPAN_ACROSS * height - INDEX_WIDTH * one.size, SPAN_DOWN * height - one.size
    due = 90 if turn < 90 else math.degrees(math.atan2(across, along)) if one.on_right == other.on_right else 0
    right, down = one.offset_of(other.x, other.y)
    bearing = math.degrees(math.atan2(-right if one.on_right else right, down))
    return (
        min(turn, 180 - turn) < SAME_TURN * slack
        and abs(bearing - due) < SAME_BEARING * slack
        and abs(math.log(_height_between(one, other) / height)) < math.log(tolerance) * slack
        and 0.7 < one.size / other.size < 1.4
    )
