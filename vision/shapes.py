"""A card as a rectangle: what lies within it, its upright picture, and card-shaped things on a table."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.areas import Picture, cut, hull, snapped, whole
from vision.scene import Area, Sighting

# Width over height: poker cards are 0.72 and bridge cards 0.64.
WIDTH = 0.68
WIDTHS = (0.58, 0.8)
SLANTED = (0.3, 1.0)  # an outline's short side over its long one, at any lean
# From a card's centre to its corner, in heights, with a little to spare.
RADIUS = 0.64
# Rounded corners cost a card 1% of its quadrilateral, and a ragged threshold a little more.
FILLED = 0.95
WORKING_SIDE = 1152  # pixels along the frame's long side while outlines are sought
SMALLEST = 0.04  # of that side: a smaller card could not be read either
BLACK_GAIN = 1.5  # without it, a dark cloth is nearly as pale in the negative as black paper is
AROUND = np.ones((3, 3), np.uint8)  # a pixel and its neighbours

Shade = Callable[[np.ndarray], np.ndarray]  # takes colours to one grey, in which paper is pale and ink is dark


def within(card: Sighting, x: float, y: float) -> bool:
    """Whether a point lies on a card."""
    cos, sin = math.cos(math.radians(card.angle)), math.sin(math.radians(card.angle))
    across, down = (x - card.x) * cos + (y - card.y) * sin, (y - card.y) * cos - (x - card.x) * sin
    return abs(across) <= WIDTH * card.size / 2 and abs(down) <= card.size / 2


def middle(card: Sighting) -> Area:
    """Where another card, laid in its place, cannot fail to differ."""
    return Area.around(card.x, card.y, 0.3 * card.size)


def corners(card: Sighting, width: float = WIDTH, margin: float = 0.0) -> np.ndarray:
    size = (width + 2 * margin) * card.size, (1 + 2 * margin) * card.size
    return cv2.boxPoints(((card.x, card.y), size, card.angle))


def touch(one: Sighting, other: Sighting) -> bool:
    return cv2.intersectConvexConvex(corners(one, WIDTHS[1]), corners(other, WIDTHS[1]))[0] > 0


def reach(card: Sighting) -> Area:
    """The upright rectangle round a card of the widest kind."""
    cos, sin = (abs(turn(math.radians(card.angle))) * card.size / 2 for turn in (math.cos, math.sin))
    across, down = WIDTHS[1] * cos + sin, WIDTHS[1] * sin + cos
    return Area(card.x - across, card.y - down, card.x + across, card.y + down)


def shade(picture: np.ndarray) -> np.ndarray:
    """The green channel, in which red ink is as dark as black."""
    return cv2.extractChannel(picture, 1)


def black_shade(picture: np.ndarray) -> np.ndarray:
    """In which a black pack is white, and colours are dark. In the green, red ink and a red table are black too.

    Blue counts half, so that navy paper passes for black.
    """
    blue, green, red = cv2.split(picture)
    return ~cv2.convertScaleAbs(cv2.max(cv2.max(green, red), blue // 2), alpha=BLACK_GAIN)


def negative(frame: np.ndarray) -> np.ndarray:
    """A whole frame in that shade, at full contrast however dim the lamp is."""
    pale = black_shade(frame)
    gain = 255 / max(255 - int(pale.min()), 1)
    return cv2.cvtColor(cv2.convertScaleAbs(pale, alpha=gain, beta=255 - 255 * gain), cv2.COLOR_GRAY2BGR)


def above(picture: np.ndarray, level: float) -> np.ndarray:
    return cv2.threshold(picture, level, 255, cv2.THRESH_BINARY)[1]


def ranked(values: np.ndarray, share: float = 0.5) -> float:
    """The value that this share of them is under, at a third of the cost of numpy's quantile. Of no values it is 0."""
    rank = int(share * values.size)
    return float(np.partition(values, rank, axis=None)[rank]) if values.size else 0.0


def contrast_of(picture: np.ndarray) -> np.ndarray:
    """The range of levels round each pixel."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, AROUND)


def shrunk(picture: np.ndarray, scale: float) -> np.ndarray:
    """Resized without aliasing, and by halves as far as possible, which OpenCV does many times faster."""
    while scale <= 0.5 and min(picture.shape[:2]) >= 2:
        picture, scale = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), scale * 2
    if scale == 1 or min(picture.shape[:2]) * scale < 1:
        return picture
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)


def placing(x: float, y: float, angle: float, step: float, size: tuple[int, int]) -> np.ndarray:
    """The 3×3 map from a picture of this size to another, in which it is centred on x, y with `step` pixels to one."""
    cos, sin = math.cos(math.radians(angle)) * step, math.sin(math.radians(angle)) * step
    u, v = (size[0] - 1) / 2, (size[1] - 1) / 2
    return np.array([[cos, -sin, x - u * cos + v * sin], [sin, cos, y - u * sin - v * cos], [0, 0, 1]])


def warped(picture: np.ndarray, to_picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, to_picture[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def upright(frame: np.ndarray, shape: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """What lies within four corners, as a picture of this size."""
    square = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32) - 0.5
    return cv2.warpPerspective(frame, cv2.getPerspectiveTransform(shape, square), size, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True, eq=False)
class Patch:
    """Part of the masked frame, in one shade and at a smaller scale."""

    pixels: np.ndarray
    to_frame: np.ndarray

    @classmethod
    def of(cls, frame: Picture, areas: Sequence[Area], region: Area, scale: float, shade: Shade = shade) -> Patch:
        region = snapped(region, frame)
        crop = cut(frame, areas, region)
        pixels = shrunk(shade(crop), scale) if crop.size else np.zeros((1, 1), np.uint8)
        shift = (1 / scale - 1) / 2
        return cls(
            pixels, np.array([[1 / scale, 0, region.left + shift], [0, 1 / scale, region.top + shift], [0, 0, 1]])
        )

    def view(self, to_frame: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        return warped(self.pixels, cv2.invertAffineTransform(self.to_frame[:2]) @ to_frame, size)


def shapes_in(frame: Picture, areas: Sequence[Area], widths: tuple[float, float] = WIDTHS) -> list[np.ndarray]:
    """The same as `card_shapes`, in the areas of a frame."""
    scale = min(WORKING_SIDE / max(frame.shape[:2]), 1.0)
    table = Patch.of(frame, areas, hull(areas) if areas else whole(frame), scale)
    shapes = card_shapes(table.pixels, SMALLEST * scale * max(frame.shape[:2]), widths)
    return [cv2.transform(shape[None], table.to_frame[:2])[0] for shape in shapes]


def card_shapes(picture: np.ndarray, smallest: float, widths: tuple[float, float] = WIDTHS) -> list[np.ndarray]:
    """The corners of each thing shaped like a card that lies clear of others, clockwise from the start of a short side.

    The largest come first, and a shape within another, such as the frame round a picture, is left out.
    """
    shapes = [shape for mask in _masks(picture) for shape in _quadrilaterals(mask, smallest, widths)]
    apart: list[np.ndarray] = []
    for shape in sorted(shapes, key=cv2.contourArea, reverse=True):
        if not any(_inside(shape, other) and _alike(shape, other) for other in apart):
            apart.append(shape)
    return apart


def sides(shape: np.ndarray) -> tuple[float, float]:
    """The width and height of a shape."""
    top, right, bottom, left = np.linalg.norm(np.roll(shape, -1, axis=0) - shape, axis=1).tolist()
    return (top + bottom) / 2, (left + right) / 2


def _inside(shape: np.ndarray, other: np.ndarray) -> bool:
    return cv2.pointPolygonTest(other, shape.mean(axis=0).tolist(), False) > 0


def _alike(shape: np.ndarray, other: np.ndarray) -> bool:
    """False for a card on a mat of a card's proportions."""
    return sides(shape)[1] > 0.6 * sides(other)[1]


def _masks(picture: np.ndarray) -> Iterator[np.ndarray]:
    """Paper parted from the table in several ways, since no one way suits every table and lamp."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    white = int(smooth.max())
    for share in (0.3, 0.45, 0.55, 0.65, 0.72, 0.78, 0.84, 0.9):
        yield above(smooth, white * share)
    # On a white table only a thin shadow parts them.
    nearby = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    yield above(cv2.subtract(smooth, cv2.convertScaleAbs(nearby, alpha=0.975)), 0)


def _quadrilaterals(mask: np.ndarray, smallest: float, widths: tuple[float, float]) -> Iterator[np.ndarray]:
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for outline, (*_, parent) in zip(outlines, family[0] if outlines else (), strict=True):
        if parent >= 0 or len(outline) < 4 or (area := cv2.contourArea(outline)) < WIDTHS[0] * smallest**2:
            continue
        x, y, width, height = cv2.boundingRect(outline)
        if not (x and y and x + width < mask.shape[1] and y + height < mask.shape[0]):
            continue
        convex = cv2.convexHull(outline)
        if len(convex) < 4 or area < FILLED * cv2.contourArea(convex):
            continue
        shape = cv2.approxPolyN(convex, 4).reshape(-1, 2).astype(np.float32)
        if len(shape) == 4 and area >= FILLED * cv2.contourArea(shape):
            shape = clockwise(shape)
            across, down = sides(shape)
            if widths[0] <= across / down <= widths[1]:
                yield shape


def clockwise(shape: np.ndarray) -> np.ndarray:
    shape = shape if cv2.contourArea(shape, oriented=True) > 0 else shape[::-1].copy()
    width, height = sides(shape)
    return shape if width < height else np.roll(shape, 1, axis=0)
