"""One card or prop as the camera sees it, ready to be laid over what lies beneath."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.simulator.pack import Pack
from companion.simulator.props import Arm, Coins, Glass

WIDTH, HEIGHT = 2304, 1296
LENS_BLUR = 0.65  # pixels
SHADOW = 0.45  # the share of the light that a thing keeps from the table
_BLUR_REACH = 2
_HEIGHT_MM: dict[type, float] = {str: 0.5, Coins: 1.0, Glass: 4.0, Arm: 6.0}  # how far each throws its shadow
# An arm is nearer than the lens is focused, so it is drawn this much coarser and enlarged: warping is the chief cost.
_ARM_GRAIN = 4

Piece = str | Arm | Glass | Coins


class Rect(NamedTuple):
    """A rectangle of the frame, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return max(self.right - self.left, 0), max(self.bottom - self.top, 0)

    @property
    def area(self) -> int:
        return math.prod(self.size)

    def meet(self, other: Rect) -> Rect:
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def join(self, other: Rect) -> Rect:
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, outer: Rect) -> tuple[slice, slice]:
        down, across = outer.top, outer.left
        return slice(self.top - down, self.bottom - down), slice(self.left - across, self.right - across)


FRAME = Rect(0, 0, WIDTH, HEIGHT)


class Layer(NamedTuple):
    """One card or prop with its shadow, drawn for its place in the frame."""

    rect: Rect
    colour: np.ndarray  # what it adds
    through: np.ndarray  # how much of what lies beneath shows through it and its shadow

    def cover(self, patch: np.ndarray, rect: Rect) -> None:
        """Lay it over the patch of the frame that fills this rectangle."""
        if (common := self.rect.meet(rect)).area:
            beneath, part = patch[common.within(rect)], common.within(self.rect)
            cv2.multiply(beneath, self.through[part], dst=beneath, scale=1 / 255)
            cv2.add(beneath, self.colour[part], dst=beneath)


def layer(piece: Piece, pack: Pack, px_per_mm: float, placed: np.ndarray) -> Layer | None:
    """`placed` takes millimetres from the piece's centre to pixels of the frame. None if it is out of view."""
    grain = _ARM_GRAIN if isinstance(piece, Arm) else 1
    sprite, (left, top) = _sprite(piece, pack, px_per_mm / grain)
    matrix = placed @ pose(0, 0, 0, grain / px_per_mm) @ pose(left, top)
    corners = np.array([project(matrix, x, y) for x in (0, sprite.shape[1]) for y in (0, sprite.shape[0])])
    drop = math.ceil(_HEIGHT_MM[type(piece)] * px_per_mm / grain)
    reach = (2 * drop + 1) * grain
    rect = Rect(*map(int, corners.min(axis=0) - reach), *map(int, corners.max(axis=0) + reach)).meet(FRAME)
    if not rect.area:
        return None
    size = [math.ceil(side / grain) for side in rect.size]
    middle = (grain - 1) / 2
    seen = cv2.warpPerspective(
        sprite, pose(0, 0, 0, 1 / grain) @ pose(-rect.left - middle, -rect.top - middle) @ matrix, size
    )
    alpha = cv2.extractChannel(seen, 3)
    shadow = cv2.blur(alpha, (2 * drop + 1,) * 2, anchor=(drop * 3 // 2, 2 * drop))
    shadow = cv2.convertScaleAbs(cv2.blur(shadow, (drop | 1,) * 2), alpha=-SHADOW, beta=255)
    colour, through = cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), cv2.multiply(shadow, ~alpha, scale=1 / 255)
    if grain > 1:
        colour, through = (cv2.resize(plane, None, fx=grain, fy=grain) for plane in (colour, through))
    return Layer(rect, colour, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR))


def pose(x: float, y: float, angle: float = 0.0, scale: float = 1.0) -> np.ndarray:
    cos, sin = scale * math.cos(math.radians(angle)), scale * math.sin(math.radians(angle))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def project(matrix: np.ndarray, x: float, y: float) -> tuple[float, float]:
    across, down, depth = matrix @ (x, y, 1)
    return float(across / depth), float(down / depth)


@lru_cache(maxsize=192)
def _sprite(piece: Piece, pack: Pack, px_per_mm: float) -> tuple[np.ndarray, tuple[float, float]]:
    """Its picture with the alpha multiplied in, and where the first pixel lies from its centre.

    The lens's blur is applied here, once, instead of to every frame.
    """
    sprite = pack.sprite(piece, px_per_mm) if isinstance(piece, str) else piece.sprite(px_per_mm)
    left, top, width, height = cv2.boundingRect(cv2.extractChannel(sprite, 3))
    inked = cv2.cvtColor(sprite[top : top + height, left : left + width], cv2.COLOR_RGBA2mRGBA)
    padded = cv2.copyMakeBorder(inked, *(_BLUR_REACH,) * 4, cv2.BORDER_CONSTANT)
    origin = left - _BLUR_REACH - (sprite.shape[1] - 1) / 2, top - _BLUR_REACH - (sprite.shape[0] - 1) / 2
    return cv2.GaussianBlur(padded, (2 * _BLUR_REACH + 1,) * 2, LENS_BLUR), origin
