"""Tells a black pack from a white one, since piles and fans are judged by pale paper with dark ink on it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.areas import Picture
from vision.cards.classifying import light_on_dark
from vision.cards.merging import Card
from vision.cards.poses import crops
from vision.shapes import Shade, black_shade, shade


def shade_for(frame: Picture, cards: Sequence[Card]) -> Shade | None:
    """The one in which the paper of most of these is pale. None if no index is read surely."""
    if not (poses := [card.indices[0].pose for card in cards if card.sighting.sure and card.indices]):
        return None
    return black_shade if 2 * sum(map(light_on_dark, crops(frame, np.array(poses)))) > len(poses) else shade
