"""A picture in grey, at whatever scale the finder wants it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.areas import Picture, drawn, snapped, span
from vision.plan import Plan, rough
from vision.scene import Area
from vision.shapes import shrunk
from vision.sieve import Mosaic


class Pyramid:
    """For a search of many scales: a picture and its halvings, from which any scale is quickly reached."""

    def __init__(self, frame: Picture) -> None:
        self.shape, self._frame, self._halves = frame.shape[:2], frame, dict[float, np.ndarray]()

    @cached_property
    def grey(self) -> np.ndarray:
        return grey_of(drawn(self._frame))

    def sketch(self, scale: float) -> np.ndarray:
        """All of it, well enough to tell print from bare table."""
        return _resized(self._halved(own := _halving(scale, self.shape)), scale / own)

    def mosaic(self, parts: Sequence[Area], scale: float) -> Mosaic:
        grey = self._halved(own := _halving(scale, self.shape))
        places = [snapped(part.scaled(own), grey) for part in parts]
        return Mosaic([grey[span(place)] for place in places], places, own, scale)

    def _halved(self, own: float) -> np.ndarray:
        if own not in self._halves:
            self._halves[own] = shrunk(self._halved(2 * own), 0.5) if own < 1 else self.grey
        return self._halves[own]


class Patchwork:
    """For a search of one scale: only the parts that the finder will see are made, straight from the frame."""

    def __init__(self, frame: Picture) -> None:
        self.shape, self._frame = frame.shape[:2], frame

    def sketch(self, scale: float) -> np.ndarray:
        """From single pixels, which are smoothed so that noise and the seams of planks are no print."""
        return cv2.blur(grey_of(rough(self._frame, scale)), (2, 2))

    def mosaic(self, parts: Sequence[Area], scale: float) -> Mosaic:
        if isinstance(frame := self._frame, Plan):
            places = [snapped(part, frame).scaled(scale).rounded() for part in parts]
            return Mosaic([grey_of(frame.zoomed(scale, place)) for place in places], places, scale, scale)
        places, own = [snapped(part, frame) for part in parts], _halving(scale, self.shape)
        pieces = [shrunk(grey_of(frame[span(place)]), own) for place in places]
        return Mosaic(pieces, [place.scaled(own) for place in places], own, scale)


Greys = Pyramid | Patchwork


def grey_of(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def scaled(grey: np.ndarray, scale: float) -> np.ndarray:
    """As the finder would see it."""
    return _resized(shrunk(grey, own := _halving(scale, grey.shape)), scale / own)


def _halving(scale: float, shape: Sequence[int]) -> float:
    """The one from which to reach this scale. That is several times faster than to average by area in one step."""
    own = 1.0
    while scale <= 0.55 * own and min(shape) * own >= 2:
        own /= 2
    return own


def _resized(grey: np.ndarray, scale: float) -> np.ndarray:
    return grey if scale == 1 else cv2.resize(grey, None, fx=scale, fy=scale)
