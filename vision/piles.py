"""Which card lies on top of an untidy pile. A network judges the picture, and the pile's past adds its own odds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision import cover, outline
from vision.areas import common, hull
from vision.cards import Card, assemble
from vision.closeups import CloseUps
from vision.fringe import is_squared
from vision.glance import Change
from vision.imprint import WEIGHT, Imprint, Likeness
from vision.landmarks import Landmarks
from vision.outline import Format
from vision.places import place, unmoved
from vision.scene import SURE, UNREAD, Area, Heap, Sighting
from vision.shapes import AROUND, WIDTH, Patch, middle, placing, reach, within

# Measures, and the odds that each gives. Between them it goes by a straight line.
Scale = tuple[Sequence[float], Sequence[float]]

# The signs that a card is on top, each as the logarithm of the odds that it gives.
# The network has learnt from rendered heaps alone, so it is believed only so far.
COVERED, UNCOVERED = -8.0, 7.0
OUTLINED = 3.5  # it shows no index, but a search has found all its outline
JUST_CAME = 2.5  # cards are laid more often than they are pushed under or uncovered
CAME_EARLIER = -1.5  # than the last top, and so it is on top only if that has been lifted
# By the likeness of the last top to what it was, where this card overlaps it.
COVERS_IT = (0.5, 0.8, 0.9), (1.0, 0.0, -9.0)
# For the last top itself, by the likeness of all of it: the network may overlook a plain card that lies across it.
AS_IT_WAS = (0.6, 0.85), (-3.0, 0.0)
# The odds that the top is hidden at all, by the likeness of all the last top to what it was.
HIDDEN = (0.8, 0.95), (0.0, -4.0)

# What hides the new top may hide the old one too. Its absence then counts for only this share.
UNHIDDEN = 0.2
STAYED = 8.0  # the odds of an old top whose index is read where it lay
GONE = -4.0  # odds at which a card has left the pile, and is new if it comes again
PAPER = 0.6  # of the brightest white in view, which a fifth of any face exceeds, and the border of a back
WHOLE, DECISIVE = 4.0, 7.5  # the odds of a card that is seen whole; and of one that has also just come
FITTED, CLEAR = 1.0, 5.0  # from these of the network's odds on, it places a card better than its corners do; and surely
STEADY = 0.02  # card heights by which a card's place is known well enough to compare it with its imprint
ASIDE = 0.03  # and by which one corner may misplace it
KEPT = 0.4  # card heights round a top that its imprint keeps, to hold most of where the next will lie
IMPRINTS = 2  # the top, and the top before it


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame, and what is known of it."""

    views: CloseUps
    change: Change  # since the pile was last read
    hands: Sequence[Area]


class Pile:
    """One pile, and its past."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.heap = Heap()
        self._format = Format(0.0)
        self._met: dict[str, Sighting] = {}  # each card of the pile, as it was last seen
        self._beneath: set[str] = set()  # those that were there when the latest top came
        self._landmarks = Landmarks()
        self._imprints: list[Imprint] = []  # the latest top first

    def is_touched(self, change: Change, cards: Sequence[Card]) -> bool:
        return change.touches(self.area) or any(change.touches(reach(card.sighting)) for card in self._own(cards))

    def follow(self, cards: Sequence[Card], change: Change) -> None:
        """Move the past with the camera. Imprints that may have been moved by an unknown amount would mislead."""
        moved = self._landmarks.follow(Landmarks(cards, self._own(cards)), STEADY * self._format.height, change.is_wide)
        if moved == "lost":
            self._imprints = []
        elif moved:
            self._imprints = [imprint.knocked(moved) for imprint in self._imprints]
            self._met = {label: moved.card(card) for label, card in self._met.items()}

    def read(self, shot: Shot, cards: Sequence[Card], height: float, alone: str | None = None) -> None:
        """Ranks the cards of the pile, given all that were read in the frame. A top that is `alone` has no past."""
        if not 0.85 < self._format.height / height < 1.2:
            self._format, self._imprints = Format(height), []
        self.follow(cards, shot.change)
        if [card.sighting.label for card in self._own(cards)] == [alone] and len(self._met) > 1:
            self._met, self._beneath, self._imprints = {}, set(), []
        # The likeliest comes first, since it may spare the others a look.
        own = sorted(self._own(cards), key=lambda card: (not card.shows_both_ends, not self._is_new(card.sighting)))
        odds: dict[Sighting, float] = {}
        for card in own:
            settled = self._imprints and max(odds.values(), default=0) >= DECISIVE
            odds.update([(card.sighting, COVERED) if settled else self._weighed(shot, card)])
        hidden = 0.0
        if max(odds.values(), default=0) < DECISIVE:
            odds |= self._unread(shot, own, [card for card, each in odds.items() if each >= WHOLE])
            hidden = self._overlap(shot, None, HIDDEN)
        total = math.exp(hidden) + sum(map(math.exp, odds.values()))
        tops = sorted(((card, math.exp(each) / total) for card, each in odds.items()), key=lambda top: -top[1])
        ranked, chance = [card for card, _ in tops], tops[0][1] if tops else 0.0
        if chance < SURE and self._imprints_mislead(shot, ranked):
            self._imprints = []
        self.heap = Heap(tuple(tops), tuple(self._remains(shot, ranked, chance).items()))
        # A new card that is partly hidden leaves an imprint too, or nothing could be said of it once it is covered.
        if ranked and (chance >= SURE or (self._is_stranger(ranked[0]) and self._imprints)):
            self._take_imprint(shot, ranked[0], cards, clear=chance >= SURE)
        gone = {label for label, odds in self.heap.remains if odds < GONE}
        self._met = {label: card for label, card in self._met.items() if label not in gone}
        self._met |= {card.label: card for card in odds}

    def _own(self, cards: Sequence[Card]) -> list[Card]:
        """Those within the circle that fits the area, since its corners may reach the next place."""
        centre = complex(self.area.left + self.area.right, self.area.top + self.area.bottom) / 2
        return [card for card in cards if abs(place(card.sighting) - centre) <= centre.real - self.area.left]

    def _is_new(self, card: Sighting) -> bool:
        return not (card.label in self._met and unmoved(self._met[card.label], card))

    def _is_stranger(self, card: Sighting) -> bool:
        """Under a hand, a card that was met before may be misplaced, and the last top misread."""
        where_the_top_lay = any(unmoved(imprint.card, card) for imprint in self._imprints[:1])
        return card.sure and card.label not in self._met and not where_the_top_lay

    def _weighed(self, shot: Shot, card: Card) -> tuple[Sighting, float]:
        """The card as its edges place it, and the odds that it is on top."""
        seen = cover.judged(shot.views.of(card.sighting), card)
        odds = min(max(seen.odds + OUTLINED * (card.sighting.label == UNREAD), COVERED), UNCOVERED)
        placed = seen.card if seen.odds >= FITTED else card.sighting
        if seen.odds >= CLEAR and card.shows_both_ends:
            self._format = Format(seen.card.size, seen.width)
            if self._imprints and self._is_new(placed):
                return placed, DECISIVE  # all of it shows, so it was not pushed under
        return placed, odds + self._by_the_past(shot, placed)

    def _by_the_past(self, shot: Shot, card: Sighting) -> float:
        if not self._met:
            return 0.0
        if self._is_new(card):
            return JUST_CAME + self._overlap(shot, card, COVERS_IT)
        if self._imprints and self._imprints[0].card.label == card.label:
            return self._overlap(shot, None, AS_IT_WAS)
        # Whatever may have come over the last top, it is not a card that was there before.
        return min(self._overlap(shot, card, COVERS_IT), 0) + CAME_EARLIER

    def _overlap(self, shot: Shot, card: Sighting | None, scale: Scale) -> float:
        """The odds by how the last top looks where this card overlaps it; with no card, by all of it."""
        if not self._imprints:
            return 0.0
        last = self._imprints[0]
        return _odds(last.likeness(shot.views, last.beneath(card or last.card, shot.hands)), scale)

    def _unread(self, shot: Shot, own: Sequence[Card], plain: Sequence[Sighting]) -> dict[Sighting, float]:
        """A whole outline that no reading accounts for. One with an index in it has been judged as that card."""
        card = self._outlined(shot, plain)
        if card is None or any(_bears(card, each) for each in own) or not _has_paper(shot, card):
            return {}
        # A buried corner that is misread as the top's own pulls that card out of place, but lies outside its outline.
        inside = assemble(index for each in own for index in each.indices if within(card, index.x, index.y))
        return dict([self._weighed(shot, next((each for each in inside if each.shows_both_ends), Card(card, ())))])

    def _outlined(self, shot: Shot, besides: Sequence[Sighting]) -> Sighting | None:
        """A card known by its outline alone: the same as last time, or one where the picture has changed."""
        old, change = self.heap.top, shot.change
        if old and old.label == UNREAD and not change.touches(middle(old)):
            return old
        changed = [box for box in change.boxes() if box.overlaps(self.area)]
        if not changed or (besides and change.is_wide) or any(h.overlaps(box) for h in shot.hands for box in changed):
            return None
        region = common(hull(changed).grown(0.2 * self._format.height), self.area)
        found = outline.search(shot.views.frame, shot.views.areas, region, self._format, besides)
        return found.card if found and found.complete and change.touches(middle(found.card)) else None

    def _remains(self, shot: Shot, ranked: Sequence[Sighting], chance: float) -> dict[str, float]:
        """The top before this one, by the part of it that this one leaves in view. A top that has gone stays gone."""
        read = {card.label for card in ranked}
        remains = {label: odds for label, odds in self.heap.remains[-IMPRINTS:] if odds < 0 and label not in read}
        earlier = [imprint for imprint in self._imprints if ranked and imprint.card.label != ranked[0].label]
        for imprint in earlier[:1]:
            label = imprint.card.label
            shows = any(card.label == label and card.sure and unmoved(imprint.card, card) for card in ranked)
            odds = STAYED if shows else self._lies_there(shot, imprint, ranked[0])
            absent = odds * (chance if chance >= SURE else UNHIDDEN * (label not in read))
            absent *= UNHIDDEN if odds < 0 and self._is_squared(shot, ranked, label) else 1
            remains[label] = odds if odds > 0 else min(absent, remains.get(label, 0))
        return remains

    def _is_squared(self, shot: Shot, ranked: Sequence[Sighting], old_top: str) -> bool:
        """Whether it looks like one card, though others lie beneath. Then the old top may be pushed out of sight."""
        others = (self._beneath & self._met.keys()) - {old_top, ranked[0].label}
        width = self._format.width or WIDTH
        return bool(others) and len(ranked) == 1 and is_squared(shot.views.frame, shot.views.areas, ranked[0], width)

    def _imprints_mislead(self, shot: Shot, ranked: Sequence[Sighting]) -> bool:
        """The last top is read a little way off, and is not found where it lay: a knock has passed unnoticed."""
        return any(
            card.label == last.card.label
            and abs(place(card) - place(last.card)) > ASIDE * card.size
            and self._lies_there(shot, last, ranked[0]) < 0
            for last, card in product(self._imprints[:1], ranked)
        )

    def _lies_there(self, shot: Shot, imprint: Imprint, top: Sighting) -> float:
        # It is not hidden by itself, nor by a card that was there before it.
        beneath = imprint is self._imprints[0] and top.label in self._beneath and not self._is_new(top)
        uncovered = beneath or top.label == imprint.card.label
        return imprint.remains(shot.views, () if uncovered else [top], shot.hands)

    def _take_imprint(self, shot: Shot, top: Sighting, cards: Sequence[Card], clear: bool) -> None:
        others = [imprint for imprint in self._imprints if imprint.card.label != top.label]
        if own := next((imprint for imprint in self._imprints if imprint not in others), None):
            without = own.without
        elif others and self._is_new(top):
            without = others[0].without if dict(self.heap.remains).get(others[0].card.label, 0) < 0 else others[0].pile
        else:
            without = None
        known = bool(self._imprints) and self._imprints[0].card.label == top.label
        if not known:
            self._beneath = set(self._met) - {top.label}
        if not (known and any(hand.overlaps(reach(top)) for hand in shot.hands)):
            imprint = Imprint(top, self._format.width or WIDTH, shot.views.of(top, KEPT), without, shot.hands, clear)
            self._imprints, self._landmarks = [imprint, *others][:IMPRINTS], Landmarks(cards, self._own(cards))


def _odds(likeness: Likeness, scale: Scale) -> float:
    return float(np.interp(likeness.share, *scale)) * float(np.interp(likeness.amount, *WEIGHT))


def _has_paper(shot: Shot, card: Sighting) -> bool:
    """The network sees any light evened out. A bare table has no smooth part as white as the cards."""
    size = 44, 64
    patch = Patch.of(shot.views.frame, shot.views.areas, reach(card), size[1] / card.size)
    face = patch.view(placing(card.x, card.y, card.angle, card.size / size[1], size), size)
    borders = (np.concatenate([face[at], face[~at], face[:, at], face[:, ~at]]) for at in (0, 1))
    smooth = np.percentile(cv2.erode(face, AROUND), 80), *np.percentile(list(borders), 30, axis=1)
    return bool(max(smooth) > PAPER * shot.change.patched.cells.max())


def _bears(whole: Sighting, card: Card) -> bool:
    if not card.indices:
        return unmoved(whole, card.sighting)
    return all(within(whole, index.x, index.y) for index in card.indices)
