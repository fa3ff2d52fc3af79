"""The sea and the sky, which any game's art may use."""

from __future__ import annotations

from companion.printing.pen import Pen

RED, SEA, DEEP_SEA = "#c4302b", "#d3ebf0", "#7db9c9"


def waves(pen: Pen, reach: float, y: float, bottom: float) -> None:
    """Two rows of sea, from -reach to reach at least."""
    for level, shift, colour in (y, 0, DEEP_SEA), (y + 3, 4, SEA):
        starts = range(-8 * int(reach / 8 + 2) + shift, int(reach) + 8, 8)
        crests = " ".join(f"Q {x + 5} {level + 3.4} {x + 8} {level}" for x in starts)
        pen.shape(
            f"M {starts[0]} {bottom} L {starts[0]} {level} {crests} L {starts[-1] + 8} {bottom} Z", colour, width=0.3
        )


def sunburst(pen: Pen, colour: str) -> None:
    """Pale rays to 80 mm: a background for half the ink of a flat one."""
    for turn in range(0, 360, 15):
        with pen.at(0, 0, turn=turn):
            pen.patch("M 0 0 -5.6 -80 5.6 -80 Z", colour)
