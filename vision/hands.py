"""Where a hand lies over the areas. A small network marks it, and the table's past rules out what was always there."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.areas import BLANK, Picture, common, span, whole
from vision.cards.reader import MODELS, Network
from vision.plan import rough
from vision.scene import Area
from vision.shapes import AROUND, shrunk

CARD = 32  # a card's height in the network's pixels, of which a finger is six or seven wide
CELL, BLOCK = 4, 4  # its pixels to a cell of the answer; and the cells, each way, that one pixel of its output holds
LONGEST = 640  # of its pixels along a frame, however small the cards
RESCALED = 1.2  # tags give a slightly different height each time, which is no reason to forget the table
# A blot of cells with the first odds is a hand, if some part of it has the second. These are no logarithms.
LIKELY, PLAIN = 0.7, 1.8
# In squares of a card's height. The end of a thumb counts at the rim of the areas, which no picture on a card reaches.
# A palm counts anywhere, since a sleeve may lie between it and the rim.
THUMB, PALM = 0.07, 0.6
STRIP, SHADOW = 3, 1.5  # cells: the width of a strip of a hand, and the margin that holds its shadow
STIR = 0.12  # the least change that is worth a search: a thumb with its shadow
ALIKE = 8  # tones, or about a tenth: a cell that has changed by less looks as the bare table did
CHANGED = 2  # what a greater change multiplies its odds by
UNCHANGED = 0.75  # a blot with this share of its cells alike is part of the table
UNSTIRRED = 0.9  # and with this share as they were when it was last found, it is the same hand
# Seconds after which it is taken for furniture, so that a leather cup cannot hold a game up for good.
PATIENCE = 10.0
LAPSED = 3.0  # seconds past that time, by which the table cannot have been watched: what has stirred is new

_TONES = np.rint(np.interp(np.log(np.arange(256) + 24), np.log([24, 279]), (0, 255))).astype(np.uint8)
_HUES = np.array([[0.25, 0.45, 0.3, 0], [0, -1.8, 1.8, 108], [-2, 2, 0, 118]])
_SPECK = np.ones((2, 2), np.uint8)


class Tones(NamedTuple):
    """A frame's colours as logarithms, cell by cell."""

    cells: np.ndarray
    pitch: float  # pixels of the frame to a cell


class Hands:
    """Remembers the colours of the bare table, and finds the hands that cover it."""

    def __init__(self) -> None:
        self.tones = Tones(np.zeros((0, 0, 3), np.float32), 1.0)  # of the frame that was last searched
        self._step = math.inf  # the frame's pixels to one of the network's
        self._ground = np.zeros((0, 0, 3), np.float32)  # each cell's tones when last seen under no hand, or NaN
        self._since: np.ndarray = np.zeros((0, 0))  # when a hand came over each cell
        self._due = np.inf
        self._last: list[tuple[np.ndarray, np.ndarray]] = []  # each hand that was last found, and its cells' tones

    def overdue(self, at: float) -> bool:
        """Whether something last reported as a hand would now be taken for furniture."""
        return at >= self._due

    def strips(self) -> tuple[Area, ...]:
        """The hands that were last found, more closely: the rectangle round a slanting arm is mostly table."""
        pitch = self._step * CELL
        pieces = ((x, blot[:, x : x + STRIP]) for blot, _ in self._last for x in range(0, blot.shape[1], STRIP))
        return tuple(_box(piece, pitch).moved(x * pitch, 0).grown(SHADOW * pitch) for x, piece in pieces if piece.any())

    def could_be(self, changed: float, card_height: float) -> bool:
        """Whether one is there, or could have come, when so many pixels have changed where no card explains it."""
        return self._due < np.inf or changed >= STIR * card_height**2

    def find(self, frame: Picture, areas: Sequence[Area], card_height: float, at: float) -> tuple[Area, ...]:
        lapsed, self._due = at >= self._due + LAPSED, np.inf
        step = max(card_height / CARD, max(frame.shape[:2]) / LONGEST)
        if not 1 / RESCALED < step / self._step < RESCALED:
            self._step = step
        picture, pitch = _picture(frame, areas, self._step), self._step * CELL
        tones = cv2.LUT(shrunk(picture, 1 / CELL), _TONES).astype(np.float32)
        self.tones, seen = Tones(tones, pitch), _seen(frame, areas, pitch, tones.shape)
        if not seen.any():
            return ()
        if tones.shape != self._ground.shape:
            self._ground, self._since = np.full_like(tones, np.nan), np.full(seen.shape, np.inf)
            self._last = []
        change = self._change(tones, seen)
        alike = change < ALIKE
        odds = _odds(picture, _round_about(seen & ~alike) & seen) * np.where(change >= ALIKE, CHANGED, 1)
        for blot, then in self._last:
            # A hand that has not stirred is there still, though the network may waver.
            if (np.abs(tones[blot] - then).max(1) < ALIKE).mean() >= UNSTIRRED:
                odds[blot & seen] = PLAIN
            elif lapsed:
                self._since[blot] = np.inf
        found = self._lately_come([blot for blot in _blots(odds, seen) if alike[blot].mean() < UNCHANGED], at)
        self._last = [(blot, tones[blot]) for blot in found]
        covered = cv2.dilate(np.isfinite(self._since).view(np.uint8), AROUND) > 0
        np.copyto(self._ground, tones, where=(seen & ~covered)[..., None])
        return tuple(_box(blot, pitch).grown(pitch / 2) for blot in found)

    def _lately_come(self, blots: list[np.ndarray], at: float) -> list[np.ndarray]:
        since, found = np.full_like(self._since, np.inf), []
        for blot in blots:
            came = np.minimum(self._since[blot], at)
            due = float(np.median(came)) + PATIENCE
            if at < due:
                since[blot], self._due = came, min(self._due, due)
                found.append(blot)
        self._since = since
        return found

    def _change(self, tones: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """How far each cell is from the bare table, but for an even change of light. NaN where that is unknown."""
        change = tones - self._ground
        known = change[seen & ~np.isnan(change[..., 0])]
        return np.maximum.reduce(cv2.split(np.abs(change - (np.median(known[::5], axis=0) if len(known) else 0))))


def toned(picture: np.ndarray) -> np.ndarray:
    """Brightness and two hues, from logarithms: a hand has the same contrast under a dim lamp as under a bright one."""
    return cv2.transform(cv2.LUT(picture, _TONES), _HUES)


@cache
def _network() -> Network:
    return Network(MODELS / "hands.onnx")


def _picture(frame: Picture, areas: Sequence[Area], step: float) -> np.ndarray:
    """The areas, in whole cells. Four samples make a pixel: to average all would cost more than the network."""
    return _padded(shrunk(rough(frame, 2 / min(step, *frame.shape[:2]), areas), 0.5), CELL)


def _seen(frame: Picture, areas: Sequence[Area], pitch: float, shape: Sequence[int]) -> np.ndarray:
    """The cells whose middles lie in the areas."""
    seen = np.zeros(shape[:2], bool)
    for area in areas or [whole(frame)]:
        seen[span(common(area, whole(frame)).moved(-pitch / 2, -pitch / 2), pitch)] = True
    return seen


def _round_about(cells: np.ndarray) -> np.ndarray:
    """The rectangle round all but specks, with a card's height to spare. The network is spared the rest."""
    solid, within = cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_OPEN, _SPECK), np.zeros_like(cells)
    within[span(_box(solid, 1).grown(CARD / CELL))] = solid.any()
    return within


def _odds(picture: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Each wanted cell's odds of being hand. It is sought at half the size too, since a lifted hand looms large."""
    odds, box = np.zeros(wanted.shape), _box(wanted, 1)
    if (part := picture[span(_box(wanted, CELL))]).size:
        height, width = odds[span(box)].shape
        lying, lifted = _logits(part), cv2.resize(_logits(shrunk(part, 0.5)), None, fx=2, fy=2)
        odds[span(box)] = np.exp(np.maximum(lying[:height, :width], lifted[:height, :width]), dtype=float)
    return odds * wanted


def _logits(picture: np.ndarray) -> np.ndarray:
    """The mean of two looks, one of them upside down. A thumb or a shadow may sway either alone."""
    picture = _padded(picture, CELL)
    blocks = _network()(np.stack([toned(_padded(way, CELL * BLOCK)) for way in (picture, cv2.flip(picture, -1))]))
    _, rows, columns, _ = blocks.shape
    cells = blocks.reshape(2, rows, columns, BLOCK, BLOCK).swapaxes(2, 3).reshape(2, rows * BLOCK, columns * BLOCK)
    upright, turned = cells[:, : len(picture) // CELL, : picture.shape[1] // CELL]
    return (upright + turned[::-1, ::-1]) / 2


def _padded(picture: np.ndarray, multiple: int) -> np.ndarray:
    below, beside = (-side % multiple for side in picture.shape[:2])
    return cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(BLANK,) * 3)


def _blots(odds: np.ndarray, seen: np.ndarray) -> Iterator[np.ndarray]:
    count, numbers, stats, _ = cv2.connectedComponentsWithStats((odds > LIKELY).view(np.uint8))
    rim = cv2.erode(seen.view(np.uint8), AROUND, iterations=2, borderValue=(0,)) == 0
    for number in range(1, count):
        blot, size = numbers == number, stats[number, cv2.CC_STAT_AREA] / (CARD / CELL) ** 2
        if size >= (THUMB if rim[blot].any() else PALM) and odds[blot].max() >= PLAIN:
            yield blot


def _box(cells: np.ndarray, pitch: float) -> Area:
    x, y, width, height = cv2.boundingRect(cells.view(np.uint8))
    return Area(x * pitch, y * pitch, (x + width) * pitch, (y + height) * pitch)
