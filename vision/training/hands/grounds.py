"""Tables with no hand on them, and with all that might pass for one: wood, leather, crockery, portraits and floors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from random import choice, choices, gauss, randint, uniform

import cv2
import numpy as np

from vision.training import faces, paint, tables
from vision.training.art import Art
from vision.training.designs import design
from vision.training.hands.arms import skin
from vision.training.hands.relief import CARD, Relief
from vision.training.paint import Colour, chance, clouds, colour, filled, spread

SIDE = 5 * CARD


def card(art: Art) -> np.ndarray:
    """A sprite of a playing card, or of one from a boxed game."""
    height = 3 * CARD
    picture = faces.any_card(art, design(art), height).picture if chance(0.7) else _illustrated(art, height)
    sprite = np.dstack([picture, np.full(picture.shape[:2], 255, np.uint8)])
    return cv2.resize(np.pad(sprite, ((3, 3), (3, 3), (0, 0))), None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)


def thing() -> np.ndarray:
    """A sprite of something rounded that is no hand: a cup, a bowl, a bottle, snacks, pens, a cable or a rag."""
    relief = Relief(260, 260, (130, 130))
    choices([_vessel, _bottle, _scraps, _cable, _rag], [4, 2, 2, 1, 2])[0](relief)
    colours = relief.painted([_any_colour(), _any_colour()])
    rows, columns = relief.parts.shape
    colours *= 1 - clouds(rows, columns, round(spread(3, 90)), round(spread(3, 90)))[..., None] * uniform(0, 0.5)
    return relief.lit(colours, spread(0.1, 6))


def ground(art: Art, cards: Sequence[np.ndarray], things: Sequence[np.ndarray]) -> np.ndarray:
    picture = _surface(art)
    if chance(0.25):
        _markings(picture, art)
    for _ in range(choice([0, 0, 0, 1, 1, 2])):
        _edge(picture, _surface(art) if chance(0.55) else _jumble())
    for _ in range(choice([0, 0, 0, 1, 1, 3])):
        _lay(picture, choice(things), _anywhere(), spread(0.6, 1.5))
    for _ in range(choice([0, 0, 1, 2])):
        prop, opacity = choice(tables.HANDLESS)(art, CARD)
        _lay(picture, np.dstack([prop, (opacity * 255).astype(np.uint8)]), _anywhere(), spread(0.8, 1.8))
    for _ in range(choice([0, 1, 2, 4, 6])):
        place, step = _anywhere(), np.array([gauss(0, 0.4), gauss(0, 0.4), gauss(0, 12) / CARD]) * CARD
        for number in range(choice([1, 1, 2, 4])):
            _lay(picture, choice(cards), place + number * step, 1)
    return picture


def _warm() -> Colour:
    """Of wood, cork, leather, bread or terracotta."""
    red = uniform(60, 245)
    green = red * uniform(0.5, 0.95)
    return skin() if chance(0.3) else (green * uniform(0.4, 0.95), green, red)


def _baize() -> Colour:
    """The blue, green or red of a card table."""
    (blue, green, red), bright = np.eye(3)[randint(0, 2)], uniform(70, 220)
    return bright * max(blue, uniform(0, 0.4)), bright * max(green, uniform(0, 0.3)), bright * max(red, uniform(0, 0.3))


def _any_colour() -> Colour:
    return choice([_warm(), _warm(), colour(), colour(saturation=(0, 0.2)), colour((0.03, 0.3))])


def _anywhere() -> np.ndarray:
    return np.array([uniform(0, SIDE), uniform(0, SIDE), uniform(0, 360)])


def _lay(picture: np.ndarray, sprite: np.ndarray, place: np.ndarray, scale: float) -> None:
    middle = np.array(sprite.shape[1::-1]) / 2
    warp = cv2.getRotationMatrix2D(tuple(middle), place[2], scale)
    warp[:, 2] += place[:2] - middle
    layer = cv2.warpAffine(sprite, warp, (SIDE, SIDE))
    cover, high = layer[..., 3] * np.float32(1 / 255), len(sprite) // 30
    shadow = cv2.blur(np.roll(cover, (randint(-high, high), randint(-high, high)), (0, 1)), (2 * high + 1,) * 2)
    paint.blend(picture, (0, 0, 0), shadow * uniform(0, 0.5))
    paint.blend(picture, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cover)


def _surface(art: Art) -> np.ndarray:
    if chance(0.25):
        return cv2.resize(tables.table(art, choice([SIDE, SIDE * 3 // 2])), (SIDE, SIDE))
    wooden, cloth = chance(0.5), choice([colour((0.15, 0.95), (0.5, 1)), _baize()])
    picture = filled(SIDE, SIDE, _warm() if wooden else choice([_any_colour(), cloth]))
    stretch = spread(3, 25) if wooden and chance(0.75) else 1
    for bumps in (randint(3, 8), randint(8, 40), randint(40, 200)):
        grain = clouds(SIDE, SIDE, bumps, round(bumps / stretch))
        if chance(0.3):
            grain = np.sin(grain * spread(4, 40)) / 2 + 0.5
        stain = _warm() if wooden and chance(0.4) else choice([(5, 12, 25), (5, 12, 25), (220, 220, 220)])
        paint.blend(picture, stain, grain * spread(0.03, 0.5 if wooden else 0.2))
    if chance(0.35):
        _joints(picture)
    return picture


def _joints(picture: np.ndarray) -> None:
    """Cuts a surface into planks, strips or tiles."""
    ink, thick, uneven = choice([colour((0, 0.3)), _any_colour()]), choice([0, 1, 1, 2, 4]), spread(0.02, 0.25)
    for view in (picture, picture.swapaxes(0, 1))[: randint(1, 2)]:
        pitch = round(spread(8, 100))
        for start in range(randint(0, pitch), SIDE, pitch):
            view[start : start + pitch] = (view[start : start + pitch] * (1 + gauss(0, uneven))).clip(0, 255)
            view[start : start + thick] = view[start : start + thick] * 0.3 + np.multiply(ink, 0.7)


def _markings(picture: np.ndarray, art: Art) -> None:
    ink = _any_colour()
    paint.doodle(picture, art, randint(0, 6), CARD, [ink, _warm(), colour()])
    paint.write(picture, art, uniform(0, SIDE), uniform(0, SIDE), spread(5, 30), randint(0, 3), ink)
    for _ in range(randint(0, 4)):
        cv2.polylines(picture, [_box(spread(20, 150))], True, ink, randint(1, 3), cv2.LINE_AA)


def _box(size: float) -> np.ndarray:
    x, y, angle = _anywhere()
    return cv2.boxPoints(((x, y), (size, size * spread(0.15, 1)), angle)).astype(np.int32)


def _jumble() -> np.ndarray:
    """What lies beyond a table: furniture, bags and floor, as shapes of every size in uneven light."""
    picture = filled(SIDE, SIDE, _any_colour())
    for _ in range(randint(4, 50)):
        box, ink = _box(spread(8, 200)), _any_colour()
        if chance(0.6):
            cv2.fillConvexPoly(picture, box, ink, cv2.LINE_AA)
        else:
            cv2.ellipse(picture, cv2.minAreaRect(box), ink, choice([-1, -1, 2]), cv2.LINE_AA)
    paint.blend(picture, (0, 0, 0), clouds(SIDE, SIDE, randint(3, 16), randint(3, 16)) * uniform(0.2, 1))
    return cv2.GaussianBlur(picture, (0, 0), spread(0.4, 2.5))


def _edge(picture: np.ndarray, beyond: np.ndarray) -> None:
    """The edge of a table or of a mat, straight or round, perhaps with a rail."""
    y, x = np.indices((SIDE, SIDE), np.float32) - SIDE / 2
    bearing, radius, off = uniform(0, math.tau), spread(100, 3000), uniform(0, 0.45) * SIDE
    out = cv2.magnitude(x + math.cos(bearing) * (radius - off), y + math.sin(bearing) * (radius - off)) - radius
    if chance(0.3):
        out = np.maximum(out, x * math.sin(bearing) - y * math.cos(bearing) - uniform(0, 0.45) * SIDE)
    paint.blend(beyond, (0, 0, 0), np.exp(-np.abs(out) / spread(2, 60)) * uniform(0, 0.8))
    paint.blend(picture, beyond, out.clip(0, 1))
    for _ in range(choice([0, 1, 1, 2])):
        half = spread(1.5, 20)
        rail, within = filled(SIDE, SIDE, _any_colour()), np.abs(out - half) / half
        grain = clouds(SIDE, SIDE, randint(5, 80), randint(5, 80)) * uniform(0, 0.5)
        paint.blend(rail, (0, 0, 0), (within**2 * uniform(0, 0.6) + grain).clip(0, 1))
        paint.blend(picture, rail, ((1 - within) * half).clip(0, 1))
        out -= 2 * half


def _illustrated(art: Art, height: int) -> np.ndarray:
    width = round(height * uniform(0.62, 0.75))
    paper = choice([colour((0.85, 1), (0, 0.1)), (uniform(160, 220), uniform(220, 235), 245), _any_colour()])
    picture, rim = filled(height, width, paper), randint(3, 12)
    inner = picture[rim:-rim, rim:-rim]
    inner[:] = choice([paper, _any_colour()])
    for _ in range(randint(0, 7)):
        blot = (uniform(0, width), uniform(0, height)), (spread(10, 60), spread(10, 60)), uniform(0, 180)
        cv2.ellipse(inner, blot, choice([skin(), colour()]), -1)
    paint.doodle(inner, art, randint(1, 6), height / 2.5, [colour((0, 0.3)), colour(), _warm()])
    for _ in range(choice([0, 1, 2])):
        side = randint(height // 5, height // 2)
        code = np.pad(np.pad(clouds(6, 6, 6, 6).round(), 1, constant_values=1), 1) * 255
        x, y = uniform(0, width), uniform(0, height)
        paint.stamp(picture, np.full((side, side), 255), x, y, (245, 245, 245))
        paint.stamp(picture, paint.sized(code, side, side), x, y, (20, 20, 20))
    return picture


def _point(reach: float) -> np.ndarray:
    return np.array([uniform(-reach, reach), uniform(-reach, reach), uniform(0, 15)])


def _vessel(relief: Relief) -> None:
    radius, wall = spread(25, 95), spread(2, 12)
    rim = [np.array([math.cos(turn), math.sin(turn), 0.3]) * radius for turn in np.linspace(0, math.tau, 21)]
    if chance(0.3):
        relief.rod(np.zeros(3), np.zeros(3), (radius, radius), 2)
    outline = cv2.circle(np.zeros_like(relief.parts), relief.pixel(np.zeros(3)), round(radius / 2), (1,), -1)
    relief.sheet(outline > 0, 0, randint(1, 2))
    for start, end in pairwise(rim):
        relief.rod(start, end, (wall, wall), 1)
    if chance(0.4):
        relief.rod(rim[0], rim[0] + (25, 0, 0), (6, 6), 1)


def _bottle(relief: Relief) -> None:
    radius, half = spread(12, 40), np.array([uniform(5, 70), 0, 0])
    relief.rod(-half, half, (radius, radius), 1)
    relief.rod(half, np.add(half, (50, 0, 0)), (radius / 2.5, radius / 2.5), 2)


def _scraps(relief: Relief) -> None:
    radius = spread(3, 16)
    for _ in range(randint(1, 14)):
        start = _point(50)
        relief.rod(start, start + _point(300 / radius**1.3), (radius, radius), randint(1, 2))


def _cable(relief: Relief) -> None:
    radius, turns = spread(2, 6), np.cumsum([gauss(0, 0.4) for _ in range(12)])
    path = np.cumsum(np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]) * 20, axis=0)
    for start, end in pairwise(path - path.mean(0)):
        relief.rod(start, end, (radius, radius), 1)


def _rag(relief: Relief) -> None:
    for _ in range(randint(4, 12)):
        relief.rod(_point(60), _point(60), (spread(15, 50), spread(15, 50)), choice([1, 1, 2]))
