"""Tells twins apart by the tone within their lines, as a hatched shape from an empty one. Their edges are alike."""

from __future__ import annotations

import cv2
import numpy as np

from vision.faces.comparing import INNER
from vision.faces.grid import CELL, COLUMNS, HEIGHT, ROWS, WIDTH, ink

STEP = 2  # pixels of the grid to one that is compared
SOFTNESS = 1.5  # pixels of blur, in which hatching is a tone
LENSES = 0.7, 1.4  # steps of further blur, of which a soft lens is some mixture


def _lights() -> list[np.ndarray]:
    """Light that falls unevenly is some mixture of these."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, side // STEP) for side in (HEIGHT, WIDTH)), indexing="ij")
    return [np.ones_like(x), x, y, x * x, x * y, y * y]


_LIGHTS = _lights()


def tones(view: np.ndarray) -> np.ndarray:
    soft = cv2.GaussianBlur(ink(view).astype(np.float32) / 255, (0, 0), SOFTNESS)
    return cv2.resize(soft, (WIDTH // STEP, HEIGHT // STEP), interpolation=cv2.INTER_AREA)


def unexplained(seen: np.ndarray, face: np.ndarray, cells: np.ndarray) -> float:
    """The share of the tones seen in these cells that is not the face's, under any lamp and through any lens."""
    within = (cells * INNER > 0).reshape(ROWS, COLUMNS).repeat(CELL // STEP, 0).repeat(CELL // STEP, 1)
    softer = (cv2.GaussianBlur(face, (0, 0), lens) for lens in LENSES)
    terms, wanted = np.array([*_LIGHTS, face, *softer, *np.gradient(face)])[:, within], seen[within]

    def left(terms: np.ndarray) -> float:
        weights = np.linalg.solve(terms @ terms.T + 1e-6 * np.eye(len(terms)), terms @ wanted)
        return float(np.square(wanted - weights @ terms).sum()) + 1e-6

    return left(terms) / left(terms[: len(_LIGHTS)])
