"""A cheap first pass that tells where print may be, so that costly work can skip the empty table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import cv2
import numpy as np

from vision.areas import BLANK, outermost
from vision.glance import boxes
from vision.scene import Area
from vision.shapes import AROUND, above, contrast_of

CELL = 2  # samples, to which the parts are rounded
# Busy is a contrast of this share of the picture's strongest, or of so many grey levels. The faintest index in 200
# photographs has 0.19 and 37, and the grain of wood seldom reaches either.
SHARE, LEVELS = 0.14, 28
# With more of the picture busy than this, or in more parts, as on a patterned cloth, there is nothing to save.
MOST, MOST_PARTS = 0.75, 60
SHELVES = 0, 0.25, 0.5, 1  # the shares of the parts that are tried on the first shelf of a mosaic

Slot = tuple[int, int, int, int]  # left, top, right and bottom


def busy(samples: np.ndarray, step: float, margin: int = 0, besides: Sequence[np.ndarray] = ()) -> list[Area]:
    """The parts of a picture that hold all its print outside these outlines, each with a margin of so many samples.

    The samples are the picture in grey, and `step` times smaller.
    """
    contrast = contrast_of(samples)
    mask = above(contrast, min(SHARE * int(contrast.max()), LEVELS))
    # The rim of what was blanked is no print, and would join all the parts that it touches.
    blank = cv2.erode(cv2.inRange(samples, (BLANK,), (BLANK,)), AROUND)  # type: ignore[call-overload]
    if cv2.hasNonZero(blank):
        mask &= ~cv2.dilate(blank, AROUND, iterations=3)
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

    def __init__(self, grey: np.ndarray, parts: Sequence[tuple[slice, slice]], own: float, scale: float) -> None:
        """The grey is the picture at its `own` scale. The mosaic is at the other `scale`."""
        parts = sorted(parts, key=lambda part: -len(grey[part]))
        pieces = [grey[part] for part in parts]
        slots, self._own, self._rest = _packed([piece.shape for piece in pieces]), own, scale / own
        self._slots = np.array(slots)
        self._shifts = np.array([(columns.start, rows.start) for rows, columns in parts]) - self._slots[:, :2]
        pixels = np.full(self._slots[:, :1:-1].max(0), BLANK, np.uint8)
        for piece, (left, top, right, bottom) in zip(pieces, slots, strict=True):
            pixels[top:bottom, left:right] = piece
        self.pixels = pixels if scale == own else cv2.resize(pixels, None, fx=self._rest, fy=self._rest)

    def in_picture(self, points: np.ndarray) -> np.ndarray:
        """Each point goes with the piece that it is nearest to."""
        points = (points + 0.5) / self._rest - 0.5
        outside = np.maximum(self._slots[:, :2] - points[:, None], points[:, None] - self._slots[:, 2:]).max(2)
        return (points + self._shifts[outside.argmin(1)] + 0.5) / self._own - 0.5


def _packed(shapes: Sequence[tuple[int, ...]]) -> list[Slot]:
    """On shelves, of whichever length wastes least. The tallest come first."""

    def shelved(length: int) -> tuple[int, list[Slot]]:
        slots, left, top, right, bottom = [], 0, 0, 0, 0
        for down, across in shapes:
            if left + across > length:
                left, top = 0, bottom
            slots.append((left, top, left + across, top + down))
            left, right, bottom = left + across, max(right, left + across), max(bottom, top + down)
        return right * bottom, slots

    lengths = list(accumulate(across for _, across in shapes))
    return min(map(shelved, {lengths[int(share * (len(lengths) - 1))] for share in SHELVES}))[1]


def _size(area: Area) -> float:
    return (area.right - area.left) * (area.bottom - area.top)
