"""Where the finder looks, and which of its candidates are worth reading."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import compress
from statistics import fmean

import numpy as np

from vision.areas import Picture
from vision.cards import finding
from vision.cards.finding import Candidate, poses_of
from vision.cards.greys import Pyramid
from vision.cards.merging import Card
from vision.scene import Area
from vision.shapes import RADIUS, WIDTH, corners
from vision.sieve import busy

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
TRIED = math.inf  # the heat of a candidate that has been read, so that no later one can take its place
MOST_CANDIDATES = 600  # a four-corner pack laid out whole shows 208 indices

Finder = Callable[[np.ndarray], np.ndarray]


def at_one_scale(finder: Finder, frame: Picture, card_height: float) -> list[Candidate]:
    """The candidates to read."""
    found: list[Candidate] = []
    for scale in sorted({min(height / card_height, MOST_ENLARGED) for height in FINDER_HEIGHTS}):
        greys = Pyramid(frame, scale)
        found += _found(finder, greys, scale, LEAST_HEAT_IN_PLAY, _printed(greys, scale))
        found = _sifted(found, SHARES[0] * card_height, SHARES[1] * card_height)
        clear = [it.size for it in found if it.heat > CLEAR]
        if clear and fmean(clear) * scale > ROOMY:
            break
    if len(plain := [it.size for it in found if it.heat > PLAIN]) < PLENTY:
        return found
    usual = fmean(plain)
    return [it for it in found if it.heat > FAINT or 1 / SAME_SIZE < it.size / usual < SAME_SIZE]


class Ladder:
    """A search of every scale. It begins at the usual one, since a card that is read whole spares most of the rest."""

    def __init__(self, finder: Finder, greys: Pyramid) -> None:
        self._finder, self._greys, self._found = finder, greys, list[Candidate]()
        self._finest = min(LONGEST / max(greys.shape), MOST_ENLARGED)
        self._usual = self._finest * SCALE_STEP

    def usual(self) -> list[Candidate]:
        """The plain candidates of that scale."""
        self._search(self._usual, _printed(self._greys, self._usual))
        return self._clear()

    def coarser(self, cards: Sequence[Card]) -> list[Candidate]:
        """Those of the coarser scales, given the cards that have been read whole so far."""
        scale = self._usual * SCALE_STEP
        rest = _printed(self._greys, scale, cards) if cards else []
        while scale * max(self._greys.shape) >= SHORTEST:
            roomy = [part for part in rest if scale * max(part.right - part.left, part.bottom - part.top) > LEAST_CARD]
            self._search(scale, roomy if cards else _printed(self._greys, scale))
            scale *= SCALE_STEP
        return self._clear()

    def rest(self, cards: Sequence[Card]) -> list[Candidate]:
        """Those of the finest scale, and all the faint ones."""
        self._search(self._finest, _printed(self._greys, self._usual if cards else self._finest, cards))
        untried = [it for it in self._found if it.heat < TRIED]
        return list(compress(untried, ~_explained(untried, cards)))

    def _search(self, scale: float, parts: Sequence[Area]) -> None:
        if found := _found(self._finder, self._greys, scale, LEAST_HEAT, parts):
            self._found = _sifted(self._found + found)

    def _clear(self) -> list[Candidate]:
        clear = {
            it: it._replace(heat=TRIED)
            for it in self._found
            if CLEAR < it.heat < TRIED and it.size * self._usual > AMPLE
        }
        self._found = [clear.get(it, it) for it in self._found]
        return list(clear)


def _printed(greys: Pyramid, scale: float, besides: Sequence[Card] = ()) -> list[Area]:
    """The parts to search at one scale. The finder is spared the empty table, and the faces of these cards."""
    if scale * min(greys.shape) <= WORTH_SIEVING and not besides:
        return [greys.whole]
    faces = [corners(card.sighting, WIDTH, RIM) for card in besides]
    return busy(greys.at(scale / 2), 2 / scale, CONTEXT, faces)


def _found(finder: Finder, greys: Pyramid, scale: float, least: float, parts: Sequence[Area]) -> list[Candidate]:
    """The candidates of one scale."""
    if not parts or scale * min(greys.shape) < 2 * finding.CELL:
        return []
    if parts == [greys.whole]:
        return finding.peaks(finder(finding.folded(greys.at(scale))[None])[0], scale, least)
    mosaic = greys.mosaic(parts, scale)
    found = finding.peaks(finder(finding.folded(mosaic.pixels)[None])[0], 1, least)
    places = mosaic.in_picture(poses_of(found)[:, :2]).tolist()
    return [Candidate(x, y, it.angle, it.size / scale, it.heat) for it, (x, y) in zip(found, places, strict=True)]


def _sifted(found: Sequence[Candidate], least: float = 0, most: float = math.inf) -> list[Candidate]:
    """Those of a possible size, hottest first, and only one for each place."""
    least = max(least, SMALLEST)
    found = sorted((it for it in found if least < it.size < most), key=lambda it: -it.heat)[:MOST_CANDIDATES]
    return [found[row] for row in finding.distinct(poses_of(found), same_way=True)] if finding.crowded(found) else found


def _explained(found: Sequence[Candidate], cards: Sequence[Card]) -> np.ndarray:
    """Which are pips, edges or patterns: not of the size of these cards' indices, and faint, the more so if apart."""
    places = np.array([complex(card.sighting.x, card.sighting.y) for card in cards])
    heights, sizes = np.array([(card.sighting.size, card.indices[0].size) for card in cards]).reshape(-1, 2).T
    x, y, _, size, heat = np.reshape(found, (-1, 5)).T[..., None]
    near = np.abs(x + 1j * y - places) < RADIUS * heights + size / 2
    specks = (heat[:, 0] < LEAST_HEAT_IN_PLAY) & ~_alike(size, sizes).any(1) & (len(cards) >= PLENTY)
    strays = ~_alike(size, sizes, UNEVEN).any(1) & (heat[:, 0] < CLEAR) & bool(cards)
    return specks | strays | (near.any(1) & ~(near & (_alike(size, sizes) | (heat > CLEAR))).any(1))


def _alike(sizes: np.ndarray, others: np.ndarray, factor: float = SAME_SIZE) -> np.ndarray:
    return np.abs(np.log(sizes / others)) < math.log(factor)
