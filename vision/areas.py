"""Cutting frames down to areas. Whatever reads a frame gets its pixels here, so nothing outside the areas is seen."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from vision.scene import Area

if TYPE_CHECKING:
    from vision.plan import Plan

# A frame or, under a leaning camera, its plan.
Picture: TypeAlias = "np.ndarray | Plan"

# Mid grey, which the card reader is trained to see past the frame's edge, and which looks like neither ink nor paper.
BLANK = 128


def whole(frame: Picture) -> Area:
    return Area(0, 0, frame.shape[1], frame.shape[0])


def span(area: Area, step: float = 1) -> tuple[slice, slice]:
    """The rows and columns that lie in an area, in a picture that keeps every `step`th pixel of the frame."""
    rows = slice(max(math.ceil(area.top / step), 0), max(math.ceil(area.bottom / step), 0))
    return rows, slice(max(math.ceil(area.left / step), 0), max(math.ceil(area.right / step), 0))


def snapped(area: Area, frame: Picture) -> Area:
    """The area in whole pixels, and without what lies off the frame."""
    rows, columns = span(area)
    height, width = frame.shape[:2]
    left, top = min(columns.start, width), min(rows.start, height)
    return Area(left, top, max(min(columns.stop, width), left), max(min(rows.stop, height), top))


def drawn(frame: Picture) -> np.ndarray:
    """All its pixels, which for a plan is dear."""
    return frame[span(whole(frame))]


def masked(frame: Picture, areas: Sequence[Area]) -> np.ndarray:
    """The frame, blank outside the areas. No areas means all of it."""
    return cut(frame, areas, whole(frame))


def cut(frame: Picture, areas: Sequence[Area], region: Area) -> np.ndarray:
    """One snapped region of the masked frame, without the cost of masking the rest. It may share the frame's memory."""
    crop = frame[span(region)]
    if not areas or any(area.covers(region) for area in areas):
        return crop
    blanked = np.full_like(crop, BLANK)
    for area in areas:
        part = span(area.moved(-region.left, -region.top))
        blanked[part] = crop[part]
    return blanked


def sampled(plane: np.ndarray, areas: Sequence[Area], step: int) -> np.ndarray:
    """Every `step`th pixel of a frame or of one of its channels, and zero outside the areas."""
    samples = plane[::step, ::step]
    if not areas:
        return np.ascontiguousarray(samples)
    blanked = np.zeros(samples.shape, samples.dtype)
    for area in areas:
        part = span(area, step)
        blanked[part] = samples[part]
    return blanked


def all_within(points: Iterable[Sequence[float]], areas: Sequence[Area]) -> bool:
    """Whether the mask leaves each of these in view."""
    return not areas or all(any(area.holds(x, y) for area in areas) for x, y in points)


def hull(areas: Sequence[Area]) -> Area:
    return Area(
        min(area.left for area in areas),
        min(area.top for area in areas),
        max(area.right for area in areas),
        max(area.bottom for area in areas),
    )


def common(one: Area, other: Area) -> Area:
    left, top = max(one.left, other.left), max(one.top, other.top)
    return Area(left, top, min(one.right, other.right), min(one.bottom, other.bottom))


def outermost(areas: Iterable[Area]) -> list[Area]:
    """The areas, without those that lie inside another."""
    kept: list[Area] = []
    for area in sorted(areas, key=lambda area: area.left - area.right):
        if not any(other.covers(area) for other in kept):
            kept.append(area)
    return kept


def joined(areas: Iterable[Area]) -> list[Area]:
    """The areas, with those that overlap replaced by the rectangle round them."""
    apart: list[Area] = []
    for area in areas:
        while touching := [other for other in apart if other.overlaps(area)]:
            apart = [other for other in apart if other not in touching]
            area = hull([area, *touching])
        apart.append(area)
    return apart
