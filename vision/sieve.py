"""A cheap first pass that tells where print may be, so that costly work can skip the empty table."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import BLANK, outermost, span
from vision.glance import boxes
from vision.scene import Area
from vision.shapes import above

CELL = 2  # samples, to which the parts are rounded
# Busy is a contrast of this share of the picture's strongest, or of so many grey levels. The faintest index in 200
# photographs has 0.19 and 37, and the grain of wood seldom reaches either.
SHARE, LEVELS = 0.14, 28
# With more of the picture busy than this, or in more parts, as on a patterned cloth, there is nothing to save.
MOST, MOST_PARTS = 0.75, 60


def busy(samples: np.ndarray, step: float, margin: int = 0, besides: Sequence[np.ndarray] = ()) -> list[Area]:
    """The parts of a picture that hold all its print outside these outlines, each with a margin of so many samples.

    The samples are the picture in grey, and `step` times smaller.
    """
    contrast = cv2.morphologyEx(samples, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    mask = above(contrast, min(SHARE * int(contrast.max()), LEVELS))
    # The rim of what was blanked is no print, and would join all the parts that it touches.
    blank = cv2.erode(cv2.inRange(samples, (BLANK,), (BLANK,)), np.ones((3, 3), np.uint8))  # type: ignore[call-overload]
    mask &= ~cv2.dilate(blank, np.ones((7, 7), np.uint8))
    for outline in besides:
        cv2.fillConvexPoly(mask, np.rint(outline / step).astype(np.int32), (0,))
    near = cv2.dilate(mask, np.ones((CELL + 2 * margin,) * 2, np.uint8), anchor=(margin, margin))
    parts = boxes(np.ascontiguousarray(near[::CELL, ::CELL]), CELL * step)
    everything = Area(0, 0, step * samples.shape[1], step * len(samples))
    if len(parts) > MOST_PARTS or sum(map(_size, parts := outermost(parts))) > MOST * _size(everything):
        return [everything]
    return parts


class Mosaic:
    """Parts of a grey picture packed side by side, so that a network takes them in one pass."""

    def __init__(self, picture: np.ndarray, parts: Sequence[Area]) -> None:
        spans = sorted(map(span, parts), key=lambda part: -len(picture[part]))
        places, left, top, bottom = [], 0, 0, 0
        for rows, columns in spans:
            down, across = picture[rows, columns].shape
            if left + across > picture.shape[1]:
                left, top = 0, bottom
            places.append((left, top, left + across, top + down, columns.start - left, rows.start - top))
            left, bottom = left + across, max(bottom, top + down)
        self._places = np.array(places)
        self.pixels = picture[spans[0]]
        if len(spans) > 1:
            self.pixels = np.full((bottom, self._places[:, 2].max()), BLANK, np.uint8)
            for part, (left, top, right, bottom, *_) in zip(spans, places, strict=True):
                self.pixels[top:bottom, left:right] = picture[part]

    def in_picture(self, points: np.ndarray) -> np.ndarray:
        """Each point goes with the part that it is nearest to."""
        outside = np.maximum(self._places[:, :2] - points[:, None], points[:, None] - self._places[:, 2:4]).max(2)
        return points + self._places[outside.argmin(1), 4:]


def _size(area: Area) -> float:
    return (area.right - area.left) * (area.bottom - area.top)
