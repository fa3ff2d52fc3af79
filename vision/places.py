"""Where cards lie, and how a knock of the camera moves them all. A place is a complex number, in pixels."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from vision.scene import Sighting

# Card heights and degrees by which two readings of a card that nobody touched may differ.
SAME_PLACE, SAME_ANGLE = 0.1, 8.0
SQUARELY = 0.15, 15.0  # and within which one card hides nearly all of another
NARROW = 0.64  # the width of a bridge card, over its height
# Two cards may have been pushed alike. Three that move as one, or all that are in sight, were moved by the camera.
WITNESSES = 3
MOST_WITNESSES = 8
STRETCH = 0.15  # of the least way that any has moved: a tipped camera also draws the cards apart or together
FARTHEST_TURN = math.radians(60)  # so few that seem turned further are a row whose ends have been swapped


def place(card: Sighting) -> complex:
    return complex(card.x, card.y)


def unmoved(before: Sighting, now: Sighting, near: float = SAME_PLACE, turn: float = SAME_ANGLE) -> bool:
    turned = abs((before.angle - now.angle + 90) % 180 - 90)
    return abs(place(before) - place(now)) < near * now.size and turned < turn


def to_the_edge(way: complex, width: float, height: float) -> float:
    """From the centre of an upright card, in lengths of `way`."""
    return 0.5 / max(abs(way.real) / width, abs(way.imag) / height)


def overlap(one: Sighting, other: Sighting) -> bool:
    """Whether no table shows between them, on the line that joins their centres."""
    way = place(other) - place(one) or 1
    turned = (way / cmath.rect(card.size, math.radians(card.angle)) for card in (one, other))
    return sum(to_the_edge(to, NARROW, 1) for to in turned) > 1


def newcomers(now: Sequence[Sighting], before: Sequence[Sighting]) -> list[Sighting]:
    """Those that did not lie so before."""
    return [card for card in now if not any(old.label == card.label and unmoved(old, card) for old in before)]


@dataclass(frozen=True)
class Knock:
    """A shift and a turn of the whole picture."""

    start: complex
    end: complex
    turn: float  # radians

    def point(self, point: complex) -> complex:
        return self.end + (point - self.start) * cmath.rect(1, self.turn)

    def card(self, card: Sighting) -> Sighting:
        point = self.point(place(card))
        return replace(card, x=point.real, y=point.imag, angle=(card.angle + math.degrees(self.turn)) % 180)


def knock(pairs: Sequence[tuple[complex, complex]], near: float) -> Knock | None:
    """What took most cards from their first place to within `near` of their second, if any one knock did."""
    agreeing: Sequence[tuple[complex, complex]] = ()
    for couple in combinations(pairs[-MOST_WITNESSES:], 2):
        guess = _fitted(couple)
        agreeing = max(agreeing, [pair for pair in pairs if abs(guess.point(pair[0]) - pair[1]) < near], key=len)
    if len(agreeing) < max(min(WITNESSES, len(pairs)), 2):
        return None
    # A row of cards may be tidied as one, but no knock leaves another card just where it lay.
    found = _fitted(agreeing)
    left_behind = (abs(now - before) < near and abs(found.point(before) - now) > 2 * near for before, now in pairs)
    reversed_row = abs(found.turn) > FARTHEST_TURN and len(agreeing) <= WITNESSES
    return None if any(left_behind) or reversed_row else found


def plain_knock(pairs: Sequence[tuple[complex, complex]], height: float) -> Knock | None:
    """The same, if enough cards of this height have left their places, and with room for a camera that has tipped."""
    near, shifts = SAME_PLACE * height, sorted(abs(now - before) for before, now in pairs)
    if 2 * sum(shift >= near for shift in shifts) < max(len(pairs), WITNESSES):
        return None
    # Where one has stayed, the others were tidied.
    return knock(pairs, near) or (knock(pairs, near + STRETCH * shifts[0]) if shifts[0] >= near else None)


def _fitted(pairs: Sequence[tuple[complex, complex]]) -> Knock:
    start, end = (sum(places) / len(pairs) for places in zip(*pairs, strict=True))
    return Knock(start, end, cmath.phase(sum((now - end) * (before - start).conjugate() for before, now in pairs)))
