"""Where the finder looks, and which of its candidates are worth reading.

A candidate is a row: a pose, and then the finder's heat.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from vision.cards import finding
from vision.cards.greys import Greys
from vision.cards.merging import Card
from vision.scene import Area
from vision.shapes import RADIUS, WIDTHS, corners
from vision.sieve import busy

POSE, SIZE, HEAT = slice(0, 4), 3, 4
FINDER_CARD_HEIGHT = 145  # the finder sees cards at this height, where the smallest and the jumbo indices both suit it
NEAR_ENOUGH = 0.06  # to that height, if halving the frame reaches it, since any other resizing costs far more
SHARES = (0.07, 0.48)  # of a known card height: no pack's index is smaller or larger, however the camera leans
SMALLEST = 10  # pixels: anything smaller is a speck, whatever it looks like
# A search of every scale starts with the picture's long side at the first of these, and shrinks it to the second.
LONGEST, SHORTEST, SCALE_STEP = 1800, 100, 0.55
MOST_ENLARGED = 2.0  # beyond which a picture has no more detail to give
WORTH_SIEVING = 250  # the finder's pixels: a narrower picture is mostly card
CONTEXT = 4  # samples of the sieve, at half the finder's scale, that it is shown round any print
# The classifier is the judge, so the finder may be generous; less so in play, where that would double the crops.
LEAST_HEAT, LEAST_HEAT_IN_PLAY = 0.12, 0.2
# In play, so many plain indices give the pack's size, and a faint candidate of another size is a pattern or a pip.
PLENTY, PLAIN, FAINT, SAME_SIZE = 2, 0.85, 0.4, 1.4
CLEAR, AMPLE = 0.5, 15  # a candidate so hot, and so many of the finder's pixels tall, needs no finer scale
MOST_CANDIDATES = 600  # a four-corner pack laid out whole shows 208 indices
_NONE = np.empty((0, HEAT + 1))

Finder = Callable[[np.ndarray], np.ndarray]


def at_one_scale(finder: Finder, greys: Greys, card_height: float) -> np.ndarray:
    """The candidates to read."""
    scale = min(FINDER_CARD_HEIGHT / card_height, MOST_ENLARGED)
    if abs(scale / (halved := 2.0 ** round(math.log2(scale))) - 1) < NEAR_ENOUGH:
        scale = halved
    found = _sifted(_found(finder, greys, scale, LEAST_HEAT_IN_PLAY), *np.multiply(SHARES, card_height))
    plain = found[found[:, HEAT] > PLAIN, SIZE]
    if len(plain) >= PLENTY:
        found = found[(found[:, HEAT] > FAINT) | _alike(found[:, SIZE], plain.mean())]
    return found


class Ladder:
    """A search of every scale, in two rounds, since the finest costs more than all the others together."""

    def __init__(self, finder: Finder, greys: Greys) -> None:
        self._finder, self._greys = finder, greys
        self._finest = scale = min(LONGEST / max(greys.shape), MOST_ENLARGED)
        found = [_NONE]
        while (scale := scale * SCALE_STEP) * max(greys.shape) >= SHORTEST:
            found.append(_found(finder, self._greys, scale, LEAST_HEAT))
        self._found = _sifted(np.concatenate(found))
        clear = (self._found[:, HEAT] > CLEAR) & (self._found[:, SIZE] * self._finest * SCALE_STEP > AMPLE)
        self.first = self._found[clear]
        # No later candidate can then take their place.
        self._found[clear, HEAT] = np.inf

    def rest(self, cards: Sequence[Card]) -> np.ndarray:
        """The other candidates to read, given the whole cards that the first ones showed."""
        finest = _found(self._finder, self._greys, self._finest, LEAST_HEAT, cards)
        found = _sifted(np.concatenate([self._found, finest]))
        return found[np.isfinite(found[:, HEAT]) & ~_explained(found, cards)]


def _found(finder: Finder, greys: Greys, scale: float, least: float, besides: Sequence[Card] = ()) -> np.ndarray:
    """The candidates of one scale. The finder is spared the empty table, and the faces of these cards."""
    parts, shorter = [Area(0, 0, *greys.shape[::-1])], scale * min(greys.shape)
    if shorter > WORTH_SIEVING:
        faces = [corners(card.sighting, WIDTHS[1], 0.03) for card in besides]
        parts = busy(greys.sketch(scale / 2), 2 / scale, CONTEXT, faces)
    if not parts or shorter < 2 * finding.CELL:
        return _NONE
    mosaic = greys.mosaic(parts, scale)
    poses, heats = finding.peaks(finder(finding.folded(mosaic.pixels)[None])[0], 1, least)
    return np.column_stack([mosaic.in_picture(poses[:, :2]), poses[:, 2], poses[:, SIZE] / scale, heats])


def _sifted(found: np.ndarray, least: float = 0, most: float = np.inf) -> np.ndarray:
    """Those of a possible size, hottest first, and only one for each place."""
    found = found[(found[:, SIZE] > max(least, SMALLEST)) & (found[:, SIZE] < most)]
    found = found[np.argsort(-found[:, HEAT])[:MOST_CANDIDATES]]
    return found[finding.distinct(found[:, POSE], found[:, HEAT], same_way=True)]


def _explained(found: np.ndarray, cards: Sequence[Card]) -> np.ndarray:
    """Which are pips, edges or patterns: not of the size of these cards' indices, and faint, the more so if apart."""
    places = np.array([complex(card.sighting.x, card.sighting.y) for card in cards])
    heights, sizes = np.array([(card.sighting.size, card.indices[0].size) for card in cards]).reshape(-1, 2).T
    x, y, _, size, heat = found.T[..., None]
    near = np.abs(x + 1j * y - places) < RADIUS * heights + size / 2
    specks = (heat[:, 0] < LEAST_HEAT_IN_PLAY) & ~_alike(size, sizes).any(1) & (len(cards) >= PLENTY)
    return specks | (near.any(1) & ~(near & (_alike(size, sizes) | (heat > CLEAR))).any(1))


def _alike(sizes: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.abs(np.log(sizes / others)) < math.log(SAME_SIZE)
