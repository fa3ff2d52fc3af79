"""A card as it lay on top of a pile, kept to tell later how much of it is still in view."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.scene import Area, Sighting
from vision.shapes import WIDTHS, Patch, corners, placing, reach

HEIGHT = 112  # pixels of the card's height, at which the shadow along its edge still shows
SHADOW = 2  # pixels beyond the edge that the shadow reaches
# The next card pushes this one a little: by so many pixels and degrees it is sought again.
NUDGE, TURNS = 5, (-2.0, 2.0, -4.0, 4.0)
PER_PIXEL, PER_DEGREE = 0.012, 0.015  # of likeness that a nudge forfeits, since a wide search finds chance likenesses
# Shares of white. Ink is cut down to the strength of an edge, so that a pip counts for no more; less is noise.
STRONG, NOISE = 0.04, 0.012
SAME = 0.88  # a likeness that no further search would add to
# A card that lies on this one hides a little more than its face, by its shadow and by the error in its place.
CLEAR_OF = 0.045

_SIZE = round(WIDTHS[1] * HEIGHT) + 4 * SHADOW, HEIGHT + 4 * SHADOW
_SOUGHT = _SIZE[0] + 2 * NUDGE, _SIZE[1] + 2 * NUDGE
_FORFEITS = PER_PIXEL * np.hypot(*np.mgrid[-NUDGE : NUDGE + 1, -NUDGE : NUDGE + 1])


@dataclass(frozen=True)
class Likeness:
    """How a part of a card compares with what it was."""

    share: float  # 1 for the same, and about 0.3 for another card
    amount: float  # of edges and print in that part, in card heights of line


@dataclass(frozen=True, eq=False)
class Imprint:
    """The edges and the print of one card, in a small picture."""

    card: Sighting
    width: float  # over its height
    lines: np.ndarray

    @classmethod
    def of(cls, frame: np.ndarray, areas: Sequence[Area], card: Sighting, width: float) -> Imprint:
        return cls(card, width, _lines(_patch(frame, areas, card), card, _SIZE))

    def outside(self, cards: Sequence[Sighting], hands: Sequence[Area]) -> np.ndarray:
        """The part of it that these would leave in view."""
        part = self._filled(np.zeros(_SIZE[::-1], np.float32), corners(self.card, self.width, SHADOW / HEIGHT), 1)
        for card in cards:
            self._filled(part, corners(replace(card, size=self.card.size), self.width, CLEAR_OF), 0)
        for hand in hands:
            across, down = (
                (hand.left, hand.right, hand.right, hand.left),
                (hand.top, hand.top, hand.bottom, hand.bottom),
            )
            self._filled(part, np.column_stack([across, down]), 0)
        return part

    def beneath(self, card: Sighting, hands: Sequence[Area]) -> np.ndarray:
        """The part of it that this card would surely hide."""
        face = corners(replace(card, size=self.card.size), self.width, -CLEAR_OF)
        return self._filled(np.zeros(_SIZE[::-1], np.float32), face, 1) * self.outside((), hands)

    def likeness(
        self, frame: np.ndarray, areas: Sequence[Area], part: np.ndarray, turns: Sequence[float] = ()
    ) -> Likeness:
        before = self.lines * part
        if (amount := float(np.square(before).sum()) / HEIGHT) == 0:
            return Likeness(0.0, 0.0)
        patch, best = _patch(frame, areas, self.card), 0.0
        for turn in (0.0, *turns):
            now = _lines(patch, replace(self.card, angle=self.card.angle + turn), _SOUGHT)
            common = cv2.matchTemplate(now, before, cv2.TM_CCORR)
            # The floor keeps bare paper, which has nothing to be unlike, from seeming alike.
            own = np.maximum(cv2.matchTemplate(now * now, part, cv2.TM_CCORR), amount * HEIGHT / 4)
            shares = common / np.sqrt(own * amount * HEIGHT) - _FORFEITS - PER_DEGREE * abs(turn)
            if (best := max(best, float(shares.max()))) >= SAME:
                break
        return Likeness(best, amount)

    def _filled(self, part: np.ndarray, points: np.ndarray, level: float) -> np.ndarray:
        to_part = np.linalg.inv(placing(self.card.x, self.card.y, self.card.angle, self.card.size / HEIGHT, _SIZE))
        return cv2.fillConvexPoly(part, np.rint(points @ to_part[:2, :2].T + to_part[:2, 2]).astype(np.int32), (level,))


def _patch(frame: np.ndarray, areas: Sequence[Area], card: Sighting) -> Patch:
    scale = min(2.0 ** np.ceil(np.log2(HEIGHT / card.size)), 1.0)
    return Patch.of(frame, areas, reach(card).grown(3 * NUDGE / HEIGHT * card.size), float(scale))


def _lines(patch: Patch, card: Sighting, size: tuple[int, int]) -> np.ndarray:
    """Upright, and with only what is darker than the paper beside it: from 0 to 1, whatever the light."""
    upright = patch.view(placing(card.x, card.y, card.angle, card.size / HEIGHT, size), size).astype(np.float32)
    upright = cv2.GaussianBlur(upright, (3, 3), 0)
    darker = (cv2.blur(upright, (7, 7)) - upright) / (float(upright.max()) + 1)
    return np.clip((darker - NOISE / 2) / (STRONG / 2), 0, 1)
