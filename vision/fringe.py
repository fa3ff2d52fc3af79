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
from vision.shapes import WIDTH, WIDTHS, Patch, corners, placing, reach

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


class Fringe:
    """A close view of one card, and where that is as white as its paper."""

    def __init__(self, patch: Patch, card: Sighting, height: int) -> None:
        size, middle = (round(1.1 * height), round(1.35 * height)), slice(height // 3, -height // 3)
        to_frame = placing(card.x, card.y, card.angle, card.size / height, size)
        view = patch.view(to_frame, size)
        self._paper, self._into = view > PAPER * np.percentile(view[middle, middle], 80), np.linalg.inv(to_frame)[:2]

    @classmethod
    def of(cls, frame: Picture, areas: Sequence[Area], card: Sighting, height: int) -> Fringe:
        region, scale = reach(card).grown(0.25 * card.size), min(1.5 * height / card.size, 1)
        return cls(Patch.of(frame, areas, region, scale), card, height)

    def outside(self, *outlines: np.ndarray) -> float:
        """The share of the rest that is paper."""
        rest = np.ones(self._paper.shape, np.uint8)
        for outline in outlines:
            cv2.fillConvexPoly(rest, np.rint(cv2.transform(outline[None], self._into)).astype(np.int32), (0,))
        return int(rest[self._paper].sum()) / max(int(rest.sum()), 1)


def is_squared(pile: Patch, top: Sighting, width: float) -> bool:
    """Whether a pile looks like one card. That cannot be told of a pack whose borders are not white."""
    fringe = Fringe(pile, top, FINE)
    return fringe.outside(corners(top, width, NEATLY)) < SQUARED < fringe.outside(corners(top, width, -CLOSELY))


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
