"""Reads single pictures, with no past and no Joker."""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.areas import BLANK, common, span, whole
from vision.bands import unbanded
from vision.cards import Card, CardReader, Index, assemble, mirror
from vision.cards.greys import Pyramid
from vision.cards.paper import shade_for
from vision.closeups import CloseUps
from vision.faces.face import Face
from vision.faces.finder import Finder
from vision.faces.news import News
from vision.glance import Change, Glance
from vision.hands import Hands
from vision.past import PileShot
from vision.piles import Pile
from vision.places import newcomers, place
from vision.scene import Area, Sighting
from vision.shapes import WIDTH, corners, reach, shade
from vision.survey import TAGS_TO_A_CARD
from vision.tags import TagReader, TagReaderFault
from vision.videos import Rest

BANDED = 3  # the power to which a confidence is raised under a lamp's bands, which drown some strokes in noise
COLOURLESS = 10  # the same in a picture with no colour, for a black suit or a taught face that has some
TINTED = 4  # levels between a pixel's channels, which some pixel of any colour picture exceeds
TINT_STEP = 8  # pixels between those that are looked at
BESIDE = 1.25  # sides of a tag, from its centre to the edge of its piece
PAUSE = 1.0  # seconds: a hand that is still for less has not finished its move


@dataclass(frozen=True)
class Scan:
    """What was read in one picture, in the pixels of its file."""

    cards: tuple[Sighting, ...]
    unsure: tuple[Sighting, ...]
    tags: tuple[Sighting, ...]
    ms: float
    mirrored: bool = False
    top: Sighting | None = None  # of the picture as one heap, if that was asked for and is sure
    hands: tuple[Area, ...] = ()  # if they were asked for

    def is_like(self, other: Scan) -> bool:
        """Whether the same things lie in the same places."""
        mine, theirs = ((*scan.cards, *scan.tags) for scan in (self, other))
        same_top = (self.top and self.top.label) == (other.top and other.top.label)
        same_cards = len(mine) == len(theirs) and not newcomers(mine, theirs)
        return same_cards and same_top and bool(self.hands) == bool(other.hands)


class _Reading(NamedTuple):
    frame: np.ndarray  # in the light in which it was read
    cards: list[Sighting]
    tags: list[Sighting]
    mirrored: bool
    height: float | None
    top: Sighting | None


class Scanner:
    """Reads the cards and tags in one picture after another; and if asked, the top of the heap and the hands."""

    def __init__(
        self, card_height: float | None = None, pile: bool = False, hands: bool = False, faces: Sequence[Face] = ()
    ) -> None:
        """Given the `faces` of a taught set, it reads those in place of playing cards and tags."""
        self._faces = Finder(faces) if faces else None
        self.fault: str | None = None  # why tags that were in view could not be read
        self._height, self._pile, self._hands = card_height, pile, hands
        self._cards, self._tags = CardReader(), TagReader()
        # A network's first run lays out its memory, which is no part of recognition.
        self._cards.read(np.zeros((64, 64, 3), np.uint8))

    def scan(self, frame: np.ndarray, scale: float = 1.0) -> Scan:
        """`scale` is that of a frame which was reduced from its file."""
        return self._scan(frame, scale, Hands() if self._hands else None, 0.0)

    def follow(self, rests: Iterable[Rest]) -> Iterator[tuple[Rest, Scan]]:
        """The rests of one video, without those that show nothing new, and those in which a hand only pauses."""
        hands, last = Hands(), None
        for rest in rests:
            scan = self._scan(rest.frame, 1.0, hands, rest.seconds)
            if scan.hands and rest.lasts < PAUSE:
                continue
            scan = scan if self._hands else replace(scan, hands=())
            if last is None or not scan.is_like(last):
                yield rest, (last := scan)

    def _scan(self, frame: np.ndarray, scale: float, finder: Hands | None, at: float) -> Scan:
        start = time.perf_counter()
        height = self._height and self._height * scale
        reading = self._of_faces(self._faces, frame, height) if self._faces else self._of_cards(frame, height)
        frame, cards, tags, mirrored, height, top = reading
        hands = finder.find(frame, (), height or max(frame.shape) / 8, at) if finder else ()
        ms = (time.perf_counter() - start) * 1000

        def in_file(seen: Sighting, flipped: bool = mirrored) -> Sighting:
            seen = replace(seen, x=frame.shape[1] - 1 - seen.x, angle=-seen.angle % 180) if flipped else seen
            return seen if scale == 1 else replace(seen, x=seen.x / scale, y=seen.y / scale, size=seen.size / scale)

        seen = sorted((in_file(card) for card in cards), key=lambda card: (card.x, card.y))
        return Scan(
            tuple(card for card in seen if card.sure),
            tuple(card for card in seen if not card.sure),
            tuple(in_file(tag, flipped=False) for tag in tags),
            ms,
            mirrored,
            top and in_file(top),
            tuple(common(hand, whole(frame)).scaled(1 / scale) for hand in hands),
        )

    def _of_cards(self, frame: np.ndarray, height: float | None) -> _Reading:
        frame, lights, indices, mirrored = self._read(frame, height)
        upright = cv2.flip(frame, 1) if mirrored else frame
        cards, tags = assemble(indices, height), []
        if _lack_colour(upright, [card.sighting for card in cards]):
            cards = [replace(it, sighting=_doubted(it.sighting, it.sighting.label[-1] in "SC")) for it in cards]
        sizes = [card.sighting.size for card in cards if card.sighting.sure]
        try:
            # Play at a known scale looks for one kind of card, never for both.
            if not self.fault and not (height and sizes):
                seen = [] if mirrored else [card.sighting for card in cards]
                tags = max((self._read_tags(greys.grey, height, seen) for greys in lights), key=len)
        except TagReaderFault as fault:
            self.fault = str(fault)
        cards = [card for card in cards if mirrored or not _is_printed_by(card, tags)]
        height = height or (statistics.median(sizes) if sizes else None)
        top = _top(upright, cards, height) if self._pile and height else None
        return _Reading(frame, [card.sighting for card in cards], tags, mirrored, height, top)

    def _read_tags(self, grey: np.ndarray, height: float | None, cards: Sequence[Sighting]) -> list[Sighting]:
        """A tag on a playing card is a sticker, so those cards are blanked before the search of every size."""
        if not (clear := [card for card in cards if card.sure and card.whole]):
            return self._tags.read(grey, height and height / TAGS_TO_A_CARD, not any(card.sure for card in cards))
        tags = self._tags.read(grey, statistics.median(card.size for card in clear) / TAGS_TO_A_CARD, inverted=False)
        for seen, width in (*((card, WIDTH) for card in clear), *((tag, 1.0) for tag in tags)):
            cv2.fillConvexPoly(grey, np.rint(corners(seen, width)).astype(np.int32), (BLANK,))
        return sorted(tags + self._tags.read(grey, inverted=False), key=lambda tag: (tag.y, tag.x))

    def _of_faces(self, finder: Finder, frame: np.ndarray, height: float | None) -> _Reading:
        matches = finder.find(frame, (), News.all_of(frame), height) if height else finder.find_at_any_size(frame)
        cards = [match.sighting for match in matches]
        if _lack_colour(frame, cards):
            cards = [_doubted(match.sighting, _is_tinted(match.face.pixels)) for match in matches]
        height = height or (statistics.median(card.size for card in cards) if cards else None)
        clear = [card for card in cards if card.whole and self._pile]
        return _Reading(frame, cards, [], False, height, clear[0] if len(clear) == 1 and clear[0].sure else None)

    def _read(self, frame: np.ndarray, height: float | None) -> tuple[np.ndarray, list[Pyramid], list[Index], bool]:
        """The frame in its best light, its greys in each light worth trying, its indices, and if it is mirrored."""
        indices, mirrored = self._cards.either_way(frame, height, greys := Pyramid(frame))
        if mirror.reads_plainly(indices) or (even := unbanded(frame)) is None:
            return frame, [greys], indices, mirrored
        others, flipped = self._cards.either_way(even, height, even_greys := Pyramid(even))
        if mirror.gain(others, indices) > mirror.CLEARLY:
            doubted = [replace(index, confidence=index.confidence**BANDED) for index in others]
            return even, [even_greys], doubted, flipped
        return frame, [greys, even_greys], indices, mirrored


def _is_printed_by(card: Card, tags: Sequence[Sighting]) -> bool:
    """A piece's tag, or the number and the emblem beside it, may pass for one corner of a playing card."""
    return all(any(abs(complex(it.x, it.y) - place(tag)) < BESIDE * tag.size for tag in tags) for it in card.indices)


def _lack_colour(frame: np.ndarray, cards: Sequence[Sighting]) -> bool:
    """Only round the cards, since a screenshot has colours of its own."""
    return not any(_is_tinted(frame[span(reach(card))][::TINT_STEP, ::TINT_STEP]) for card in cards)


def _is_tinted(pixels: np.ndarray) -> bool:
    return bool(np.ptp(pixels, axis=2).max(initial=0) > TINTED)


def _doubted(card: Sighting, needs_colour: bool) -> Sighting:
    return replace(card, confidence=card.confidence**COLOURLESS) if needs_colour else card


def _top(frame: np.ndarray, cards: Sequence[Card], height: float) -> Sighting | None:
    pile = Pile(Area.around(frame.shape[1] / 2, frame.shape[0] / 2, max(frame.shape)))
    views = CloseUps(frame, (), shade_for(frame, cards) or shade)
    pile.read(PileShot(views, Change.total(Glance.of(frame, ())), ()), cards, height)
    return top if (top := pile.heap.top) and top.sure else None
