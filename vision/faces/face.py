"""The picture of one taught face."""

from __future__ import annotations

import io
import logging
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from vision.faces.stored import DAMAGED, SetError
from vision.scene import Taught

log = logging.getLogger(__name__)

HEIGHT = 144  # pixels of a stored face: a corner's numeral is then ten tall
NARROWEST = 0.3  # a face's width over its height


@dataclass(frozen=True, eq=False)
class Face:
    """The picture of one card or piece."""

    name: str
    pixels: np.ndarray  # BGR or grey, from edge to edge, with its long sides upright, either way up
    size: float = 1.0  # its long side over that of the set's cards

    @classmethod
    def of(cls, name: str, picture: np.ndarray, size: float = 1.0) -> Face:
        """From a picture of any size that is cut to the card."""
        if picture.shape[1] > picture.shape[0]:
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        width = round(HEIGHT * max(picture.shape[1] / picture.shape[0], NARROWEST))
        way = cv2.INTER_AREA if len(picture) > HEIGHT else cv2.INTER_CUBIC
        return cls(name, cv2.resize(picture, (width, HEIGHT), interpolation=way), size)

    @classmethod
    def decoded(cls, taught: Taught) -> Face:
        """Raises SetError."""
        try:
            with Image.open(io.BytesIO(taught.png), formats=["PNG"]) as image:
                if image.height == HEIGHT and round(NARROWEST * HEIGHT) <= image.width <= HEIGHT:
                    return cls(taught.name, np.asarray(image.convert("RGB"))[..., ::-1].copy(), taught.size)
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            pass
        raise SetError(DAMAGED)

    def encoded(self) -> Taught:
        return Taught(self.name, cv2.imencode(".png", self.pixels)[1].tobytes(), round(self.size, 3))

    @property
    def width(self) -> float:
        """Over its height."""
        return self.pixels.shape[1] / self.pixels.shape[0]

    def mirrored(self) -> Face:
        return Face(self.name, self.pixels[:, ::-1].copy(), self.size)


def usable(taught: Sequence[Taught]) -> list[Face]:
    """None of them, if one is damaged: its card would pass for a twin."""
    try:
        return [Face.decoded(face) for face in taught]
    except SetError as error:
        log.warning("A taught set %s", error)
        return []
