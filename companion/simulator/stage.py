"""A virtual table, and the camera above it.

Places are in millimetres from the top left of the view, and angles in degrees clockwise. A game takes thousands of
frames, so only what has changed is drawn again.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.simulator import tabletop
from companion.simulator.pack import FACE, Pack
from companion.simulator.props import Coins, Glass, Hand, Prop

WIDTH, HEIGHT = 2304, 1296
KEYSTONE = 0.012  # no mast is quite upright: one edge of the picture is up to this much larger than its middle
LENS_BLUR = 0.65  # pixels
NOISE = 2.2  # a sensor's standard deviation indoors, in grey levels
_NOISE_BIAS = 8  # noise is kept unsigned, which adds fastest, and the picture darker by as much
_NOISE_SLACK = 1 << 18  # each frame starts somewhere else in one long run of noise
_EVEN = 128  # the gain that leaves a pixel as it is
_BLUR_REACH = 2
_HEIGHT_MM: dict[type, float] = {str: 0.5, Coins: 1.0, Glass: 4.0, Hand: 6.0}  # how far each throws its shadow

Face = str | Prop


@dataclass(eq=False)
class Thing:
    """Something on the table. Change it through its stage."""

    face: Face
    x: float
    y: float
    angle: float


@dataclass(frozen=True)
class Light:
    brightness: float = 1.0
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)  # gains of red, green and blue
    gradient: tuple[float, float] = (0.0, 0.0)  # the share by which the right and bottom edges are brighter
    glare: tuple[float, float, float] | None = None  # a lamp's reflection: x, y and radius
    glare_strength: float = 0.5  # 1 washes its centre out to white


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def empty(self) -> bool:
        return self.left >= self.right or self.top >= self.bottom

    def meet(self, other: _Box) -> _Box:
        return _Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, by: int) -> _Box:
        return _Box(self.left - by, self.top - by, self.right + by, self.bottom + by).meet(_FRAME)

    def within(self, outer: _Box) -> tuple[slice, slice]:
        down, across = outer.top, outer.left
        return slice(self.top - down, self.bottom - down), slice(self.left - across, self.right - across)


_FRAME = _Box(0, 0, WIDTH, HEIGHT)


class _Layer(NamedTuple):
    """A thing as the camera sees it: what it adds, and how much of what lies beneath shows through."""

    box: _Box
    colour: np.ndarray
    through: np.ndarray


class Stage:
    def __init__(self, seed: int = 0, view_mm: tuple[float, float] = (710, 400), pack: Pack | None = None) -> None:
        self.view_mm = view_mm
        self.px_per_mm = WIDTH / view_mm[0]
        self.pack = pack or Pack()
        self._chance = np.random.default_rng(abs(seed))
        self._surface = seed % len(tabletop.SURFACES)
        lean = np.eye(3)
        lean[2, :2] = self._chance.uniform(-KEYSTONE, KEYSTONE, 2) / (WIDTH / 2, HEIGHT / 2)
        self._camera = _pose(WIDTH / 2, HEIGHT / 2) @ lean @ _pose(0, 0, 0, self.px_per_mm)
        self._camera = self._camera @ _pose(-view_mm[0] / 2, -view_mm[1] / 2)
        self._things: list[Thing] = []
        self._layers: dict[Thing, _Layer] = {}
        self._dirty = {_FRAME}
        self._table: np.ndarray | None = None
        self._picture = np.empty((HEIGHT, WIDTH, 3), np.uint8)
        self._light = Light()
        self._lamp: tuple[np.ndarray, np.ndarray] | None = None

    @property
    def things(self) -> tuple[Thing, ...]:
        """From bottom to top."""
        return tuple(self._things)

    def lay(self, face: Face, x: float, y: float, angle: float = 0.0, under: Thing | None = None) -> Thing:
        """Put something new on top, or just beneath another thing."""
        thing = Thing(face, x, y, angle)
        self._things.insert(self._things.index(under) if under else len(self._things), thing)
        return thing

    def move(self, thing: Thing, x: float, y: float, angle: float | None = None) -> None:
        """Pick it up and put it down on top."""
        self.slide(thing, x, y, angle)
        self._things.remove(thing)
        self._things.append(thing)

    def slide(self, thing: Thing, x: float, y: float, angle: float | None = None, under: Thing | None = None) -> None:
        """Push it along in its own layer, or beneath another thing."""
        self._erase(thing)
        thing.x, thing.y, thing.angle = x, y, thing.angle if angle is None else angle
        if under:
            self._things.remove(thing)
            self._things.insert(self._things.index(under), thing)

    def turn(self, thing: Thing, face: Face) -> None:
        self._erase(thing)
        thing.face = face

    def remove(self, thing: Thing) -> None:
        self._erase(thing)
        self._things.remove(thing)

    def clear(self) -> None:
        for thing in self.things:
            self.remove(thing)

    def nudge(self, dx: float = 0.0, dy: float = 0.0, turn: float = 0.0) -> None:
        """Knock the camera, so that the picture shifts and turns about its centre."""
        knock = _pose(WIDTH / 2 + dx * self.px_per_mm, HEIGHT / 2 + dy * self.px_per_mm, turn)
        self._camera = knock @ _pose(-WIDTH / 2, -HEIGHT / 2) @ self._camera
        self._table = None
        self._layers.clear()
        self._dirty = {_FRAME}

    @property
    def light(self) -> Light:
        return self._light

    @light.setter
    def light(self, light: Light) -> None:
        self._light, self._lamp, self._dirty = light, None, {_FRAME}

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return _project(self._camera, x, y)

    def to_mm(self, x: float, y: float) -> tuple[float, float]:
        return _project(np.linalg.inv(self._camera), x, y)

    def frame(self) -> np.ndarray:
        """What the camera sees now, as a new BGR picture."""
        for thing in self._things:
            if thing not in self._layers:
                self._layers[thing] = self._layer(thing)
                self._dirty.add(self._layers[thing].box)
        for box in [_FRAME] if _FRAME in self._dirty else self._dirty:
            if not box.empty:
                self._redraw(box.grown(_BLUR_REACH))
        self._dirty = set()
        start = int(self._chance.integers(_NOISE_SLACK))
        return cv2.add(self._picture, _noise()[start : start + self._picture.size].reshape(self._picture.shape))

    def _erase(self, thing: Thing) -> None:
        if layer := self._layers.pop(thing, None):
            self._dirty.add(layer.box)

    def _layer(self, thing: Thing) -> _Layer:
        sprite, (left, top) = _sprite(thing.face, self.pack, self.px_per_mm)
        matrix = self._camera @ _pose(thing.x, thing.y, thing.angle, 1 / self.px_per_mm) @ _pose(left, top)
        height, width = sprite.shape[:2]
        corners = np.array([_project(matrix, x, y) for x in (0, width) for y in (0, height)])
        drop = math.ceil(_HEIGHT_MM[type(thing.face)] * self.px_per_mm)
        box = _Box(*map(int, corners.min(axis=0)), *map(int, corners.max(axis=0))).grown(3 * drop + 1)
        if box.empty:
            return _Layer(box, sprite, sprite)
        size = box.right - box.left, box.bottom - box.top
        seen = cv2.warpPerspective(sprite, _pose(-box.left, -box.top) @ matrix, size)
        alpha = cv2.extractChannel(seen, 3)
        shadow = cv2.blur(alpha, (2 * drop + 1,) * 2, anchor=(drop * 3 // 2, 2 * drop))
        shadow = cv2.convertScaleAbs(cv2.blur(shadow, (drop | 1,) * 2), alpha=-0.45, beta=255)
        through = cv2.multiply(shadow, ~alpha, scale=1 / 255)
        return _Layer(box, cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), cv2.cvtColor(through, cv2.COLOR_GRAY2BGR))

    def _redraw(self, box: _Box) -> None:
        self._table = self._bare_table() if self._table is None else self._table
        gain, glare = self._lamp = self._lamp or self._lit()
        wider = box.grown(_BLUR_REACH)
        patch = self._table[wider.within(_FRAME)].copy()
        for layer in (self._layers[thing] for thing in self._things):
            if not (common := layer.box.meet(wider)).empty:
                beneath, part = patch[common.within(wider)], common.within(layer.box)
                cv2.add(cv2.multiply(beneath, layer.through[part], scale=1 / 255), layer.colour[part], dst=beneath)
        patch = cv2.GaussianBlur(patch, (2 * _BLUR_REACH + 1,) * 2, LENS_BLUR)[box.within(wider)]
        where = box.within(_FRAME)
        patch = cv2.multiply(patch, gain[where], scale=1 / _EVEN)
        self._picture[where] = cv2.addWeighted(patch, 1, glare[where], 1, -_NOISE_BIAS)

    def _bare_table(self) -> np.ndarray:
        matrix = self._camera @ _pose(0, 0, 0, self.view_mm[0] / tabletop.WIDTH)
        surface = tabletop.tabletop(self._surface)
        # A plain surface shows no keystone, and an affine warp is twice as fast.
        corners = np.array([(0, 0), (tabletop.WIDTH, 0), (0, tabletop.HEIGHT)], np.float32)
        flat = cv2.getAffineTransform(corners, np.array([_project(matrix, *at) for at in corners], np.float32))
        return cv2.warpAffine(surface, flat, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)

    def _lit(self) -> tuple[np.ndarray, np.ndarray]:
        """The light as a gain for each pixel, and the glare that adds to it."""
        light = self._light
        across, down = np.meshgrid(np.linspace(-1, 1, WIDTH // 16), np.linspace(-1, 1, HEIGHT // 16))
        vignette = 0.96 - 0.1 * across**2 - 0.05 * down**2
        gain = light.brightness * vignette * (1 + light.gradient[0] * across + light.gradient[1] * down)
        glare = np.zeros_like(gain)
        if light.glare:
            x, y = self.to_pixels(*light.glare[:2])
            away = np.hypot((across + 1) * WIDTH / 2 - x, (down + 1) * HEIGHT / 2 - y)
            glare = light.glare_strength * np.exp(-2 * (away / (light.glare[2] * self.px_per_mm)) ** 2)
        return _enlarged(gain[:, :, None] * light.tint[::-1] * _EVEN), _enlarged(np.dstack([glare * 255] * 3))


def _enlarged(coarse: np.ndarray) -> np.ndarray:
    return cv2.resize(coarse.round().clip(0, 255).astype(np.uint8), (WIDTH, HEIGHT))


def _pose(x: float, y: float, angle: float = 0.0, scale: float = 1.0) -> np.ndarray:
    cos, sin = scale * math.cos(math.radians(angle)), scale * math.sin(math.radians(angle))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def _project(matrix: np.ndarray, x: float, y: float) -> tuple[float, float]:
    across, down, depth = matrix @ (x, y, 1)
    return float(across / depth), float(down / depth)


@cache
def _noise() -> np.ndarray:
    chance = np.random.default_rng(0)
    levels = np.sort(chance.normal(_NOISE_BIAS, NOISE, 256)).round().clip(0, 255).astype(np.uint8)
    return cv2.LUT(chance.integers(256, size=WIDTH * HEIGHT * 3 + _NOISE_SLACK, dtype=np.uint8), levels).ravel()


def _draw(face: Face, pack: Pack, px_per_mm: float) -> tuple[np.ndarray, tuple[float, float]]:
    """A face's picture with its alpha multiplied in, and where its first pixel lies from the thing's centre."""
    if not isinstance(face, str):
        sprite = face.sprite(pack, px_per_mm)
    elif FACE.fullmatch(face):
        sprite = pack.sprite(face, px_per_mm)
    else:
        from companion.simulator import pirate_art

        sprite = pirate_art.sprite(face, px_per_mm)
    left, top, width, height = cv2.boundingRect(cv2.extractChannel(sprite, 3))
    inked = cv2.cvtColor(sprite[top : top + height, left : left + width], cv2.COLOR_RGBA2mRGBA)
    return inked, (left - (sprite.shape[1] - 1) / 2, top - (sprite.shape[0] - 1) / 2)


# Cards are small and come round again; a hand with a fan is large and may never be seen twice.
_card, _prop = lru_cache(maxsize=128)(_draw), lru_cache(maxsize=10)(_draw)


def _sprite(face: Face, pack: Pack, px_per_mm: float) -> tuple[np.ndarray, tuple[float, float]]:
    return (_card if isinstance(face, str) else _prop)(face, pack, px_per_mm)
