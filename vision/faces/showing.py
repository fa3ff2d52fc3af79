"""Picks out the Joker at its showing: the thing shaped like a card that is neither an ordinary card nor a back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision import outline
from vision.areas import Picture, drawn
from vision.cards import Card
from vision.edges import edged_in
from vision.faces.joker import HEIGHT, Joker
from vision.glance import Glance
from vision.outline import Format
from vision.scene import Area
from vision.shapes import Patch, clockwise, corners, negative, shapes_in, sides, upright

SIZES = (0.8, 1.25)  # of the other cards' height
BLANK = 0.03  # a face with less print than this share is a slip of paper
# A back is nearly all ink, or evenly printed over most of it. One with a picture is at least printed out to its border.
ALL_OVER, MOST, EVEN = 0.8, 0.5, 0.06
INK, LIGHTER = 0.82, 0.9  # of the paper's level: print is darker than the one, and most tables than the other
CORNER = np.s_[5:32, 4:16]  # of a face, where its lettering begins
TWINS = 0.9  # the correlation of a pack's two Jokers, where they differ in colour alone


@dataclass(frozen=True, eq=False)
class _Candidate:
    shape: np.ndarray
    doubts: tuple[bool, ...]  # the gravest first


def learn(frame: Picture, areas: Sequence[Area], cards: Sequence[Card], height: float | None) -> Joker | None:
    """The card in view that is likeliest to be the Joker. None if there is none, or no telling which."""
    for black in (False, True):
        picture = negative(drawn(frame)) if black else frame
        for shapes in _outlines(picture, areas, height):
            sized = [each for each in shapes if not height or SIZES[0] <= sides(each)[1] / height <= SIZES[1]]
            if candidates := _candidates(picture, areas, sized, cards, black):
                best, *others = (_face(frame, areas, each.shape) for each in _least_doubted(candidates))
                return best if all(_likeness(best.pixels, other.pixels) > TWINS for other in others) else None
    return None


def _outlines(frame: Picture, areas: Sequence[Area], height: float | None) -> Iterator[list[np.ndarray]]:
    """The things that are shaped like cards, by one way after another."""
    yield shapes_in(frame, areas)
    if height:
        yield on_top(frame, areas, areas, height)
    yield edged_in(frame, areas)


def likeliest(
    frame: Picture, areas: Sequence[Area], shapes: Sequence[np.ndarray], cards: Sequence[Card], black: bool
) -> list[np.ndarray]:
    """Those of these shapes that are likeliest to be the Joker. A `black` one is sought in a negative."""
    return [each.shape for each in _least_doubted(_candidates(frame, areas, shapes, cards, black))]


def _least_doubted(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    return [each for each in candidates if each.doubts == min(other.doubts for other in candidates)]


def on_top(frame: Picture, areas: Sequence[Area], places: Sequence[Area], height: float) -> list[np.ndarray]:
    """A card that lies on others, or on a cloth as white as itself, has no shape of its own but still has edges."""
    found = [outline.search(frame, areas, area, Format(height)) for area in places]
    return [clockwise(corners(each.card, each.width)) for each in found if each and each.complete]


def _candidates(
    frame: Picture, areas: Sequence[Area], shapes: Sequence[np.ndarray], cards: Sequence[Card], black: bool
) -> list[_Candidate]:
    candidates, white = [], np.percentile(Glance.of(drawn(frame), areas).cells, 99.9)
    for shape in shapes:
        read = [card for card in cards if _holds(shape, card)]
        if any(card.is_surely_no_joker for card in read):
            continue
        face = _face(frame, areas, shape)
        paper = np.percentile(face.pixels[2:-2, 2:-2], 95).clip(1)
        around = _face(frame, areas, shape + 0.15 * (shape - shape.mean(axis=0))).pixels
        # Lines on a mat enclose shapes too, but those are no lighter than what lies round them.
        flush = np.median(_rim(around)) > LIGHTER * paper
        if flush and paper < INK * white:
            continue
        if black and not _is_lettered(face.pixels < INK * paper):
            continue
        inner = face.pixels[9:-9, 9:-9] / paper
        ink = inner < INK
        printed = cv2.dilate(ink.view(np.uint8), np.ones((5, 5), np.uint8)).mean()
        even = cv2.resize(inner, (4, 6), interpolation=cv2.INTER_AREA).std() < EVEN
        if printed > BLANK and ink.mean() < ALL_OVER and not (even and printed > MOST):
            candidates.append(_Candidate(shape, (bool(flush), bool(_rim(ink).mean() > MOST), bool(read))))
    return candidates


def _is_lettered(ink: np.ndarray) -> bool:
    """In just two opposite corners. Wallets, books and phones are as dark as a black card, and as often printed."""
    ways = ink, ink[::-1, ::-1], ink[:, ::-1], ink[::-1]
    return [bool(way[CORNER].mean() > BLANK) for way in ways] in (
        [True, True, False, False],
        [False, False, True, True],
    )


def _rim(picture: np.ndarray) -> np.ndarray:
    return np.concatenate([picture[:2], picture[-2:], picture[:, :2], picture[:, -2:]], axis=None)


def _holds(shape: np.ndarray, card: Card) -> bool:
    mark = card.indices[0] if card.indices else card.sighting
    return cv2.pointPolygonTest(shape, (mark.x, mark.y), False) > 0


def _face(frame: Picture, areas: Sequence[Area], shape: np.ndarray) -> Joker:
    across, down = sides(shape)
    region = Area(*shape.min(axis=0).tolist(), *shape.max(axis=0).tolist()).grown(4)
    patch = Patch.of(frame, areas, region, min(1.25 * HEIGHT / down, 1.0))
    in_patch = cv2.perspectiveTransform(shape[None], np.linalg.inv(patch.to_frame))[0]
    return Joker(upright(patch.pixels, in_patch, (round(HEIGHT * across / down), HEIGHT)), round(down))


def _likeness(one: np.ndarray, other: np.ndarray) -> float:
    other = cv2.resize(other, one.shape[::-1])
    return max(_correlation(one, other), _correlation(one, other[::-1, ::-1]))


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    one, other = (cv2.GaussianBlur(np.ascontiguousarray(each), (0, 0), 1.5) for each in (one, other))
    return float(cv2.matchTemplate(one, other[3:-3, 3:-3], cv2.TM_CCOEFF_NORMED).max())
