"""One picture, with each card put down to a crew, a chest or neither."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.games.jolly_roger.rules.cards import CARDS, CHEST, PARROT, SEATS, SPOTS
from companion.games.jolly_roger.tracking.chart import CHEST_TAGS, Chart
from companion.games.jolly_roger.tracking.marks import Mark, Marks
from vision.scene import Area, Scene

# Millimetres between the centres of cards. Loot sprawls over a chest by less than a card's width.
ON_CHEST = 62.0
# A crew is a chain from its ship, which may wander. A link spans two cards end to end, and one covered between them.
LINK, DRIFT = 160.0, 48.0
# With less than this to choose between two ships, a card may belong to either.
ASTRIDE = 16.0
# A fan reaches this far beyond the hand that holds it.
FAN = 60.0


def zone(seat: int, spot: str) -> str:
    return f"{seat} {spot}"


ZONES = tuple(zone(seat, spot) for seat in SEATS for spot in SPOTS)


@dataclass(frozen=True)
class Survey:
    """Where each tag of one picture lies."""

    chart: Chart
    zones: Mapping[str, Marks]
    loose: Marks  # face-up cards that are in no crew and no chest
    hands: tuple[Area, ...]

    @classmethod
    def of(cls, scene: Scene, chart: Chart, known: Mapping[str, Marks]) -> Survey:
        """The `known` cards, this turn's too, lead the way along a crew whose tags are covered."""
        zones: dict[str, list[Mark]] = {name: [] for name in ZONES}
        laid = ("known", "new")
        links = {name: [mark.centre for mark in known.get(name, ()) if mark.role in laid] for name in ZONES}
        loose = []
        tags = [chart.mark(tag) for tag in scene.sightings if tag.label in (*CARDS, PARROT, *CHEST_TAGS)]
        for tag in sorted(tags, key=lambda tag: tag.out):
            name, sure = _whose(tag, chart, links)
            if not sure or _near(scene.hidden, chart, tag.place, FAN):
                tag = replace(tag, state="unsure")
            if name and tag.face not in CHEST_TAGS:
                zones[name].append(tag)
                links[name] += [tag.centre] * sure
            elif tag.face in CARDS:
                loose.append(tag)
            elif name:  # a chest that shows again has its loot beneath it, as a card laid face down would
                zones[name].append(replace(tag, face=PARROT))
        return cls(chart, {name: tuple(tags) for name, tags in zones.items()}, tuple(loose), scene.hidden)

    def under_hand(self, place: complex) -> bool:
        return _near(self.hands, self.chart, place, 0)


def _whose(tag: Mark, chart: Chart, links: Mapping[str, list[complex]]) -> tuple[str | None, bool]:
    """The zone, if any, and whether it is plainly that one."""
    at = tag.centre
    for seat, chest in zip(SEATS, chart.chests, strict=True):
        if abs(at - chest) < ON_CHEST:
            return zone(seat, CHEST), True
    drifts = []
    for ship, place in chart.ships.items():
        name = zone(SEATS[at.real > place.real], ship)
        chain = [link for link in (place, *links[name]) if abs(link.real - at.real) < LINK]
        if chain:
            course = (place.imag + sum(link.imag for link in chain) / len(chain)) / 2
            drifts.append((abs(at.imag - course), name))
    drifts.sort()
    if not drifts or drifts[0][0] > DRIFT:
        return None, True
    return drifts[0][1], len(drifts) == 1 or drifts[1][0] - drifts[0][0] > ASTRIDE


def _near(hands: tuple[Area, ...], chart: Chart, place: complex, reach: float) -> bool:
    pixel = chart.pixel(place)
    return any(hand.grown(reach * abs(chart.unit)).holds(pixel.real, pixel.imag) for hand in hands)
