"""The table as it was last read, for playing cards and for tags. Each re-reads only what has changed."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.areas import hull, joined, masked, whole
from vision.cards import Card, CardReader, Index, assemble
from vision.cards.mirror import may_be_mirrored, turned_back
from vision.cards.reader import Wanted
from vision.glance import Change, Glance, boxes
from vision.joker import Face, Finder, Match, learn
from vision.marks import Marks, box
from vision.places import unmoved
from vision.scene import Area, Look, Sighting
from vision.shapes import RADIUS, WIDTH, above, middle, reach, within
from vision.tags import TagReader

# In card heights: from an index's centre to its farthest ink, and what the reader needs to see round that centre.
INDEX_REACH, INDEX_MARGIN = 0.08, 0.14
UNMOVED = 0.06  # of its height: an index found this near to where one was may be that one still
# Print is where the cells differ by this share of white. A Joker has at least this much of it, in square heights.
PRINTED, LEAST_PRINT = 0.25, 0.02
# Before any tag has been read: a generous one, as a share of the frame's long side.
TAG_GUESS = 0.06


class CardTable:
    """The playing cards in view, kept up to date from frame to frame."""

    def __init__(self, joker: Face | None) -> None:
        self.cards: list[Card] = []
        self.laid: list[Sighting] = []  # the plain cards that came with the last change, and so explain it
        self.joker = Finder(joker) if joker else None
        self._indices: Marks[Index] = Marks()
        self._jokers: list[Match] = []
        self._mirrored = False  # whether the pictures are turned back from a mirror, and the Joker with them

    @property
    def joker_face(self) -> Face | None:
        """As the camera sees it, since the Joker is shown before any card that could tell a mirror."""
        face = self.joker.face if self.joker else None
        return face.mirrored() if face and self._mirrored else face

    @property
    def all_moved(self) -> bool:
        """Whether the last change left no plain card where it was, as when the camera has been moved."""
        return len(self.laid) >= max(len(_plain(self.cards)), 2)

    @cached_property
    def _reader(self) -> CardReader:
        return CardReader()

    def height(self, look: Look) -> float | None:
        sizes = [card.sighting.size for card in self.cards if card.sighting.sure]
        return look.card_height or (statistics.median(sizes) if sizes else None)

    def read(self, frame: np.ndarray, look: Look, change: Change, again: bool) -> None:
        """Reads what has changed, and with `again` all the rest too."""
        if self._mirrored != bool(look.plane and look.plane.mirrored):
            self._mirrored, self.joker = not self._mirrored, self.joker and Finder(self.joker.face.mirrored())
        before = [card.sighting for card in self.cards]
        self._read_indices(frame, look, change, again)
        self.cards = assemble(self._indices.all, look.card_height)
        self.laid = [card for card in _plain(self.cards) if not any(_stayed(old, card) for old in before)]
        if self.joker:
            self._find_jokers(self.joker, frame, look, Change.total(change.patched) if again else change)
        self.cards = [card for card in self.cards if look.holds(card.sighting)]

    def if_mirrored(self, frame: np.ndarray, look: Look) -> list[Card]:
        """The cards of the frame just read, if they read better in a mirror. They keep their places in this frame."""
        if look.what == "joker" or not may_be_mirrored(self._indices.all):
            return []
        indices, mirrored = self._reader.either_way(masked(frame, look.areas), look.card_height)
        return assemble(turned_back(indices, frame.shape[1]), look.card_height) if mirrored else []

    def _read_indices(self, frame: np.ndarray, look: Look, change: Change, again: bool) -> None:
        # A card swapped for its like in the very same place may change too little at the corners.
        # So may one that is lifted off a pile, and uncovers an index just where its own was.
        swapped = (card for card in self.cards if change.touches(middle(card.sighting)) and card.shows_both_ends)
        suspect = [index for card in swapped for index in card.indices]
        gone = self._indices.forget(change, suspect)
        grazed = [index for index in gone if index not in suspect]
        if again or change.is_total or not look.card_height:
            self._read_in(look.areas or [whole(frame)], frame, look)
            return
        height, places, kept, stayed = look.card_height, list(map(box, gone)), len(self._indices.all), list[Index]()

        def wanted(x: float, y: float, size: float) -> bool:
            if old := next((index for index in grazed if math.hypot(index.x - x, index.y - y) < UNMOVED * size), None):
                stayed.append(old)
                return False
            return change.touches(Area.around(x, y, size / 2)) or any(area.holds(x, y) for area in places)

        self._read_in(places + [area.grown(INDEX_REACH * height) for area in change.boxes()], frame, look, wanted)
        if stayed and _only_grazed(stayed, assemble(self._indices.all[kept:], height), change):
            for index in stayed:
                self._indices.add(index)
        elif stayed:
            self._read_in(list(map(box, stayed)), frame, look)

    def _read_in(self, regions: Sequence[Area], frame: np.ndarray, look: Look, wanted: Wanted | None = None) -> None:
        def reader(crop: np.ndarray, view: Area) -> list[Index]:
            in_view = (lambda x, y, size: wanted(x + view.left, y + view.top, size)) if wanted else None
            return self._reader.indices(crop, look.card_height, in_view)

        # With no height, the scales that are searched follow from the picture's size, so it gets the whole of it.
        margin = INDEX_MARGIN * look.card_height if look.card_height else max(frame.shape)
        self._indices.read(reader, frame, look.areas, regions, margin)

    def learn_joker(self, frame: np.ndarray, look: Look, glance: Glance) -> None:
        """Takes the card on show for the Joker from now on, if it can then be found as one."""
        ordinary = assemble(self._indices.all, look.card_height)
        face = learn(frame, look.areas, ordinary, look.card_height)
        if face is None:
            return
        before = self.joker, self._jokers, self.cards
        self.joker, self._jokers, self.cards = Finder(face), [], ordinary
        self._find_jokers(self.joker, frame, look, Change.total(glance))
        if not any(match.sighting.sure for match in self._jokers):
            self.joker, self._jokers, self.cards = before

    def _find_jokers(self, finder: Finder, frame: np.ndarray, look: Look, change: Change) -> None:
        kept = [
            finder.confirm(frame, look.areas, match.sighting) if change.touches(reach(match.sighting)) else match
            for match in self._jokers
        ]
        self._jokers = [match for match in kept if match]
        height = self.height(look) or finder.face.size
        # The card as it was shown is an exact measure, unless the camera has been moved since.
        heights = [finder.face.size] if abs(math.log(height / finder.face.size)) < 0.1 else [height, finder.face.size]
        plain, known = _plain(self.cards), self.laid
        if change.is_wide:
            # On a pile, the Joker may lie across a card and leave both its ends in view.
            known = [card for card in plain if not any(pile.holds(card.x, card.y) for pile in look.piles)]
        for height in heights:
            for region in _unexplained(change, known + [match.sighting for match in self._jokers], height):
                for match in finder.find(frame, look.areas, region, height):
                    taken = any(other.shows_at(match.sighting.x, match.sighting.y) for other in self._jokers)
                    if not taken and not any(_passes_for(card, match.sighting) for card in plain):
                        self._jokers.append(match)
        if self._jokers:
            own = [i for i in self._indices.all if not any(match.shows_at(i.x, i.y) for match in self._jokers)]
            self.cards = self.cards if len(own) == len(self._indices.all) else assemble(own, look.card_height)
            self.cards = self.cards + [Card(match.sighting, ()) for match in self._jokers]


def _plain(cards: Sequence[Card]) -> list[Sighting]:
    """Those that are surely no Joker. A J over a star can pass for a jack."""
    return [c.sighting for c in cards if c.sighting.sure and c.shows_both_ends and c.sighting.label[0] != "J"]


def _only_grazed(old: Sequence[Index], new: Sequence[Card], change: Change) -> bool:
    """Whether one whole card, laid beside these indices, is all that has happened to them."""
    whole_cards = [card.sighting for card in new if card.sighting.sure and card.shows_both_ends]
    if len(whole_cards) != 1 or any(within(whole_cards[0], index.x, index.y) for index in old):
        return False
    return change.only(whole_cards[0], WIDTH, hull(list(map(box, old))))


def _passes_for(card: Sighting, joker: Sighting) -> bool:
    """An ace's one pip is rather like a Joker drawn in outline round one dark patch."""
    return unmoved(card, joker) or (not joker.sure and within(card, joker.x, joker.y))


def _stayed(old: Sighting, card: Sighting) -> bool:
    return old.label == card.label and unmoved(old, card)


def _unexplained(change: Change, known: Sequence[Sighting], height: float) -> list[Area]:
    """Where a card's centre could be, given the new print that belongs to no known card."""
    cells, pitch = change.patched.cells, change.patched.pitch
    mask = change.beyond(known)
    least = LEAST_PRINT * (height / pitch) ** 2
    if cv2.countNonZero(mask) < least:
        return []
    contrast = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    mask &= above(contrast, PRINTED * int(cells.max()))
    if cv2.countNonZero(mask) < least:
        return []
    return joined(area.grown(RADIUS * height / 2) for area in boxes(mask, pitch))


class TagTable:
    """The tags in view, kept up to date from frame to frame."""

    def __init__(self) -> None:
        self._tags: Marks[Sighting] = Marks()

    @cached_property
    def _reader(self) -> TagReader:
        return TagReader()

    @property
    def tags(self) -> list[Sighting]:
        return self._tags.all

    def outlines(self, frame: np.ndarray, look: Look) -> np.ndarray:
        return self._reader.outlines(masked(frame, look.areas))

    def read(self, frame: np.ndarray, look: Look, change: Change, again: bool) -> None:
        """Reads what has changed, and with `again` all the rest too."""
        regions = list(map(box, self._tags.forget(change)))
        # Only tags that have stayed as they were can vouch for the scale: the mast may have been moved.
        size = statistics.median(tag.size for tag in self.tags) if self.tags and not again else None
        side = size or TAG_GUESS * max(frame.shape)
        if again or change.is_total:
            regions = list(look.areas or [whole(frame)])
        else:
            regions += [area.grown(0.6 * side) for area in change.boxes()]
        self._tags.read(lambda crop, _: self._reader.read(crop, size=size), frame, look.areas, regions, side)
