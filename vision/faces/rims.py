"""Widens the outline of a printed frame to its card's own edge, which on a pale or patterned table is the fainter."""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np

from vision.edges import FAINT, PAPER, ROUNDED, STRETCHES
from vision.faces.grid import mapped
from vision.shapes import sides

HEIGHT = 200  # pixels of the outline in an upright view, in which all else is measured
WIDEST = 18  # that a rim may be: 7 mm of a playing card, which is less than the gap in a row
MIDST = slice(2, 7)  # where any rim shows its colour, clear of the frame's ink
SOFT = 2  # over which an edge is blurred
TAPER = 4  # by which an outline may be out of true, from one end of a side to the other
MISSED = 1  # stretches of a side that need show no edge, where the cloth is as pale as the rim

# Each line at which a rim may end, by its distance from the two ends of a side. A nearer one is the outline's own.
_LINES = np.array([(a, b) for a, b in product(range(WIDEST), repeat=2) if abs(a - b) <= TAPER and (a + b) / 2 >= SOFT])
_OUTWARDS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
_MARGIN = 2 * WIDEST + SOFT


def with_its_rim(frame: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """The outline of a plain, pale margin that ends beyond all four sides of this shape, or else the shape itself."""
    across, down = sides(shape)
    width = round(HEIGHT * across / down)
    square = np.array([(0, 0), (width, 0), (width, HEIGHT), (0, HEIGHT)], np.float32) + _MARGIN - 0.5
    to_view, size = cv2.getPerspectiveTransform(shape, square), (width + 2 * _MARGIN, HEIGHT + 2 * _MARGIN)
    view = cv2.warpPerspective(frame, to_view, size, borderMode=cv2.BORDER_REPLICATE)
    margins = np.array([_above(np.rot90(view, side)) for side in range(4)])
    rim = np.median(margins[:, MIDST], axis=(0, 1, 2))
    # Round a card on a darker table, a lens leaves a halo that fades as a rim would end.
    if rim.max() < PAPER * np.percentile(view[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].max(axis=2), 95):
        return shape
    if len(ends := np.array([line for margin in margins if (line := _end_of(rim, margin)) is not None])) < len(margins):
        return shape
    # The threads of a pale cloth seem to end a rim too, but then again farther out.
    if all(_end_of(rim, margin[WIDEST:]) is not None for margin in margins):
        return shape
    corners = square + ends[:, :1] * _OUTWARDS + np.roll(ends[:, 1:] * _OUTWARDS, 1, axis=0)
    return mapped(np.linalg.inv(to_view), corners).astype(np.float32)


def _above(view: np.ndarray) -> np.ndarray:
    """At each distance above the outline, the colour of each stretch."""
    corner = _MARGIN + round(ROUNDED * (view.shape[1] - 2 * _MARGIN))
    strip = view[_MARGIN::-1, corner:-corner].astype(np.float32)
    return cv2.resize(strip, (STRETCHES, len(strip)), interpolation=cv2.INTER_AREA)


def _end_of(rim: np.ndarray, margin: np.ndarray) -> np.ndarray | None:
    """The farthest line along which this colour darkens. A nearer one is a frame; a shadow only lightens outwards."""
    rows = np.rint(np.linspace(_LINES[:, 0], _LINES[:, 1], STRETCHES, axis=1)).astype(int)
    inside, outside = (margin[rows + step, np.arange(STRETCHES)] for step in (0, SOFT))
    is_rim = np.abs(inside - rim).max(axis=2) < (1 - PAPER) * rim.max()
    darkening = np.sort((inside - outside).max(axis=2) * is_rim)[:, MISSED]
    if not (edged := darkening > FAINT * rim.max()).any():
        return None
    distances = _LINES.mean(axis=1)
    return _LINES[np.argmax(darkening * (distances >= distances[edged].max() - SOFT))] + 0.5
