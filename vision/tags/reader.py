"""Pictures into sightings of tags."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.scene import Sighting
from vision.tags.crop import Crop
from vision.tags.finder import BEST_MODULE, MODULES, find_eyes, unscaled
from vision.tags.names import modules, name_of
from vision.tags.zbar import Zbar

LIKE_A_CODE = 0.45  # a code in very soft focus scores more; three chance blobs seldom do
FINEST_MODULE = 1.5  # pixels: no code can be read with less
SMALLEST_PICTURE = FINEST_MODULE * MODULES


class TagReader:
    """Reads our tags and ignores all other codes. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._zbar = Zbar()

    def read(self, frame: np.ndarray, size: float | None = None, inverted: bool = True) -> list[Sighting]:
        """Every tag in a BGR or grey frame.

        `size` is about how many pixels a tag's black square measures; without it every size is searched.
        With `inverted`, a frame that has none is searched again for tags that are white on black.
        Raises TagReaderFault if there is a code to read and zbar is absent or keeps failing.
        """
        found = (
            Sighting(name, crop.centre.real, crop.centre.imag, size=crop.side, angle=crop.angle_of(modules(name)))
            for name, crop in self._found(frame, size, inverted)
        )
        return sorted(found, key=lambda sighting: (sighting.y, sighting.x))

    def outlines(self, frame: np.ndarray) -> np.ndarray:
        """The four corners of each tag, as complex numbers."""
        return np.array([crop.corners for _, crop in self._found(frame, None, inverted=True)]).reshape(-1, 4)

    def _found(self, frame: np.ndarray, size: float | None, inverted: bool) -> list[tuple[str, Crop]]:
        if min(frame.shape[:2]) < SMALLEST_PICTURE:
            return []
        grey = frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        # A set is printed all one way, and seldom white on black.
        return self._dark_on_light(grey, size) or (self._dark_on_light(~grey, size) if inverted else [])

    def _dark_on_light(self, grey: np.ndarray, size: float | None) -> list[tuple[str, Crop]]:
        crops = [Crop(grey, eyes) for eyes in _candidates(grey, size)]
        read: list[Crop] = []
        found = []
        # Eyes of neighbouring tags make half squares too. Those look less like a code, and overlap a real one.
        for crop in sorted(crops, key=lambda crop: -crop.likeness):
            if crop.likeness < LIKE_A_CODE or any(abs(crop.centre - other.centre) < 0.9 * other.side for other in read):
                continue
            if (text := self._decode(crop)) is not None:
                read.append(crop)
                if name := name_of(text):
                    found.append((name, crop))
        return found

    def check(self) -> None:
        """Start zbar now rather than at the first tag, and raise TagReaderFault if it cannot be."""
        self._zbar.start()

    def close(self) -> None:
        """End zbar's process. A later reading starts another."""
        self._zbar.close()

    def _decode(self, crop: Crop) -> str | None:
        return next((text for picture in crop.pictures() for text in self._zbar.decode(picture)), None)


def _candidates(grey: np.ndarray, size: float | None) -> Iterator[np.ndarray]:
    """Eyes of likely codes, from the picture halved until tags of this size suit the finder, or from every halving."""
    scale = 1.0
    while min(grey.shape) >= SMALLEST_PICTURE:
        module = max(size * scale / MODULES, FINEST_MODULE) if size else None
        if module is None or module < 2 * BEST_MODULE:
            yield from (unscaled(eyes, scale) for eyes in find_eyes(grey, module))
            if module:
                return
        grey, scale = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), scale / 2
