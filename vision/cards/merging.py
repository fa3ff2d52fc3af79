"""Joins corner indices into physical cards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from vision.cards.index import Index
from vision.scene import Sighting


@dataclass(frozen=True)
class Card:
    """One physical card, and the corner indices that show it, surest first."""

    sighting: Sighting
    indices: tuple[Index, ...]


def merge(indices: Iterable[Index], card_height: float | None = None) -> list[Sighting]:
    """One sighting for each physical card."""
    return [card.sighting for card in assemble(indices, card_height)]


def assemble(indices: Iterable[Index], card_height: float | None = None) -> list[Card]:
    """Like `merge`, but each card keeps its indices."""
    groups: dict[str, list[Index]] = {}
    for index in sorted(indices, key=lambda index: -index.confidence):
        groups.setdefault(index.label, []).append(index)
    cards = []
    for label, group in groups.items():
        best = group[0]
        height = card_height or best.size / best.share
        x, y = best.point_at(0.27 * height, 0.38 * height)
        cards.append(Card(Sighting(label, x, y, best.confidence, height, best.angle % 180), tuple(group)))
    return cards
