"""The paper that shows just outside a card's outline, which is that of other cards beneath it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from vision import plan
from vision.areas import all_within
from vision.places import place
from vision.scene import Area, Look, Sighting
from vision.shapes import WIDTH, WIDTHS, Patch, Shade, above, corners, placing, ranked, reach

COARSE, FINE = 40, 120  # pixels of a card's height, at which no index shows, and at which a millimetre does
CLOSE, WIDE = (1.1, 1.35), (2.0, 2.0)  # in card heights: the view of its fringe, and of the cloth round that
PATCHES, SPECK = 6, 4  # so many white patches, of so many coarse pixels, are a pattern there and not bits of cards
PAPER = 0.8  # of the card's own white
# In card heights: the error in a place that is known by the card's indices, and by its edges.
ROUGHLY, CLOSELY = 0.05, 0.02
NEATLY = 0.04  # by which cards may peep from a pile that has been squared up
FINGER = 0.15  # with less room than this, fingers beyond an edge could hold a card
WELL_WITHIN = 0.6
SMALLEST = 0.85  # of the known height: no card on the table measures less
APART = 0.45  # between centres: cards of one fan are nearer
# Shares of the fringe that are paper: round a squared pile at most, and round a fan. With more, the table is white.
SQUARED, OF_A_FAN = 0.005, (0.025, 0.75)
BLANK = 0.97  # round a pile, so much with no print in it is a white table
# In coarse pixels: ink leaves holes in paper of this size, and no check of a tablecloth is as broad as the other.
_PIP, _BROAD = np.ones((5, 5), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))


class Fringe:
    """A close view of one card, and where that is as white as its paper."""

    def __init__(self, patch: Patch, card: Sighting, height: int, view: tuple[float, float] = CLOSE) -> None:
        size, half = (round(view[0] * height), round(view[1] * height)), height // 4
        to_frame = placing(card.x, card.y, card.angle, card.size / height, size)
        grey = patch.view(to_frame, size)
        middle = grey[size[1] // 2 - half : size[1] // 2 + half, size[0] // 2 - half : size[0] // 2 + half]
        self._card, self._height, self._into = card, height, cv2.invertAffineTransform(to_frame[:2])
        self.white = above(grey, PAPER * ranked(middle, 0.8))

    @cached_property
    def sheets(self) -> np.ndarray:
        """The white without the pattern of a cloth, but also without the thinnest wedge of a card."""
        return self.white & _broad(self._fill(self.white.copy(), corners(self._card), 255), COARSE / self._height)

    def outside(self, paper: np.ndarray, *outlines: np.ndarray) -> float:
        """The share of the rest that this paper takes."""
        rest = np.full_like(paper, 255)
        for outline in outlines:
            self._fill(rest, outline, 0)
        return cv2.countNonZero(rest & paper) / max(cv2.countNonZero(rest), 1)

    def _fill(self, mask: np.ndarray, outline: np.ndarray, level: int) -> np.ndarray:
        return cv2.fillConvexPoly(mask, np.rint(cv2.transform(outline[None], self._into)).astype(np.int32), (level,))


def _broad(white: np.ndarray, to_coarse: float) -> np.ndarray:
    """The parts that are sheets of paper, and not the pattern of a cloth."""
    coarse = cv2.resize(white, None, fx=to_coarse, fy=to_coarse, interpolation=cv2.INTER_NEAREST_EXACT)
    sheets = cv2.morphologyEx(cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, _PIP), cv2.MORPH_OPEN, _BROAD)
    return cv2.resize(sheets, white.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)


def is_squared(pile: Patch, top: Sighting, width: float) -> bool:
    """Whether a pile looks like one card. That cannot be told of a pack whose borders are not white."""
    fringe = Fringe(pile, top, FINE)
    beside = fringe.outside(fringe.sheets, corners(top, width, NEATLY))
    return beside > BLANK or beside < SQUARED < fringe.outside(fringe.sheets, corners(top, width, -CLOSELY))


def fanned_at_the_edge(frame: np.ndarray, look: Look, cards: Sequence[Sighting], shade: Shade) -> tuple[Sighting, ...]:
    """Those that may be of a fan, whose other indices and the hand that holds it are outside the areas.

    It looks beyond their edge, but nothing there is read or kept.
    """
    if not look.areas:
        return ()
    unmasked = plan.of(frame, replace(look, areas=()))

    def is_fanned(card: Sighting) -> bool:
        others = [other for other in cards if abs(place(other) - place(card)) > APART * card.size]
        faces = (corners(each, WIDTHS[1], ROUGHLY) for each in (card, *others))
        # Paper well within an area is that of a neighbour on the table: a fan's would show its index there.
        within = (np.array(area.grown(-WELL_WITHIN * card.size).corners, np.float32) for area in look.areas)
        patch = Patch.of(unmasked, (), reach(card).grown(0.8 * card.size), min(1.5 * COARSE / card.size, 1), shade)
        fringe = Fringe(patch, card, COARSE)
        paper = fringe.sheets if _is_patterned(Fringe(patch, card, COARSE, WIDE)) else fringe.white
        return OF_A_FAN[0] < fringe.outside(paper, *faces, *within) < OF_A_FAN[1]

    # The corners of two cards of a fan can be read as those of one small card.
    least = SMALLEST * (look.card_height or 0)
    sized = ((card, replace(card, size=least) if card.size < least else card) for card in cards)
    return tuple(card for card, full in sized if _is_at_the_edge(full, look.areas) and is_fanned(full))


def _is_patterned(around: Fringe) -> bool:
    patches = cv2.connectedComponentsWithStats(around.white & ~cv2.dilate(around.sheets, _BROAD))[2][1:]
    return int(np.count_nonzero(patches[:, cv2.CC_STAT_AREA] >= SPECK)) >= PATCHES


def _is_at_the_edge(card: Sighting, areas: Sequence[Area]) -> bool:
    return not all_within(corners(card, WIDTH, FINGER).tolist(), areas)
