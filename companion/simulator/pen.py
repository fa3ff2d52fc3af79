"""Drawing in millimetres, for the simulator's cards and props."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
Colour = str | tuple[int, int, int] | tuple[int, int, int, int]

FONT = Path(__file__).with_name("fonts") / "Bitter-Bold.ttf"
OVERSAMPLE = 3  # Pillow's shapes have hard edges, which averaging smooths


@lru_cache(maxsize=32)
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONT), pixels)


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """The point at a bearing: clockwise from straight up."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.42) -> list[Point]:
    return [polar(x, y, radius * (waist if step % 2 else 1), step * 180 / points) for step in range(2 * points)]


def curve(*controls: Point) -> list[Point]:
    """A chain of cubic Béziers: a start, then three points for each."""
    t = np.linspace(0, 1, 14)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    pieces = [weights @ np.array(controls[first : first + 4]) for first in range(0, len(controls) - 1, 3)]
    return [(x, y) for x, y in np.vstack(pieces).tolist()]


def mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


class Pen:
    """A transparent sheet whose origin is its centre."""

    def __init__(self, width: float, height: float, px_per_mm: float) -> None:
        self._scale = px_per_mm * OVERSAMPLE
        size = round(width * px_per_mm) * OVERSAMPLE, round(height * px_per_mm) * OVERSAMPLE
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, x: float, y: float) -> Point:
        return self._image.width / 2 + x * self._scale, self._image.height / 2 + y * self._scale

    def _thick(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def shape(self, points: Iterable[Point], fill: Colour, edge: Colour | None = None) -> None:
        outline = list(points)
        self._draw.polygon([self._at(*point) for point in outline], fill)
        if edge:
            self._draw.line([self._at(*point) for point in [*outline, outline[0]]], edge, self._thick(0.3))

    def line(self, points: Iterable[Point], colour: Colour, width: float = 0.4) -> None:
        path = list(points)
        self._draw.line([self._at(*point) for point in path], colour, self._thick(width))
        if width > 0.6:
            for x, y in path:
                self.disc(x, y, width / 2, colour)

    def oval(
        self, x: float, y: float, radii: Point, fill: Colour | None, edge: Colour | None = None, width: float = 0.3
    ) -> None:
        corners = self._at(x - radii[0], y - radii[1]), self._at(x + radii[0], y + radii[1])
        self._draw.ellipse(corners, fill, edge, self._thick(width))

    def disc(
        self, x: float, y: float, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 0.3
    ) -> None:
        self.oval(x, y, (radius, radius), fill, edge, width)

    def panel(self, width: float, height: float, fill: Colour | None, edge: Colour | None, radius: float = 0) -> None:
        """A rectangle about the centre."""
        corners = [round(at) for at in (*self._at(-width / 2, -height / 2), *self._at(width / 2, height / 2))]
        self._draw.rounded_rectangle(corners, round(radius * self._scale), fill, edge, self._thick(0.3))

    def text(self, x: float, y: float, words: str, size: float, colour: Colour, widest: float = math.inf) -> None:
        """Centred on its ink, and squeezed to fit as the 10 of a real card is."""
        font = _font(round(size * self._scale))
        left, top, right, bottom = (int(side) for side in font.getbbox(words))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), words, 255, font)
        mask = mask.resize((round(min(mask.width, widest * self._scale)), mask.height))
        across, down = self._at(x, y)
        self._draw.bitmap((round(across - mask.width / 2), round(down - mask.height / 2)), mask, colour)

    def turn(self) -> None:
        """Turn the sheet upside down, to draw the other half of a card."""
        self._image = self._image.transpose(Image.Transpose.ROTATE_180)
        self._draw = ImageDraw.Draw(self._image)

    def finish(self) -> np.ndarray:
        """As BGRA."""
        return np.ascontiguousarray(np.asarray(self._image.reduce(OVERSAMPLE))[:, :, [2, 1, 0, 3]])
