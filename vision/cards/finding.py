"""From a picture to the finder's input, and from its output to the poses of likely indices."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

CELL = 4  # pixels of the finder's input to one cell of its output
# Per cell: the heat's logit, the index's offset in cells (x, y), its up direction (sin, cos), and its log size.
CELL_VALUES = 6
USUAL_SIZE = 20  # the log size is of the index's height over this
APART = 0.3  # two indices of the tightest fan lie farther apart than this share of their height
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Candidate(NamedTuple):
    """Where the finder suspects an index: a pose, and the chance that it gives.

    A move brings only a few, for which plain Python is quicker than numpy.
    """

    x: float
    y: float
    angle: float
    size: float
    heat: float


def poses_of(found: Iterable[Candidate]) -> np.ndarray:
    return np.array([it[:4] for it in found]).reshape(-1, 4)


def folded(grey: np.ndarray) -> np.ndarray:
    """Folds each 2×2 block into four channels, for which the integer kernels are far faster than for one."""
    height, width = grey.shape
    grey = cv2.copyMakeBorder(grey, 0, -height % 8, 0, -width % 8, cv2.BORDER_CONSTANT, value=(128,))
    pairs = grey.view(np.uint16)
    return cv2.merge([pairs[0::2], pairs[1::2]]).view(np.uint8)


def peaks(output: np.ndarray, scale: float, least: float) -> list[Candidate]:
    """The cells that are hotter than their neighbours, in pixels of the unscaled picture.

    The output has a row for every two rows of cells, and each of its pixels holds a 2×2 block of them.
    """
    rows, columns, _ = output.shape
    blocks = output.reshape(rows, columns, 2, 2, CELL_VALUES)
    logits = np.ascontiguousarray(blocks[..., 0].transpose(0, 2, 1, 3)).reshape(rows * 2, columns * 2)
    hottest = logits >= cv2.max(cv2.dilate(logits, _CROSS), math.log(least / (1 - least)))

    def candidate(row: int, column: int) -> Candidate:
        logit, dx, dy, sin, cos, size = blocks[row // 2, column // 2, row % 2, column % 2].tolist()
        x, y = (column + 0.5 + dx) * CELL / scale - 0.5, (row + 0.5 + dy) * CELL / scale - 0.5
        return Candidate(x, y, math.atan2(sin, cos), USUAL_SIZE * math.exp(size) / scale, 1 / (1 + math.exp(-logit)))

    return [candidate(*divmod(cell, columns * 2)) for cell in hottest.ravel().nonzero()[0].tolist()]


def crowded(poses: Iterable[Sequence[float]]) -> bool:
    """Whether any two lie near enough to be the same index, or to share a rank."""
    larger: list[tuple[complex, float]] = []
    for pose in sorted(poses, key=lambda pose: -pose[3]):
        place = complex(pose[0], pose[1])
        for other, size in larger:
            if abs(place - other) < size:
                return True
        larger.append((place, pose[3]))
    return False


def distinct(poses: np.ndarray, same_way: bool = False) -> list[int]:
    """The rows left when each pose gives way to an earlier one of about its size in the same place.

    With `same_way`, it gives way only to one that also points in about its direction.
    """
    x, y, angle, size = poses.T.astype(np.float32)
    smaller, larger = np.minimum(size, size[:, None]), np.maximum(size, size[:, None])
    same = ((x - x[:, None]) ** 2 + (y - y[:, None]) ** 2 < (APART * smaller) ** 2) & (larger < 1.6 * smaller)
    if same_way:
        same &= (np.cos(angle - angle[:, None]) > 0.9) & (larger < 1.25 * smaller)
    kept, beaten = [], np.zeros(len(poses), bool)
    for row in range(len(poses)):
        if not beaten[row]:
            kept.append(row)
            beaten |= same[row]
    return kept
