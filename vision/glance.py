"""A cheap thumbnail of a frame, and where two of them differ."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.areas import hull, sampled, span
from vision.scene import Area, Sighting
from vision.shapes import AROUND, RADIUS, WIDTHS, above, contrast_of, corners, ranked

# Samples along the frame's long side: about 150 fall on a pip, enough to tell a club from a spade.
SAMPLES = 576
# One sample of a cell's four turning from paper to ink is a change of 20%; a trembling mast gives half of that.
CONTRAST = 0.08
# Grey levels allowed for noise: a floor, five deviations of the noise measured, and a cap for when everything moved.
QUIET, NOISE_MEDIANS, LOUD = 6, 6, 30
FAINT = 1.0  # a median of noise so small is not worth looking into
# A plain difference is larger by this share of that allowance, so that noise cannot lift a cell that was left as it
# was at one reading into news at the next.
PLAINLY = 0.6
MOVING = 8  # cells: a fingertip is more, and noise is less
TREMBLE = 0.25  # of the contrast round a cell
STARK = 120  # grey levels, which neither a tremble nor a flicker reaches
# Beyond this change of brightness a card may read differently, so nothing counts as unchanged.
RELIT = 1.3
HUSHED = 12  # grey levels: if no cell differs by more, there is no need to measure the noise
# A share of the cells in view that no move of a card or two reaches.
WIDE = 0.25
# Under this grey level a cell is masked, or too dark to say how the light changed.
BLACK = 4
EDGE = 0.06  # card heights either side of a card's edge, within which a cell may be on it or off it
STRAY = 2  # cells that noise may change round a pile
# Yellow shows on a pale table in the first, red and black ink are both dark in the second, and skin stands out from a
# cloth in the third.
BLUE, GREEN, RED = range(3)


@dataclass(frozen=True, eq=False)
class Glance:
    """A frame, reduced to a grid of cells."""

    cells: np.ndarray  # of one channel; black outside the areas
    pitch: int  # pixels of the frame to a cell

    @classmethod
    def of(cls, frame: np.ndarray, areas: Sequence[Area], channel: int = GREEN) -> Glance:
        step = max(round(max(frame.shape[:2]) / SAMPLES), 1)
        return cls.of_samples(sampled(frame[..., channel], areas, step), step)

    @classmethod
    def of_samples(cls, samples: np.ndarray, step: int) -> Glance:
        height, width = samples.shape[0] // 2, samples.shape[1] // 2
        if not height or not width:
            return cls(samples, step)
        return cls(
            cv2.resize(samples[: height * 2, : width * 2], (width, height), None, 0, 0, cv2.INTER_AREA), step * 2
        )

    @cached_property
    def _probes(self) -> np.ndarray:
        """Enough cells to measure the light and the noise by."""
        return self.cells[::6, ::6].astype(np.float32).ravel()

    def is_like(self, now: Glance) -> bool:
        """Whether no cell differs by more than noise. It costs a tenth of finding which do."""
        return self.cells.shape == now.cells.shape and cv2.norm(self.cells, now.cells, cv2.NORM_INF) <= HUSHED

    def moves_in(self, now: Glance) -> bool:
        """Whether the table is moving, going by the very next glance."""
        if self.is_like(now):
            return False
        if self.cells.shape != now.cells.shape:
            return True
        stark = above(cv2.absdiff(self.cells, now.cells), STARK)
        return cv2.countNonZero(stark) >= MOVING or self.change(now).is_motion

    def change(self, now: Glance, just_before: Glance | None = None) -> Change:
        """What differs in a later glance, an even change of light apart. The one `just_before` shows any flicker."""
        if (self.cells.shape, self.pitch) != (now.cells.shape, now.pitch):
            return Change.total(now)
        gain, left = self._levelled(now)
        if not 1 / RELIT < gain < RELIT:
            return Change.total(now)
        if (noise := ranked(np.abs(left))) > FAINT and just_before:
            # An uneven change of light leaves a difference that neither flickers nor has a grain. Taken for noise, it
            # would hide a pale card on a pale table from then on.
            grain, flicker = ranked(np.abs(np.diff(left))) / 2**0.5, ranked(np.abs(just_before._levelled(now)[1]))
            noise = min(noise, max(grain, flicker))
        levelled = cv2.convertScaleAbs(now.cells, alpha=gain)
        floor = min(QUIET + NOISE_MEDIANS * noise, LOUD)
        allowed = cv2.convertScaleAbs(cv2.max(levelled, self.cells), alpha=CONTRAST, beta=floor)
        excess = cv2.subtract(cv2.absdiff(levelled, self.cells), allowed)
        count = cv2.countNonZero(excess)
        plain = cv2.countNonZero(above(excess, PLAINLY * floor)) if count else 0
        return Change(count, plain, excess, self, levelled)

    def _levelled(self, now: Glance) -> tuple[float, np.ndarray]:
        """The gain that brings a later glance back to this light, and by how much each probe then differs."""
        lit = np.minimum(self._probes, now._probes) > BLACK
        before, after = self._probes[lit], now._probes[lit]
        gain = ranked(before / after) or 1.0
        return gain, after * gain - before

    def mixed(self, other: Glance) -> Glance:
        """With the same glance in another channel."""
        return Glance(cv2.addWeighted(self.cells, 0.5, other.cells, 0.5, 0), self.pitch)


@dataclass(frozen=True, eq=False)
class Change:
    """The cells in which two glances differ."""

    count: int  # of cells that differ
    plain: int  # of those that differ beyond doubt
    _excess: np.ndarray
    _before: Glance
    _after: np.ndarray  # in the earlier light

    @classmethod
    def total(cls, now: Glance) -> Change:
        return cls(now.cells.size, now.cells.size, np.full_like(now.cells, 255), now, now.cells)

    @cached_property
    def mask(self) -> np.ndarray:
        """All the cells that differ, and their neighbours."""
        return cv2.dilate(above(self._excess, 0), AROUND)

    @cached_property
    def patched(self) -> Glance:
        """The earlier glance with only those cells renewed: compared with it, a slow creep adds up until it is seen."""
        return Glance(cv2.copyTo(self._after, self.mask, self._before.cells.copy()), self._before.pitch)

    @property
    def is_motion(self) -> bool:
        """Whether more has happened than a mast that trembles by a pixel or two would explain."""
        if self.plain < MOVING or self.is_total:
            return self.is_total
        tremble = cv2.convertScaleAbs(contrast_of(self._after), alpha=TREMBLE, beta=QUIET)
        return cv2.countNonZero(cv2.subtract(self._excess, tremble)) >= MOVING

    @property
    def is_total(self) -> bool:
        return self.count == self._excess.size

    @cached_property
    def is_wide(self) -> bool:
        return self.count > WIDE * cv2.countNonZero(self.patched.cells)

    def touches(self, area: Area) -> bool:
        """A total change touches even what lay beyond the edge of this picture, in an earlier and larger one."""
        if not self._bounds.overlaps(area):
            return False
        return self.is_total or cv2.hasNonZero(self.mask[span(area, self._before.pitch)])

    def only(self, card: Sighting, width: float, area: Area) -> bool:
        """Whether nothing has changed in the area but on the face of this card, whose width is known."""
        elsewhere = self._erased(self._excess.copy(), card, width, EDGE)[span(area, self._before.pitch)]
        return int(np.count_nonzero(elsewhere)) <= STRAY

    def beyond(self, cards: Iterable[Sighting]) -> np.ndarray:
        """The mask, without the faces of these cards."""
        mask = self.mask.copy()
        for card in cards:
            if self.touches(Area.around(card.x, card.y, RADIUS * card.size)):
                self._erased(mask, card, WIDTHS[1], 0.04)
        return mask

    @cached_property
    def boxes(self) -> list[Area]:
        return boxes(self.mask, self._before.pitch) if self.count else []

    @cached_property
    def _bounds(self) -> Area:
        if self.is_total:
            return Area.around(0, 0, math.inf)
        return hull(self.boxes).grown(1) if self.boxes else Area(0, 0, 0, 0)

    def _erased(self, mask: np.ndarray, card: Sighting, width: float, margin: float) -> np.ndarray:
        outline = corners(card, width, margin) / self._before.pitch
        return cv2.fillConvexPoly(mask, np.rint(outline).astype(np.int32), (0,))


def boxes(mask: np.ndarray, pitch: float) -> list[Area]:
    """The rectangle round each blot of a mask, in pixels of the frame."""
    blots, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rectangles = map(cv2.boundingRect, blots)
    return [Area(x * pitch, y * pitch, (x + w) * pitch, (y + h) * pitch) for x, y, w, h in rectangles]
