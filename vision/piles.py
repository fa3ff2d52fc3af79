"""Which card lies on top of an untidy pile. A network judges the picture, and the pile's past adds its own odds."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision import cover, outline
from vision.areas import common, hull
from vision.cards import Card, assemble
from vision.glance import Change
from vision.imprint import WEIGHT, Likeness
from vision.landmarks import Landmarks
from vision.outline import Format
from vision.past import Past, PileShot
from vision.places import place, unmoved
from vision.scene import UNREAD, Area, Heap, Sighting
from vision.shapes import AROUND, WIDTH, Patch, middle, placing, reach, touch, within

# Measures, and the odds that each gives. Between them it goes by a straight line.
Scale = tuple[Sequence[float], Sequence[float]]

# The signs that a card is on top, each as the logarithm of the odds that it gives.
# The network has learnt from rendered heaps alone, so it is believed only so far.
COVERED, UNCOVERED = -8.0, 7.0
OUTLINED = 3.5  # it shows no index, but a search has found all its outline
JUST_CAME = 2.5  # cards are laid more often than they are pushed under or uncovered
UNDER_A_HAND = -0.5  # at most, for what may be an old card misread
CAME_EARLIER = -1.5  # than the last top, and so it is on top only if that has been lifted
STILL_BENEATH = -2.5  # besides, where that top is read just where it lay
# By the likeness of the last top to what it was, where this card overlaps it.
COVERS_IT = (0.5, 0.8, 0.9), (1.0, 0.0, -9.0)
# For the last top itself, by the likeness of all of it: the network may overlook a plain card that lies across it.
AS_IT_WAS = (0.6, 0.85), (-3.0, 0.0)
# The odds that the top is hidden at all, by the same likeness.
HIDDEN = (0.8, 0.95), (0.0, -4.0)
SIDE_BY_SIDE = -3.0  # with no past, the two likeliest may both lie clear, and then neither is the top

PAPER = 0.6  # of the brightest white in view, which a fifth of any face exceeds, and the border of a back
GUESSED = 1.0, 1.08, 0.92  # a height that only corners have given may be out by so much, so each is searched
WHOLE, DECISIVE = 4.0, 7.5  # the odds of a card that is seen whole; and of one that has also just come
FITTED, CLEAR = 1.0, 5.0  # from these of the network's odds on, it places a card better than its corners do; and surely


class Pile:
    """One pile, and its past."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.heap = Heap()
        self._format = Format(0.0)
        self._past = Past()

    def is_touched(self, change: Change, cards: Sequence[Card]) -> bool:
        return change.touches(self.area) or any(change.touches(reach(card.sighting)) for card in self._own(cards))

    def follow(self, cards: Sequence[Card], change: Change) -> None:
        """For a frame in which the pile is not touched, though the camera may have crept."""
        self._past.follow(Landmarks(cards, self._own(cards)), self._format.height, change)

    def read(self, shot: PileShot, cards: Sequence[Card], height: float, alone: str | None = None) -> None:
        """Ranks the cards of the pile, given all that were read in the frame. A top that is `alone` has no past."""
        if not 0.85 < self._format.height / height < 1.2:
            self._format, self._past.imprints = Format(height), []
        landmarks = Landmarks(cards, own := self._own(cards))
        self._past.follow(landmarks, self._format.height, shot.change)
        if [card.sighting.label for card in own] == [alone] and len(self._past.met) > 1:
            self._past = Past()
        odds, hidden = self._odds(shot, own)
        if (top := _half_read(shot, odds)) and (cards := shot.read_apart(top, self._format.width or WIDTH)):
            odds, hidden = self._odds(shot, self._own(cards))
        total = math.exp(hidden) + sum(map(math.exp, odds.values()))
        tops = sorted(((card, math.exp(each) / total) for card, each in odds.items()), key=lambda top: -top[1])
        self.heap = self._past.note(shot, tuple(tops), self._format.width or WIDTH, landmarks)

    def _own(self, cards: Sequence[Card]) -> list[Card]:
        """Those within the circle that fits the area, since its corners may reach the next place."""
        centre = self.area.centre
        return [card for card in cards if abs(place(card.sighting) - centre) <= centre.real - self.area.left]

    def _odds(self, shot: PileShot, own: Sequence[Card]) -> tuple[dict[Sighting, float], float]:
        """That each card is on top, and that the top is hidden."""
        past, odds = self._past, dict[Sighting, float]()
        stays = past.is_sure_of_the_top and any(it.sighting.sure and past.is_the_old_top(it.sighting) for it in own)
        # The likeliest comes first, since it may spare the others a look.
        for card in sorted(own, key=lambda card: (not card.shows_both_ends, not past.is_new(card.sighting))):
            settled = past.imprints and max(odds.values(), default=0) >= DECISIVE
            placed, each = (card.sighting, COVERED) if settled else self._weighed(shot, card)
            if each >= FITTED or not past.was_overlooked(shot, card):
                odds[placed] = each + STILL_BENEATH * (stays and not (past.is_new(placed) or past.was_the_top(placed)))
        if max(odds.values(), default=0) >= DECISIVE:
            return odds, 0.0
        likeness = past.likeness(shot)
        for top in [top for top in odds if past.is_the_old_top(top)]:
            odds[top] += _scaled(likeness, AS_IT_WAS)
        plain = [card for card, each in odds.items() if each >= WHOLE]
        odds |= self._unread(shot, own, plain)
        if any(self._may_be_misread(shot, card) for card in own):
            return odds, 0.0  # that the last top looks as it did is no reason to believe in a new one
        if past.met or len(odds) < 2:
            return odds, _scaled(likeness, HIDDEN)
        return odds, float(np.logaddexp(0, SIDE_BY_SIDE + sum(sorted(odds.values())[-2:])))

    def _weighed(self, shot: PileShot, card: Card) -> tuple[Sighting, float]:
        """The card as its edges place it, and the odds that it is on top."""
        seen = cover.judged(shot.views.of(card.sighting), card)
        odds = min(max(seen.odds + OUTLINED * (card.sighting.label == UNREAD), COVERED), UNCOVERED)
        # Under a hand the fit may stray, and make an old card seem new.
        stayed = shot.has_a_hand_over(card.sighting) and not self._past.is_new(card.sighting)
        placed = seen.card if seen.odds >= FITTED and not stayed else card.sighting
        if seen.odds >= CLEAR and card.shows_both_ends:
            self._format = Format(seen.card.size, seen.width)
            if self._past.imprints and self._past.is_new(placed):
                return placed, DECISIVE  # all of it shows, so it was not pushed under
        odds += self._by_the_past(shot, placed)
        return placed, min(odds, UNDER_A_HAND) if self._may_be_misread(shot, card) else odds

    def _may_be_misread(self, shot: PileShot, card: Card) -> bool:
        """Whether it seems new, but may be an old card whose corner a hand half hides."""
        seen, past = card.sighting, self._past
        half_hidden = not card.shows_both_ends and shot.has_a_hand_over(seen)
        return half_hidden and past.is_new(seen) and not (past.is_stranger(seen) or past.was_the_top(seen))

    def _by_the_past(self, shot: PileShot, card: Sighting) -> float:
        past = self._past
        if not past.met or past.is_the_old_top(card):
            return 0.0
        covers = _scaled(past.likeness(shot, card), COVERS_IT)
        if past.is_new(card):
            return JUST_CAME + covers
        # Whatever may have come over the last top, it is not a card that was there before. But a card that only seemed
        # to be the top looks as it did even from beneath this one.
        return CAME_EARLIER + min(covers, 0) * past.is_sure_of_the_top

    def _unread(self, shot: PileShot, own: Sequence[Card], plain: Sequence[Sighting]) -> dict[Sighting, float]:
        """A whole outline that no reading accounts for. One with an index in it has been judged as that card."""
        card = self._outlined(shot, plain)
        if card is None or any(_bears(card, each) for each in own):
            return {}
        # A back that leaves the middle of the last top in view is the deck, pushed against the pile.
        beside = any(not within(card, last.card.x, last.card.y) for last in self._past.imprints[:1])
        if not _has_paper(shot, card, as_a_face=beside):
            return {}
        if plain and not self._past.met and not any(touch(card, each.sighting) for each in own):
            return {}  # the deck, or a card beside the pile
        # A buried corner that is misread as the top's own pulls that card out of place, but lies outside its outline.
        inside = assemble(index for each in own for index in each.indices if within(card, index.x, index.y))
        card, odds = self._weighed(shot, next((each for each in inside if each.shows_both_ends), Card(card, ())))
        return {} if plain and odds < 0 else {card: odds}  # a covered card has no whole outline

    def _outlined(self, shot: PileShot, besides: Sequence[Sighting]) -> Sighting | None:
        """A card known by its outline alone: the same as last time, or one where the picture has changed."""
        old, change = self.heap.top, shot.change
        if old and old.label == UNREAD and not change.touches(middle(old)):
            return old
        changed = [box for box in change.boxes if box.overlaps(self.area)]
        relit = besides and change.is_wide and self._past.met  # or knocked: that lays no card on a top in plain view
        if not changed or relit or any(hand.overlaps(box) for hand in shot.hands for box in changed):
            return None
        region = common(hull(changed).grown(0.2 * self._format.height), self.area)
        formats = [self._format] if self._format.width else [Format(self._format.height * by) for by in GUESSED]
        found = (outline.search(shot.views.frame, shot.views.areas, region, each, besides) for each in formats)
        return next((each.card for each in found if each and each.complete and change.touches(middle(each.card))), None)


def _half_read(shot: PileShot, odds: Mapping[Sighting, float]) -> Sighting | None:
    """A top that lies in full view and yet is not read at both ends, as when buried indices crowd its own."""
    top = max(odds, key=odds.__getitem__, default=None)
    clear = top and odds[top] >= WHOLE and not shot.has_a_hand_over(top)
    return top if top and clear and not (top.sure and top.whole) else None


def _scaled(likeness: Likeness, scale: Scale) -> float:
    return float(np.interp(likeness.share, *scale)) * float(np.interp(likeness.amount, *WEIGHT))


def _has_paper(shot: PileShot, card: Sighting, as_a_face: bool) -> bool:
    """The network sees any light evened out. A bare table has no smooth part as white as the cards."""
    size = 44, 64
    # It is cut anew, and smaller than a close-up, so that the tufts of a carpet are averaged away.
    patch = Patch.of(shot.views.frame, shot.views.areas, reach(card), size[1] / card.size)
    face = patch.view(placing(card.x, card.y, card.angle, card.size / size[1], size), size)
    borders = (np.concatenate([face[at], face[~at], face[:, at], face[:, ~at]]) for at in (0, 1))
    smooth = np.percentile(cv2.erode(face, AROUND), 80), *np.percentile(list(borders), 30, axis=1)
    return bool((smooth[0] if as_a_face else max(smooth)) > PAPER * shot.change.patched.cells.max())


def _bears(whole: Sighting, card: Card) -> bool:
    if not card.indices:
        return unmoved(whole, card.sighting)
    return all(within(whole, index.x, index.y) for index in card.indices)
