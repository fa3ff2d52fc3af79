"""The plan of a frame: the table as it would look from straight above. Only the areas are ever drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

import cv2
import numpy as np

from vision.areas import BLANK, Picture, common, cut, hull, snapped, span, whole
from vision.glance import BLUE, GREEN, RED, Glance
from vision.plane import Plane
from vision.scene import Area, Look

STEP = 4  # pixels of the plan to a sample of its glance
TILE = 64  # and to a side of the squares in which it is kept

Glancing = Callable[[np.ndarray, Look], Glance]


def matrix_of(plane: Plane | None) -> np.ndarray:
    return np.reshape(plane.matrix, (3, 3)) if plane else np.eye(3)


class Plan:
    """The areas as seen from above, and blank elsewhere. Drawing is dear, so only what is asked for is drawn."""

    def __init__(self, frame: np.ndarray, plane: Plane, region: Area, areas: Sequence[Area]) -> None:
        """Of one snapped region of the plane, from whose corner the areas are measured."""
        self.shape = int(region.bottom - region.top), int(region.right - region.left), 3
        self._frame, self._plane, self._region, self._areas = frame, plane, region, areas
        self._to_frame = matrix_of(plane) @ [[1, 0, region.left], [0, 1, region.top], [0, 0, 1]]
        self._tiles: dict[tuple[int, int], np.ndarray] = {}

    def __getitem__(self, part: tuple[slice, slice]) -> np.ndarray:
        """As of an array. What is drawn for this is kept, since a pile is looked at several times."""
        rows, columns = (range(side)[each] for side, each in zip(self.shape, part, strict=False))
        down, across = (range(each.start // TILE, each.stop // TILE + 1) for each in (rows, columns))
        tiles = cv2.vconcat([cv2.hconcat([self._tile(x * TILE, y * TILE) for x in across]) for y in down])
        return tiles[rows.start % TILE :, columns.start % TILE :][: len(rows), : len(columns)]

    def within(self, region: Area) -> Plan:
        """A snapped part, as a plan of its own."""
        areas = [area.moved(-region.left, -region.top) for area in self._areas]
        return Plan(self._frame, self._plane, region.moved(self._region.left, self._region.top), areas)

    def zoomed(self, scale: float) -> np.ndarray:
        """All of it at another scale, from single pixels, as serves a search."""
        left, top, width, height = (
            round(side * scale) for side in (self._region.left, self._region.top, *self.shape[1::-1])
        )
        if not (pixels := _pixels(self._plane, scale)[top : top + height, left : left + width]).size:
            return np.empty((height, width, 3), np.uint8)
        picture = cv2.remap(self._frame, pixels, None, cv2.INTER_NEAREST, borderValue=(BLANK,) * 3)  # type: ignore
        return cut(picture, [area.scaled(scale) for area in self._areas], whole(picture))

    def warped(self, to_plan: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        """A picture of this size, whose pixels an affine map places in the plan."""
        (a, b, x), (c, d, y) = to_plan.tolist()
        across, down = ((0, u * size[0], v * size[1], u * size[0] + v * size[1]) for u, v in ((a, b), (c, d)))
        reach = Area(x + min(across), y + min(down), x + max(across), y + max(down))
        met = [area for area in self._areas if area.overlaps(reach)]
        if 0 in size or (self._areas and not met):
            return np.full((size[1], size[0], 3), BLANK, np.uint8)
        to_frame = self._to_frame @ [[a, b, x], [c, d, y], [0, 0, 1]]
        way = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture = cv2.warpPerspective(self._frame, to_frame, size, None, way, 0, (BLANK,) * 3)
        if not met or any(area.covers(reach) for area in met):
            return picture
        corners = np.array([area.corners for area in met], float)
        return showing(picture, list(cv2.transform(corners, cv2.invertAffineTransform(to_plan))))

    def _tile(self, left: int, top: int) -> np.ndarray:
        if (left, top) not in self._tiles:
            self._tiles[left, top] = self.warped(np.array([[1.0, 0, left], [0, 1, top]]), (TILE, TILE))
        return self._tiles[left, top]


def of(frame: np.ndarray, look: Look) -> Picture:
    """What the readers are given."""
    plane = look.plane
    return Plan(frame, plane, Area(0, 0, plane.width, plane.height), look.areas) if plane else frame


def rough(picture: Picture, scale: float, areas: Sequence[Area] = ()) -> np.ndarray:
    """A quick copy from single pixels, blank outside the areas. A plan has its own."""
    if isinstance(picture, Plan):
        return picture.zoomed(scale)
    samples = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST)
    return cut(samples, [snapped(area, picture).scaled(scale) for area in areas], whole(samples))


@lru_cache(maxsize=3)
def _pixels(plane: Plane, scale: float) -> np.ndarray:
    """For each pixel of the whole plan at this scale, the frame's nearest. To find them costs as much as to draw."""
    size, shift = (round(plane.width * scale) + 1, round(plane.height * scale) + 1), 0.5 / scale - 0.5
    to_frame = matrix_of(plane) @ [[1 / scale, 0, shift], [0, 1 / scale, shift], [0, 0, 1]]
    rounding = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    return cv2.initUndistortRectifyMap(rounding, np.zeros(4), np.linalg.inv(to_frame), np.eye(3), size, cv2.CV_16SC2)[0]


def glance_at(frame: np.ndarray, look: Look, channel: int = GREEN) -> Glance:
    """A glance at the plan, without the cost of drawing it."""
    if not (plane := look.plane):
        return Glance.of(frame, look.areas, channel)
    place, pixels = _sampling(plane, look.areas, frame.shape)
    samples = np.zeros((plane.height // STEP, plane.width // STEP), np.uint8)
    if pixels.size:
        rows = frame.reshape(len(frame), -1)[:, channel:]
        cv2.remap(rows, pixels, None, cv2.INTER_NEAREST, samples[place])  # type: ignore
    return Glance.of_samples(samples, STEP)


def glance_at_black(frame: np.ndarray, look: Look) -> Glance:
    """The same in the brightest channel, since ink on a black pack may have no green."""
    glances = [glance_at(frame, look, channel) for channel in (BLUE, GREEN, RED)]
    return Glance(reduce(cv2.max, (glance.cells for glance in glances)), glances[0].pitch)


@lru_cache(maxsize=2)
def _sampling(plane: Plane, areas: tuple[Area, ...], shape: tuple[int, ...]) -> tuple[tuple[slice, slice], np.ndarray]:
    """The place among the samples that holds all areas, and for each sample there its first byte and its row."""
    grid = np.stack(
        np.meshgrid(*(np.arange(side // STEP, dtype=np.float32) for side in (plane.width, plane.height))), 2
    )
    areas, pixels = areas or (Area(0, 0, plane.width, plane.height),), np.full(grid.shape, -1, np.int16)
    for place in (span(area, STEP) for area in areas):
        if grid[place].size:
            pixel = np.rint(cv2.perspectiveTransform(grid[place] * STEP, matrix_of(plane)))
            pixels[place] = pixel.clip(-1, shape[1::-1]) * (3, 1)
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
