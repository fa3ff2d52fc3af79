"""Where the finder looks, and which of its candidates are worth reading.

A candidate is a row: a pose, and then the finder's heat.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from vision.areas import Picture
from vision.cards import finding
from vision.cards.greys import Pyramid
from vision.cards.merging import Card
from vision.scene import Area
from vision.shapes import RADIUS, WIDTH, corners
from vision.sieve import busy

POSE, SIZE, HEAT = slice(0, 4), 3, 4
# The finder sees cards at the first height. Unless it finds indices of so many pixels there, it tries the second too.
FINDER_HEIGHTS, ROOMY = (108, 145), 18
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
RIM = 0.09  # card heights round a whole card, which hold its edge, its shadow and the error in its place
LEAST_CARD = 65  # of the finder's pixels: it would see no index on a smaller one
UNEVEN = 4  # times: a faint candidate so much smaller or larger than every whole card's index is the table's grain
MOST_CANDIDATES = 600  # a four-corner pack laid out whole shows 208 indices
_NONE = np.empty((0, HEAT + 1))

Finder = Callable[[np.ndarray], np.ndarray]


def at_one_scale(finder: Finder, frame: Picture, card_height: float) -> np.ndarray:
    """The candidates to read."""
    found = _NONE
    for scale in sorted({min(height / card_height, MOST_ENLARGED) for height in FINDER_HEIGHTS}):
        greys = Pyramid(frame, scale)
        more = _found(finder, greys, scale, LEAST_HEAT_IN_PLAY, _printed(greys, scale))
        found = _sifted(np.concatenate([found, more]), SHARES[0] * card_height, SHARES[1] * card_height)
        clear = found[found[:, HEAT] > CLEAR, SIZE]
        if len(clear) and clear.mean() * scale > ROOMY:
            break
    plain = found[found[:, HEAT] > PLAIN, SIZE]
    if len(plain) >= PLENTY:
        found = found[(found[:, HEAT] > FAINT) | _alike(found[:, SIZE], plain.mean())]
    return found


class Ladder:
    """A search of every scale. It begins at the usual one, since a card that is read whole spares most of the rest."""

    def __init__(self, finder: Finder, greys: Pyramid) -> None:
        self._finder, self._greys, self._found = finder, greys, _NONE
        self._finest = min(LONGEST / max(greys.shape), MOST_ENLARGED)
        self._usual = self._finest * SCALE_STEP

    def usual(self) -> np.ndarray:
        """The plain candidates of that scale."""
        self._search(self._usual, _printed(self._greys, self._usual))
        return self._clear()

    def coarser(self, cards: Sequence[Card]) -> np.ndarray:
        """Those of the coarser scales, given the cards that have been read whole so far."""
        scale = self._usual * SCALE_STEP
        rest = _printed(self._greys, scale, cards) if cards else []
        while scale * max(self._greys.shape) >= SHORTEST:
            roomy = [part for part in rest if scale * max(part.right - part.left, part.bottom - part.top) > LEAST_CARD]
            self._search(scale, roomy if cards else _printed(self._greys, scale))
            scale *= SCALE_STEP
        return self._clear()

    def rest(self, cards: Sequence[Card]) -> np.ndarray:
        """Those of the finest scale, and all the faint ones."""
        self._search(self._finest, _printed(self._greys, self._usual if cards else self._finest, cards))
        return self._found[np.isfinite(self._found[:, HEAT]) & ~_explained(self._found, cards)]

    def _search(self, scale: float, parts: Sequence[Area]) -> None:
        if len(found := _found(self._finder, self._greys, scale, LEAST_HEAT, parts)):
            self._found = _sifted(np.concatenate([self._found, found]))

    def _clear(self) -> np.ndarray:
        *_, size, heat = self._found.T
        found = self._found[clear := np.isfinite(heat) & (heat > CLEAR) & (size * self._usual > AMPLE)]
        # No later candidate can then take their place.
        self._found[clear, HEAT] = np.inf
        return found


def _printed(greys: Pyramid, scale: float, besides: Sequence[Card] = ()) -> list[Area]:
    """The parts to search at one scale. The finder is spared the empty table, and the faces of these cards."""
    if scale * min(greys.shape) <= WORTH_SIEVING and not besides:
        return [greys.whole]
    faces = [corners(card.sighting, WIDTH, RIM) for card in besides]
    return busy(greys.at(scale / 2), 2 / scale, CONTEXT, faces)


def _found(finder: Finder, greys: Pyramid, scale: float, least: float, parts: Sequence[Area]) -> np.ndarray:
    """The candidates of one scale."""
    if not parts or scale * min(greys.shape) < 2 * finding.CELL:
        return _NONE
    if parts == [greys.whole]:
        return np.column_stack(finding.peaks(finder(finding.folded(greys.at(scale))[None])[0], scale, least))
    mosaic = greys.mosaic(parts, scale)
    poses, heats = finding.peaks(finder(finding.folded(mosaic.pixels)[None])[0], 1, least)
    return np.column_stack([mosaic.in_picture(poses[:, :2]), poses[:, 2], poses[:, SIZE] / scale, heats])


def _sifted(found: np.ndarray, least: float = 0, most: float = np.inf) -> np.ndarray:
    """Those of a possible size, hottest first, and only one for each place."""
    found = found[(found[:, SIZE] > max(least, SMALLEST)) & (found[:, SIZE] < most)]
    found = found[np.argsort(-found[:, HEAT])[:MOST_CANDIDATES]]
    return found[finding.distinct(found[:, POSE], same_way=True)] if finding.crowded(found[:, POSE]) else found


def _explained(found: np.ndarray, cards: Sequence[Card]) -> np.ndarray:
    """Which are pips, edges or patterns: not of the size of these cards' indices, and faint, the more so if apart."""
    places = np.array([complex(card.sighting.x, card.sighting.y) for card in cards])
    heights, sizes = np.array([(card.sighting.size, card.indices[0].size) for card in cards]).reshape(-1, 2).T
    x, y, _, size, heat = found.T[..., None]
    near = np.abs(x + 1j * y - places) < RADIUS * heights + size / 2
    specks = (heat[:, 0] < LEAST_HEAT_IN_PLAY) & ~_alike(size, sizes).any(1) & (len(cards) >= PLENTY)
    strays = ~_alike(size, sizes, UNEVEN).any(1) & (heat[:, 0] < CLEAR) & bool(cards)
    return specks | strays | (near.any(1) & ~(near & (_alike(size, sizes) | (heat > CLEAR))).any(1))


def _alike(sizes: np.ndarray, others: np.ndarray, factor: float = SAME_SIZE) -> np.ndarray:
    return np.abs(np.log(sizes / others)) < math.log(factor)
