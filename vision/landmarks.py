"""Tells a knock of the camera to within a few pixels, which is how well a pile's imprints must be placed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Literal

from vision.cards import Card
from vision.places import WITNESSES, Knock, knock, place


class Landmarks:
    """Where these cards lie, by their indices, which place a card even under an arm."""

    def __init__(self, cards: Sequence[Card] = (), piled: Sequence[Card] = ()) -> None:
        """Of those that are `piled`, the buried ones are too often pushed to be of use."""
        self._places = {
            card.sighting.label: [complex(index.x, index.y) for index in card.indices] or [place(card.sighting)]
            for card in cards
            if card.shows_both_ends or (card.indices and card.sighting.sure and card not in piled)
        }
        self._any_apart = bool(self._places.keys() - {card.sighting.label for card in piled})

    def follow(self, now: Landmarks, near: float, all_changed: bool) -> Knock | Literal["lost"] | None:
        """What has moved most of them by `near` or more: a knock, or something that cannot be worked out."""
        old, seen = self._places, now._places
        ways = (product(old[label], places) for label, places in seen.items() if label in old)
        pairs = [min(each, key=lambda pair: abs(pair[1] - pair[0])) for each in ways]
        moved: Knock | Literal["lost"] | None = None
        if 2 * sum(abs(after - before) < near for before, after in pairs) < len(pairs):
            if moved := knock(pairs, near):
                old = {label: [*map(moved.point, places)] for label, places in old.items()}
            elif all_changed and now._any_apart:
                moved, old = "lost", {}
        # Those that an arm hides are kept, and tell of a knock once it has gone.
        self._places = seen if len(seen) > WITNESSES else old | seen
        return moved
