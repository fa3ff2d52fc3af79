"""The table's geometry, from the ships' tags, and the zone that each card lies in: a crew, a chest, or loose.

Places are millimetres, as x + iy. The ships lie along y, and seat 1 has the side where x is negative.
"""

from __future__ import annotations

import cmath
import math
import statistics
from collections import defaultdict
from itertools import combinations, product

from msgspec import Struct, structs

from companion.games.jolly_roger.pieces import CARD, CODE_MM
from companion.games.jolly_roger.rules.cards import CARDS, CHEST, PARROT, SEATS, SHIPS, SPOTS
from companion.games.jolly_roger.tracking.marks import STAY_MM, Mark, Zones, having
from vision.plane import Plane
from vision.scene import Scene, Sighting

SHIP_TAGS = {ship: f"SHIP-{ship.upper()}" for ship in SHIPS}
CHEST_TAGS = tuple(f"CHEST-{seat}" for seat in SEATS)
ZONES, LOOSE = {(seat, spot): f"{seat} {spot}" for seat, spot in product(SEATS, SPOTS)}, "loose"
NO_SHIPS = "I see no ships"
SCALES = 0.2, 50.0  # pixels a millimetre: no camera is outside this range
ON_CHEST = 62.0  # between centres: loot sprawls over a chest by less than a card's width
# A crew is a chain from its ship, which may wander. A link spans two cards end to end, and one covered between them.
LINK, DRIFT = 180.0, 48.0
ASTRIDE = 16.0  # with less than this to choose between two ships, a card may belong to either
FAN = 60.0  # how far one reaches beyond the hand that holds it


class Uncharted(ValueError):
    """The picture does not show a table that is set. The message says what to put right."""


class Unseen(Uncharted):
    """A ship or a chest was not read."""

    def __init__(self, message: str, chest: int | None = None) -> None:
        super().__init__(message)
        self.chest = chest  # its seat


class Chart(Struct, frozen=True):
    """Where the ships and chests lie, and how pixels become millimetres."""

    origin: complex  # in pixels
    unit: complex  # a millimetre along x, in pixels
    ships: dict[str, complex]
    chests: tuple[complex, complex]
    plane: Plane | None = None  # under a leaning camera: the pixels are those of its plan

    def __post_init__(self) -> None:
        if set(self.ships) != set(SHIPS) or not SCALES[0] < abs(self.unit) < SCALES[1]:
            raise Uncharted("I cannot make out the ships")

    @classmethod
    def of(cls, scene: Scene) -> Chart:
        """Raises Uncharted."""
        tags, ships = {tag.label: tag for tag in scene.sightings}, _ships(scene)
        if ship := next((ship for ship in SHIPS if ship not in ships), None):
            raise Unseen(f"I see no {ship} ship" if ships else NO_SHIPS)
        if seat := next((seat for seat in SEATS if CHEST_TAGS[seat - 1] not in tags), None):
            raise Unseen(f"I see no chest {seat}", seat)
        line = max((one - other for one, other in combinations(ships.values(), 2)), key=abs)
        scale = statistics.median(tags[name].size for name in SHIP_TAGS.values()) / CODE_MM
        origin, unit = sum(ships.values()) / len(ships), 1j * cmath.rect(scale, cmath.phase(line))
        chart = cls(origin, unit, dict.fromkeys(SHIPS, 0j), (0j, 0j), scene.plane)
        chart = structs.replace(chart, unit=-unit if chart._mark(tags[CHEST_TAGS[0]]).place.real > 0 else unit)
        chart = chart._placing(scene)
        if any(abs(one.imag - other.imag) < CARD.width for one, other in combinations(chart.ships.values(), 2)):
            raise Uncharted("The ships are not in one line")
        if chart.chests[1].real < 0:
            raise Uncharted("Both chests are on one side")
        return chart

    def following(self, scene: Scene, before: Zones) -> Chart:
        """The chart once the camera, a ship or a chest has been moved. Raises Uncharted if too few ships show.

        Two ships are soon nudged alike, so the fit that leaves the most of all the pieces in place is taken.
        """
        seen, fits = _ships(scene), [self]
        for one, other in sorted(combinations(seen, 2), key=lambda pair: -abs(seen[pair[0]] - seen[pair[1]])):
            unit = (seen[one] - seen[other]) / (self.ships[one] - self.ships[other] or math.inf)
            fits.append(Chart(seen[one] - self.ships[one] * unit, unit, self.ships, self.chests, self.plane))
        homes = self._homes(before)
        stayed = [sum(fit._lies_at(tag, homes[tag.label]) for tag in scene.sightings) for fit in fits]
        if not (seen and any(stayed)):
            raise Uncharted(NO_SHIPS)
        return fits[stayed.index(max(stayed))]._placing(scene)

    def survey(self, scene: Scene, before: Zones) -> Zones:
        """The cards that show. Those that were there `before` lead the way along a crew whose tags are covered."""
        zones: Zones = dict.fromkeys(before, ())
        links = {name: [it.centre for it in before[name] if it.place and it.role != "stray"] for name in before}
        tags = [self._mark(tag) for tag in scene.sightings if tag.label in (*CARDS, PARROT, *CHEST_TAGS)]
        held = [*map(self._mark, scene.held)]
        for tag in sorted(tags, key=lambda tag: tag.out):
            name, sure = (LOOSE, True) if _is_the_deck(tag, before) else self._zone(tag.centre, links)
            links[name] += [tag.centre] * sure
            face = tag.face if tag.face in CARDS else PARROT  # a chest hides any loot beneath it, as a back would
            sure = sure and tag not in held and not self.is_by_a_hand(scene, tag.place, FAN)
            zones[name] += (Mark(face, tag.place, tag.angle, "seen" if sure else "unsure"),)
        return zones

    def is_by_a_hand(self, scene: Scene, place: complex, reach: float = 0.0) -> bool:
        pixel = self.origin + place * self.unit
        return any(hand.grown(reach * abs(self.unit)).holds(pixel.real, pixel.imag) for hand in scene.hidden)

    def _zone(self, at: complex, links: dict[str, list[complex]]) -> tuple[str, bool]:
        """And whether it is plainly that one."""
        for seat, chest in zip(SEATS, self.chests, strict=True):
            if abs(at - chest) < ON_CHEST:
                return ZONES[seat, CHEST], True
        drifts = [(math.inf, LOOSE)] * 2
        for ship, place in self.ships.items():
            name = ZONES[SEATS[at.real > place.real], ship]
            if chain := [link.imag for link in (place, *links[name]) if abs(link.real - at.real) < LINK]:
                drifts.append((abs(at.imag - (place.imag + statistics.fmean(chain)) / 2), name))
        (least, name), (second, _), *_ = sorted(drifts)
        return (name, second - least > ASTRIDE) if least <= DRIFT else (LOOSE, True)

    def _homes(self, before: Zones) -> defaultdict[str, list[complex]]:
        """By its tag's name, where each piece that showed has lain: a chest's centre, and any other's tag."""
        homes = defaultdict(list, {SHIP_TAGS[ship]: [place] for ship, place in self.ships.items()})
        homes |= {name: [centre] for name, centre in zip(CHEST_TAGS, self.chests, strict=True)}
        for card in (it for marks in before.values() for it in having(marks, None, "seen")):
            homes[card.face].append(card.place)
        return homes

    def _lies_at(self, tag: Sighting, homes: list[complex]) -> bool:
        now = self._mark(tag).centre if tag.label in CHEST_TAGS else self._place(complex(tag.x, tag.y))
        return any(abs(home - now) < STAY_MM / 2 for home in homes)

    def _placing(self, scene: Scene) -> Chart:
        """With the ships and chests that show where they now lie."""
        ships = {ship: self._place(pixel) for ship, pixel in _ships(scene).items()}
        chests = {tag.label: self._mark(tag).centre for tag in scene.sightings if tag.label in CHEST_TAGS}
        first, second = map(_steady, self.chests, map(chests.get, CHEST_TAGS))
        ships = {ship: _steady(old, ships.get(ship)) for ship, old in self.ships.items()}
        return structs.replace(self, ships=ships, chests=(first, second))

    def _place(self, pixel: complex) -> complex:
        return (pixel - self.origin) / self.unit

    def _mark(self, tag: Sighting) -> Mark:
        return Mark(tag.label, self._place(complex(tag.x, tag.y)), tag.angle - math.degrees(cmath.phase(self.unit)))


def _is_the_deck(tag: Mark, before: Zones) -> bool:
    """A back that lay loose before the round's first card was played. A crew that grows towards it leaves it so."""
    if tag.face != PARROT:
        return False
    began = min((it.since for it in having(before[LOOSE], "new", "missing") if it.since), default=math.inf)
    lay_loose = any(it.came < began and it.stays(tag) for it in before[LOOSE])
    return lay_loose and not any(it.stays(tag) for name in ZONES.values() for it in before[name])


def _ships(scene: Scene) -> dict[str, complex]:
    pixels = {tag.label: complex(tag.x, tag.y) for tag in scene.sightings}
    return {ship: pixels[name] for ship, name in SHIP_TAGS.items() if name in pixels}


def _steady(old: complex, new: complex | None) -> complex:
    """Noise must not count as news, or every picture would be written to the disk."""
    return old if new is None or abs(new - old) < STAY_MM / 2 else new
