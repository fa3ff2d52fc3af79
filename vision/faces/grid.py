"""The grid on which faces are compared, and the fit of a face to a picture.

Every face is drawn on the same grid, whatever its shape. A pose is the 3×3 map from the grid to a picture.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.areas import Picture, cut, snapped
from vision.scene import Area
from vision.shapes import shrunk

WIDTH, HEIGHT, CELL = 88, 128, 8
COLUMNS, ROWS = WIDTH // CELL, HEIGHT // CELL
MIDDLE = np.array([(WIDTH - 1) / 2, (HEIGHT - 1) / 2])
CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]) - 0.5
CELLS = (np.mgrid[:ROWS, :COLUMNS][::-1].reshape(2, -1).T + 0.5) * CELL - 0.5  # their centres, row by row
ALL = np.ones(len(CELLS), bool)
INSET = 0.028  # of a face's height, left off each edge, so that whatever it lies on does not count
UPSIDE_DOWN = np.array([[-1, 0, WIDTH - 1], [0, -1, HEIGHT - 1], [0, 0, 1.0]])

STEPS = (4, 2)  # pixels of the grid to one at each stage of a fit
ROUNDS = 8  # at most, in each stage
SETTLED = 0.08  # of a stage's pixels: a round that moves no corner farther is the last
# Holds back a fit that has little to go on: most in perspective, less in stretch, and hardly in place.
RELUCTANCE = np.array([2, 2, 0.2, 2, 2, 0.2, 20, 20])
FAINT = 6.0  # grey levels of contrast, under which print is noise


def mapped(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), matrix)[0]


def zoom(step: float) -> np.ndarray:
    """From a picture that is reduced so many times, to the picture itself."""
    return np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]])


def ink(picture: np.ndarray) -> np.ndarray:
    """A grey in which yellow shows on white, and red on black."""
    if picture.ndim == 2:
        return picture
    blue, green, red = cv2.split(picture)
    return cv2.addWeighted(cv2.min(cv2.min(blue, green), red), 0.6, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 0.4, 0)


@dataclass(frozen=True, eq=False)
class Crop:
    """Part of a picture, at about the grid's scale."""

    pixels: np.ndarray
    from_frame: np.ndarray

    @classmethod
    def of(cls, frame: Picture, areas: Sequence[Area], region: Area, scale: float) -> Crop:
        region = snapped(region, frame)
        if min(region.right - region.left, region.bottom - region.top) * scale < 2:
            return cls(np.zeros((2, 2, 3), np.uint8), np.eye(3))
        shift = np.array([[1, 0, -region.left], [0, 1, -region.top], [0, 0, 1]])
        return cls(shrunk(cut(frame, areas, region), scale), zoom(scale) @ shift)

    @cached_property
    def _stages(self) -> dict[int, np.ndarray]:
        grey = ink(self.pixels).astype(np.float32)
        return {step: cv2.GaussianBlur(grey, (0, 0), step / 2) for step in STEPS}

    def view(self, pose: np.ndarray) -> np.ndarray:
        return _warped(self.pixels, self.from_frame @ pose, 1)

    def relief(self, pose: np.ndarray, step: int) -> np.ndarray:
        """The print on a coarser grid, with the same contrast everywhere, however the light falls."""
        view = _warped(self._stages[step], self.from_frame @ pose, step)
        view -= cv2.blur(view, (7, 7))
        return view / np.sqrt(cv2.blur(view * view, (7, 7)) + FAINT**2)


def _warped(picture: np.ndarray, pose: np.ndarray, step: int) -> np.ndarray:
    size, flags = (WIDTH // step, HEIGHT // step), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, pose @ zoom(step), size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


class Stencil:
    """A face, ready to be fitted to a picture by Lucas and Kanade's method. Parts that disagree do not count."""

    # From a frame of reference in which the grid is centred and two units tall.
    _TO_GRID = np.array([[HEIGHT / 2, 0, MIDDLE[0]], [0, HEIGHT / 2, MIDDLE[1]], [0, 0, 1]])
    _FROM_GRID = np.linalg.inv(_TO_GRID)

    def __init__(self, crop: Crop, pose: np.ndarray) -> None:
        self.reliefs = {step: crop.relief(pose, step) for step in STEPS}
        self._slopes = {step: _slopes(relief) for step, relief in self.reliefs.items()}

    def fitted(
        self, crop: Crop, pose: np.ndarray, free: np.ndarray, steps: Sequence[int] = STEPS
    ) -> tuple[np.ndarray, float]:
        """The best pose near this one, going by the cells that are `free`, and how much print then fits."""
        hold = 1.0
        for step in steps:
            face, slopes = self.reliefs[step], self._slopes[step]
            mask = cv2.resize(free.reshape(ROWS, COLUMNS).astype(np.float32), face.shape[::-1])
            for _ in range(ROUNDS):
                view = crop.relief(pose, step)
                alike = cv2.blur(view * face, (7, 7)) / (cv2.blur(view * view + face * face, (7, 7)) / 2 + 0.05)
                weights = np.maximum(alike, 0) ** 2 * mask
                weighed = slopes * weights.ravel()
                move = np.linalg.solve(weighed @ slopes.T + np.diag(RELUCTANCE), weighed @ (face - view).ravel())
                pose = pose @ self._TO_GRID @ (np.eye(3) + np.append(move, 0).reshape(3, 3) * 2 / len(face))
                pose = pose @ self._FROM_GRID
                if np.abs(move).max() < SETTLED:
                    break
            hold = float(np.vdot(weights * face, face) / (np.vdot(face, face) + 1))
        return pose, hold


def _slopes(relief: np.ndarray) -> np.ndarray:
    """How each pixel changes with each of a pose's eight terms."""
    down, across = np.gradient(relief)
    y, x = (np.indices(relief.shape) - (np.array(relief.shape)[:, None, None] - 1) / 2) * 2 / len(relief)
    out = -(across * x + down * y)
    terms = across * x, across * y, across, down * x, down * y, down, out * x, out * y
    return np.array(terms, np.float32).reshape(8, -1)
