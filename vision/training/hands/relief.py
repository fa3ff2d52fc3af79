"""Rounded solids seen from above: a height field built from tapered rods, and how a lamp shades it."""

from __future__ import annotations

import math
from random import gauss, randint, uniform

import cv2
import numpy as np

from vision.training.paint import Colour, chance, clouds, spread

PIXELS_A_MM = 0.5
CARD = round(88 * PIXELS_A_MM)  # a card's height in pixels
_FLOOR = -1000.0


class Relief:
    """A solid in the making. Places are x, y and height, in millimetres from its origin."""

    def __init__(self, width: int, length: int, origin: tuple[float, float]) -> None:
        self._origin = np.array([*origin, 0])
        shape = round(length * PIXELS_A_MM), round(width * PIXELS_A_MM)
        self._y, self._x = np.indices(shape, np.float32) / np.float32(PIXELS_A_MM)
        self._heights = np.full(shape, _FLOOR, np.float32)
        self._parts = np.zeros(shape, np.uint8)

    def pixel(self, place: np.ndarray) -> tuple[int, int]:
        x, y, _ = (place + self._origin) * PIXELS_A_MM
        return round(x), round(y)

    def rod(self, start: np.ndarray, end: np.ndarray, radii: tuple[float, float], part: int) -> None:
        """Adds a rod with round ends. Parts are numbered from 1."""
        (x, y, z), (dx, dy, dz) = (start + self._origin).tolist(), (end - start).tolist()
        first, last = map(float, radii)
        box = tuple(
            slice(*(max(round(edge * PIXELS_A_MM), 0) for edge in (low - max(radii) - 2, high + max(radii) + 2)))
            for low, high in (sorted((y, y + dy)), sorted((x, x + dx)))
        )
        across, down = self._x[box] - x, self._y[box] - y
        along = ((across * dx + down * dy) / (dx * dx + dy * dy + 1e-3)).clip(0, 1)
        inside = (first + (last - first) * along) ** 2 - (across - along * dx) ** 2 - (down - along * dy) ** 2
        heights = z + along * dz + np.sqrt(np.abs(inside))
        above = (inside > 0) & (heights > self._heights[box])
        self._heights[box][above], self._parts[box][above] = heights[above], part

    def sheet(self, outline: np.ndarray, height: float, part: int) -> None:
        above = outline & (self._heights < height)
        self._heights[above], self._parts[above] = height, part

    @property
    def parts(self) -> np.ndarray:
        """Which part is uppermost at each pixel, or 0."""
        return self._parts

    def painted(self, colours: list[Colour]) -> np.ndarray:
        """Each part in its colour, which runs a little past the solid's outline."""
        parts = np.where(self._parts, self._parts, cv2.dilate(self._parts, np.ones((5, 5), np.uint8)))
        return np.array([(0, 0, 0), *colours], np.float32)[parts]

    def lit(self, colours: np.ndarray, rough: np.ndarray | float, flush: float = 0) -> np.ndarray:
        """A sprite: blue, green, red and opacity. `rough` is in millimetres, and `flush` reddens the shade."""
        solid, (rows, columns) = (self._parts > 0).astype(np.float32), self._parts.shape

        def smoothed(values: np.ndarray, sigma: float) -> np.ndarray:
            return cv2.GaussianBlur(values * solid, (0, 0), sigma) / (cv2.GaussianBlur(solid, (0, 0), sigma) + 1e-6)

        near, wide = smoothed(self._heights, uniform(0.5, 1.1)), smoothed(self._heights, 3)
        bumps = clouds(rows, columns, round(rows / spread(2, 9)), round(columns / spread(2, 9)))
        surface = cv2.addWeighted(near, share := uniform(0.5, 1), wide, 1 - share, 0) + bumps * rough
        slopes = [cv2.Sobel(surface, -1, *way, scale=PIXELS_A_MM / 8) for way in ((1, 0), (0, 1))]
        upward = 1 / np.sqrt(1 + slopes[0] ** 2 + slopes[1] ** 2)

        def facing(tilt: float, bearing: float) -> np.ndarray:
            sideways = slopes[0] * math.cos(bearing) + slopes[1] * math.sin(bearing)
            return ((math.cos(tilt) - math.sin(tilt) * sideways) * upward).clip(0)

        tilt, bearing, direct = min(abs(gauss(0, 0.65)), 1.2), uniform(0, math.tau), uniform(0.15, 0.9)
        light = direct * facing(tilt, bearing) / max(math.cos(tilt), 0.7) + (1 - direct) * (0.5 + upward / 2)
        light *= 1 - ((wide - near) * uniform(0.03, 0.2)).clip(0, 0.75)
        light *= 1 - clouds(rows, columns, randint(3, 9), randint(2, 5)) * uniform(0, 0.55)
        # The light is carried past the outline, or a dark fringe would give every solid away.
        light = np.where(self._parts, light, smoothed(light, 1.5)) / (cv2.mean(light, self._parts)[0] + 0.15)
        # A flash, or a white ceiling, leaves hardly any shade.
        power = uniform(0.1, 0.4) if chance(0.15) else uniform(0.45, 0.95)
        shade = cv2.merge([light ** (power * more) for more in (1 + flush, 1 + flush * 0.8, 1)])
        sheen = facing(tilt / 2, bearing) ** spread(4, 40) * spread(2, 45) * solid
        picture = cv2.convertScaleAbs(colours * shade + sheen[..., None])
        return cv2.GaussianBlur(np.dstack([picture, (solid * 255).astype(np.uint8)]), (3, 3), 0.5)


def turned(axis: int, angle: float) -> np.ndarray:
    return cv2.Rodrigues(np.eye(3)[axis] * angle)[0]
