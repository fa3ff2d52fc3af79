"""Holds a picture on the grid against every face at once, cell by cell, by the direction and colour of its edges."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.faces.grid import CELL, CELLS, COLUMNS, MIDDLE, ROWS

SOFTNESS = 1.1  # pixels of blur, which forgives a soft lens and a curled card
FAINT = 0.25  # the energy of a cell under which its edges count for little: a scuff, or the grain of the paper
NOISE = 0.03  # and by how much two pictures of bare paper may differ
GAINS = 0.35, 2.0  # of the picture's contrast over the face's
UNEVEN = 1.3  # the most by which glare or a shadow may change that from cell to cell
OFF_COLOUR = 0.5, 0.8  # shares of white by which a cell's plain colour begins to clash, and clashes wholly
CLASH = 1.5  # a cell that clashes counts so many times as much as one that agrees
COVERED = 3.0  # what it costs, in cells, to suppose that something unknown lies over part of a face
# Two faces differ in the cells where they clash by this share of their worst, or by this much in any case.
TELLING, PLAINLY = 0.3, 0.18
DARKEST = 64  # grey levels of the faintest white
TINTED = 0.6  # a white that lacks more of one colour is no white. Half of a tint is taken for the lamp's
VIVID = 1.8  # a difference of colour counts so many times as much as one of brightness
_WAYS = (1, 0), (0, 1)
_VIVID = VIVID * np.eye(3) + (1 - VIVID) / 3


def _views() -> np.ndarray:
    """The cells that show of a face: all, or those on one side of a straight edge."""
    turns = np.radians(np.arange(0, 360, 15))
    along = np.column_stack([np.cos(turns), np.sin(turns)]) @ (CELLS - MIDDLE).T
    sides = np.unique(np.vstack([along < edge for edge in np.arange(-8, 9) * CELL + 0.1]), axis=0)
    return sides[sides.any(axis=1)][::-1]


VIEWS = _views()
INNER = np.pad(np.ones((ROWS - 2, COLUMNS - 2), np.float32), 1).ravel()  # all cells but those at the rim
_WEIGHTS = VIEWS.astype(np.float32)
# Of two edges that explain as much, the one that claims less of the table.
_COSTS = np.where(VIEWS.all(axis=1), 0, COVERED + VIEWS.mean(axis=1)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Print:
    """A picture on the grid, cell by cell, in shares of its white."""

    edges: np.ndarray
    colours: np.ndarray

    @classmethod
    def of(cls, view: np.ndarray) -> Print:
        soft = cv2.GaussianBlur(view.astype(np.float32), (7, 7), SOFTNESS)
        whites = np.array([plane.max() for plane in cv2.split(soft)]).clip(DARKEST)
        whites = np.sqrt(whites.max() * whites.clip(TINTED * whites.max()))
        soft = cv2.transform(soft, (_VIVID if view.ndim == 3 else np.full((1, 1), 3**0.5)) / whites)
        slopes = np.stack(
            [cv2.Sobel(plane, -1, *way, ksize=1, scale=0.5) for plane in cv2.split(soft) for way in _WAYS]
        )
        edges = slopes.reshape(-1, ROWS, CELL, COLUMNS, CELL).transpose(1, 3, 0, 2, 4).reshape(len(CELLS), -1)
        colours = cv2.resize(soft, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
        return cls(edges, colours.reshape(len(CELLS), -1) / (1 if view.ndim == 3 else 3**0.5))

    @property
    def turned(self) -> np.ndarray:
        """The edges, upside down."""
        return -self.edges.reshape(len(CELLS), -1, CELL * CELL)[::-1, :, ::-1].reshape(len(CELLS), -1)


@dataclass(frozen=True, eq=False)
class Likeness:
    """A row for each face, and then for each upside down; a column for each cell. Blank on blank is 0 in both."""

    view: np.ndarray  # the picture on the grid
    agrees: np.ndarray
    clashes: np.ndarray
    stains: np.ndarray  # the plain colour is wrong, as where the table shows

    def scores(self, free: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row, how many cells' worth of print speaks for it, and the one of VIEWS that makes it so."""
        scores = ((self.agrees - CLASH * np.maximum(self.clashes, self.stains)) * free) @ _WEIGHTS.T - _COSTS
        return scores.max(axis=1), scores.argmax(axis=1)


class Prints:
    """The prints of a set's faces, on which near twins lie exactly alike."""

    def __init__(self, views: Sequence[np.ndarray]) -> None:
        self._views = views
        first = Print.of(views[0])
        self._edges = np.empty((*first.edges.shape, len(views)), np.float32)
        colours = np.empty((first.colours.shape[1], len(views), len(CELLS)), np.float32)
        for number, view in enumerate(views):
            each = Print.of(view)
            self._edges[..., number], colours[:, number] = each.edges, each.colours.T
        energy = np.einsum("cef,cef->fc", self._edges, self._edges, order="C")
        self._energy = np.vstack([energy, energy[:, ::-1]])
        self._colours = np.concatenate([colours, colours[..., ::-1]], axis=1)
        # At the rim, an edge where the face has none may be the card's own.
        self._trusted = np.maximum(INNER, self._energy / (self._energy + FAINT))
        self._differences: dict[int, np.ndarray] = {}

    def amount(self, face: int) -> np.ndarray:
        """How well each cell of a face agrees with itself."""
        return self._energy[face] / (self._energy[face] + FAINT / 2)

    def likeness(self, view: np.ndarray) -> Likeness:
        seen = Print.of(view)
        both = (np.stack([seen.edges, seen.turned], axis=1) @ self._edges).transpose(1, 2, 0).copy()
        common, energy = np.vstack([both[0], both[1, :, ::-1]]), np.einsum("ce,ce->c", seen.edges, seen.edges)
        trust = np.square(np.square(np.maximum(common, 0)) / ((self._energy + FAINT) * (energy + FAINT / 4))) + 1e-9
        trust /= trust.sum(axis=1, keepdims=True)
        ratio = np.sqrt((energy + 1e-4) / (self._energy + 1e-4))
        gain = np.einsum("fc,fc->f", trust, ratio).clip(*GAINS)[:, None]
        local = np.minimum(np.maximum(ratio, gain / UNEVEN), gain * UNEVEN)
        total = local * local * self._energy + energy
        agreed, scale = 2 * local * common, total + FAINT * gain * gain
        off = seen.colours.T[:, None] - gain * self._colours
        off = np.abs(off - np.einsum("fc,kfc->kf", trust, off)[..., None]).max(axis=0)
        wrong = ((off - OFF_COLOUR[0]) / (OFF_COLOUR[1] - OFF_COLOUR[0])).clip(0, 1)
        clashes = np.maximum(total - agreed - NOISE, 0) / scale * self._trusted
        return Likeness(view, agreed / scale, clashes, wrong * INNER)

    def differences(self, face: int) -> np.ndarray:
        """By how much each row of a Likeness clashes with this face, in the cells that tell the two apart."""
        if face not in self._differences:
            clashes = self.likeness(self._views[face]).clashes
            least = np.minimum(TELLING * (clashes * INNER).max(axis=1, keepdims=True), PLAINLY)
            self._differences[face] = (clashes * (clashes >= least)).astype(np.float16)
        return self._differences[face].astype(np.float32)
