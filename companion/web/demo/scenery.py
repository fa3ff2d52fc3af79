"""The look of the demo's table, and where each player sits at it."""

from __future__ import annotations

import math

from companion.simulator.chart import chart
from companion.simulator.props import Coins, Glass, Prop
from companion.simulator.stage import Stage

# In millimetres, clear of where the crews lay their cards.
_PROPS: dict[str, tuple[tuple[Prop, float, float], ...]] = {
    "davy-jones": ((Glass(), 46, 350), (Coins(5), 676, 366)),
    "jolly-roger": (),
}
_FIRST_CHAIR = {"davy-jones": 180, "jolly-roger": 270}  # degrees clockwise from the far side


def dress(stage: Stage, game: str) -> None:
    stage.spread(chart)
    if any(thing.face == "CHEST-1" and thing.x > stage.view_mm[0] / 2 for thing in stage.things):
        stage.nudge(turn=180)  # the box does not mind which way up the ships lie, but a person does
    for prop in _PROPS[game]:
        stage.lay(*prop)


def chairs(game: str, seats: int) -> list[tuple[float, float]]:
    """Clockwise round the picture's edge, as shares of its width and height."""
    bearings = (math.radians(_FIRST_CHAIR[game] + 360 * seat / seats) for seat in range(seats))
    headings = ((math.sin(bearing), -math.cos(bearing)) for bearing in bearings)
    scaled = ((x, y, 2 * max(abs(x), abs(y))) for x, y in headings)
    return [(round(0.5 + x / reach, 2), round(0.5 + y / reach, 2)) for x, y, reach in scaled]
