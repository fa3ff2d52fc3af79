"""What lies in the area where cards are shown, beside those that were read: it may be another card, or hide one."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import Picture, cut, snapped, span
from vision.glance import GREEN, Glance
from vision.hands import Tones
from vision.places import place
from vision.scene import Area, Sighting
from vision.shapes import AROUND, middle

# A card's shadow and the error in its place leave a rim round it that is thinner than this many cells.
_THIN = np.ones((4, 4), np.uint8)
# In squares of a card's height. Anything smaller, such as coins, leaves some of a card's paper in view.
HIDES_A_CARD = 0.5
A_SLIVER = 0.01  # and less paper than this may be a nail or a ring
PAPER = 0.75  # of the white of the card that lies in the least light
TINGE = 1.12  # between its channels, against another card's. The palest skin is redder
PALER = 1.2  # than the bare table at that spot, since a cloth may have white in it
MIDDLE = 0.7  # card heights round the centre: a card that is laid there reaches into them, and a player's fan does not
SAMPLES = 40  # to a card's height
# A sleeve has half of this many card heights round the centre, and differs from the table by so many tones: a third.
UNDER_A_SLEEVE, UNLIKE = 0.35, 25
_BORDER = np.ones((4, 4), np.uint8)  # samples: the white round a back is narrower


class Tray:
    """Remembers how the area looked with no card in it and no hand over it."""

    def __init__(self) -> None:
        self._bare: Glance | None = None
        self._tones: Tones | None = None

    def sleeve(
        self, tones: Tones, area: Area, cards: Sequence[Sighting], height: float, hands: Sequence[Area]
    ) -> tuple[Area, ...]:
        """Its middle, if something has come over that while a hand is in view. Only skin is known for a hand."""
        inside, bare = [card for card in cards if area.holds(card.x, card.y)], self._tones
        part = Area.around(area.centre.real, area.centre.imag, UNDER_A_SLEEVE * height)
        if hands and bare and not any(card.sure for card in inside) and _is_covered(bare, tones, area, part):
            return (part,)
        if not inside and not any(hand.overlaps(part) for hand in hands):
            self._tones = tones
        return ()

    def clutter(self, glance: Glance, area: Area, cards: Sequence[Sighting], height: float, reached: bool) -> float:
        """How much has come beside these cards, in squares of a card's height. A hand has `reached` over it, or not."""
        if not (inside := [card for card in cards if area.holds(card.x, card.y)]):
            self._bare = self._bare if reached else glance
            return 0.0
        if self._bare is None:
            return math.inf
        change = self._bare.change(glance)
        if change.is_total:
            return math.inf
        within, square = span(area, glance.pitch), (glance.pitch / height) ** 2
        other = cv2.morphologyEx(change.beyond(cards), cv2.MORPH_OPEN, _THIN)[within] > 0
        white = min(glance.cells[span(middle(card), glance.pitch)].max(initial=0) for card in inside)
        paper = other & (glance.cells[within] > PAPER * white)
        size = int(np.count_nonzero(other)) * square
        return size if size > HIDES_A_CARD else int(np.count_nonzero(paper)) * square

    def shows_paper(
        self, frame: Picture, areas: Sequence[Area], area: Area, cards: Sequence[Sighting], height: float
    ) -> bool:
        """Whether some of a face shows in its middle. The nearest card that was read gives the colour of paper."""
        centre = area.centre
        known = min((card for card in cards if card.whole), key=lambda card: abs(place(card) - centre), default=None)
        if known is None or self._bare is None:
            return False
        step, part = math.ceil(height / SAMPLES), Area.around(centre.real, centre.imag, MIDDLE * height)
        face, there = (cut(frame, areas, snapped(each, frame))[::step, ::step] for each in (middle(known), part))
        table = self._bare.cells[span(part, self._bare.pitch)]
        if not (face.size and there.size and table.size):
            return False
        shares = there / (np.percentile(face, 80, axis=(0, 1)) + 1)
        paper = (shares.min(2) > PAPER) & (shares.max(2) < TINGE * shares.min(2))
        paper &= there[..., GREEN] > PALER * cv2.resize(cv2.dilate(table, AROUND), paper.shape[::-1])
        paper = cv2.morphologyEx(paper.view(np.uint8), cv2.MORPH_OPEN, _BORDER)
        return bool(np.count_nonzero(paper) * (step / height) ** 2 > A_SLIVER)


def _is_covered(bare: Tones, now: Tones, area: Area, part: Area) -> bool:
    """Whether most of this part has changed in a way that the area as a whole has not, as it would with the lamp."""
    if (bare.cells.shape, bare.pitch) != (now.cells.shape, now.pitch):
        return False
    change = now.cells - bare.cells
    around, there = change[span(area, now.pitch)], change[span(part, now.pitch)]
    return bool(there.size and np.median(np.abs(there - np.median(around, axis=(0, 1))).max(2)) > UNLIKE)
