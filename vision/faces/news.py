"""The print in a picture that has yet to be explained, which is where new faces are sought."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.areas import joined, span
from vision.glance import Change, Glance, boxes
from vision.scene import Area, Sighting
from vision.shapes import above, clockwise, contrast_of

PRINTED = 0.2  # print is where neighbouring cells differ by this share of white
LEAST = 0.05  # square card heights of it: less is a corner, or the edge of a shadow
A_PIP = 0.015  # the same where that may be all that shows of a card: a two, white on a white table
HALO = 2.0  # cells by which a changed patch is wider than the card that made it
SIZES = 0.8, 1.25  # of a card's height
APART = 0.08  # card heights round each blot, within which another is of the same card


@dataclass(frozen=True, eq=False)
class News:
    """Cells of a glance."""

    mask: np.ndarray
    pitch: int
    changed: np.ndarray  # all that differ, printed or not
    is_wide: bool  # more has changed than cards explain: the light, or the camera's place
    outlines: Sequence[np.ndarray] = ()  # of cards that are known to lie on top of others
    least: float = LEAST

    @classmethod
    def of(cls, change: Change, known: Sequence[Sighting] = ()) -> News:
        """The print that has changed, and is on none of these cards."""
        cells, mask = change.patched.cells, change.beyond(known)
        if cv2.countNonZero(mask):
            mask &= above(contrast_of(cells), PRINTED * int(cells.max()))
        return cls(mask, change.patched.pitch, change.mask, change.is_wide)

    @classmethod
    def all_of(cls, frame: np.ndarray) -> News:
        return cls.of(Change.total(Glance.of(frame, ())))

    @cached_property
    def points(self) -> np.ndarray:
        """The middle of each cell, in the frame."""
        cells = cv2.findNonZero(self.mask)
        return np.zeros((0, 2)) if cells is None else (cells[:, 0] + 0.5) * self.pitch

    def without(self, explained: np.ndarray) -> News:
        """Given for each of its points."""
        mask = self.mask.copy()
        mask[mask > 0] = ~explained
        return replace(self, mask=mask)

    def within(self, region: Area) -> News:
        mask, cells = np.zeros_like(self.mask), span(region, self.pitch)
        mask[cells] = self.mask[cells]
        return replace(self, mask=mask)

    def changed_at(self, points: np.ndarray) -> np.ndarray:
        columns, rows = (points / self.pitch).clip(0, np.array(self.changed.shape[::-1]) - 1).astype(int).T
        return self.changed[rows, columns] > 0

    def footprints(self, height: float) -> list[np.ndarray]:
        """The corners of each changed patch that is about the size of a card. One that is laid alone leaves such."""
        blots, _ = cv2.findContours(self.changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        shapes = []
        for (x, y), size, angle in map(cv2.minAreaRect, blots):
            sides = [(side - HALO) * self.pitch for side in size]
            if SIZES[0] < max(sides) / height < SIZES[1] and min(sides) > height / 2:
                shapes.append(
                    clockwise(cv2.boxPoints((((x + 0.5) * self.pitch, (y + 0.5) * self.pitch), sides, angle)))
                )
        return shapes

    def regions(self, height: float) -> list[Area]:
        least = self.least * (height / self.pitch) ** 2
        if cv2.countNonZero(self.mask) < least:
            return []
        near = joined(box.grown(APART * height) for box in boxes(self.mask, self.pitch))
        return [region for region in near if np.count_nonzero(self.mask[span(region, self.pitch)]) >= least]
