"""What is wrong with the picture, in terms that a player can put right. Most of it needs no card to have been read."""

from __future__ import annotations

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import cut, snapped, span, whole
from vision.glance import Glance
from vision.places import place
from vision.plan import Glancing, glance_at
from vision.scene import Area, Flaw, Look, Sighting, Spoilt
from vision.shapes import AROUND, above, card_shapes, contrast_of, sides

# The grey level of paper. Readings hold up to about half of this, so the warning comes before the errors.
DARK = 70
SHADOW = 0.3  # of the light on the cloth in another area
DIMLY = 1.5  # how many times brighter than its cloth a card is, at least
LEVELS = 20, 60, 80  # percentiles of the grey round a card: its cloth, most of it, and its paper
# Pixels of a card's height. A tag is three tenths of it, and needs two pixels a module.
FAR = 150
# The heights under which photographed cards begin to be missed, and just under which no tag is read.
FAILING = {"cards": 100, "joker": 100, "tags": 125}
# The deviation of the blur, in card heights: a stroke of an index is about twice as wide.
BLURRED = 0.008
SHARPEST = 1.3  # pixels: no lens and sensor measure much better than this
# Burnt-out paper does no harm until the ink on it pales too. Glare is this many square card heights of both.
BURNT, PALE, GLARE_AREA = 250, ((100,), (230,)), 0.06
EDGES, EDGE_REACH = 9, 14  # how many of the boldest edges are measured, and the pixels to each side of one


def flaws_of(
    frame: np.ndarray,
    look: Look,
    glance: Glance,
    seen: Sequence[Sighting],
    height: float | None,
    glancing: Glancing = glance_at,
) -> tuple[tuple[Flaw, ...], tuple[Spoilt, ...]]:
    """Those of all the areas, and those of each that has a name. A plan hides them, so they are sought in the frame."""

    def size_of(cards: Sequence[Sighting]) -> float | None:
        scales = [look.plane.scale_at(place(card)) for card in cards or seen] if look.plane else [1]
        return height * statistics.median(scales) if height and scales else None

    def within(areas: Sequence[Area], cards: Sequence[Sighting], glance: Glance | None = None) -> tuple[Flaw, ...]:
        areas = tuple(area.in_frame(look.plane) for area in areas)
        return flaws(frame, areas, glance or glancing(frame, Look(areas=areas)), size_of(cards))

    everywhere = within(look.areas, seen, None if look.plane else glance)
    spoilt = []
    for area, name in zip(look.areas, look.names, strict=False):
        is_all, middle = all(map(area.covers, look.areas)), area.in_frame(look.plane).centre
        if not (is_all or whole(frame).holds(middle.real, middle.imag)):
            continue  # no lamp would mend what a knock has put out of the picture
        cards = [card for card in seen if area.holds(card.x, card.y)]
        # A bare cloth is dark and has no sharp edge, but where tags are sought one always lies.
        # Small cards are no trouble while they are read.
        telling = {"glare", *(("dark", "blurred") if cards or look.what == "tags" else everywhere)} - {"far"}
        if (size_of(cards) or FAR) < FAILING[look.what] or any(card.whole and not card.sure for card in cards):
            telling.add("far")
        here = everywhere if is_all else within([area], cards)
        if area != look.tray and _is_in_shadow(area, look, glance, cards, height or 0):
            spoilt.append(Spoilt("dark", name))
        spoilt += [Spoilt(flaw, name) for flaw in here if flaw in telling]
    return everywhere, tuple(dict.fromkeys(spoilt))


def flaws(frame: np.ndarray, areas: Sequence[Area], glance: Glance, height: float | None) -> tuple[Flaw, ...]:
    """`height` is a card's, if any is known."""
    white = int(cv2.erode(glance.cells, np.ones((2, 2), np.uint8)).max())
    if white < DARK:
        return ("dark",)
    contrast = contrast_of(glance.cells)
    # The edge of an area is no edge in the picture.
    contrast &= above(cv2.erode(glance.cells, np.ones((7, 7), np.uint8)), 0) if areas else 255
    measured = height or _height_by_shape(glance)
    scale = measured or max(frame.shape) / 8
    blurred = _blur(frame, areas, contrast, glance.pitch, white) > max(BLURRED * scale, SHARPEST)
    # Any blot can pass for a small card when it is out of focus.
    far = bool(measured and measured < FAR and (height or not blurred))
    found: dict[Flaw, bool] = {"blurred": blurred, "glare": _glares(glance, scale), "far": far}
    return tuple(flaw for flaw, present in found.items() if present)


def _is_in_shadow(area: Area, look: Look, glance: Glance, cards: Sequence[Sighting], height: float) -> bool:
    """Whether an unread card shows dimly in its middle, on a cloth that is far darker there than elsewhere.

    A dark mat or a phone is as dark, but even.
    """

    def levels(part: Area) -> Sequence[float]:
        cells = glance.cells[span(part, glance.pitch)]
        return np.percentile(cells, LEVELS).tolist() if cells.size else (0, 0, 0)

    middle = Area.around(area.centre.real, area.centre.imag, height / 2)
    if any(middle.holds(card.x, card.y) for card in cards):
        return False
    cloth, most, paper = levels(middle)
    return paper < DARK and most > DIMLY * cloth and any(cloth < SHADOW * levels(other)[0] for other in look.areas)


def _height_by_shape(glance: Glance) -> float | None:
    heights = [sides(shape)[1] * glance.pitch for shape in card_shapes(glance.cells, 5)]
    return statistics.median(heights) if heights else None


def _blur(frame: np.ndarray, areas: Sequence[Area], contrast: np.ndarray, pitch: int, white: int) -> float:
    """The deviation in pixels: across a blurred step, the rise over the steepest slope is that times √(2π)."""
    blurs = []
    for _ in range(EDGES):
        _, boldest, _, (u, v) = cv2.minMaxLoc(contrast)
        if boldest < white / 4:
            break
        contrast[max(v - 5, 0) : v + 6, max(u - 5, 0) : u + 6] = 0
        edge = cut(frame, areas, snapped(Area.around(u * pitch, v * pitch, EDGE_REACH), frame))[..., 1].astype("f")
        slope = cv2.magnitude(cv2.Sobel(edge, -1, 1, 0), cv2.Sobel(edge, -1, 0, 1)).max() / 8
        blurs.append(float(np.ptp(edge) / (2.5 * slope + 1)))
    return statistics.median(blurs) if blurs else 0.0


def _glares(glance: Glance, height: float) -> bool:
    least = GLARE_AREA * (height / glance.pitch) ** 2
    burnt = above(glance.cells, BURNT)
    if cv2.countNonZero(burnt) < least:
        return False
    near = np.ones((max(round(height / glance.pitch / 4), 3),) * 2, np.uint8)
    # The fringe of black ink is pale too, but thin.
    pale = cv2.morphologyEx(cv2.inRange(cv2.erode(glance.cells, near), *PALE), cv2.MORPH_OPEN, AROUND)
    return cv2.countNonZero(burnt & pale) >= least
