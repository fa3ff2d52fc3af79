"""Close views of the cards in one frame. A pile is looked at several times over, and cut from the frame only once."""

from __future__ import annotations

import math
from collections.abc import Sequence

from vision.areas import Picture
from vision.scene import Area, Sighting
from vision.shapes import Patch, Shade, reach, shade

HEIGHT = 104  # the fewest pixels of a card's height. Its users want about as many, and a plan's 216 can be halved
AROUND = 0.5  # card heights round a card, which hold most of the one before it and of the next
NEEDED = 0.2  # of those, what every user of a close-up needs


class CloseUps:
    """The masked frame round each card that is asked for."""

    def __init__(self, frame: Picture, areas: Sequence[Area], shade: Shade = shade) -> None:
        self.frame, self.areas, self._shade = frame, areas, shade
        self._cut: list[tuple[Area, Patch]] = []

    def of(self, card: Sighting, margin: float = NEEDED) -> Patch:
        wanted = reach(card).grown(margin * card.size)
        if patch := next((patch for region, patch in self._cut if region.covers(wanted)), None):
            return patch
        # By halves only: turning it upright does the rest.
        scale, region = min(2.0 ** math.ceil(math.log2(HEIGHT / card.size)), 1.0), reach(card).grown(AROUND * card.size)
        self._cut.append((region, Patch.of(self.frame, self.areas, region, scale, self._shade)))
        return self._cut[-1][1]
