"""Whether anything lies in an area beside the cards that were read there, and so may be or may hide another."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import span
from vision.glance import Glance
from vision.scene import Area, Sighting

# A card's shadow and the error in its place leave a rim round it that is thinner than this many cells.
_THIN = np.ones((4, 4), np.uint8)


class Clutter:
    """Remembers how an area looked with no card in it."""

    def __init__(self) -> None:
        self._bare: Glance | None = None

    def measure(self, glance: Glance, area: Area, cards: Sequence[Sighting], height: float) -> float:
        """What differs from then and is none of these cards, in squares of a card's height."""
        if not any(area.holds(card.x, card.y) for card in cards):
            self._bare = glance
            return 0.0
        if self._bare is None:
            return math.inf
        change = self._bare.change(glance)
        other = cv2.morphologyEx(change.beyond(cards), cv2.MORPH_OPEN, _THIN)[span(area, glance.pitch)]
        return math.inf if change.is_total else int(np.count_nonzero(other)) * (glance.pitch / height) ** 2
