"""What else is seen on a card table. Each is drawn about its own centre, and laid on the stage like a card."""

from __future__ import annotations

import random
from dataclasses import dataclass

import cv2
import numpy as np

from companion.simulator.pen import Pen, mirrored, polar, star

_SKINS = ((226, 178, 148), (150, 100, 70), (238, 198, 172), (104, 68, 48), (205, 154, 112))
_SLEEVES = ("#39506e", "#7a2f35", "#d8d2c2", "#33363b", "#55684a", "#a8762f", "#5b4470")
_ARM_MM = 330


@dataclass(frozen=True)
class Hand:
    """A player's hand, centred on the palm, with the fingers up. It may hold a fan of cards."""

    person: int = 0
    fan: tuple[str, ...] = ()

    def pieces(self) -> list[tuple[str | Arm, float, float, float]]:
        """From bottom to top, each with its place and angle about the palm."""
        spread = min(16, 80 / max(len(self.fan), 1))
        bearings = ((place - (len(self.fan) - 1) / 2) * spread for place in range(len(self.fan)))
        cards = [(face, *polar(0, -15, 58, bearing), bearing) for face, bearing in zip(self.fan, bearings, strict=True)]
        return [*cards, (Arm(self.person, gripping=bool(self.fan)), 0, 0, 0)]


@dataclass(frozen=True)
class Arm:
    """A Hand without its cards."""

    person: int
    gripping: bool

    def sprite(self, px_per_mm: float) -> np.ndarray:
        skin = _SKINS[self.person % len(_SKINS)]
        pen = Pen(220, 2 * _ARM_MM, px_per_mm)
        pen.shape(mirrored([(27, 30), (36, 160)]), skin)
        pen.oval(0, 4, (41, 44), skin)
        if self.gripping:
            pen.line([(-26, 8), (-20, -24), (-2, -46)], skin, 20)
        else:
            for x, lean, length in ((-28, -9, 68), (-9, -2, 78), (10, 5, 72), (28, 14, 54)):
                pen.line([(x, -18), polar(x, -24, length, lean)], skin, 16.5)
            pen.line([(-26, 22), (-52, -2), (-64, -28)], skin, 19)
        pen.shape(mirrored([(39, 115), (43, 135), (52, _ARM_MM)]), _SLEEVES[self.person % len(_SLEEVES)])
        arm = pen.finish()
        rounded = 0.35 + 0.65 * cv2.GaussianBlur(arm[:, :, 3], (0, 0), 5 * px_per_mm) / 255
        arm[:, :, :3] = arm[:, :, :3] * rounded[:, :, None]
        return arm


@dataclass(frozen=True)
class Glass:
    """A glass of rum, 80 mm across."""

    def sprite(self, px_per_mm: float) -> np.ndarray:
        pen = Pen(82, 82, px_per_mm)
        pen.disc(0, 0, 40, (225, 232, 235, 90), (240, 245, 248, 215), 1.8)
        for radius in range(33, 15, -1):
            pen.disc(1, 1, radius, (225 - 3 * radius, 150 - 3 * radius, 18, 242))
        for x, y, bearing in ((-9, -6, 20), (11, 9, 55)):
            ice = [polar(x, y, 13, bearing + corner) for corner in range(0, 360, 90)]
            pen.shape(ice, (222, 172, 104, 245), (250, 232, 200, 250))
        pen.line([polar(0, 0, 36, bearing) for bearing in range(290, 340, 5)], (255, 255, 255, 240), 1.6)
        return pen.finish()


@dataclass(frozen=True)
class Coins:
    """A few coins, within 35 mm of the centre."""

    seed: int = 0

    def sprite(self, px_per_mm: float) -> np.ndarray:
        chance = random.Random(self.seed)
        pen = Pen(72, 72, px_per_mm)
        for _ in range(chance.randint(3, 6)):
            x, y = polar(0, 0, chance.uniform(6, 22), chance.uniform(0, 360))
            metal, dark = chance.choice((("#d9ab3f", "#8a6519"), ("#c9ccd0", "#74787e")))
            pen.disc(x, y, 12, metal, dark, 0.7)
            pen.disc(x, y, 9.5, None, dark)
            pen.shape(star(x, y, 7, chance.choice((4, 6, 8))), dark)
        return pen.finish()


Prop = Hand | Glass | Coins
