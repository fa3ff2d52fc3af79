"""The paper that shows just outside a card's outline, which is that of other cards beneath it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import plan
from vision.areas import Picture
from vision.places import place
from vision.scene import Area, Look, Sighting
from vision.shapes import WIDTH, WIDTHS, Patch, above, corners, placing, reach

COARSE, FINE = 40, 120  # pixels of a card's height, at which no index shows, and at which a millimetre does
PAPER = 0.8  # of the card's own white
# In card heights: the error in a place that is known by the card's indices, and by its edges.
ROUGHLY, CLOSELY = 0.05, 0.02
NEATLY = 0.04  # by which cards may peep from a pile that has been squared up
FINGER = 0.15  # with less room than this, fingers beyond an edge could hold a card
WELL_WITHIN = 0.6
APART = 0.45  # between centres: cards of one fan are nearer
# Shares of the fringe that are paper: round a squared pile at most, and round a fan. With more, the table is white.
SQUARED, OF_A_FAN = 0.005, (0.06, 0.75)
BLANK = 0.97  # round a pile, so much with no print in it is a white table
# In coarse pixels: ink leaves holes in paper of this size, and no check of a tablecloth is as broad as the other.
_PIP, _BROAD = np.ones((5, 5), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))


class Fringe:
    """A close view of one card, and where that is as white as its paper."""

    def __init__(self, patch: Patch, card: Sighting, height: int) -> None:
        size, middle = (round(1.1 * height), round(1.35 * height)), slice(height // 3, -height // 3)
        to_frame = placing(card.x, card.y, card.angle, card.size / height, size)
        view = patch.view(to_frame, size)
        self._into = cv2.invertAffineTransform(to_frame[:2])
        white = above(view, PAPER * float(np.percentile(view[middle, middle], 80)))
        self._paper = white & _broad(self._fill(white.copy(), corners(card, WIDTH, 0), 255), COARSE / height)

    @classmethod
    def of(cls, frame: Picture, areas: Sequence[Area], card: Sighting, height: int) -> Fringe:
        region, scale = reach(card).grown(0.25 * card.size), min(1.5 * height / card.size, 1)
        return cls(Patch.of(frame, areas, region, scale), card, height)

    def outside(self, *outlines: np.ndarray) -> float:
        """The share of the rest that is paper."""
        rest = np.full_like(self._paper, 255)
        for outline in outlines:
            self._fill(rest, outline, 0)
        return cv2.countNonZero(rest & self._paper) / max(cv2.countNonZero(rest), 1)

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
    beside = fringe.outside(corners(top, width, NEATLY))
    return beside > BLANK or beside < SQUARED < fringe.outside(corners(top, width, -CLOSELY))


def fanned_at_the_edge(frame: np.ndarray, look: Look, cards: Sequence[Sighting]) -> tuple[Sighting, ...]:
    """Those that may be of a fan, whose other indices and the hand that holds it are outside the areas.

    This alone looks beyond their edge, and nothing there is read or kept.
    """
    unmasked = plan.of(frame, replace(look, areas=()))

    def is_fanned(card: Sighting) -> bool:
        others = [other for other in cards if abs(place(other) - place(card)) > APART * card.size]
        faces = (corners(each, WIDTHS[1], ROUGHLY) for each in (card, *others))
        # Paper well within an area is that of a neighbour on the table: a fan's would show its index there.
        within = (np.array(area.grown(-WELL_WITHIN * card.size).corners, np.float32) for area in look.areas)
        return OF_A_FAN[0] < Fringe.of(unmasked, (), card, COARSE).outside(*faces, *within) < OF_A_FAN[1]

    return tuple(card for card in cards if look.areas and _is_at_the_edge(card, look.areas) and is_fanned(card))


def _is_at_the_edge(card: Sighting, areas: Sequence[Area]) -> bool:
    return not all(any(area.holds(x, y) for area in areas) for x, y in corners(card, WIDTH, FINGER).tolist())
