"""A picture in grey, at whatever scale the finder wants it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.areas import Picture, drawn, span, whole
from vision.plan import Plan
from vision.scene import Area
from vision.shapes import shrunk
from vision.sieve import Mosaic

HALF = 0.55  # a scale under this is reached from a smaller picture


class Pyramid:
    """A picture and its halvings, from which any scale is quickly reached."""

    def __init__(self, frame: Picture, finest: float = 1) -> None:
        """Where the `finest` scale that will be wanted is small, most rows of the frame are never read."""
        self.shape, self.whole, self._frame = frame.shape[:2], whole(frame), frame
        self._first, self._halves = finest if finest <= HALF else 1, dict[float, np.ndarray]()

    @cached_property
    def grey(self) -> np.ndarray:
        """At its full size, unless a small `finest` scale was given."""
        frame, scale = self._frame, self._first
        if scale == 1:
            return grey_of(drawn(frame))
        if isinstance(frame, Plan):
            return grey_of(frame.zoomed(scale))
        step = round(1 / scale)
        return cv2.resize(grey_of(frame[step // 2 :: step]), None, fx=scale, fy=scale * step)

    def at(self, scale: float) -> np.ndarray:
        return _resized(self._halved(own := _halving(scale, self.shape, self._first)), scale / own)

    def mosaic(self, parts: Sequence[Area], scale: float) -> Mosaic:
        grey = self._halved(own := _halving(scale, self.shape, self._first))
        return Mosaic(grey, [span(part, 1 / own) for part in parts], own, scale)

    def _halved(self, own: float) -> np.ndarray:
        if own not in self._halves:
            self._halves[own] = shrunk(self._halved(2 * own), 0.5) if own < self._first else self.grey
        return self._halves[own]


def grey_of(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def scaled(grey: np.ndarray, scale: float) -> np.ndarray:
    """As the finder would see it."""
    return _resized(shrunk(grey, own := _halving(scale, grey.shape)), scale / own)


def _halving(scale: float, shape: Sequence[int], own: float = 1) -> float:
    """The one from which to reach this scale. That is several times faster than to average by area in one step."""
    while scale <= HALF * own and min(shape) * own >= 2:
        own /= 2
    return own


def _resized(grey: np.ndarray, scale: float) -> np.ndarray:
    return grey if scale == 1 else cv2.resize(grey, None, fx=scale, fy=scale)
