"""The areas of the table that the camera may read, as the guided deal taught them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from vision.places import Knock, place
from vision.plane import Plane
from vision.scene import Area, Look, Sighting

# Half of each area's side, in card heights. A card reaches 0.62 from its centre; the rest is for careless hands.
SLOT_REACH, PILE_REACH = 1.0, 1.25
SHOW_ALONG, SHOW_ACROSS = 1.6, 1.15
# A card whose centre is nearer than this to an area's edge lies largely outside it, and may be in someone's hand.
RIM = 0.25
SAME_SLOT = 0.4  # half the way to the next card of a row
# An area follows its card once that is this far off. Each change of area costs a reading.
SLOT_DRIFT, PILE_DRIFT = 0.2, 0.5
FARTHEST = 30_000  # pixels: no camera has so many
SHOP, PILE, SHOW = "the shop", "the pile", "show area"  # as a warning names them

Zone = Literal["shop", "pile", "show"]


@dataclass(frozen=True)
class Layout:
    """Where the shops, the pile and the show area are in the plan of the table."""

    height: float  # of a card, in pixels
    slots: tuple[complex | None, ...]  # where each card of the shops lies, in the rules' order; None if never seen
    pile: complex
    show: complex
    upright: bool = True  # how the card that marked the show area lay: a row of cards runs across it
    plane: Plane | None = None  # of the table, under a camera that leans or mirrors

    def __post_init__(self) -> None:
        numbers = (self.height, self.pile, self.show, *filter(None, self.slots))
        if not (self.height >= 1 and all(abs(each) < FARTHEST for each in numbers)):
            raise ValueError("not a layout")

    @property
    def pile_area(self) -> Area:
        return self._area(self.pile, PILE_REACH, PILE_REACH)

    @property
    def show_area(self) -> Area:
        return self._area(self.show, *((SHOW_ALONG, SHOW_ACROSS) if self.upright else (SHOW_ACROSS, SHOW_ALONG)))

    @property
    def shop_areas(self) -> tuple[Area, ...]:
        return tuple(self._area(slot, SLOT_REACH, SLOT_REACH) for slot in self.slots if slot is not None)

    def look(self, alone: str | None = None) -> Look:
        areas = (*self.shop_areas, self.pile_area, self.show_area)
        return Look(
            "cards",
            areas,
            round(self.height),
            (self.pile_area.grown(-round(RIM * self.height)),),
            tray=self.show_area,
            plane=self.plane,
            alone=alone,
            names=(*[SHOP] * len(self.shop_areas), PILE, SHOW),
        )

    def zone(self, card: Sighting) -> Zone | None:
        """Where areas overlap, a card belongs to the nearest."""
        homes: list[tuple[Zone, Area]] = [("shop", area) for area in self.shop_areas]
        homes += [("show", self.show_area)]
        if self.distance(place(card), self.pile) < PILE_REACH - RIM:
            homes += [("pile", self.pile_area)]
        within = [(zone, area) for zone, area in homes if area.grown(-RIM * self.height).holds(card.x, card.y)]
        return min(within, key=lambda home: _depth(home[1], card))[0] if within else None

    def distance(self, one: complex, other: complex) -> float:
        return abs(one - other) / self.height

    def is_far_from(self, other: Layout) -> bool:
        return self.distance(self.pile, other.pile) > PILE_DRIFT

    def with_slots(self, count: int) -> Layout:
        return replace(self, slots=(*self.slots, *[None] * count)[:count])

    def with_cards(self, cards: Mapping[int, Sighting]) -> Layout:
        """With these slots where their cards lie. Another whose place they have taken gets one that they have left."""

        def is_taken(point: complex | None) -> bool:
            return bool(point and any(self.distance(point, place(card)) < SAME_SLOT for card in cards.values()))

        left = (self.slots[index] for index in cards if not is_taken(self.slots[index]))
        slots = (
            place(cards[index]) if index in cards else (is_taken(slot) and next(left, None)) or slot
            for index, slot in enumerate(self.slots)
        )
        return replace(self, slots=tuple(slots))

    def with_pile_near(self, card: Sighting) -> Layout:
        has_drifted = self.distance(place(card), self.pile) > PILE_DRIFT
        return replace(self, pile=(self.pile + place(card)) / 2) if has_drifted else self

    def moved(self, knock: Knock) -> Layout:
        slots = tuple(None if slot is None else knock.point(slot) for slot in self.slots)
        return replace(self, slots=slots, pile=knock.point(self.pile), show=knock.point(self.show))

    def _area(self, centre: complex, across: float, down: float) -> Area:
        x, y = round(centre.real), round(centre.imag)
        wide, high = round(across * round(self.height)), round(down * round(self.height))
        return Area(x - wide, y - high, x + wide, y + high)


def lies_upright(card: Sighting) -> bool:
    return abs((card.angle + 90) % 180 - 90) <= 45


def _depth(area: Area, card: Sighting) -> float:
    """0 at the area's centre, 1 at its edge."""
    across = abs(2 * card.x - area.left - area.right) / (area.right - area.left)
    return max(across, abs(2 * card.y - area.top - area.bottom) / (area.bottom - area.top))
