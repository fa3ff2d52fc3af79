"""What the cards lie on, and what else lies there."""

from __future__ import annotations

from random import choice, choices, randint, uniform

import cv2
import numpy as np

from vision.training import paint
from vision.training.art import Art
from vision.training.paint import Colour, chance, clouds, colour, filled, spread

Prop = tuple[np.ndarray, np.ndarray]  # a picture, and its opacity from 0 to 1


def table(art: Art, side: int) -> np.ndarray:
    surface = choices([_plain, _wood, _weave, _rough, _patterned, _checked, _cluttered], [5, 4, 2, 3, 3, 2, 4])[0](
        art, side
    )
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), uniform(0, 360), 1)
    for _ in range(choice([0, 0, 3, 12, 30])):
        _blemish(surface)
    return cv2.warpAffine(surface, turn, (side, side), borderMode=cv2.BORDER_WRAP)


def prop(art: Art, card_height: float) -> Prop:
    return choices([_chip, _finger, _glass, _paper], [4, 3, 1, 3])[0](art, round(card_height))


def _blemish(surface: np.ndarray) -> None:
    """A knot, a stain, a scratch or a crumb."""
    height, width = (round(spread(4, 45)) for _ in range(2))
    blot = cv2.resize(_disc(16), (width, height)) * clouds(height, width, randint(2, 6), randint(2, 6)) ** 2
    x, y = (uniform(0, len(surface)) for _ in range(2))
    paint.stamp(surface, blot * uniform(80, 255), x, y, colour((0, 0.4) if chance(0.75) else (0.6, 1), (0, 0.5)))


def _plain(_: Art, side: int) -> np.ndarray:
    felt = (uniform(20, 90), uniform(60, 150), uniform(0, 50))
    surface = filled(side, side, choice([felt, colour(), colour((0.02, 0.2)), colour((0.8, 1), (0, 0.1))]))
    paint.blend(surface, colour(), clouds(side, side, 6, 6) * uniform(0, 0.2))
    return surface


def _wood(_: Art, side: int) -> np.ndarray:
    red = uniform(70, 235)
    green = red * uniform(0.55, 0.92)
    surface = filled(side, side, (green * uniform(0.35, 0.9), green, red))
    rings = np.sin(clouds(side, side, randint(4, 14), 3) * uniform(10, 60)) * 0.25 + 0.25
    grain = rings + clouds(side, side, side // 3, randint(4, 30)) * 0.5
    paint.blend(surface, (10, 20, 40), grain * uniform(0.1, 0.9))
    return surface


def _weave(_: Art, side: int) -> np.ndarray:
    surface = filled(side, side, colour(saturation=(0, 0.7)))
    for _layer in range(2):
        bumps = round(side / spread(1.5, 14))
        paint.blend(surface, colour(saturation=(0, 0.6)), clouds(side, side, bumps, bumps) ** 2 * uniform(0.2, 1))
    return surface


def _rough(_: Art, side: int) -> np.ndarray:
    """Carpet, cork, stone or wicker: blotches of every size, with hard edges or soft."""
    surface, stretch = filled(side, side, colour((0.4, 1), (0, 0.5))), spread(1, 3)
    for _layer in range(3):
        bumps = round(side / spread(2.5, 30))
        blotches = (clouds(side, side, bumps, round(bumps / stretch)) - uniform(0.4, 0.7)) * spread(1.5, 10)
        paint.blend(surface, colour(saturation=(0, 0.6)), blotches.clip(0, uniform(0.4, 1)))
    return surface


def _patterned(art: Art, side: int) -> np.ndarray:
    return paint.pattern(
        art, side, side, round(spread(8, 70)), choice([colour(), colour((0.8, 1), (0, 0.2))]), colour()
    )


def _checked(_: Art, side: int) -> np.ndarray:
    surface = filled(side, side, colour())
    for _layer in range(randint(1, 2)):
        stripes, ink = np.tile((np.arange(side) / spread(6, 90) % 1 < uniform(0.05, 0.6)) * 0.5, (side, 1)), colour()
        paint.blend(surface, ink, stripes + stripes.T * chance(0.7))
    return surface


def _cluttered(art: Art, side: int) -> np.ndarray:
    surface = filled(side, side, colour(saturation=(0, 0.5)))
    for _ in range(randint(10, 120)):
        centre, size, ink = (randint(0, side), randint(0, side)), spread(3, side / 4), colour(saturation=(0, 0.7))
        axes, arc = (round(size), round(size * uniform(0.1, 1))), choice([360, randint(60, 300)])
        cv2.ellipse(surface, centre, axes, uniform(0, 360), 0, arc, ink, choice([-1, -1, 1, 2, 4]), cv2.LINE_AA)
    paint.doodle(surface, art, randint(0, 25), side / 9, [colour(), (20, 20, 20), (240, 240, 240)])
    for _ in range(randint(0, 4)):
        paint.write(surface, art, uniform(0, side), uniform(0, side), spread(7, 40), randint(1, 4), colour())
    return surface


def _disc(side: int) -> np.ndarray:
    return cv2.circle(np.zeros((side, side), np.uint8), (side // 2,) * 2, side // 2 - 1, (255,), -1, cv2.LINE_AA) / 255


def _chip(art: Art, card_height: int) -> Prop:
    side = round(card_height * uniform(0.2, 0.48))
    centre, coin = (side // 2, side // 2), chance(0.4)
    metal = choice([(170, 170, 170), (70, 160, 190), (60, 90, 160)])
    ground, ink = (metal, colour((0.1, 0.5), (0, 0.3))) if coin else (colour(), colour((0.7, 1), (0, 0.3)))
    picture = filled(side, side, ground)
    for start in range(0, 0 if coin else 360, choice([45, 60, 90])):
        cv2.ellipse(picture, centre, centre, 0, start, start + 20, ink, max(side // 4, 1))
    cv2.circle(picture, centre, round(side * 0.33), ink, 1, cv2.LINE_AA)
    value = paint.word(choice(art.typefaces), choice(["1", "2", "5", "10", "20", "25", "50", "100"]))
    paint.stamp(picture, paint.sized(choice([value, paint.motif(art)]), side * 0.4, side * 0.4), *centre, ink)
    return picture, _disc(side)


def _finger(_: Art, card_height: int) -> Prop:
    width, fingers = round(card_height * uniform(0.15, 0.24)), choice([1, 1, 2, 4])
    length, red = round(card_height * uniform(0.6, 1.1)), uniform(90, 240)
    skin: Colour = (red * uniform(0.5, 0.7), red * uniform(0.68, 0.8), red)
    picture, opacity = filled(length, width, skin), np.zeros((length, width), np.uint8)
    nail = (width // 2, width // 2), (width // 4, width // 3)
    cv2.ellipse(picture, *nail, 0, 0, 360, (190, 190, 230) if chance(0.8) else colour(), -1, cv2.LINE_AA)
    paint.blend(picture, (10, 15, 35), np.tile(np.linspace(-0.75, 0.75, width) ** 2, (length, 1)))
    cv2.line(opacity, (width // 2, width // 2), (width // 2, length - width // 2), (255,), width - 2, cv2.LINE_AA)
    return np.tile(picture, (1, fingers, 1)), np.tile(opacity / 255, (1, fingers))


def _glass(_: Art, card_height: int) -> Prop:
    side = round(card_height * uniform(0.6, 0.9))
    picture, rim = filled(side, side, colour()), np.zeros((side, side), np.uint8)
    for radius in (0.47, uniform(0.25, 0.42)):
        cv2.circle(rim, (side // 2,) * 2, round(side * radius), (255,), max(side // 40, 1), cv2.LINE_AA)
    paint.blend(picture, (250, 250, 250), rim / 255 * clouds(side, side, 4, 4))
    return picture, np.maximum(_disc(side) * uniform(0.1, 0.45), rim / 300)


def _paper(art: Art, card_height: int) -> Prop:
    """A score sheet, a banknote, a box or a sticker."""
    height, width = (round(card_height * uniform(0.5, 1.3)) for _ in range(2))
    picture, ink = filled(height, width, colour((0.7, 1), (0, 0.3))), colour((0, 0.6))
    if chance(0.15):
        cv2.rectangle(picture, (0, 0), (width, height), ink, -1)
        code = cv2.resize(clouds(21, 21, 21, 21).round(), (width, height), interpolation=cv2.INTER_NEAREST)
        paint.blend(picture, (240, 240, 240), code)
    else:
        paint.doodle(picture, art, randint(0, 4), card_height * 0.2, [ink, colour()])
        paint.write(picture, art, width / 2, height * 0.15, card_height * spread(0.04, 0.16), randint(2, 7), ink)
    return picture, np.pad(np.ones((height - 2, width - 2)), 1)


HANDLESS = _chip, _glass, _paper  # the props that are no part of a hand
