"""Which card lies on top of an untidy pile: from what has changed, from the outlines, and from what lay there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import outline
from vision.areas import common, hull
from vision.cards import Card
from vision.glance import Change
from vision.outline import COMPLETE, Format
from vision.scene import SURE, UNREAD, Area, Sighting
from vision.shapes import Patch, corners, middle, placing, reach, same_place, within

# Points for a candidate, beside the share of its outline that shows.
BOTH_ENDS, NEWEST = 0.1, 0.2
CLEAR_LEAD = 0.09  # either of those is enough, and so are three stretches of outline
DOUBTFUL = 0.6  # the confidence of a best guess
MIRRORED = 0.75  # the least correlation of an index with its twin in the opposite corner
BARELY = 0.92  # of an outline: complete, but only just
NEARLY = 0.15  # less of an outline than another card shows, which half of a faint side accounts for
MOSTLY = 0.5  # of an outline: a lamp straight above hides some edges, but a card with fewer is taken for buried


@dataclass(frozen=True, eq=False)
class View:
    """A frame, and what is known of it."""

    frame: np.ndarray
    areas: Sequence[Area]
    change: Change  # since the pile was last read
    hands: Sequence[Area]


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
        self._format = Format(0.0)
        self._seen: dict[str, _Seen] = {}
        self._last_sure: _Candidate | None = None

    def is_touched(self, change: Change, cards: Sequence[Card]) -> bool:
        return change.touches(self.area) or any(change.touches(reach(card.sighting)) for card in self._own(cards))

    def read(self, view: View, cards: Sequence[Card], height: float) -> None:
        """Finds the top card, given all the cards read in the frame."""
        own = self._own(cards)
        self._remember([card.sighting for card in own])
        if not 0.85 < self._format.height / height < 1.2:
            self._format = Format(height)
        if laid := self._laid_on_the_top(view.change, own):
            self.top, self._last_sure = laid.card, laid
            return
        candidates = self._candidates(view, [card for card in own if not _lies_under_another(card, cards)])
        top = _best_complete(candidates)
        if not top:
            found = self._whole_card(view, ())
            top = _named(view, found, own) if found else self._by_its_past(candidates, view.change)
        elif self._may_be_overlaid(top, candidates) and not view.change.is_wide:
            found = self._whole_card(view, [each.card for each in candidates if each.shown >= COMPLETE])
            top = found if found and not any(_bears(found, card) for card in own) else top
        if top and top.sure and self._is_still_buried(top):
            top = _doubted(top)
        self.top = top
        if top and top.sure:
            self._last_sure = next((each for each in candidates if each.card.label == top.label), None)

    def _own(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if self.area.holds(card.sighting.x, card.sighting.y)]

    def _remember(self, cards: Sequence[Sighting]) -> None:
        self._pictures += 1
        for card in cards:
            old = self._seen.get(card.label)
            # A card that comes back into view in its old place has only been uncovered.
            stayed = old and (old.last == self._pictures - 1 or same_place(old.card, card))
            self._seen[card.label] = _Seen(card, old.arrived if old and stayed else self._pictures, self._pictures)

    def _is_still_buried(self, card: Sighting) -> bool:
        """Whether the last top still lies across this older card, whose outline is then borrowed from other print."""
        last = self._last_sure
        if not last or self._seen[card.label].arrived >= last.arrived:
            return False
        now = self._seen[last.card.label]
        return now.last == self._pictures and same_place(now.card, last.card) and _overlap(card, last.card, 0.08)

    def _may_be_overlaid(self, top: Sighting, candidates: Sequence[_Candidate]) -> bool:
        """A card that cannot be read may lie so far off that the one beneath still shows whole, or all but a corner."""
        return self._seen[top.label].arrived < self._pictures or all(each.shown < BARELY for each in candidates)

    def _laid_on_the_top(self, change: Change, cards: Sequence[Card]) -> _Candidate | None:
        """The usual move needs no outline: a whole card has come over part of the old top, and nothing else stirred."""
        last, new = self._last_sure, [c for c in cards if self._seen[c.sighting.label].arrived == self._pictures]
        if not (last and last.both_ends and last.card == self.top and self._format.width):
            return None
        # Were the old top out of sight, it might have been taken away from over the card that seems new.
        if len(new) != 1 or not new[0].shows_both_ends or self._seen[last.card.label].last < self._pictures:
            return None
        card, near = new[0].sighting, hull([self.area, reach(last.card), reach(new[0].sighting)])
        in_view = card.sure and not _lies_under_another(new[0], cards)
        if in_view and change.only(card, self._format.width, near) and change.covers(card, last.card):
            return _Candidate(card, last.shown, True, self._pictures)
        return None

    def _candidates(self, view: View, cards: Sequence[Card]) -> list[_Candidate]:
        # Those with both ends come first, since they measure the format for the others.
        ends = [self._candidate(view, card, True) for card in cards if card.shows_both_ends]
        if any(each.shown == 1 and each.arrived == self._pictures > 1 for each in ends):
            return ends
        return ends + [self._candidate(view, card, False) for card in cards if not card.shows_both_ends]

    def _candidate(self, view: View, card: Card, both_ends: bool) -> _Candidate:
        traced = outline.trace(view.frame, view.areas, card.sighting, None if both_ends else self._format)
        if both_ends and traced.shown == 1:
            self._format = Format(traced.card.size, traced.width)
        shown = traced.shown if _bears(traced.card, card) else 0.0
        # In a deep pile, a buried card can borrow a whole outline from the edges and the print of others.
        if shown >= COMPLETE and not both_ends and not _mirrored(view, traced.card, card):
            shown = MOSTLY
        return _Candidate(card.sighting, shown, both_ends, self._seen[card.sighting.label].arrived)

    def _whole_card(self, view: View, besides: Sequence[Sighting]) -> Sighting | None:
        """A card known by its outline alone: the same as last time, or one where the picture has changed."""
        old = self.top
        if old and old.label == UNREAD and not view.change.touches(middle(old)):
            traced = outline.trace(view.frame, view.areas, old, self._format)
            if traced.complete:
                return traced.card
        changed = [box for box in view.change.boxes() if box.overlaps(self.area)]
        if not changed or any(hand.overlaps(box) for hand in view.hands for box in changed):
            return None
        region = common(hull(changed).grown(0.2 * self._format.height), self.area)
        found = outline.search(view.frame, view.areas, region, self._format, besides)
        return found.card if found and found.complete and view.change.touches(middle(found.card)) else None

    def _by_its_past(self, candidates: Sequence[_Candidate], change: Change) -> Sighting | None:
        """No outline is whole: something lies over the top card, or this light hides the edges."""
        whole = sorted((each for each in candidates if each.both_ends), key=lambda each: (each.arrived, each.shown))
        if not whole:
            return None
        best, last = whole[-1], self._last_sure
        if last and (last.card.label, last.arrived) == (best.card.label, best.arrived):
            as_before = best.shown >= max(last.shown - CLEAR_LEAD, MOSTLY)
            sure = as_before or (self.top == last.card and not change.touches(middle(best.card)))
        else:
            just_laid = best.arrived == self._pictures > 1 and all(each.arrived < best.arrived for each in whole[:-1])
            sure = best.shown >= MOSTLY and (just_laid or len(self._seen) == 1)
        return best.card if sure else _doubted(best.card)


def _best_complete(candidates: Sequence[_Candidate]) -> Sighting | None:
    complete = [each for each in candidates if each.shown >= COMPLETE]
    if not complete:
        return None
    newest = max(each.arrived for each in complete)

    def points(each: _Candidate) -> float:
        return each.shown + BOTH_ENDS * each.both_ends + NEWEST * (each.arrived == newest)

    best, *others = sorted(complete, key=points, reverse=True)
    clear = all(points(best) - points(other) >= CLEAR_LEAD for other in others)
    return best.card if clear and not any(_contests(other, best) for other in candidates) else _doubted(best.card)


def _contests(other: _Candidate, best: _Candidate) -> bool:
    """Whether the outlines leave it open which of two cards lies on the other."""
    if other.shown < COMPLETE:
        # On the lamp's side a new card's edge may not show, while it takes only a corner from the old top.
        return other.both_ends and other.arrived > best.arrived and best.shown - other.shown < NEARLY
    # Two cards that overlap cannot both be whole: the newer may have been pushed under the other.
    if other.shown > best.shown:
        return _overlap(best.card, other.card, 0.03)
    return other is not best and other.shown == 1 and _overlap(best.card, other.card, -0.025)


def _overlap(one: Sighting, other: Sighting, inset: float) -> bool:
    return any(within(a, x, y, inset) for a, b in ((one, other), (other, one)) for x, y in corners(b).tolist())


def _named(view: View, whole: Sighting, cards: Sequence[Card]) -> Sighting:
    """Nothing covers a whole outline, so an index within it is that card's own."""
    inside = [card for card in cards if _bears(whole, card)]
    if not inside:
        return whole
    best = max(inside, key=lambda card: card.sighting.confidence)
    named = replace(whole, label=best.sighting.label, confidence=best.sighting.confidence)
    alone = all(card.sighting.label == named.label for card in inside)
    return named if alone and (best.shows_both_ends or _mirrored(view, whole, best)) else _doubted(named)


def _mirrored(view: View, whole: Sighting, card: Card) -> bool:
    """Whether the corner opposite the one that was read looks like it, as it must if nothing lies on the card."""
    index = card.indices[0]
    step = index.size / 24

    def upright(x: float, y: float, angle: float, size: tuple[int, int]) -> np.ndarray:
        patch = Patch.of(view.frame, view.areas, Area.around(x, y, max(size) * step), 1 / step)
        return cv2.GaussianBlur(patch.view(placing(x, y, angle, step, size), size), (3, 3), 0)

    read = upright(index.x, index.y, index.angle, (14, 26))
    opposite = upright(2 * whole.x - index.x, 2 * whole.y - index.y, index.angle + 180, (26, 38))
    return bool(cv2.matchTemplate(opposite, read, cv2.TM_CCOEFF_NORMED).max() > MIRRORED)


def _bears(whole: Sighting, card: Card) -> bool:
    if not card.indices:
        return same_place(whole, card.sighting)
    return all(within(whole, index.x, index.y) for index in card.indices)


def _lies_under_another(card: Card, cards: Sequence[Card]) -> bool:
    """Whether another card's index shows where this card's face would be."""
    inset = 0.03 if card.shows_both_ends else 0.08
    return any(
        index.confidence >= SURE and within(card.sighting, index.x, index.y, inset)
        for other in cards
        if other.sighting.label != card.sighting.label
        for index in other.indices
    )


def _doubted(card: Sighting) -> Sighting:
    return replace(card, confidence=min(card.confidence, DOUBTFUL))
