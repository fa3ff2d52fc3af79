"""The plan of a frame: the table as it would look from straight above. Only the areas are ever drawn."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.areas import BLANK, common, cut, hull, joined, outermost, snapped, span, whole
from vision.glance import Glance
from vision.plane import CARD, Plane
from vision.scene import Area, Look
from vision.shapes import shade
from vision.sieve import busy

STEP = 4  # pixels of the plan to a sample of its glance


def matrix_of(plane: Plane | None) -> np.ndarray:
    return np.reshape(plane.matrix, (3, 3)) if plane else np.eye(3)


def drawn(frame: np.ndarray, look: Look) -> np.ndarray:
    """The plan's areas. Empty table, which is most of them, is only sketched."""
    if not (plane := look.plane):
        return frame
    plan = np.zeros((plane.height, plane.width, 3), np.uint8)
    for area in joined(snapped(area, plan) for area in look.areas or [whole(plan)]):
        if not (part := plan[span(area)]).size:
            continue
        sketch = np.empty((-(-len(part) // STEP), -(-part.shape[1] // STEP), 3), np.uint8)
        _draw(frame, plane, area, sketch, STEP)
        rows = cv2.resize(sketch, None, fx=STEP, fy=1, interpolation=cv2.INTER_NEAREST)
        for every in (part[first::STEP] for first in range(STEP)):
            every[:] = rows[: len(every), : part.shape[1]]
        printed = [each.moved(area.left, area.top) for each in busy(shade(sketch), STEP)]
        # Piles, and the outlines of the cards that are shown or dealt, are told by edges too faint for the sieve.
        faint = [area] if look.survey or look.what == "joker" else [pile.grown(CARD / 2) for pile in look.piles]
        for sharp in (snapped(common(each, area), plan) for each in outermost(printed + faint) if each.overlaps(area)):
            _draw(frame, plane, sharp, plan[span(sharp)])
    return plan


def _draw(frame: np.ndarray, plane: Plane, area: Area, part: np.ndarray, step: int = 1) -> None:
    if part.size:
        middle = (step - 1) / 2
        to_frame = matrix_of(plane) @ [[step, 0, area.left + middle], [0, step, area.top + middle], [0, 0, 1]]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cv2.warpPerspective(frame, to_frame, part.shape[1::-1], part, flags, borderValue=(BLANK,) * 3)


def glance_at(frame: np.ndarray, look: Look) -> Glance:
    """A glance at the plan, without the cost of drawing it."""
    if not (plane := look.plane):
        return Glance.of(frame, look.areas)
    place, pixels = _sampling(plane, look.areas, frame.shape)
    samples = np.zeros((plane.height // STEP, plane.width // STEP), np.uint8)
    if pixels.size:
        cv2.remap(frame.reshape(len(frame), -1), pixels, None, cv2.INTER_NEAREST, samples[place])  # type: ignore
    return Glance.of_samples(samples, STEP)


@lru_cache(maxsize=2)
def _sampling(plane: Plane, areas: tuple[Area, ...], shape: tuple[int, ...]) -> tuple[tuple[slice, slice], np.ndarray]:
    """The place among the samples that holds all areas, and for each sample there the byte and the row of its green."""
    grid = np.stack(
        np.meshgrid(*(np.arange(side // STEP, dtype=np.float32) for side in (plane.width, plane.height))), 2
    )
    areas, pixels = areas or (Area(0, 0, plane.width, plane.height),), np.full(grid.shape, -1, np.int16)
    for place in (span(area, STEP) for area in areas):
        if grid[place].size:
            pixel = np.rint(cv2.perspectiveTransform(grid[place] * STEP, matrix_of(plane)))
            pixels[place] = pixel.clip(-1, shape[1::-1]) * (3, 1) + (1, 0)
    place = span(hull(areas), STEP)
    return place, pixels[place].copy()


def outlines(areas: Sequence[Area], plane: Plane | None) -> list[np.ndarray]:
    """The corners of each area in the frame."""
    if plane:
        all_of_it = Area(0, 0, plane.width, plane.height)
        areas = [common(area, all_of_it) for area in areas if area.overlaps(all_of_it)]
    return [cv2.perspectiveTransform(np.array([area.corners], float), matrix_of(plane))[0] for area in areas]


def masked(frame: np.ndarray, look: Look) -> np.ndarray:
    """The frame, blank outside the look's areas."""
    if look.plane and look.areas:
        return showing(frame, outlines(look.areas, look.plane))
    return cut(frame, look.areas, whole(frame))


def showing(frame: np.ndarray, parts: Sequence[np.ndarray]) -> np.ndarray:
    """The frame, blank outside these outlines."""
    mask = np.zeros(frame.shape[:2], np.uint8)
    for corners in parts:
        cv2.fillConvexPoly(mask, np.rint(corners.clip(-1e6, 1e6)).astype(np.int32), (255,))
    return cv2.copyTo(frame, mask, np.full_like(frame, BLANK))
