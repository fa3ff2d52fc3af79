"""Brushes that the faces, the tables and the camera share. Chance comes from `random`, which each scene seeds."""

from __future__ import annotations

import colorsys
import math
import string
from random import choice, choices, getrandbits, randint, random, uniform

import cv2
import numpy as np

from vision.training.art import Art, Typeface
from vision.training.shapes import trimmed

Colour = tuple[float, float, float]  # blue, green, red


def chance(probability: float) -> bool:
    return random() < probability


def spread(low: float, high: float) -> float:
    """Uniform in the logarithm."""
    return math.exp(uniform(math.log(low), math.log(high)))


def colour(value: tuple[float, float] = (0.05, 1), saturation: tuple[float, float] = (0, 1)) -> Colour:
    return colorsys.hsv_to_rgb(random(), uniform(*saturation), 255 * uniform(*value))


def filled(height: int, width: int, fill: Colour) -> np.ndarray:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), fill, -1)


def clouds(height: int, width: int, rows: int, columns: int) -> np.ndarray:
    """Smooth noise from 0 to 1, with about so many bumps each way."""
    coarse = np.random.default_rng(getrandbits(32)).random((max(rows, 2), max(columns, 2)), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC).clip(0, 1)


def sized(mask: np.ndarray, width: float, height: float) -> np.ndarray:
    return cv2.resize(mask, (max(round(width), 1), max(round(height), 1)), interpolation=cv2.INTER_AREA)


def bent(mask: np.ndarray, amount: float) -> np.ndarray:
    """Moves each part of a shape by up to this share of its size, as another designer might have drawn it."""
    reach = np.array(mask.shape) * amount
    mask = np.pad(mask, math.ceil(reach.max()))
    y, x = (
        steps + (clouds(len(mask), mask.shape[1], 4, 3) * 2 - 1) * float(most)
        for steps, most in zip(np.indices(mask.shape, np.float32), reach, strict=True)
    )
    return trimmed(cv2.remap(mask, x, y, cv2.INTER_LINEAR))


def blend(canvas: np.ndarray, paint: np.ndarray | Colour, share: np.ndarray) -> None:
    """Lays a picture or a colour over the canvas, by a share from 0 to 1 for each pixel."""
    layer = paint if isinstance(paint, np.ndarray) else filled(canvas.shape[0], canvas.shape[1], paint)
    share = share.astype(np.float32, copy=False)
    canvas[:] = cv2.blendLinear(canvas, layer, 1 - share, share)


def stamp(canvas: np.ndarray, mask: np.ndarray, x: float, y: float, ink: Colour) -> None:
    """Prints a mask with its centre at a point."""
    top, left = round(y - mask.shape[0] / 2), round(x - mask.shape[1] / 2)
    under = canvas[max(top, 0) : max(top + mask.shape[0], 0), max(left, 0) : max(left + mask.shape[1], 0)]
    if under.size:
        part = mask[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        blend(under, ink, part * np.float32(1 / 255))


def word(typeface: Typeface, text: str, gap: int = 6) -> np.ndarray:
    glyphs = [typeface[character] for character in text]
    line = np.zeros((max(len(glyph) for glyph in glyphs), sum(g.shape[1] + gap for g in glyphs) - gap), np.uint8)
    left = 0
    for glyph in glyphs:
        line[-len(glyph) :, left : left + glyph.shape[1]] = glyph
        left += glyph.shape[1] + gap
    return line


def write(canvas: np.ndarray, art: Art, x: float, y: float, height: float, lines: int, ink: Colour) -> None:
    """Lines of nonsense, centred on x."""
    typeface, leading = choice(art.typefaces), uniform(1.1, 1.7)
    alphabet = choice([string.ascii_uppercase, string.ascii_letters + string.digits, string.digits + "AJQK$€"])
    for line in range(lines):
        mask = word(typeface, "".join(choices(alphabet, k=randint(1, 12))), randint(4, 30))
        stamp(canvas, sized(mask, mask.shape[1] * height / len(mask), height), x, y + line * leading * height, ink)


def motif(art: Art) -> np.ndarray:
    """Something that cloths and backs repeat: often a suit."""
    return choice(choice([art.drawings, art.signs, *choices(list(art.suits.values()), k=2)]))


def pattern(art: Art, height: int, width: int, pitch: int, ground: Colour, ink: Colour) -> np.ndarray:
    tile = filled(2 * pitch, 2 * pitch, ground)
    size, pair = pitch * uniform(0.5, 1), (motif(art), motif(art))
    for x, y in ((0, 0), (1, 1), (0, 1), (1, 0))[: choice([2, 4])]:
        mask = sized(np.rot90(pair[y], choice([0, 0, 0, 2])), size * 0.9, size)
        stamp(tile, mask, (x + 0.5) * pitch, (y + 0.5) * pitch, ink if chance(0.8) else colour())
    return np.tile(tile, (height // len(tile) + 1, width // len(tile) + 1, 1))[:height, :width].copy()


def doodle(canvas: np.ndarray, art: Art, count: int, size: float, inks: list[Colour]) -> None:
    height, width, _ = canvas.shape
    for _ in range(count):
        side = size * spread(0.3, 1.5)
        mask = sized(np.rot90(choice(art.drawings) if chance(0.7) else motif(art), randint(0, 3)), side, side)
        stamp(canvas, mask, uniform(0, width), uniform(0, height), choice(inks))
