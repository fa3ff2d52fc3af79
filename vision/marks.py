"""What has been read so far, corner indices or tags, each kept for as long as its own pixels stay the same."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from vision.areas import Picture, all_within, joined, outermost, snapped
from vision.cards import Index
from vision.glance import Change
from vision.scene import Area, Sighting

Mark = TypeVar("Mark", Index, Sighting)


class Marks(Generic[Mark]):
    """The indices or tags that have been read, and whose pixels have not changed since."""

    def __init__(self) -> None:
        self.all: list[Mark] = []

    def forget(self, change: Change, also: Sequence[Mark] = ()) -> list[Mark]:
        """Drops the marks that the change touches, and those named, and says which they were."""
        touched = [mark in also or change.touches(box(mark)) for mark in self.all]
        gone = list(itertools.compress(self.all, touched))
        self.all = [mark for mark, lost in zip(self.all, touched, strict=True) if not lost]
        return gone

    def read(
        self,
        reader: Callable[[Area], Iterable[Mark]],
        frame: Picture,
        areas: Sequence[Area],
        regions: Iterable[Area],
        margin: float,
    ) -> None:
        """Adds the marks whose centres lie in the regions.

        The reader is given each part of the frame to read. `margin` is how much it must see round a centre.
        """
        regions = outermost(regions)
        for view in joined(snapped(region.grown(margin), frame) for region in regions):
            for mark in reader(view) if view.left < view.right and view.top < view.bottom else ():
                mark = replace(mark, x=mark.x + view.left, y=mark.y + view.top)
                if any(region.holds(mark.x, mark.y) for region in regions) and _uncut(mark, areas):
                    self.add(mark)

    def add(self, mark: Mark) -> None:
        near = 0.3 * mark.size
        for place, old in enumerate(self.all):
            if abs(old.x - mark.x) < near and abs(old.y - mark.y) < near and 0.6 < old.size / mark.size < 1.6:
                # Of two readings of one label the surer stands, and of two labels the later.
                if old.label != mark.label or old.confidence < mark.confidence:
                    self.all[place] = mark
                return
        self.all.append(mark)


def box(mark: Index | Sighting) -> Area:
    return Area.around(mark.x, mark.y, mark.size / 2)


def _uncut(mark: Index | Sighting, areas: Sequence[Area]) -> bool:
    """An 8 that the edge of an area cuts in half looks like a 3."""
    cos, sin = (turn(math.radians(mark.angle)) * mark.size for turn in (math.cos, math.sin))
    corners = itertools.product((-0.2, 0.2), (-0.45, 0.45))
    return all_within(((mark.x + u * cos - v * sin, mark.y + u * sin + v * cos) for u, v in corners), areas)
