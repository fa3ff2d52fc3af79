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

HEIGHT, SIZE = 40, (44, 54)  # pixels of the card, at which no index shows, and of the view round it
CLEAR_OF = 0.05  # card heights, for the error in a card's place
PAPER = 0.8  # of the card's own white
FINGER = 0.15  # card heights: with less room than this, fingers beyond an edge could hold a card
APART = 0.45  # between centres: cards of one fan are nearer
OF_A_FAN = 0.06, 0.75  # shares of the fringe. With more, the table itself is white


def fringe(frame: Picture, areas: Sequence[Area], card: Sighting, faces: Sequence[np.ndarray]) -> float:
    """The share of a narrow band round the card that is paper. These outlines, its own among them, are left out."""
    to_frame = placing(card.x, card.y, card.angle, card.size / HEIGHT, SIZE)
    view = Patch.of(frame, areas, reach(card).grown(0.25 * card.size), 0.25).view(to_frame, SIZE)
    band, into = np.ones_like(view), np.linalg.inv(to_frame)[:2]
    for face in faces:
        cv2.fillConvexPoly(band, np.rint(cv2.transform(face[None], into)).astype(np.int32), (0,))
    white = np.percentile(view[12:-12, 12:-12], 80)
    return int(band[view > PAPER * white].sum()) / max(int(band.sum()), 1)


def fanned_at_the_edge(frame: np.ndarray, look: Look, cards: Sequence[Sighting]) -> tuple[Sighting, ...]:
    """Those that may be of a fan, whose other indices and the hand that holds it are outside the areas.

    This alone looks beyond their edge, and nothing there is read or kept.
    """
    unmasked = plan.of(frame, replace(look, areas=()))

    def is_fanned(card: Sighting) -> bool:
        others = [other for other in cards if abs(place(other) - place(card)) > APART * card.size]
        faces = [corners(each, WIDTHS[1], CLEAR_OF) for each in (card, *others)]
        return OF_A_FAN[0] < fringe(unmasked, (), card, faces) < OF_A_FAN[1]

    return tuple(card for card in cards if look.areas and _is_at_the_edge(card, look.areas) and is_fanned(card))


def _is_at_the_edge(card: Sighting, areas: Sequence[Area]) -> bool:
    return not all(any(area.holds(x, y) for area in areas) for x, y in corners(card, WIDTH, FINGER).tolist())
