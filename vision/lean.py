"""How the camera leans, from the outlines of cards: all are rectangles of one size, and of a nearly known shape.

An outline is four corners in the frame, in order round the card. Places are complex numbers.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from vision.shapes import WIDTH

# What is expected before any card is seen, and by how much it may differ. A lens's focal length is given over the
# frame's long side, as a logarithm: most webcams and phones see from 55° to 85° across.
LENS, LENS_SLACK = math.log(0.77), 0.3
LEAN_SLACK = 1.0  # radians: of two leans that explain one card alike, the lesser
CORNER_SLACK = 0.004  # card heights by which a corner is mislaid, by a curl or by the lens
STEEPEST = math.radians(62)  # the search goes a little past what is promised
MISFIT = 0.025  # card heights: an outline whose corners are farther out is no card of this table
ROUNDS, STARTS = 8, 4

_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


@dataclass(frozen=True)
class Shape:
    """A rectangle's width over its height, and by how much that may differ."""

    width: float
    slack: float


CARDS, TAGS = Shape(WIDTH, 0.04), Shape(1.0, 0.002)


@dataclass(frozen=True, eq=False)
class Lean:
    """A camera's lean, and the cards that tell it."""

    to_table: np.ndarray  # the homography from the frame to the table, in card heights
    degrees: float  # from straight down
    outlines: np.ndarray  # those that agree
    error: float  # of their corners, in card heights


def lean_of(outlines: np.ndarray, frame_size: tuple[int, int], shape: Shape = CARDS) -> Lean | None:
    """The lean that makes cards of these outlines, or of most of them."""
    middle, side = complex(frame_size[0] - 1, frame_size[1] - 1) / 2, max(frame_size)
    least = max(len(outlines) // 2, 1)
    while len(outlines) >= least:
        seen = (outlines - middle) / side
        guess = _best(seen, shape)
        to_table = _homographies(guess[None])[0]
        misfits, height = _misfits(mapped(to_table, seen)[None], guess[3:])
        errors = np.sqrt(np.mean(np.abs(misfits[0]) ** 2, axis=1))
        if errors.max() < MISFIT:
            centred = np.array([[1, 0, -middle.real], [0, 1, -middle.imag], [0, 0, side]])
            to_table = np.diag([1, 1, height[0]]) @ to_table @ centred
            return Lean(to_table, math.degrees(math.hypot(*guess[:2])), outlines, float(np.sqrt(np.mean(errors**2))))
        outlines = np.delete(outlines, errors.argmax(), axis=0)
    return None


def error_of(outlines: np.ndarray, height: float | None = None) -> float:
    """How far these are, as they lie, from being cards of one size, or of this height. In card heights."""
    widths = CARDS.width + CARDS.slack * np.linspace(-1.5, 1.5, 25)
    misfits, _ = _misfits(np.repeat(outlines[None], len(widths), axis=0), widths, height)
    return float(np.sqrt(np.mean(np.abs(misfits) ** 2, axis=(1, 2)).min()))


def mapped(matrix: np.ndarray, places: np.ndarray) -> np.ndarray:
    """By one homography, or by each of a stack."""
    x, y, depth = np.moveaxis(matrix @ [places.real.ravel(), places.imag.ravel(), np.ones(places.size)], -2, 0)
    return ((x + 1j * y) / depth).reshape(*matrix.shape[:-2], *places.shape)


def _best(seen: np.ndarray, shape: Shape) -> np.ndarray:
    """A guess is a row: the lean towards x and y, the lens, and the cards' width. One card often has two good ones."""
    leans = np.linspace(-STEEPEST, STEEPEST, 21)
    grid = np.stack(np.meshgrid(leans, leans, LENS, shape.width), -1).reshape(len(leans), len(leans), 4)
    costs = _costs(grid.reshape(-1, 4), seen, shape).reshape(grid.shape[:2])
    around = np.lib.stride_tricks.sliding_window_view(np.pad(costs, 1, "edge"), (3, 3)).min(axis=(2, 3))
    dips = costs <= around
    guesses = np.array([_improved(guess, seen, shape) for guess in grid[dips][np.argsort(costs[dips])[:STARTS]]])
    return guesses[_costs(guesses, seen, shape).argmin()]


def _improved(guess: np.ndarray, seen: np.ndarray, shape: Shape) -> np.ndarray:
    """Gauss and Newton's steps, each as long as does most good."""
    nudge = 1e-5
    for _ in range(ROUNDS):
        here, *beside = _residuals(np.vstack([guess, guess + nudge * np.eye(4)]), seen, shape)
        step = np.linalg.lstsq((beside - here).T / nudge, -here, rcond=None)[0]
        tries = guess + np.outer([0, 0.1, 0.4, 1], step.clip(-1, 1))
        guess = tries[_costs(tries, seen, shape).argmin()]
    return guess


def _costs(guesses: np.ndarray, seen: np.ndarray, shape: Shape) -> np.ndarray:
    too_steep = np.hypot(guesses[:, 0], guesses[:, 1]) > STEEPEST
    return np.square(_residuals(guesses, seen, shape)).sum(axis=1) + 1e9 * too_steep


def _residuals(guesses: np.ndarray, seen: np.ndarray, shape: Shape) -> np.ndarray:
    misfits = _misfits(mapped(_homographies(guesses), seen), guesses[:, 3])[0].reshape(len(guesses), -1) / CORNER_SLACK
    surprises = (guesses - (0, 0, LENS, shape.width)) / (LEAN_SLACK, LEAN_SLACK, LENS_SLACK, shape.slack)
    return np.hstack([misfits.real, misfits.imag, surprises])


def _homographies(guesses: np.ndarray) -> np.ndarray:
    """Each turns the camera, by the shortest way, until it looks straight down."""
    angle = np.hypot(guesses[:, 0], guesses[:, 1])
    x, y = guesses[:, :2].T * np.sinc(angle / np.pi)
    z, lens = np.cos(angle), np.exp(guesses[:, 2])
    rows = [[1 - x * x / (1 + z), -x * y / (1 + z), -x * lens], [-x * y / (1 + z), 1 - y * y / (1 + z), -y * lens]]
    return np.moveaxis(np.array([*rows, [x, y, z * lens]]), 2, 0)


def _misfits(outlines: np.ndarray, widths: np.ndarray, height: float | None = None) -> tuple[np.ndarray, np.ndarray]:
    """For each set of outlines, how far each corner lies from that of a true card; and the cards' height."""
    corners = outlines - outlines.mean(axis=2, keepdims=True)
    clockwise = (corners[..., :1].conj() * corners[..., 1:2]).imag > 0
    corners = np.where(clockwise, corners, corners[..., ::-1])
    sides = np.abs(corners - np.roll(corners, -1, axis=2))
    upright = sides[..., ::2].sum(axis=2, keepdims=True) < sides[..., 1::2].sum(axis=2, keepdims=True)
    corners = np.where(upright, corners, np.roll(corners, 1, axis=2))
    card = _SQUARE.real * widths[:, None, None] + 1j * _SQUARE.imag
    fits = (corners * card.conj()).sum(axis=2, keepdims=True) / np.square(np.abs(card)).sum(axis=2, keepdims=True)
    heights = np.full((len(fits), 1, 1), height) if height else np.median(np.abs(fits), axis=1, keepdims=True)
    return corners / heights - card * np.exp(1j * np.angle(fits)), heights.ravel()
