"""A reading of the camera's, as a page outlines it."""

from __future__ import annotations

from vision.scene import Sighting


def outline(seen: Sighting) -> dict[str, object]:
    """In whole pixels and degrees, so that a page is not redrawn for a tremble."""
    place = {"x": round(seen.x), "y": round(seen.y), "size": round(seen.size), "angle": round(seen.angle)}
    return {**place, "label": seen.label, "sure": seen.sure}
