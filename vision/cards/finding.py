"""From a picture to the finder's input, and from its output to the poses of likely indices."""

from __future__ import annotations

import math

import cv2
import numpy as np

CELL = 4  # pixels of the finder's input to one cell of its output
# Per cell: the heat's logit, the index's offset in cells (x, y), its up direction (sin, cos), and its log size.
CELL_VALUES = 6
USUAL_SIZE = 20  # the log size is of the index's height over this
APART = 0.3  # two indices of the tightest fan lie farther apart than this share of their height
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def folded(grey: np.ndarray) -> np.ndarray:
    """Folds each 2×2 block into four channels, for which the integer kernels are far faster than for one."""
    height, width = grey.shape
    grey = cv2.copyMakeBorder(grey, 0, -height % 8, 0, -width % 8, cv2.BORDER_CONSTANT, value=(128,))
    pairs = grey.view(np.uint16)
    return cv2.merge([pairs[0::2], pairs[1::2]]).view(np.uint8)


def peaks(output: np.ndarray, scale: float, least: float) -> tuple[np.ndarray, np.ndarray]:
    """The poses, in pixels of the unscaled picture, and the heats of the cells that are hotter than their neighbours.

    The output has a row for every two rows of cells, and each of its pixels holds a 2×2 block of them.
    """
    rows, columns, _ = output.shape
    blocks = output.reshape(rows, columns, 2, 2, CELL_VALUES)
    logits = np.ascontiguousarray(blocks[..., 0].transpose(0, 2, 1, 3)).reshape(rows * 2, columns * 2)
    neighbours = cv2.dilate(logits, _CROSS)
    row, column = np.divmod(np.flatnonzero(logits >= cv2.max(neighbours, math.log(least / (1 - least)))), columns * 2)
    logit, dx, dy, sin, cos, size = blocks[row // 2, column // 2, row % 2, column % 2].T
    x, y = (column + 0.5 + dx) * CELL / scale - 0.5, (row + 0.5 + dy) * CELL / scale - 0.5
    return np.array([x, y, np.arctan2(sin, cos), USUAL_SIZE * np.exp(size) / scale]).T, 1 / (1 + np.exp(-logit))


def crowded(poses: np.ndarray) -> bool:
    """Whether any two lie near enough to be the same index, or to share a rank."""
    places = poses[:, 0] + 1j * poses[:, 1]
    return int(np.count_nonzero(np.abs(places - places[:, None]) < poses[:, 3])) > len(poses)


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
