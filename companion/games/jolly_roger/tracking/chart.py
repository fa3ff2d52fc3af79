"""The table's geometry, from the ships' tags.

Places are millimetres, as x + iy. The ships lie along y, and seat 1 has the side where x is negative, however the
camera is turned.
"""

from __future__ import annotations

import cmath
import math
import statistics
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from companion.games.jolly_roger.pieces import CARD, CODE_MM
from companion.games.jolly_roger.rules.cards import SEATS, SHIPS
from companion.games.jolly_roger.tracking.marks import STAY_MM, Mark
from vision.plane import Plane
from vision.scene import Scene, Sighting

SHIP_TAGS = {ship: f"SHIP-{ship.upper()}" for ship in SHIPS}
CHEST_TAGS = tuple(f"CHEST-{seat}" for seat in SEATS)
# Pixels a millimetre: no camera is outside this range, so a chart that says so is rubbish.
SCALES = 0.2, 50.0
NO_SHIPS = "I see no ships"


class Uncharted(Exception):
    """The picture does not show a table that is set. The message says what to put right."""


@dataclass(frozen=True)
class Chart:
    """Where the ships and chests lie, and how pixels become millimetres."""

    origin: complex  # in pixels
    unit: complex  # a millimetre along x, in pixels
    ships: dict[str, complex]
    chests: tuple[complex, complex]
    plane: Plane | None = None  # under a leaning camera: the pixels are those of its plan

    def __post_init__(self) -> None:
        if set(self.ships) != set(SHIPS) or not SCALES[0] < abs(self.unit) < SCALES[1]:
            raise ValueError("not a chart")

    @classmethod
    def of(cls, scene: Scene) -> Chart:
        """Raises Uncharted."""
        tags = {tag.label: tag for tag in scene.sightings}
        if unseen := [ship for ship, name in SHIP_TAGS.items() if name not in tags]:
            raise Uncharted(f"I see no {unseen[0]} ship" if len(unseen) < len(SHIPS) else NO_SHIPS)
        if unseen := [name for name in CHEST_TAGS if name not in tags]:
            raise Uncharted(f"I see no chest {unseen[0][-1]}")
        ships = {ship: _pixel(tags[name]) for ship, name in SHIP_TAGS.items()}
        line = max((one - other for one, other in combinations(ships.values(), 2)), key=abs)
        scale = statistics.median(tags[name].size for name in SHIP_TAGS.values()) / CODE_MM
        if not SCALES[0] < scale < SCALES[1] or not line:
            raise Uncharted("I cannot make out the ships")
        origin, unit = sum(ships.values()) / len(ships), 1j * scale * line / abs(line)
        if ((_pixel(tags[CHEST_TAGS[0]]) - origin) / unit).real > 0:
            unit = -unit
        chart = cls(origin, unit, {ship: (at - origin) / unit for ship, at in ships.items()}, (0j, 0j), scene.plane)
        if any(abs(one.imag - other.imag) < CARD.width for one, other in combinations(chart.ships.values(), 2)):
            raise Uncharted("The ships are not in one line")
        first, second = (chart.mark(tags[name]).centre for name in CHEST_TAGS)
        if second.real < 0:
            raise Uncharted("Both chests are on one side")
        return replace(chart, chests=(first, second))

    def following(self, scene: Scene) -> Chart:
        """The chart once the camera, a ship or a chest has been moved. Raises Uncharted if too few ships show."""
        tags = {tag.label: tag for tag in scene.sightings}
        seen = {ship: _pixel(tags[name]) for ship, name in SHIP_TAGS.items() if name in tags}
        stayed = sum(abs(self.place(pixel) - self.ships[ship]) < STAY_MM / 2 for ship, pixel in seen.items())
        chart = self if stayed >= max(len(seen) - 1, 2) or stayed == len(seen) == 1 else self._fitted(seen)
        ships = {ship: _steady(chart.ships[ship], chart.place(pixel)) for ship, pixel in seen.items()}
        first, second = (
            _steady(old, chart.mark(tags[name]).centre) if name in tags else old
            for name, old in zip(CHEST_TAGS, chart.chests, strict=True)
        )
        return replace(chart, ships=chart.ships | ships, chests=(first, second))

    def place(self, pixel: complex) -> complex:
        return (pixel - self.origin) / self.unit

    def pixel(self, place: complex) -> complex:
        return self.origin + place * self.unit

    def mark(self, tag: Sighting) -> Mark:
        angle = (tag.angle - math.degrees(cmath.phase(self.unit))) % 360
        return Mark(tag.label, self.place(_pixel(tag)), round(angle, 1))

    def _fitted(self, seen: Mapping[str, complex]) -> Chart:
        """The shift, turn and scale that best lay the ships on these pixels."""
        middle, pixel = (sum(at[ship] for ship in seen) / max(len(seen), 1) for at in (self.ships, seen))
        arms = [(self.ships[ship] - middle, seen[ship] - pixel) for ship in seen]
        spread = sum(abs(arm) ** 2 for arm, _ in arms)
        unit = sum(image * arm.conjugate() for arm, image in arms) / spread if spread else 0j
        if not SCALES[0] < abs(unit) < SCALES[1]:
            raise Uncharted(NO_SHIPS)
        return replace(self, origin=pixel - middle * unit, unit=unit)


def _pixel(tag: Sighting) -> complex:
    return complex(tag.x, tag.y)


def _steady(old: complex, new: complex) -> complex:
    """Noise must not count as news, or every picture would be written to the disk."""
    return old if abs(new - old) < STAY_MM / 2 else new
