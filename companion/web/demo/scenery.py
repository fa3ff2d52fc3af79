"""The look of the demo's table, and where each player sits at it."""

from __future__ import annotations

import math

from companion.simulator.chart import chart
from companion.simulator.stage import Stage
from companion.web.part import DemoPart


def dress(stage: Stage, part: DemoPart) -> None:
    stage.spread(chart)
    part.dress(stage)


def chairs(part: DemoPart, seats: int) -> list[tuple[float, float]]:
    """Clockwise round the picture's edge, as shares of its width and height."""
    bearings = (math.radians(part.first_chair + 360 * seat / seats) for seat in range(seats))
    headings = ((math.sin(bearing), -math.cos(bearing)) for bearing in bearings)
    scaled = ((x, y, 2 * max(abs(x), abs(y))) for x, y in headings)
    return [(round(0.5 + x / reach, 2), round(0.5 + y / reach, 2)) for x, y, reach in scaled]
