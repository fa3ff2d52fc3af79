"""A reading of the camera's, as a page outlines it."""

from __future__ import annotations

from vision.plan import matrix_of
from vision.plane import Plane
from vision.scene import Sighting
from vision.shapes import placing


def outline(seen: Sighting, plane: Plane | None = None) -> dict[str, object]:
    """In whole pixels and degrees, so that a page is not redrawn for a tremble.

    A sighting in the plan of a `plane` is outlined in the frame.
    """
    shown = seen.carried(plane, None)
    place = {"x": round(shown.x), "y": round(shown.y), "size": round(shown.size), "angle": round(shown.angle)}
    return {**place, "label": seen.label, "sure": seen.sure, "slant": plane and _slant(seen, plane)}


def _slant(seen: Sighting, plane: Plane) -> object:
    """The homography to the frame from the card itself, upright about its centre and of size 1."""
    return (matrix_of(plane) @ placing(seen.x, seen.y, seen.angle, seen.size, (1, 1))).tolist()
