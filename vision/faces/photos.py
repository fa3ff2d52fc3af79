"""Tells pictures that are cut to their cards from photographs of cards on a table, and cuts those."""

from __future__ import annotations

import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.faces.borders import border_in
from vision.shapes import AROUND, contrast_of, sides, upright

HEM = 0.015  # of the picture's long side: what lies so near its edge is the ground, be that table or card
RARE = 0.0005  # of the hem: such a colour is a speck
SHADES = np.linspace(0.55, 1.15, 16)  # of the ground's colours, in a shadow or nearer the lamp
STEP = 6  # grey levels that count as one colour
SAMPLED = 500  # of the marks: enough to tell which border holds the most
SHADOWED = 1.08  # times a card's size, with its shadow
# Of a border's area, what may be marked outside it. A title or an index is more than a crumb, and less than a card.
CRUMBS, CLUTTER = 0.02, 0.3
ASKEW = 4.0  # degrees by which nobody crops a card, so that no panel lies so
CENTRED = 0.012  # of the picture's long side, as print is on a card
WHOLE = 0.93  # of a picture: a larger border is that of the crop itself
ROOMY = 0.6  # of a picture: with a larger card it is a loose crop, and some of its fellows will be tight
RIMMED = 0.75  # of a card: a larger panel leaves it only a rim
CARDLIKE = 0.74  # the width over the height of a crop, and of no phone's 4:3
SAME_SHAPE = 0.025  # in width over height, as crops of one set's cards are
PAPER = 0.75  # of the picture's lightest, in every colour
GRAIN = 3  # grey levels from pixel to pixel, which plain card stays under
EMBLEM = 0.2  # of the room that the other cards take in their pictures: a smaller border is only printed on one
VACANT = 0.35  # of a picture: few cards have so wide a margin with no print


class Uncut(ValueError):
    """A photograph from which no card can be cut. The message is what follows its name in a sentence."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(why)
        self.name = name


@dataclass(frozen=True, eq=False)
class Cards:
    """The picture of each card, from edge to edge."""

    pictures: dict[str, np.ndarray]
    doubtful: list[str]  # those taken whole, though they look to have table in them


def cards_in(pictures: Mapping[str, np.ndarray]) -> Cards:
    """One picture may mislead, so each is taken to have been made as most were. Raises Uncut."""
    shots = {name: _Shot(picture) for name, picture in pictures.items()}
    borders = {name: _Border(shot, corners) for name, shot in shots.items() if (corners := shot.corners()) is not None}
    cards = {name: border for name, border in borders.items() if border.is_a_card}
    if 2 * len(cards) <= len(shots):
        crop = statistics.median(shot.width for name, shot in shots.items() if name not in cards)
        cards = {name: it for name, it in cards.items() if it.share < ROOMY and abs(it.shot.width - crop) > SAME_SHAPE}
    elif (usual := statistics.median(card.share for card in cards.values())) < ROOMY:
        cards = {name: _as_the_others(name, borders.get(name), usual) for name in shots}
    else:
        cards |= {name: border for name, border in borders.items() if border.share > usual / 2}
    framed = {name for name, border in borders.items() if border.share > ROOMY or border.is_a_panel}
    vacant = [name for name, shot in shots.items() if name not in {*cards, *framed} and shot.is_vacant]
    cut = {name: card.pixels() for name, card in cards.items()}
    return Cards({**pictures, **cut}, vacant if 2 * len(vacant) > len(shots) else [])


def _as_the_others(name: str, border: _Border | None, usual: float) -> _Border:
    if border is None or (border.strays.sum() > CRUMBS and border.share < EMBLEM * usual):
        raise Uncut(name, "does not show one whole card with table all round it, as the others do")
    if (border.strays > CLUTTER).any():
        raise Uncut(name, "shows something else beside its card, or only a part of the card stands out from the table")
    return border


class _Shot:
    """A picture, and its marks: whatever has a colour that is not found round its edge."""

    def __init__(self, picture: np.ndarray) -> None:
        self.picture, self.soft = picture, cv2.medianBlur(picture, 5)
        hem, width = np.ones(picture.shape[:2], bool), round(HEM * max(picture.shape))
        hem[width:-width, width:-width] = False
        colours, counts = np.unique(self.soft[hem] // STEP, axis=0, return_counts=True)
        shaded = (colours[counts > RARE * hem.sum()] + 0.5) * SHADES[:, None, None]
        ground = np.zeros((255 // STEP + 1,) * 3, bool)
        for nudge in np.ndindex(3, 3, 3):
            ground[tuple((shaded + nudge - 1).clip(0, 255 // STEP).astype(int).T)] = True
        marks = ~ground[tuple(cv2.split(self.soft // STEP))]
        self.marks = cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_OPEN, AROUND).view(bool)

    @property
    def width(self) -> float:
        """Its short side over its long one."""
        return min(self.marks.shape) / max(self.marks.shape)

    def corners(self) -> np.ndarray | None:
        y, x = np.nonzero(self.marks)
        return border_in(self.picture, (x + 1j * y)[:: len(x) // SAMPLED + 1])

    @property
    def is_vacant(self) -> bool:
        lines = self.marks.any(axis=0), self.marks.any(axis=1)
        return not all(line[::way][: round(VACANT * len(line))].any() for line in lines for way in (1, -1))


@dataclass(frozen=True, eq=False)
class _Border:
    """That of a card on a table, or else of a panel on a card."""

    shot: _Shot
    corners: np.ndarray

    def pixels(self) -> np.ndarray:
        across, down = sides(self.corners)
        return upright(self.shot.picture, self.corners, (round(across), round(down)))

    @property
    def share(self) -> float:
        return cv2.contourArea(self.corners) / self.shot.marks.size

    @cached_property
    def strays(self) -> np.ndarray:
        """The area of each mark outside it, as a share of its own."""
        outside = (self.shot.marks & ~self._within(SHADOWED)).view(np.uint8)
        return cv2.connectedComponentsWithStats(outside)[2][1:, cv2.CC_STAT_AREA] / cv2.contourArea(self.corners)

    @property
    def is_a_card(self) -> bool:
        askew = ASKEW < cv2.minAreaRect(self.corners)[2] % 90 < 90 - ASKEW
        return self.share < WHOLE and self.strays.sum() < (CLUTTER if askew else CRUMBS) and not self.is_a_panel

    @cached_property
    def is_a_panel(self) -> bool:
        """Centred on what may be a card, at least from side to side, and with no white rim of its own."""
        size, outside = np.array(self.shot.marks.shape[::-1]), ~self._within(1.01)
        centred = np.abs(self.corners.mean(axis=0) - size / 2) < CENTRED * size.max()
        plain = np.median(contrast_of(self.shot.soft).max(axis=2)[outside]) < GRAIN
        if self.share > RIMMED:
            # A side that lies in the hem is the card's own outline, and the others may be those of its panel.
            on_a_card = bool(centred.all() or np.minimum(self.corners, size - self.corners).min() < HEM * size.max())
        else:
            on_a_card = bool(centred[size.argmin()] and plain and self.shot.width < CARDLIKE)
        return on_a_card and (self._is_paper(outside) or not self._is_paper(self._within(0.99) & ~self._within(0.95)))

    def _is_paper(self, where: np.ndarray) -> bool:
        white = np.percentile(self.shot.soft, 99, axis=(0, 1))
        return bool(where.any() and (np.percentile(self.shot.soft[where], 75, axis=0) > PAPER * white).all())

    def _within(self, scale: float) -> np.ndarray:
        middle, mask = self.corners.mean(axis=0), np.zeros(self.shot.marks.shape, np.uint8)
        cv2.fillConvexPoly(mask, np.rint(middle + scale * (self.corners - middle)).astype(np.int32), (1,))
        return mask.view(bool)
