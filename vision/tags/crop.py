"""One likely code, cut out and straightened, and the pictures of it that zbar is shown in turn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.tags.finder import EYE_SPACING, MODULES

MARGIN = 3  # modules of white kept round the code
SIDE = MODULES + 2 * MARGIN
FINE = 3  # pixels a module in a straightened crop
_CODE = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]


class Guess(NamedTuple):
    """What may have spoilt the picture."""

    blur: float  # in modules
    noise: float  # its power, as a share of the code's
    bleach: float = 0.0  # how far overexposure has lightened the dark modules, in standard deviations


GUESSES = (  # likeliest first
    Guess(0.42, 0.02),
    Guess(0.6, 0.005),
    Guess(0.42, 0.02, bleach=0.4),
    Guess(0.2, 0.1),
    Guess(0.72, 0.002),
    Guess(0.55, 0.03),
)


def _fixed_pattern() -> np.ndarray:
    """What all version-1 codes share: 1 for light, -1 for dark, 0 where they differ."""
    pattern = np.zeros((SIDE, SIDE), np.float32)
    pattern[MARGIN - 1 : 1 - MARGIN, MARGIN - 1 : 1 - MARGIN] = 1
    code = pattern[_CODE]
    code[:] = 0
    code[6, :] = code[:, 6] = np.where(np.arange(MODULES) % 2, 1, -1)
    rows, columns = np.indices(code.shape)
    for row, column in (3, 3), (3, 3 + EYE_SPACING), (3 + EYE_SPACING, 3):
        ring = np.maximum(abs(rows - row), abs(columns - column))
        code[ring <= 4] = np.where(np.isin(ring, (2, 4)), 1, -1)[ring <= 4]
    return pattern


@cache
def _deblurring(blur: float, noise: float) -> np.ndarray:
    """The matrix that takes a row of pixels back to the modules that made it, by regularised least squares."""
    modules = np.repeat(np.eye(SIDE), FINE, axis=0)
    seen = cv2.GaussianBlur(modules, (1, 8 * FINE + 1), blur * FINE, borderType=cv2.BORDER_REPLICATE)
    return np.linalg.solve(seen.T @ seen + noise * FINE * np.eye(SIDE), seen.T).astype(np.float32)


_FIXED = _fixed_pattern()
_KNOWN = _FIXED != 0
_TEMPLATE = _FIXED[_KNOWN] - _FIXED[_KNOWN].mean()
_TEMPLATE /= np.linalg.norm(_TEMPLATE)


class Crop:
    """The part of a frame that may hold one code."""

    def __init__(self, grey: np.ndarray, eyes: np.ndarray) -> None:
        corner, right, below = map(complex, eyes)
        self._grey = grey
        self._across, self._down = (right - corner) / EYE_SPACING, (below - corner) / EYE_SPACING
        self.centre = (right + below) / 2
        heading = (self._across - 1j * self._down) / 2
        self.side = abs(heading) * MODULES
        self._angle, self._modules = float(np.angle(heading, deg=True)), self._straightened(1).astype(np.float32)
        known = self._modules[_KNOWN]
        known -= known.mean()
        self.likeness = float(known @ _TEMPLATE) / (float(np.linalg.norm(known)) + 1)  # to any code, from -1 to 1

    def angle_of(self, dark: np.ndarray) -> float:
        """Degrees clockwise, given the code that this is. A mirror swaps its rows and its columns."""
        mirrored = self._modules[_CODE][dark.T].sum() < self._modules[_CODE][dark].sum()
        return (self._angle - 90 * bool(mirrored)) % 360

    @property
    def corners(self) -> list[complex]:
        steps = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [self.centre + (x * self._across + y * self._down) * MODULES / 2 for x, y in steps]

    def pictures(self) -> Iterator[np.ndarray]:
        """Deblurred and redrawn in pure black and white, which zbar reads best; last as it is, for a slanted view."""
        plain = self._straightened(FINE)
        for guess in GUESSES:
            deblurring = _deblurring(guess.blur, guess.noise)
            yield _redrawn(deblurring @ plain @ deblurring.T, guess.bleach)
        yield plain

    def _straightened(self, pixels_a_module: int) -> np.ndarray:
        side = SIDE * pixels_a_module
        across, down = self._across / pixels_a_module, self._down / pixels_a_module
        origin = self.centre - (across + down) * (side - 1) / 2
        matrix = np.array([[across.real, down.real, origin.real], [across.imag, down.imag, origin.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self._grey, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _redrawn(modules: np.ndarray, bleach: float) -> np.ndarray:
    code = modules[_CODE]
    # A code is half dark all over, so the local mean is a threshold that follows a shadow or a sheen.
    light = np.ones((SIDE, SIDE), bool)
    light[_CODE] = code > cv2.blur(code, (9, 9), borderType=cv2.BORDER_REFLECT) + bleach * code.std()
    light[_KNOWN] = _FIXED[_KNOWN] > 0
    return cv2.resize(light.astype(np.uint8) * 255, None, fx=FINE, fy=FINE, interpolation=cv2.INTER_NEAREST)
