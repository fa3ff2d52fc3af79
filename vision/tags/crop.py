"""One likely code, cut out and straightened, and the pictures of it that zbar is shown in turn."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.tags.finder import EYE_SPACING, MODULES

MARGIN = 3  # modules of white kept round the code
SIDE = MODULES + 2 * MARGIN
SHARPENINGS = (1.0, 2.5, 0.0, 5.0)  # likeliest first: ordinary focus, soft, sharp but noisy, very soft
_CODE = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]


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


_FIXED = _fixed_pattern()
_KNOWN = _FIXED != 0
_TEMPLATE = _FIXED[_KNOWN] - _FIXED[_KNOWN].mean()
_TEMPLATE /= np.linalg.norm(_TEMPLATE)


class Crop:
    def __init__(self, grey: np.ndarray, eyes: np.ndarray) -> None:
        corner, right, below = map(complex, eyes)
        self._grey = grey
        self._across, self._down = (right - corner) / EYE_SPACING, (below - corner) / EYE_SPACING
        self.centre = (right + below) / 2
        heading = (self._across - 1j * self._down) / 2
        self.side = abs(heading) * MODULES
        self.angle = float(np.angle(heading, deg=True)) % 360
        self._modules = self._straightened(1).astype(np.float32)
        known = self._modules[_KNOWN]
        known -= known.mean()
        self.likeness = float(known @ _TEMPLATE) / (float(np.linalg.norm(known)) + 1)  # to any code, from -1 to 1

    def pictures(self) -> Iterator[np.ndarray]:
        """Redrawn in pure black and white, which zbar reads fastest and best; last as it is, for a slanted view."""
        around = cv2.GaussianBlur(self._modules, (3, 3), 0)
        for strength in SHARPENINGS:
            yield _redrawn(self._modules + strength * (self._modules - around))
        yield self._straightened(4)

    def _straightened(self, pixels_a_module: int) -> np.ndarray:
        side = SIDE * pixels_a_module
        across, down = self._across / pixels_a_module, self._down / pixels_a_module
        origin = self.centre - (across + down) * (side - 1) / 2
        matrix = np.array([[across.real, down.real, origin.real], [across.imag, down.imag, origin.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self._grey, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _redrawn(modules: np.ndarray) -> np.ndarray:
    code = modules[_CODE]
    # A code is half dark all over, so the local mean is a threshold that follows a shadow or a sheen.
    light = np.ones((SIDE, SIDE), bool)
    light[_CODE] = code > cv2.blur(code, (9, 9), borderType=cv2.BORDER_REFLECT)
    light[_KNOWN] = _FIXED[_KNOWN] > 0
    return cv2.resize(light.astype(np.uint8) * 255, None, fx=3, fy=3, interpolation=cv2.INTER_NEAREST)
