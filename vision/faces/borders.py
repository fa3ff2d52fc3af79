"""The border of the one card in a photograph: four straight edges that end where they meet.

The lines of a grain or of a checked cloth run on past such corners, and an emblem's enclose less.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.faces.face import NARROWEST
from vision.shapes import clockwise, contrast_of

FAINTEST = 0.7  # grey levels a pixel: a white card on a white table has no more of an edge
SHORTEST = 0.03  # of the picture's long side, for an edge that is worth a line. A card's short side is twice that
MOST_LINES = 64  # a striped cloth has fifty
ALONG = 2.0  # pixels from a line, within which an edge is part of it
SLANT = 0.25  # the sine of the angle by which perspective may put a side out of true
ROUNDED, BEYOND = 0.05, 0.15  # of a side: what a corner takes of it, and how far past that it must be seen to end
RUNNING_ON = 0.5  # what that costs a side, which may happen to lie on a line of the cloth
UNTIDY = 0.4  # the neatness of all four sides together, under which lines only chance to enclose something
LARGER = 0.4  # the power of its area by which a card is preferred to the panel on it, whose edges are often neater


def border_in(picture: np.ndarray, marks: np.ndarray) -> np.ndarray | None:
    """The corners of the neatest one that holds the most of these points, which are x + iy."""
    if len(lines := _lines(picture)) < 4:
        return None
    starts, ways, edged = map(np.array, zip(*lines, strict=True))
    points = starts[:, None] + ways[:, None] * np.arange(edged.shape[1])
    in_view = (points.real > 0) & (points.imag > 0) & (points.real < picture.shape[1]) & (points.imag < len(picture))
    turns = ways.conj()[:, None] * ways
    meets = ((starts - starts[:, None]).conj() * ways).imag / (turns.imag + 1e-9)  # how far along each, each other is
    pairs = np.argwhere(np.triu(np.abs(turns.imag) < SLANT, 1))
    # Each line as a side between each parallel pair, and then each such pair between each other.
    lengths, square = np.ptp(meets[:, pairs], axis=2) + 1, np.abs(turns.real)[:, pairs].max(axis=2) < SLANT
    sides = _neatness(edged, in_view, meets[:, pairs].min(axis=2), lengths) * square
    neat = sides.astype(np.float32)[pairs].prod(axis=1)
    neat, lengths = neat * neat.T, lengths.astype(np.float32)[pairs].mean(axis=1)
    short, long = np.minimum(lengths, lengths.T), np.maximum(lengths, lengths.T)
    shaped = (short > NARROWEST * long) & (short > 2 * SHORTEST * max(picture.shape))
    offsets = ((marks - starts[:, None]) / ways[:, None]).imag
    between = (offsets[pairs].prod(axis=1) * turns.real[tuple(pairs.T)][:, None] < 0).astype(np.float32)
    worth = shaped * (neat > UNTIDY) * neat * (between @ between.T) * (lengths * lengths.T) ** LARGER
    if not worth.any():
        return None
    best = pairs[list(divmod(worth.argmax(), len(pairs)))].T.ravel()
    corners = starts[best] + ways[best] * meets[best, np.roll(best, 1)]
    return clockwise(np.stack([corners.real, corners.imag], axis=1).astype(np.float32))


def _neatness(edged: np.ndarray, in_view: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For stretches of each line: 1 if all is on an edge, and that edge is seen to go no farther."""

    def count(pixels: np.ndarray, first: float, last: float) -> np.ndarray:
        low, high = ((starts + at * lengths).clip(0, pixels.shape[1] - 1).astype(int) for at in (first, last))
        return np.take_along_axis(sums := pixels.cumsum(axis=1), high, 1) - np.take_along_axis(sums, low, 1)

    shown = count(edged > 0, ROUNDED, 1 - ROUNDED) / ((1 - 2 * ROUNDED) * lengths)
    spare, room = (count(pixels, -BEYOND, 0) + count(pixels, 1, 1 + BEYOND) for pixels in (edged, in_view))
    return shown * (1 - RUNNING_ON * np.minimum(spare / (room + 1), 1))


def _lines(picture: np.ndarray) -> list[tuple[complex, complex, np.ndarray]]:
    """The boldest. Each has a start and a direction, and for each pixel along it how strong an edge is, up to 1."""
    (pieces, strengths), reach = _pieces(picture), sum(picture.shape[:2])
    lines: list[tuple[complex, complex, np.ndarray]] = []
    free = np.abs(pieces[:, 1] - pieces[:, 0]) > SHORTEST * max(picture.shape)
    while free.any() and len(lines) < MOST_LINES:
        one, other = pieces[free.argmax()]
        way = (other - one) / abs(other - one)
        places = (pieces - one) / way + reach
        on_it, edged = np.abs(places.imag).max(axis=1) < ALONG, np.zeros(2 * reach)
        for (first, last), strength in zip(np.sort(places[on_it].real).astype(int), strengths[on_it], strict=True):
            edged[first:last] = edged[first:last].clip(min(strength / strengths[free.argmax()], 1))
        lines.append((one - reach * way, way, edged))
        free &= ~on_it
    return lines


def _pieces(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The two ends of each straight piece of an edge in any colour, and its strength. The boldest come first."""
    detector = cv2.createLineSegmentDetector(scale=0.7, quant=FAINTEST)
    found = [each for channel in cv2.split(picture) if (each := detector.detect(channel)[0]) is not None]
    ends = np.concatenate([np.empty((0, 1, 4)), *found]).reshape(-1, 2, 2)
    x, y = np.linspace(ends[:, 0], ends[:, 1], 9).clip(0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    pieces, strengths = ends @ (1, 1j), contrast_of(picture).max(axis=2)[y, x].mean(axis=1) + 1
    order = np.argsort(-strengths * np.abs(pieces[:, 1] - pieces[:, 0]))
    return pieces[order], strengths[order]
