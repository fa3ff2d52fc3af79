"""Whether anything lies in an area beside the cards that were read there, and so may be or may hide another."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import span
from vision.glance import Glance
from vision.scene import Area, Sighting
from vision.shapes import middle

# A card's shadow and the error in its place leave a rim round it that is thinner than this many cells.
_THIN = np.ones((4, 4), np.uint8)
# In squares of a card's height. Anything smaller, such as coins, leaves some of a card's paper in view.
HIDES_A_CARD = 0.55
PAPER = 0.75  # of the white of the card that lies in the least light


class Clutter:
    """Remembers how an area looked with no card in it."""

    def __init__(self) -> None:
        self._bare: Glance | None = None

    def measure(self, glance: Glance, area: Area, cards: Sequence[Sighting], height: float) -> float:
        """How much has come beside these cards that could be another, or hide one: in squares of a card's height."""
        if not (inside := [card for card in cards if area.holds(card.x, card.y)]):
            self._bare = glance
            return 0.0
        if self._bare is None:
            return math.inf
        change = self._bare.change(glance)
        if change.is_total:
            return math.inf
        within, square = span(area, glance.pitch), (glance.pitch / height) ** 2
        other = cv2.morphologyEx(change.beyond(cards), cv2.MORPH_OPEN, _THIN)[within] > 0
        white = min(glance.cells[span(middle(card), glance.pitch)].max(initial=0) for card in inside)
        paper = other & (glance.cells[within] > PAPER * white)
        size = int(np.count_nonzero(other)) * square
        return size if size > HIDES_A_CARD else int(np.count_nonzero(paper)) * square
