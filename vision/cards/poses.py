"""Where an index lies, and the upright crop of it. Training and reading share these, so they cannot drift apart.

A pose is a row (x, y, angle, size): the index's centre, its clockwise turn in radians, and its height.
A nudge is a row (right, down, turn, log growth), with the shifts as shares of the pose's size.
"""

from __future__ import annotations

import math

import cv2
import numpy as np

from vision.areas import BLANK, Picture
from vision.plan import Plan

CROP_WIDTH, CROP_HEIGHT = 32, 48
INDEX_HEIGHT = 34  # in a crop; the margin shows the card's edge, and whatever lies across the index
BEYOND = (BLANK,) * 3  # past the frame's edge looks like a blanked area


def nudged(poses: np.ndarray, nudges: np.ndarray) -> np.ndarray:
    x, y, angle, size = poses.T
    right, down, turn, growth = nudges.T
    cos, sin = np.cos(angle) * size, np.sin(angle) * size
    return np.array([x + right * cos - down * sin, y + right * sin + down * cos, angle + turn, size * np.exp(growth)]).T


def nudges_between(poses: np.ndarray, goals: np.ndarray) -> np.ndarray:
    """The nudges that take poses to goals. The two broadcast against each other."""
    dx, dy, turn, _ = np.moveaxis(goals - poses, -1, 0)
    angle, size = poses[..., 2], poses[..., 3]
    cos, sin = np.cos(angle) / size, np.sin(angle) / size
    turn = (turn + np.pi) % (2 * np.pi) - np.pi
    return np.stack([dx * cos + dy * sin, dy * cos - dx * sin, turn, np.log(goals[..., 3] / size)], -1)


def crops(
    frame: Picture,
    poses: np.ndarray,
    crop_width: int = CROP_WIDTH,
    index_height: int = INDEX_HEIGHT,
    most_oversampling: int = 4,
) -> np.ndarray:
    cut = np.empty((len(poses), CROP_HEIGHT, crop_width, 3), np.uint8)
    for crop, (x, y, angle, size) in zip(cut, poses.tolist(), strict=True):
        step = size / index_height
        # Sampling a large index sparsely would drop its thin strokes, so it is cut larger and averaged down.
        oversampling = min(1 if step < 1.8 else 2 if step < 3.6 else 4, most_oversampling)
        width, height = crop_width * oversampling, CROP_HEIGHT * oversampling
        cos, sin = math.cos(angle) * step / oversampling, math.sin(angle) * step / oversampling
        u, v = (width - 1) / 2, (height - 1) / 2
        to_frame = np.array([[cos, -sin, x - u * cos + v * sin], [sin, cos, y - u * sin - v * cos]])
        cv2.resize(_warped(frame, to_frame, (width, height)), (crop_width, CROP_HEIGHT), crop, 0, 0, cv2.INTER_AREA)
    return cut


def _warped(frame: Picture, to_frame: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    if isinstance(frame, Plan):
        return frame.warped(to_frame, size)
    return cv2.warpAffine(frame, to_frame, size, None, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, 0, BEYOND)
