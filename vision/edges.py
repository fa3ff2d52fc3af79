"""Finds cards by their four straight edges, on a table that no threshold parts them from: a white or patterned one.

Places are complex numbers, and a shape is four of them, clockwise.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from vision.areas import Picture, hull, whole
from vision.scene import Area
from vision.shapes import SMALLEST, WIDTHS, WORKING_SIDE, Patch, clockwise

FAINTEST = 0.6  # grey levels a pixel: a white card on a white table has no more of an edge
SHORTEST = 0.3  # of the smallest card's height, for a piece of an edge
LARGEST = 0.4  # of the picture's long side, for a card
# A checked cloth has thousands of each. These bound the time, and hold the memory to some 25 MB.
MOST_PIECES, MOST_CHAINS, MOST_SHAPES, MOST_CARDS = 700, 12_000, 1500, 24
# The sines of the angles by which perspective may turn opposite sides apart, and put a corner out of square.
SLANT, SKEW = 0.2, 0.45
# A piece may run so many pixels past its corner, along a line of the cloth, or stop so many of its lengths short of it.
OVERRUN, GAP = 6, 6
LARGER = 0.25  # the power of its area by which a card is preferred to a part of its picture, whose edges may be neater
RIM, EVEN = 0.08, 0.02  # of a card's height: its widest margin round a printed frame, and by how much that may taper

# A side is judged in stretches, each the mean of some samples along it, which lifts the edge out of the noise.
STRETCHES, ALONG = 8, 4
ROUNDED = 0.08  # of a side, left out at each corner
ACROSS = np.arange(-3, 4, dtype=np.float32)  # pixels outwards from a side
FAINT = 0.015  # a stretch shows an edge where the paper darkens by this share
PAPER = 0.85  # and where that paper is this near to the rest of the card's rim, as the checks of a cloth are not
COMPLETE = 0.9  # of a card's stretches do


def edged_in(frame: Picture, areas: Sequence[Area], widths: tuple[float, float] = WIDTHS) -> list[np.ndarray]:
    """The corners of each card with a pale rim, as `shapes_in` gives them. It takes about three times as long."""
    side = max(frame.shape[:2])
    table = Patch.of(frame, areas, hull(areas) if areas else whole(frame), scale := min(WORKING_SIDE / side, 1.0))
    heights = SMALLEST * scale * side, LARGEST * scale * side
    shapes = _enclosed(_pieces(table.pixels, SHORTEST * heights[0]), heights, widths)
    if not len(shapes):
        return []
    shown = _shown(table.pixels, shapes)
    complete = shapes[np.argsort(-shown, kind="stable")[: np.count_nonzero(shown >= COMPLETE)]]
    cards = islice(_apart(complete), MOST_CARDS)
    return [cv2.transform(clockwise(_points(card))[None], table.to_frame[:2])[0] for card in cards]


def _pieces(picture: np.ndarray, shortest: float) -> np.ndarray:
    """The two ends of the boldest straight pieces of edge that have an even light to their right."""
    found = cv2.createLineSegmentDetector(quant=FAINTEST).detect(picture)[0]
    pieces = np.empty((0, 2), np.complex64) if found is None else found.view(np.complex64)[:, 0, ::-1]
    if not len(pieces := pieces[np.abs(pieces[:, 1] - pieces[:, 0]) > shortest]):
        return pieces
    rim, beyond = _either_side(picture, pieces[:, 0], pieces[:, 1])
    boldness = np.abs(pieces[:, 1] - pieces[:, 0]) * rim.mean(axis=1) * np.sqrt((rim - beyond).mean(axis=1).clip(0))
    boldness *= rim.min(axis=1) > PAPER * rim.max(axis=1)
    return pieces[np.argsort(-boldness)[: min(np.count_nonzero(boldness), MOST_PIECES)]]


def _enclosed(pieces: np.ndarray, heights: tuple[float, float], widths: tuple[float, float]) -> np.ndarray:
    """Each shape like a card's that has one of these pieces in each side, the likeliest first."""
    starts, lengths = pieces[:, 0], np.abs(pieces[:, 1] - pieces[:, 0])
    ways = (pieces[:, 1] - starts) / lengths
    turns = ways.conj()[:, None] * ways
    meets = ((starts - starts[:, None]).conj() * ways).imag / (turns.imag + 1e-9)  # how far along each, each other is
    # From one side to the next: each piece ends short of the corner that they make, and not far from it.
    ahead, behind = meets - lengths[:, None], -meets.T
    leads = (turns.imag > 0) & (np.abs(turns.real) < SKEW) & (np.minimum(ahead, behind) > -OVERRUN)
    leads &= (ahead < GAP * lengths[:, None]) & (behind < GAP * lengths) & (meets < heights[1]) & (behind < heights[1])
    # Three sides, from the boldest on, and then each piece that closes them.
    chains = np.argwhere(np.triu(leads))[:MOST_CHAINS]
    chains = _longer(chains, np.triu(np.abs(turns.imag) < SLANT), leads)
    chains = _longer(chains, np.triu(leads.T), leads)
    chains = chains[np.abs(turns[chains[:, 1], chains[:, 3]].imag) < SLANT]
    shapes = starts[chains] + ways[chains] * meets[chains, np.roll(chains, -1, axis=1)]
    spans = np.abs(shapes - np.roll(shapes, 1, axis=1))
    short, long = np.sort(spans[:, :2] + spans[:, 2:]).T / 2
    shaped = (heights[0] < long) & (long < heights[1]) & (widths[0] * long <= short) & (short <= widths[1] * long)
    worth = (lengths[chains[shaped]] / spans[shaped]).mean(axis=1) * (short * long)[shaped] ** LARGER
    return shapes[shaped][np.argsort(-worth)[:MOST_SHAPES]]


def _longer(chains: np.ndarray, fits_the_first: np.ndarray, follows_the_last: np.ndarray) -> np.ndarray:
    """Each chain of pieces with each one more that may come next."""
    rows, following = np.nonzero(fits_the_first[chains[:, 0]] & follows_the_last[chains[:, -1]])
    return np.column_stack([chains[rows[:MOST_CHAINS]], following[:MOST_CHAINS]])


def _shown(picture: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """For each, the share of its border along which an even, pale rim ends."""
    sides = _either_side(picture, shapes.ravel(), np.roll(shapes, -1, axis=1).ravel())
    rim, beyond = (each.reshape(len(shapes), -1) for each in sides)
    paper = np.median(rim, axis=1, keepdims=True)
    return ((rim > PAPER * paper) & (paper > PAPER * rim) & (beyond < (1 - FAINT) * rim)).mean(axis=1)


def _either_side(picture: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each stretch of each line, the lightest level just to its right, and the darkest just to its left."""
    runs, along = (ends - starts)[:, None], np.linspace(ROUNDED, 1 - ROUNDED, STRETCHES * ALONG, dtype=np.float32)
    points, outwards = starts[:, None] + runs * along, -1j * runs / np.abs(runs)
    lines = (cv2.remap(picture, _points(points + step * outwards), None, cv2.INTER_LINEAR) for step in ACROSS)
    profiles = np.array([line.reshape(-1, STRETCHES, ALONG).mean(axis=2) for line in lines])
    return profiles[ACROSS < 0].max(axis=0), profiles[ACROSS >= 0].min(axis=0)


def _apart(shapes: np.ndarray) -> Iterator[np.ndarray]:
    """The first, or the card on which it is a frame; and so on with those that lie elsewhere."""
    while len(shapes):
        runs = np.roll(shapes, -1, axis=1) - shapes
        near, far = np.moveaxis(np.sort(_depths(shapes, shapes[0]))[..., :2], 2, 0) / np.abs(runs[0]).max()
        around = ((near > -EVEN) & (far < RIM) & (far - near < EVEN)).all(axis=1)
        yield (card := shapes[np.argmax(np.abs(runs).sum(axis=1) * around)])
        holds_it = (_depths(shapes, card.mean(keepdims=True)) > 0).all(axis=(1, 2))
        is_held = (_depths(card[None], shapes.mean(axis=1)) > 0).all(axis=(0, 1))
        shapes = np.delete(shapes, [0, *np.flatnonzero(holds_it | is_held)], axis=0)


def _depths(shapes: np.ndarray, places: np.ndarray) -> np.ndarray:
    """How far within each side of each shape each of these places is."""
    runs = np.roll(shapes, -1, axis=1) - shapes
    return ((places - shapes[..., None]) * (np.abs(runs) / runs)[..., None]).imag


def _points(places: np.ndarray) -> np.ndarray:
    return np.stack([places.real, places.imag], axis=-1).astype(np.float32)
