"""A corner index: a rank above a suit."""

from __future__ import annotations

import math
from dataclasses import dataclass

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")


@dataclass(frozen=True, eq=False)
class Index:
    """One reading of a corner index, in pixels of the full frame."""

    label: str  # "10H"
    x: float  # midway between the top of the rank and the foot of the suit
    y: float
    angle: float  # degrees clockwise from upright, 0 to 360
    size: float  # from the top of the rank to the foot of the suit
    confidence: float
    on_right: bool = False  # whether it looks like the top right index, which only four-corner packs have
    share: float = 0.17  # how much of its card's height it looks to take; a rough guess, for want of a second corner
    others: tuple[tuple[str, float], ...] = ()  # other readings, each with its chance, the likeliest first

    @property
    def pose(self) -> tuple[float, float, float, float]:
        """As `poses.py` has it."""
        return self.x, self.y, math.radians(self.angle), self.size

    def offset_of(self, x: float, y: float) -> tuple[float, float]:
        """How far a point lies to the right of this index and below it, as the index is read."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return (x - self.x) * cos + (y - self.y) * sin, (y - self.y) * cos - (x - self.x) * sin

    def point_at(self, right: float, down: float) -> tuple[float, float]:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.x + right * cos - down * sin, self.y + right * sin + down * cos
