"""The table's geometry, from the ships' tags, and the zone that each card lies in: a crew, a chest, or loose.

Places are millimetres, as x + iy. The ships lie along y, and seat 1 has the side where x is negative.
"""

from __future__ import annotations

import cmath
import math
import statistics
from itertools import combinations, product

from msgspec import Struct, structs

from companion.games.jolly_roger.pieces import BAND_MM, CARD, CODE_MM
from companion.games.jolly_roger.rules.cards import (
    CARDS,
    CHEST,
    CHEST_TAGS,
    PARROT,
    SEATS,
    SHIP_TAGS,
    SHIPS,
    SPENDABLE,
    SPOTS,
)
from companion.games.jolly_roger.tracking.marks import STAY_MM, Mark, Zones, having
from vision.plane import Plane, carried, plane_through
from vision.scene import Area, Scene, Sighting

ZONES, LOOSE = {(seat, spot): f"{seat} {spot}" for seat, spot in product(SEATS, SPOTS)}, "loose"
NO_SHIPS = "I see no ships"
SCALES = 0.2, 50.0  # pixels a millimetre: no camera is outside this range
ON_CHEST = 62.0  # between centres: loot sprawls over a chest by less than a card's width
# A crew is a chain from its ship, which may wander. A link spans two cards end to end, and one covered between them.
LINK, DRIFT = 180.0, 48.0
TOUCHING = 115.0  # between the centres of a ship or a card, and a card that is laid against it
ROOM = 100.0  # from the centre of a card to the far side of the next one's tag, if that is laid the wrong way up
ASTRIDE = 16.0  # with less than this to choose between two ships, a card may belong to either
NOISE = STAY_MM / 2  # a move this small is no news, or every picture would be written to the disk
FAN = 60.0  # how far one reaches beyond the hand that holds it
FREE = 2  # a plane can be made to fit so many more pieces than a shift and a turn can, wherever they lie

Homes = list[tuple[str, complex]]  # the names of tags, and where each was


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
        if chart._place(tags[CHEST_TAGS[0]]).real > 0:
            chart = structs.replace(chart, unit=-unit)
        chart = chart._placing(scene)
        if any(abs(one.imag - other.imag) < CARD.width for one, other in combinations(chart.ships.values(), 2)):
            raise Uncharted("The ships are not in one line")
        if chart.chests[1].real < 0:
            raise Uncharted("Both chests are on one side")
        return chart

    def following(self, scene: Scene, before: Zones) -> tuple[Chart, Scene]:
        """The chart once the camera or a piece has been moved, and the scene in its plane. Raises Uncharted.

        Two ships are soon nudged alike, so the fit that leaves the most of all the pieces in place is taken.
        """
        cards = [(it.face, it.place) for marks in before.values() for it in having(marks, None, "seen")]
        homes, flat, fits = self._pieces() + cards, scene.flattened(self.plane), [self]
        seen = _ships(flat)
        for one, other in sorted(combinations(seen, 2), key=lambda pair: -abs(seen[pair[0]] - seen[pair[1]])):
            unit = (seen[one] - seen[other]) / (self.ships[one] - self.ships[other] or math.inf)
            fits.append(Chart(seen[one] - self.ships[one] * unit, unit, self.ships, self.chests, self.plane))
        stayed, best = max(((fit._in_place(flat, homes), fit) for fit in fits), key=lambda scored: scored[0])
        if not stayed:
            raise Uncharted(NO_SHIPS)
        if best is not self:
            tipped = best._tipped(flat, homes)
            if tipped._in_place(anew := scene.flattened(tipped.plane), homes) > stayed + FREE:
                best, flat = tipped, anew
        return best._placing(flat), flat

    def survey(self, scene: Scene, frame: Area, before: Zones) -> Zones:
        """The cards that show. Those that were there `before` lead the way along a crew whose tags are covered."""
        zones: Zones = dict.fromkeys(before, ())
        links = {name: [it.centre for it in before[name] if it.place and it.role != "stray"] for name in before}
        tags = [self._mark(tag) for tag in scene.sightings if tag.label in (*CARDS, PARROT, *CHEST_TAGS)]
        held = [*map(self._mark, scene.held)]
        for tag in sorted(tags, key=lambda tag: tag.out):
            name, sure = (LOOSE, True) if _lay_aside(tag, before) else self._zone(tag, links)
            links[name] += [tag.centre] * sure
            face = tag.face if tag.face in CARDS else PARROT  # a chest hides any loot beneath it, as a back would
            sure = sure and tag not in held and not self.is_by_a_hand(scene, tag.place, FAN)
            beyond = self.origin + (tag.centre + math.copysign(ROOM, tag.centre.real)) * self.unit
            pixel = carried(beyond, self.plane, None)
            edge = not frame.holds(pixel.real, pixel.imag)
            zones[name] += (Mark(face, tag.place, tag.angle, "seen" if sure else "unsure", at_the_edge=edge),)
        return zones

    def is_by_a_hand(self, scene: Scene, place: complex, reach: float = 0.0) -> bool:
        return scene.has_a_hand_near(self.origin + place * self.unit, reach * abs(self.unit))

    def round_the_chests(self) -> dict[str, Area]:
        """In the frame, each by its name in a warning."""
        middles = ((seat, self.origin + chest * self.unit) for seat, chest in zip(SEATS, self.chests, strict=True))
        reach = CARD.height * abs(self.unit)
        return {f"by chest {seat}": Area.around(at.real, at.imag, reach).in_frame(self.plane) for seat, at in middles}

    def _zone(self, tag: Mark, links: dict[str, list[complex]]) -> tuple[str, bool]:
        """And whether it is plainly that one. A kraken or Tortuga that lies clear of a crew has been put aside."""
        at = tag.centre
        # One that is a little way off may lie on a card that it hides.
        near, span = (TOUCHING, TOUCHING + BAND_MM) if tag.face in SPENDABLE else (LINK, LINK)
        for seat, chest in zip(SEATS, self.chests, strict=True):
            if abs(at - chest) < ON_CHEST:
                return ZONES[seat, CHEST], True
        drifts = [(math.inf, LOOSE, math.inf)] * 2
        for ship, place in self.ships.items():
            name = ZONES[SEATS[at.real > place.real], ship]
            if chain := [link for link in (place, *links[name]) if abs(link.real - at.real) < span]:
                line = (place.imag + statistics.fmean(link.imag for link in chain)) / 2
                drifts.append((abs(at.imag - line), name, min(abs(link.real - at.real) for link in chain)))
        (least, name, off), (second, *_), *_ = sorted(drifts)
        return (name, second - least > ASTRIDE and off < near) if least <= DRIFT else (LOOSE, True)

    def _pieces(self) -> Homes:
        """The ships and chests, each as its tag's name and its place."""
        return [*((SHIP_TAGS[ship], self.ships[ship]) for ship in SHIPS), *zip(CHEST_TAGS, self.chests, strict=True)]

    def _in_place(self, scene: Scene, homes: Homes) -> int:
        places = ((tag.label, self._place(tag)) for tag in scene.sightings)
        return sum(any(name == label and abs(at - home) < NOISE for name, home in homes) for label, at in places)

    def _tipped(self, scene: Scene, homes: Homes) -> Chart:
        """In a new plane, since a camera that turns on its stand shifts one end of the table more than the other."""
        pairs = []
        for tag in scene.sightings:
            if ways := [home - self._place(tag) for name, home in homes if name == tag.label]:
                point = complex(tag.x, tag.y)
                pairs.append((point + min(ways, key=abs) * self.unit, carried(point, scene.plane, None)))
        return structs.replace(self, plane=plane_through(pairs, NOISE * abs(self.unit)) or self.plane)

    def _placing(self, scene: Scene) -> Chart:
        """With the ships and chests where they now lie."""
        now, pieces = {tag.label: self._place(tag) for tag in scene.sightings}, self._pieces()
        *ships, first, second = (old if abs(now.get(it, old) - old) < NOISE else now[it] for it, old in pieces)
        return structs.replace(self, ships=dict(zip(SHIPS, ships, strict=True)), chests=(first, second))

    def _place(self, tag: Sighting) -> complex:
        """Of a chest's centre, and of any other piece's tag."""
        mark = self._mark(tag)
        return mark.centre if tag.label in CHEST_TAGS else mark.place

    def _mark(self, tag: Sighting) -> Mark:
        place = (complex(tag.x, tag.y) - self.origin) / self.unit
        return Mark(tag.label, place, tag.angle - math.degrees(cmath.phase(self.unit)))


def at_the_edge(zones: Zones) -> list[tuple[int, str]]:
    """The seat and ship of each crew that has grown as far as the picture goes."""
    return [at for at in product(SEATS, SHIPS) if any(it.at_the_edge and it.state == "seen" for it in zones[ZONES[at]])]


def _lay_aside(tag: Mark, before: Zones) -> bool:
    """As the deck or a spent card does, since before this round's play. A crew that grows towards it leaves it so."""
    began = min((it.since for it in having(before[LOOSE], "new", "missing") if it.since), default=math.inf)
    lay_loose = any(it.came < began and it.stays(tag) for it in before[LOOSE])
    return lay_loose and not any(it.stays(tag) for name in ZONES.values() for it in before[name])


def _ships(scene: Scene) -> dict[str, complex]:
    return {ship: complex(it.x, it.y) for ship in SHIPS for it in scene.sightings if it.label == SHIP_TAGS[ship]}
