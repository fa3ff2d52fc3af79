"""The table as it was last read, for playing cards and for tags. Each re-reads only what has changed."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from vision.areas import Picture, cut, hull, masked, span, whole
from vision.cards import Card, CardReader, Index, assemble
from vision.cards.mirror import may_be_mirrored, turned_back
from vision.cards.paper import shade_for
from vision.cards.reader import Wanted
from vision.faces.following import Following
from vision.faces.joker import Joker
from vision.faces.match import FaceMatch
from vision.faces.news import News
from vision.faces.showing import learn, on_top
from vision.glance import LOUD, Change, Glance
from vision.marks import Marks, box
from vision.places import newcomers, unmoved
from vision.plan import Plan
from vision.scene import BACK, JOKER, SURE, Area, Look, Sighting, Taught
from vision.shapes import WIDTH, Shade, middle, reach, shade, within
from vision.tags import TagReader

# In card heights: from an index's centre to its farthest ink, and what the reader needs to see round that centre.
INDEX_REACH, INDEX_MARGIN = 0.08, 0.14
UNMOVED = 0.06  # of its height: an index found this near to where one was may be that one still
MOSTLY, LIKELY = 0.7, 0.55  # of a Joker must show, and with this confidence. What hides more is for the pile to judge
# Before any tag has been read: a generous one, as a share of the frame's long side.
TAG_GUESS = 0.06


class CardTable:
    """The playing cards in view, kept up to date from frame to frame."""

    def __init__(self, joker: Joker | None) -> None:
        self.cards: list[Card] = []
        self.laid: list[Sighting] = []  # the plain cards that came with the last change, and so explain it
        self.shade: Shade = shade  # that suits the pack
        self.joker = joker  # as the camera sees it, since it is shown before any card that could tell a mirror
        self._indices: Marks[Index] = Marks()
        self._jokers = Following([joker.face]) if joker else None
        self._taught: Sequence[Taught] = ()
        self._pack: Following | None = None
        self._mirrored = False  # whether the pictures are turned back from a mirror, and the faces with them

    def know(self, taught: Sequence[Taught]) -> None:
        """The faces of a pack whose indices cannot be read."""
        if taught is not self._taught:
            self._taught, pack = taught, Following.of(taught)
            self._pack = pack.mirrored() if pack and self._mirrored else pack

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

    def read(self, frame: Picture, look: Look, change: Change, again: bool) -> None:
        """Reads what has changed, and with `again` all the rest too."""
        if self._mirrored != bool(look.plane and look.plane.mirrored):
            self._mirrored = not self._mirrored
            self._jokers, self._pack = (faces and faces.mirrored() for faces in (self._jokers, self._pack))
        before, height = [card.sighting for card in self.cards], self.height(look)
        self._read_indices(frame, look, change, again)
        self.cards = assemble(self._indices.all, look.card_height)
        self._settle_disputes(frame, look, change)
        if change.is_wide or not before:
            self.shade = shade_for(frame, self.cards) or self.shade
        change = Change.total(change.patched) if again else change
        if self._pack:
            self._find_taught(self._pack, frame, look, change, self.height(look) or height)
        self.laid = newcomers(_plain(self.cards), before)
        self._find_jokers(frame, look, change)
        self.cards = _in_view(self.cards, look)

    def read_apart(self, frame: Picture, look: Look, top: Sighting, width: float) -> list[Card]:
        """All the cards, if the top of a pile reads better without what lies round it."""
        if self._taught_matches or top.label == JOKER:
            return []
        if not (own := self._reader.apart(frame, look.areas, top, width)):
            return []
        self._indices.all = [index for index in self._indices.all if not within(top, index.x, index.y)]
        for index in own:
            self._indices.add(index)
        self.cards = _in_view(self._with(self._jokers.matches if self._jokers else (), look), look)
        return self.cards

    def if_mirrored(self, frame: Picture, look: Look) -> list[Card]:
        """The cards of the frame just read, if they read better in a mirror. They keep their places in this frame."""
        if look.what == "joker" or not may_be_mirrored(self._indices.all):
            return []
        indices, mirrored = self._reader.either_way(masked(frame, look.areas), look.card_height)
        return assemble(turned_back(indices, frame.shape[1]), look.card_height) if mirrored else []

    def _read_indices(self, frame: Picture, look: Look, change: Change, again: bool) -> None:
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

        self._read_in(places + [area.grown(INDEX_REACH * height) for area in change.boxes], frame, look, wanted)
        if stayed and _only_grazed(stayed, assemble(self._indices.all[kept:], height), change):
            for index in stayed:
                self._indices.add(index)
        elif stayed:
            self._read_in(list(map(box, stayed)), frame, look)

    def _read_in(self, regions: Sequence[Area], frame: Picture, look: Look, wanted: Wanted | None = None) -> None:
        def reader(view: Area) -> list[Index]:
            in_view = (lambda x, y, size: wanted(x + view.left, y + view.top, size)) if wanted else None
            return self._reader.indices(_part(frame, look, view), look.card_height, in_view)

        # With no height, the scales that are searched follow from the picture's size, so it gets the whole of it.
        margin = INDEX_MARGIN * look.card_height if look.card_height else max(frame.shape)
        self._indices.read(reader, frame, look.areas, regions, margin)

    def _settle_disputes(self, frame: Picture, look: Look, change: Change) -> None:
        """A corner that disagrees with its card may be that of the one beneath, and touch the card's own."""

        def own_beside(index: Index, labels: set[str], view: Area) -> list[Index]:
            moved = replace(index, x=index.x - view.left, y=index.y - view.top)
            found = self._reader.beside(_part(frame, look, view), moved)
            return [each for each in found if each.label in labels and each.confidence >= SURE]

        disputed = [card for card in self.cards if len({index.label for index in card.indices}) > 1]
        before = list(self._indices.all)
        for card in disputed:
            for index in card.indices if change.touches(reach(card.sighting)) else ():
                reader = partial(own_beside, index, {other.label for other in card.indices} - {index.label})
                self._indices.read(reader, frame, look.areas, [box(index).grown(index.size / 2)], index.size)
        if self._indices.all != before:
            self.cards = assemble(self._indices.all, look.card_height)

    def learn_joker(self, frame: Picture, look: Look, glance: Glance) -> None:
        """Takes the card on show for the Joker from now on, if it can then be found as one."""
        ordinary = self._with(self._taught_matches, look)
        if (shown := learn(frame, look.areas, ordinary, look.card_height)) is None:
            return
        before = self.joker, self._jokers, self.cards
        self.joker = replace(shown, pixels=shown.face.mirrored().pixels) if self._mirrored else shown
        self._jokers, self.cards = Following([shown.face]), ordinary
        self._find_jokers(frame, look, Change.total(glance))
        if not any(match.sighting.sure for match in self._jokers.matches):
            self.joker, self._jokers, self.cards = before

    @property
    def _taught_matches(self) -> list[FaceMatch]:
        return self._pack.matches if self._pack else []

    def _find_taught(self, pack: Following, frame: Picture, look: Look, change: Change, height: float | None) -> None:
        # Once such a pack is on the table, its indices are not to be trusted.
        plain = [] if pack.matches or look.survey else _plain(self.cards)
        if height:
            piles = [pile for pile in look.piles if change.touches(pile) and not plain]
            news = replace(News.of(change, plain), outlines=on_top(frame, look.areas, piles, height))
            pack.read(frame, look.areas, change, news, height)
        else:
            pack.read_afresh(frame, look.areas)
        self.cards = self._with(pack.matches, look)

    def _find_jokers(self, frame: Picture, look: Look, change: Change) -> None:
        if not (self.joker and self._jokers):
            return
        height, plain, known = self.height(look) or self.joker.size, _plain(self.cards), self.laid
        if change.is_wide:
            # On a pile, the Joker may lie across a card and leave both its ends in view.
            known = [card for card in plain if not any(pile.holds(card.x, card.y) for pile in look.piles)]
        self._jokers.read(frame, look.areas, change, News.of(change, known), height)
        self._jokers.matches = [match for match in self._jokers.matches if _is_a_joker(match, plain)]
        if self._jokers.matches:
            self.cards = self._with([*self._taught_matches, *self._jokers.matches], look)

    def _with(self, matches: Sequence[FaceMatch], look: Look) -> list[Card]:
        """These faces, and the cards whose indices are no part of them."""
        own = [index for index in self._indices.all if not any(match.prints_at(index.x, index.y) for match in matches)]
        faces = [Card(match.sighting, ()) for match in matches if match.face.name != BACK]
        return assemble(own, look.card_height) + faces


def _part(frame: Picture, look: Look, view: Area) -> Picture:
    return frame.within(view) if isinstance(frame, Plan) else cut(frame, look.areas, view)


def _in_view(cards: Sequence[Card], look: Look) -> list[Card]:
    return [card for card in cards if look.holds(card.sighting) and _is_placed(card, look.areas)]


def _is_placed(card: Card, areas: Sequence[Area]) -> bool:
    """Where an area ends just beside a corner, the card may as well lie on that side: outside, in someone's hand."""
    beyond = (index.point_at(index.size * (1 if index.on_right else -1), 0) for index in card.indices)
    return card.shows_both_ends or not (areas and card.indices) or any(a.holds(*at) for at in beyond for a in areas)


def _plain(cards: Sequence[Card]) -> list[Sighting]:
    return [card.sighting for card in cards if card.is_surely_no_joker]


def _only_grazed(old: Sequence[Index], new: Sequence[Card], change: Change) -> bool:
    """Whether one whole card, laid beside these indices, is all that has happened to them."""
    whole_cards = [card.sighting for card in new if card.sighting.sure and card.shows_both_ends]
    if len(whole_cards) != 1 or any(within(whole_cards[0], index.x, index.y) for index in old):
        return False
    return change.only(whole_cards[0], WIDTH, hull(list(map(box, old))))


def _is_a_joker(match: FaceMatch, plain: Sequence[Sighting]) -> bool:
    """An ace's one pip is rather like a Joker drawn in outline round one dark patch."""
    joker = match.sighting
    mistaken = any(unmoved(card, joker) or (not joker.sure and within(card, joker.x, joker.y)) for card in plain)
    return joker.confidence >= LIKELY and match.shown.mean() >= MOSTLY and not mistaken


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
        # A tag can be read in a shadow so deep that its going makes no change.
        cells, pitch = change.patched.cells, change.patched.pitch
        dim = [tag for tag in self.tags if cells[span(box(tag), pitch)].max(initial=0) < LOUD]
        regions = list(map(box, self._tags.forget(change, dim)))
        # Only tags that have stayed as they were can vouch for the scale: the mast may have been moved.
        size = statistics.median(tag.size for tag in self.tags) if self.tags and not again else None
        side = size or TAG_GUESS * max(frame.shape)
        if again or change.is_total:
            regions = list(look.areas or [whole(frame)])
        else:
            regions += [area.grown(0.6 * side) for area in change.boxes]

        def reader(view: Area) -> list[Sighting]:
            return self._reader.read(cut(frame, look.areas, view), size=size)

        self._tags.read(reader, frame, look.areas, regions, side)
