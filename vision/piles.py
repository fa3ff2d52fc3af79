"""Which card lies on top of an untidy pile: the picture first, and what lay there before to settle a doubt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision import outline
from vision.cards import Card
from vision.outline import COMPLETE, Outline
from vision.scene import SURE, Area, Sighting
from vision.shapes import same_place, shows_both_ends, within

# Points for a candidate, beside the share of its outline that shows.
BOTH_ENDS, NEWEST = 0.1, 0.1
CLEAR_LEAD = 0.09  # either of those is enough, and so are three stretches of outline
DOUBTFUL = 0.6  # the confidence of a best guess


@dataclass(frozen=True)
class _Seen:
    card: Sighting
    arrived: int  # the number of the picture in which it was laid
    last: int


@dataclass(frozen=True)
class _Candidate:
    card: Sighting
    shown: float
    both_ends: bool
    arrived: int


class Pile:
    """One pile, and its past."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.top: Sighting | None = None
        self._pictures = 0
        self._seen: dict[str, _Seen] = {}
        self._last_sure: _Candidate | None = None

    def read(self, frame: np.ndarray, areas: Sequence[Area], cards: Sequence[Card], height: float) -> None:
        """Finds the top card, given all the cards read in the frame."""
        own = [card for card in cards if self.area.holds(card.sighting.x, card.sighting.y)]
        self._remember([card.sighting for card in own])
        exposed = [card for card in own if not _lies_under_another(card, cards)]
        candidates = []
        if exposed:
            candidates = [self._candidate(card, outline.trace(frame, areas, card.sighting)) for card in exposed]
        self.top = self._complete(candidates) or self._otherwise(frame, areas, candidates, height)
        if self.top and self.top.sure:
            self._last_sure = next(each for each in candidates if each.card.label == self.top.label)

    def _remember(self, cards: Sequence[Sighting]) -> None:
        self._pictures += 1
        for card in cards:
            old = self._seen.get(card.label)
            stayed = old and (old.last == self._pictures - 1 or same_place(old.card, card))
            self._seen[card.label] = _Seen(card, old.arrived if old and stayed else self._pictures, self._pictures)

    def _candidate(self, card: Card, traced: Outline) -> _Candidate:
        return _Candidate(card.sighting, traced.shown, shows_both_ends(card), self._seen[card.sighting.label].arrived)

    def _complete(self, candidates: Sequence[_Candidate]) -> Sighting | None:
        """The best of the cards whose whole outline shows."""
        complete = [each for each in candidates if each.shown >= COMPLETE]
        if not complete:
            return None
        newest = max(each.arrived for each in complete)

        def points(each: _Candidate) -> float:
            return each.shown + BOTH_ENDS * each.both_ends + NEWEST * (each.arrived == newest)

        best, *others = sorted(complete, key=points, reverse=True)
        clear = all(points(best) - points(other) >= CLEAR_LEAD for other in others)
        return best.card if clear else _doubted(best.card)

    def _otherwise(
        self, frame: np.ndarray, areas: Sequence[Area], candidates: Sequence[_Candidate], height: float
    ) -> Sighting | None:
        """No card that was read is whole: either another lies on them, or this light hides the edges."""
        found = outline.search(frame, areas, self.area, height)
        if found and found.shown >= COMPLETE:
            same = [each.card for each in candidates if same_place(each.card, found.card)]
            return same[0] if len(same) == 1 else found.card
        whole = sorted((each for each in candidates if each.both_ends), key=lambda each: (each.arrived, each.shown))
        if not whole:
            return None
        best, last = whole[-1], self._last_sure
        if last and last.card.label == best.card.label and last.arrived == best.arrived:
            return best.card if best.shown >= last.shown - CLEAR_LEAD else _doubted(best.card)
        just_laid = last and best.arrived > last.arrived and all(each.arrived < best.arrived for each in whole[:-1])
        return best.card if just_laid else _doubted(best.card)


def _lies_under_another(card: Card, cards: Sequence[Card]) -> bool:
    """Whether another card's index shows where this card's face would be."""
    inset = 0.03 if shows_both_ends(card) else 0.08
    return any(
        index.confidence >= SURE and within(card.sighting, index.x, index.y, inset)
        for other in cards
        if other.sighting.label != card.sighting.label
        for index in other.indices
    )


def _doubted(card: Sighting) -> Sighting:
    return replace(card, confidence=min(card.confidence, DOUBTFUL))
