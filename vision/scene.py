"""What is asked of the camera, and what it answers. Plain values: importing them loads no picture library."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from msgspec import Struct

from vision.plane import Plane, carried, carried_pose

# Accepting at 0.5 reads half a point more of real cards, and gets ten times as many wrong.
SURE = 0.8
READ_THERE = 8.0  # the odds, as a logarithm, that a card is still in a pile, where its index is read
JOKER = "JOKER"
UNREAD = "?"
BACK = "BACK"  # that of a taught pack, which is no card of a scene

Flaw = Literal["dark", "blurred", "glare", "far"]
EVERYWHERE = "the table"  # as the place of a flaw


class Area(Struct, frozen=True):
    """An upright rectangle, in pixels of the plan, which under an upright camera is the frame."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, reach: float) -> Area:
        return cls(x - reach, y - reach, x + reach, y + reach)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def covers(self, other: Area) -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def overlaps(self, other: Area) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def grown(self, margin: float) -> Area:
        return Area(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def moved(self, dx: float, dy: float) -> Area:
        return Area(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def scaled(self, by: float) -> Area:
        return Area(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def in_frame(self, plane: Plane | None) -> Area:
        """The upright rectangle round it there."""
        return self.carried(plane, None)

    def carried(self, old: Plane | None, new: Plane | None) -> Area:
        points = [carried(complex(*corner), old, new) for corner in self.corners]
        across, down = [point.real for point in points], [point.imag for point in points]
        return self if old == new else Area(min(across), min(down), max(across), max(down))


@dataclass(frozen=True)
class Sighting:
    """One physical card, or one tag."""

    label: str  # "10H", JOKER, a tag's name, or UNREAD for a card face that shows no legible index
    x: float  # the centre of the card or tag, even where only a corner shows
    y: float
    confidence: float = 1.0
    size: float = 0.0  # a card's long side or a tag's side, in pixels
    angle: float = 0.0  # degrees clockwise from upright; a playing card's is known only modulo 180
    others: tuple[tuple[str, float], ...] = ()  # what else it may be, each with its chance, the likeliest first
    whole: bool = False  # two opposite corners were read, and alike; or all of a learnt face shows

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE and self.label != UNREAD

    def carried(self, old: Plane | None, new: Plane | None) -> Sighting:
        """From one plan of a frame to another. None is the frame itself."""
        if old == new:
            return self
        centre, size, angle = carried_pose(complex(self.x, self.y), self.size, self.angle, old, new)
        return replace(self, x=centre.real, y=centre.imag, size=size, angle=angle)


@dataclass(frozen=True)
class Heap:
    """What one picture tells of a pile."""

    # The cards that may lie on top, each with its chance, the likeliest first. What the chances lack of 1 is the
    # chance that the top is hidden. A whole card that cannot be read is UNREAD.
    tops: tuple[tuple[Sighting, float], ...] = ()
    # For cards that were lately on top, the odds that each lies there still, as a logarithm. 0: nothing of it can show.
    remains: tuple[tuple[str, float], ...] = ()

    @property
    def top(self) -> Sighting | None:
        """The likeliest, with the confidence that it is this card and on top."""
        return next((replace(card, confidence=card.confidence * chance) for card, chance in self.tops), None)


@dataclass(frozen=True)
class Spoilt:
    """A flaw in one of the places that a Look names."""

    flaw: Flaw
    place: str


@dataclass(frozen=True)
class Taught:
    """A face of a taught set, as it is stored."""

    name: str
    png: bytes
    size: float = 1.0  # its long side over that of the set's cards


# By what a Look asks for: the taught pack is read as "cards", and the taught pieces in place of "tags".
Sets = Mapping[str, tuple[Taught, ...]]


@dataclass(frozen=True)
class Row:
    """What a lesson's picture shows."""

    count: int  # of the cards in view
    faces: tuple[Taught, ...] = ()  # none, if the count is wrong or the row does not start at the back
    alike: tuple[tuple[str, str], ...] = ()  # pairs that cannot be told apart. The second of each is of this row
    blank: tuple[str, ...] = ()  # those with too little print
    in_line: bool = True  # False if they lie in two lines or a cluster, which has no order


@dataclass(frozen=True)
class Look:
    """A standing request to read the table.

    It is answered with the first still picture, and again whenever the areas have changed and settled.
    """

    # "joker" learns the pack's Joker from the card shown, and answers with a JOKER sighting if it could.
    what: Literal["cards", "tags", "joker"] = "cards"
    areas: tuple[Area, ...] = ()  # all else is blanked before anything reads it; none means the whole frame
    card_height: float | None = None  # None searches every scale
    piles: tuple[Area, ...] = ()  # where to tell which card lies on top
    serial: int = 0  # a new one asks for a fresh answer, even though nothing has changed
    tray: Area | None = None  # where to tell whether anything lies beside the cards that were read
    plane: Plane | None = None  # the areas and the height are in its plan
    survey: bool = False  # find the plane anew from the cards in view, and tell a mirror
    names: tuple[str, ...] = ()  # of the areas, for a warning that says where
    alone: str | None = None  # a pile's top that has nothing beneath it, which no picture tells from a squared pile
    row: tuple[str, ...] = ()  # in a lesson, the names of the cards in view: a back, and then the new faces

    def holds(self, seen: Sighting) -> bool:
        return not self.areas or any(area.holds(seen.x, seen.y) for area in self.areas)


@dataclass(frozen=True)
class Scene:
    """The answer to a Look."""

    sightings: tuple[Sighting, ...] = ()  # unsure ones too
    at: float = 0.0  # when the picture was taken, in monotonic seconds
    serial: int = 0
    width: int = 0
    height: int = 0
    heaps: tuple[Heap, ...] = ()  # one for each of the Look's piles
    still: bool = True  # False where the table never settled, and was read anyway
    hands: tuple[Area, ...] = ()  # where a hand seems to lie over the areas
    held: tuple[Sighting, ...] = ()  # those near their edge that may be in a hand, which is mostly outside
    flaws: tuple[Flaw, ...] = ()
    spoilt: tuple[Spoilt, ...] = ()  # flaws that may be in one area alone
    clutter: float = math.inf  # how much else lies in the Look's tray, in squares of a card's height
    veiled: bool = False  # a hand is over the tray, and some of a card's face shows in its middle
    plane: Plane | None = None  # all of the above is in its plan: the Look's, unless the cards have shown a better
    row: Row | None = None  # if the Look names one

    @property
    def tops(self) -> tuple[Sighting | None, ...]:
        return tuple(heap.top for heap in self.heaps)

    def has_a_hand_near(self, point: complex, reach: float) -> bool:
        return any(hand.grown(reach).holds(point.real, point.imag) for hand in self.hands)

    def flattened(self, plane: Plane | None) -> Scene:
        """A frame's tags and hands in a plan. Tags are read well at a slant, so only their places need it."""
        if plane is None or self.plane:
            return self

        def flat(tag: Sighting) -> Sighting:
            place = plane.in_plan(complex(tag.x, tag.y))
            scale, turn = cmath.polar(plane.likeness_at(place))
            return replace(
                tag, x=place.real, y=place.imag, size=tag.size / scale, angle=(tag.angle - math.degrees(turn)) % 360
            )

        tags, hands = tuple(map(flat, self.sightings)), tuple(hand.carried(None, plane) for hand in self.hands)
        flattened = replace(self, sightings=tags, held=tuple(map(flat, self.held)), hands=hands)
        return replace(flattened, width=plane.width, height=plane.height, plane=plane)
