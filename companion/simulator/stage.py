"""A virtual table, and the camera above it.

Places are in millimetres from the top left of the view, and angles in degrees clockwise. A game takes thousands of
frames, so only what has changed is drawn again.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial

import cv2
import numpy as np

from companion.simulator import tabletop
from companion.simulator.layers import FRAME, HEIGHT, WIDTH, Layer, Rect, layer, pose, project
from companion.simulator.pack import Pack
from companion.simulator.props import Hand, Prop

KEYSTONE = 0.012  # no mast is quite upright: one edge of the picture is up to this much larger than its middle
FOCUS = 0.77 * WIDTH  # in pixels, of a lens that sees 66° across
NOISE = 2.2  # a sensor's standard deviation indoors, in grey levels
_NOISE_BIAS = 8  # noise is kept unsigned, which adds fastest, and the picture darker by as much
_NOISE_SLACK = 1 << 18  # each frame starts somewhere else in one long run of noise
_OPAQUE = 100  # of 255, which shows through a thing that hides what lies beneath
_EVEN = 128  # the gain that leaves a pixel as it is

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
    """How the table is lit."""

    brightness: float = 1.0
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)  # gains of red, green and blue
    gradient: tuple[float, float] = (0.0, 0.0)  # the share by which the right and bottom edges are brighter
    glare: tuple[float, float, float] | None = None  # a lamp's reflection: x, y and radius
    glare_strength: float = 0.5  # 1 washes its centre out to white


class Stage:
    """A table on which things are laid, and the frames that a camera above it takes."""

    def __init__(
        self, seed: int = 0, view_mm: tuple[float, float] = (710, 400), pack: Pack | None = None, lean: float = 0.0
    ) -> None:
        """A camera that leans, by degrees from straight down, stands as near as lets it see all of `view_mm`."""
        self.view_mm, self._lean = view_mm, lean
        self.px_per_mm = _closest(view_mm, lean) if lean else WIDTH / view_mm[0]  # in the middle, from side to side
        self.pack = pack or Pack()
        self._chance = np.random.default_rng(abs(seed))
        self._surface: Callable[[], np.ndarray] = partial(tabletop.tabletop, seed % len(tabletop.SURFACES))
        keystone = np.eye(3)
        keystone[2, :2] = self._chance.uniform(-KEYSTONE, KEYSTONE, 2) / (WIDTH / 2, HEIGHT / 2)
        self._camera = pose(WIDTH / 2, HEIGHT / 2) @ keystone @ _leaning(lean, self.px_per_mm)
        self._camera = self._camera @ pose(-view_mm[0] / 2, -view_mm[1] / 2)
        self._knocks = np.eye(3)
        self._things: list[Thing] = []
        self._layers: dict[Thing, list[Layer]] = {}
        self._dirty = [FRAME]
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

    def spread(self, surface: Callable[[], np.ndarray]) -> None:
        """Put another tabletop under everything, in place of the one that the seed chose."""
        self._surface, self._table, self._dirty = surface, None, [FRAME]

    def nudge(self, dx: float = 0.0, dy: float = 0.0, turn: float = 0.0) -> None:
        """Knock the camera, so that the picture shifts and turns about its centre."""
        knock = pose(WIDTH / 2 + dx * self.px_per_mm, HEIGHT / 2 + dy * self.px_per_mm, turn)
        self._knock(knock @ pose(-WIDTH / 2, -HEIGHT / 2))

    def tip(self, degrees: float) -> None:
        """Turn the camera further from straight down, as when a laptop's lid is tipped back."""
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        lens = pose(WIDTH / 2, HEIGHT / 2, 0, FOCUS)
        self._knock(lens @ [[1, 0, 0], [0, cos, sin], [0, -sin, cos]] @ np.linalg.inv(lens))

    def _knock(self, knock: np.ndarray) -> None:
        self._camera, self._knocks = knock @ self._camera, knock @ self._knocks
        self._table = None
        self._layers.clear()
        self._dirty = [FRAME]

    @property
    def light(self) -> Light:
        return self._light

    @light.setter
    def light(self, light: Light) -> None:
        self._light, self._lamp, self._dirty = light, None, [FRAME]

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return project(self._camera, x, y)

    def to_mm(self, x: float, y: float) -> tuple[float, float]:
        return project(np.linalg.inv(self._camera), x, y)

    def hides(self, thing: Thing, x: float, y: float) -> bool:
        """Whether it covers this point of the table, as its shadow does not."""
        column, row = map(int, self.to_pixels(x, y))
        spot = Rect(column, row, column + 1, row + 1)
        layers = self._layers.get(thing) or self._layers_of(thing)
        return any(
            part.rect.meet(spot).area and part.through[spot.within(part.rect)].max() < _OPAQUE for part in layers
        )

    def frame(self) -> np.ndarray:
        """What the camera sees now, as a new BGR picture."""
        for thing in self._things:
            if thing not in self._layers:
                self._layers[thing] = self._layers_of(thing)
                self._dirty += [part.rect for part in self._layers[thing]]
        for rect in _merged(self._dirty):
            self._redraw(rect)
        self._dirty = []
        start = int(self._chance.integers(_NOISE_SLACK))
        return cv2.add(self._picture, _noise()[start : start + self._picture.size].reshape(self._picture.shape))

    def _erase(self, thing: Thing) -> None:
        self._dirty += [part.rect for part in self._layers.pop(thing, ())]

    def _layers_of(self, thing: Thing) -> list[Layer]:
        placed = self._camera @ pose(thing.x, thing.y, thing.angle)
        pieces = thing.face.pieces() if isinstance(thing.face, Hand) else [(thing.face, 0.0, 0.0, 0.0)]
        layers = (layer(piece, self.pack, self.px_per_mm, placed @ pose(*place)) for piece, *place in pieces)
        return [part for part in layers if part]

    def _redraw(self, rect: Rect) -> None:
        self._table = self._bare_table() if self._table is None else self._table
        gain, glare = self._lamp = self._lamp or self._lit()
        where = rect.within(FRAME)
        patch = self._picture[where]
        patch[:] = self._table[where]
        for thing in self._things:
            for part in self._layers[thing]:
                part.cover(patch, rect)
        cv2.multiply(patch, gain[where], dst=patch, scale=1 / _EVEN)
        cv2.addWeighted(patch, 1, glare[where], 1, -_NOISE_BIAS, dst=patch)

    def _bare_table(self) -> np.ndarray:
        """A plain surface shows no keystone, and is turned before it is enlarged, which is twice as fast."""
        surface, zoom = self._surface(), WIDTH / tabletop.WIDTH
        if self._lean:
            to_frame = self._camera @ pose(0, 0, 0, self.view_mm[0] / tabletop.WIDTH)
            return cv2.warpPerspective(surface, to_frame, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
        knocks = pose(0, 0, 0, 1 / zoom) @ self._knocks @ pose(0, 0, 0, zoom)
        if not np.allclose(knocks, np.eye(3)):
            surface = cv2.warpAffine(surface, knocks[:2], surface.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        return cv2.resize(surface, (WIDTH, HEIGHT))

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
        return _enlarged(gain[:, :, None] * light.tint[::-1] * _EVEN), cv2.merge([_enlarged(glare * 255)] * 3)


def _leaning(lean: float, px_per_mm: float) -> np.ndarray:
    """From the middle of the table to the middle of the frame. The camera stands beyond the table's bottom edge."""
    sin, cos = math.sin(math.radians(lean)), math.cos(math.radians(lean))
    return np.array([[1, 0, 0], [0, cos, 0], [0, -sin / FOCUS, 1]]) @ pose(0, 0, 0, px_per_mm)


def _closest(view_mm: tuple[float, float], lean: float) -> float:
    """The scale at which the table's nearest corners just fit."""
    sin, cos = math.sin(math.radians(lean)), math.cos(math.radians(lean))
    return 1 / (max(view_mm[0] / WIDTH, view_mm[1] * cos / HEIGHT) + view_mm[1] / 2 * sin / FOCUS)


def _enlarged(coarse: np.ndarray) -> np.ndarray:
    return cv2.resize(coarse.round().clip(0, 255).astype(np.uint8), (WIDTH, HEIGHT))


def _merged(rects: Iterable[Rect]) -> list[Rect]:
    """With those that overlap joined, wherever that makes less to draw."""
    merged: list[Rect] = []
    for rect in sorted(rects, key=lambda rect: -rect.area):
        for at, other in enumerate(merged):
            if rect.join(other).area <= rect.area + other.area:
                merged[at] = rect.join(other)
                break
        else:
            merged.append(rect)
    return merged


@cache
def _noise() -> np.ndarray:
    chance = np.random.default_rng(0)
    levels = np.sort(chance.normal(_NOISE_BIAS, NOISE, 256)).round().clip(0, 255).astype(np.uint8)
    return cv2.LUT(chance.integers(256, size=WIDTH * HEIGHT * 3 + _NOISE_SLACK, dtype=np.uint8), levels).ravel()
