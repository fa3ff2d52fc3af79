"""The plan of a frame: the table as it would look from straight above. Only the areas are ever drawn."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.areas import BLANK, common, cut, joined, snapped, span, whole
from vision.glance import Glance
from vision.plane import Plane
from vision.scene import Area, Look

STEP = 4  # pixels of the plan to a sample of its glance
_BACKWARDS = cv2.WARP_INVERSE_MAP


def matrix_of(plane: Plane | None) -> np.ndarray:
    return np.reshape(plane.matrix, (3, 3)) if plane else np.eye(3)


def drawn(frame: np.ndarray, look: Look) -> np.ndarray:
    if not (plane := look.plane):
        return frame
    plan = np.zeros((plane.height, plane.width, 3), np.uint8)
    for area in joined(snapped(area, plan) for area in look.areas or [Area(0, 0, plane.width, plane.height)]):
        if (part := plan[span(area)]).size:
            to_frame = matrix_of(plane) @ [[1, 0, area.left], [0, 1, area.top], [0, 0, 1]]
            flags = cv2.INTER_LINEAR | _BACKWARDS
            cv2.warpPerspective(frame, to_frame, part.shape[1::-1], part, flags, borderValue=(BLANK,) * 3)
    return plan


def glance_at(frame: np.ndarray, look: Look) -> Glance:
    """A glance at the plan, without the cost of drawing it."""
    if not (plane := look.plane):
        return Glance.of(frame, look.areas)
    places, pixels = _sampling(plane, look.areas, frame.shape)
    samples = np.zeros((plane.height // STEP, plane.width // STEP), np.uint8)
    for place, pixel in zip(places, pixels, strict=True):
        samples[place] = cv2.remap(frame.reshape(len(frame), -1), pixel, None, cv2.INTER_NEAREST)  # type: ignore
    return Glance.of_samples(samples, STEP)


@lru_cache(maxsize=2)
def _sampling(
    plane: Plane, areas: tuple[Area, ...], shape: tuple[int, ...]
) -> tuple[list[tuple[slice, slice]], list[np.ndarray]]:
    """Each area's place among the samples, and for each of its samples the row and the byte of its green."""
    grid = np.stack(
        np.meshgrid(*(np.arange(side // STEP, dtype=np.float32) for side in (plane.width, plane.height))), 2
    )
    places = [span(area, STEP) for area in areas or [Area(0, 0, plane.width, plane.height)]]
    places = [place for place in places if grid[place].size]
    pixels = (np.rint(cv2.perspectiveTransform(grid[place] * STEP, matrix_of(plane))) for place in places)
    return places, [(pixel.clip(-1, shape[1::-1]) * (3, 1) + (1, 0)).astype(np.int16) for pixel in pixels]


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
