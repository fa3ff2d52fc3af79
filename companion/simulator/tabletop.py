"""The surfaces that the simulator plays on."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

# Each with its dark and light colours, as RGB.
SURFACES = (
    ("wood", (66, 38, 22), (136, 88, 50)),
    ("felt", (18, 72, 50), (36, 112, 78)),
    ("wood", (138, 98, 58), (204, 164, 112)),
    ("felt", (20, 46, 80), (40, 80, 124)),
    ("cloth", (142, 52, 48), (222, 210, 190)),
    ("wood", (62, 24, 18), (128, 60, 38)),
    ("felt", (78, 20, 30), (124, 40, 50)),
)
WIDTH, HEIGHT = 1536, 864


def clouds(chance: np.random.Generator, across: int, down: int) -> np.ndarray:
    coarse = chance.standard_normal((down, across), dtype=np.float32)
    return cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)


def _wood(chance: np.random.Generator) -> np.ndarray:
    rings = np.arange(HEIGHT, dtype=np.float32)[:, None] * 0.3 + 5 * clouds(chance, 5, 12)
    shade = 0.5 + 0.07 * np.sin(rings) + 0.07 * clouds(chance, 30, 500) + 0.08 * clouds(chance, 4, 40)
    plank = HEIGHT // 4
    for top in range(-plank // 2, HEIGHT, plank):
        rows = slice(max(top, 0), top + plank)
        shade[rows] = np.roll(shade[rows], HEIGHT // 9, axis=0) + chance.uniform(-0.1, 0.1)
        shade[rows][-2:] -= 0.5
    return shade


def _felt(chance: np.random.Generator) -> np.ndarray:
    return 0.55 + 0.08 * clouds(chance, 1000, 560) + 0.03 * clouds(chance, 90, 50) + 0.04 * clouds(chance, 7, 4)


def _cloth(chance: np.random.Generator) -> np.ndarray:
    warp, weft = ((np.arange(length) // 40 % 2).astype(np.float32) for length in (WIDTH, HEIGHT))
    threads = clouds(chance, 800, 60) + clouds(chance, 100, 450)
    return 0.1 + 0.4 * (warp[None, :] + weft[:, None]) + 0.035 * threads


@cache
def tabletop(surface: int) -> np.ndarray:
    """One of SURFACES, as BGR."""
    kind, dark, light = SURFACES[surface]
    shade = {"wood": _wood, "felt": _felt, "cloth": _cloth}[kind](np.random.default_rng(surface))
    channels = [cv2.convertScaleAbs(shade, alpha=high - low, beta=low) for low, high in zip(dark, light, strict=True)]
    return cv2.merge(channels[::-1])
