"""A taught face, where it lies in a frame."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.faces.face import Face
from vision.faces.grid import CELL, CELLS, COLUMNS, INSET, ROWS, mapped
from vision.scene import Area, Sighting


@dataclass(frozen=True, eq=False)
class FaceMatch:
    """A face that has been found."""

    face: Face
    pose: np.ndarray  # from the grid to the frame
    to_frame: np.ndarray  # from the face, centred and one unit tall
    free: np.ndarray  # for each cell of the grid, whether it is in the frame and under no known face
    shown: np.ndarray  # and under nothing else either
    clashing: np.ndarray  # and whether it is unlike the face for all that
    score: float  # cells' worth of print that speak for it
    presence: float  # the confidence that this face or a twin of it lies there
    certainty: float  # and that it is no twin
    twins: tuple[str, ...]  # those that it may be instead

    @cached_property
    def sighting(self) -> Sighting:
        """Its size is that of a card of its set, lying there."""
        centre, head, foot = (complex(*at) for at in mapped(self.to_frame, np.array([(0, 0), (0, -0.5), (0, 0.5)])))
        size, angle = abs(foot - head) / self.face.size, (math.degrees(cmath.phase(foot - head)) - 90) % 180
        others = tuple((name, (1 - self.certainty) / len(self.twins)) for name in self.twins)
        confidence, whole = min(self.presence, self.certainty), bool(self.shown.all())
        return Sighting(self.face.name, centre.real, centre.imag, confidence, size, angle, others, whole)

    @cached_property
    def box(self) -> Area:
        return around(
            mapped(self.to_frame, np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (self.face.width / 2, 0.5))
        )

    def moved(self, by: np.ndarray) -> FaceMatch:
        return replace(self, pose=by @ self.pose, to_frame=by @ self.to_frame)

    def prints_at(self, x: float, y: float) -> bool:
        """Whether the print round a point of the frame is this face's own."""
        near = np.abs(CELLS - mapped(self._from_frame, np.array([(x, y)]))).max(axis=1) < CELL
        return bool(near.any() and self.shown[near].all() and not self.clashing[near].any())

    def shows_at(self, points: np.ndarray, margin: float = 0.0) -> np.ndarray:
        """Whether it is this face that shows at each point of the frame, or within so many cells of its edge."""
        across, down = ((mapped(self._from_frame, points) + 0.5) / CELL).T
        reach = margin + INSET * ROWS
        within = (np.abs(across - COLUMNS / 2) < COLUMNS / 2 + reach) & (np.abs(down - ROWS / 2) < ROWS / 2 + reach)
        if not self.sighting.whole:
            row, column = down[within].clip(0, ROWS - 1).astype(int), across[within].clip(0, COLUMNS - 1).astype(int)
            within[within] = self.shown[row * COLUMNS + column]
        return within

    @cached_property
    def _from_frame(self) -> np.ndarray:
        return np.linalg.inv(self.pose)


def around(points: np.ndarray) -> Area:
    x, y = points.T
    return Area(float(x.min()), float(y.min()), float(x.max()), float(y.max()))
