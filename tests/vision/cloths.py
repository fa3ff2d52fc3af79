"""Tabletops that are as pale as a card, all over or in part. Each is for `Stage.spread`."""

import cv2
import numpy as np

from companion.simulator.tabletop import HEIGHT, WIDTH, clouds

X, Y = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))


def _dyed(shade, dark, light):
    return (np.array(dark) + shade[..., None] * (np.array(light) - dark)).clip(0, 255).astype(np.uint8)


def white():
    return _dyed(0.5 + 0.08 * clouds(np.random.default_rng(1), 900, 500), (205, 210, 210), (240, 244, 244))


def gingham():
    return _dyed((X // 40 % 2 + Y // 40 % 2) / 2, (40, 40, 200), (238, 238, 238))


def stripes():
    return _dyed(X // 45 % 2, (140, 80, 50), (235, 238, 238))


def linen():
    return _dyed((X % 7 > 0) & (Y % 7 > 0), (195, 200, 200), (235, 238, 238))


def flowers():
    cloth, chance = white(), np.random.default_rng(2)
    petals = chance.integers(5, (WIDTH, HEIGHT, 30, 16, 180, 200, 200, 200), (400, 8))
    for x, y, long, short, angle, *colour in petals.tolist():
        cv2.ellipse(cloth, (x, y), (long, short), angle, 0, 360, colour, -1)
    return cloth


PALE = white, gingham, stripes, flowers
