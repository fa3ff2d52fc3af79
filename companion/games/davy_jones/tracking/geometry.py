"""Where cards lie. A place is a complex number in pixels, and a distance is given in card heights."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeAlias

from vision.scene import Sighting

Motion: TypeAlias = Callable[[complex], complex]

# Two readings of a card that nobody touched differ by less than this, in heights and in degrees.
SAME_PLACE, SAME_ANGLE = 0.09, 7.0
# From a card's centre: its corner, and the middle of an index.
CORNER, INDEX = complex(0.36, 0.5), complex(0.28, 0.38)
# An index this far clear of the card on top shows whole.
CLEAR = 0.13
# Two cards may have been pushed alike. Three that move as one, or all that are in sight, were moved by the camera.
WITNESSES = 3
MOST_WITNESSES = 8


def place(card: Sighting) -> complex:
    return complex(card.x, card.y)


def unmoved(before: Sighting, now: Sighting, height: float) -> bool:
    turned = abs((before.angle - now.angle + 90) % 180 - 90)
    return abs(place(before) - place(now)) < SAME_PLACE * height and turned < SAME_ANGLE


def would_show(under: Sighting, over: Sighting, height: float) -> bool:
    """Whether an index of one card would be in plain sight with the other laid on it."""
    for end in (INDEX, -INDEX):
        offset = ((place(under) - place(over)) / height + end * _heading(under)) / _heading(over)
        if abs(offset.real) > CORNER.real + CLEAR or abs(offset.imag) > CORNER.imag + CLEAR:
            return True
    return False


def knock(pairs: Sequence[tuple[complex, complex]], height: float) -> Motion | None:
    """The shift and turn of the camera that took most cards from their first place to their second, if any did."""
    near, needed = SAME_PLACE * height, max(min(WITNESSES, len(pairs)), 2)
    if 2 * sum(abs(now - before) >= near for before, now in pairs) < max(len(pairs), WITNESSES):
        return None
    agreeing: Sequence[tuple[complex, complex]] = ()
    for couple in combinations(pairs[-MOST_WITNESSES:], 2):
        motion = _fitted(couple)
        agreeing = max(agreeing, [pair for pair in pairs if abs(motion(pair[0]) - pair[1]) < near], key=len)
    return _fitted(agreeing) if len(agreeing) >= needed else None


def _fitted(pairs: Sequence[tuple[complex, complex]]) -> Motion:
    start, end = (sum(places) / len(pairs) for places in zip(*pairs, strict=True))
    turn = cmath.rect(1, cmath.phase(sum((now - end) * (before - start).conjugate() for before, now in pairs)))
    return lambda point: end + (point - start) * turn


def _heading(card: Sighting) -> complex:
    return cmath.rect(1, math.radians(card.angle))
