"""What the lamp, the lens and the sensor do to a scene."""

from __future__ import annotations

import math
from random import choice, randint, uniform

import cv2
import numpy as np

from vision.training import paint
from vision.training.paint import chance, clouds, spread


def photographed(scene: np.ndarray, card_height: float) -> np.ndarray:
    side = len(scene)
    if chance(0.3):
        _glare(scene)
    light = cv2.merge(_lit(side, card_height))
    # Light spreads before the sensor clips, which is how an overexposed card eats into its thin strokes.
    picture = cv2.multiply(scene, light, dtype=cv2.CV_32F)
    # A lens blurs the light itself, which is about the square of a pixel's value; a resizer blurs the values.
    picture = np.sqrt(_blurred(picture**2, card_height).clip(0)) if chance(0.4) else _blurred(picture, card_height)
    picture = cv2.add(picture, _grain(side), dtype=cv2.CV_8U)
    if chance(0.2):
        # Webcams keep colour at a lower resolution than brightness, so thin red strokes go grey.
        luma, *chroma = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
        sigma = card_height * uniform(0.005, 0.014)
        smeared = [cv2.GaussianBlur(channel, (0, 0), sigma) for channel in chroma]
        picture = cv2.cvtColor(cv2.merge([luma, *smeared]), cv2.COLOR_YCrCb2BGR)
    if chance(0.1):
        # Phones and webcams smooth noise away, and corners and notches with it.
        picture = cv2.medianBlur(picture, 3)
    if chance(0.35):
        amount = spread(0.3, 2.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), spread(0.8, 3)), -amount, 0)
    if chance(0.35):
        grey, colourfulness = (
            cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
            uniform(0.4, 1.3),
        )
        picture = cv2.addWeighted(picture, colourfulness, grey, 1 - colourfulness, 0)
    return cv2.LUT(picture, (255 * np.linspace(0, 1, 256) ** spread(0.75, 1.4)).astype(np.uint8))


def _grain(side: int) -> np.ndarray:
    coarse = round(side / choice([1, 1.5, 2.5]))
    grain = np.empty((coarse, coarse, 3), np.float32)
    cv2.setRNGSeed(randint(0, 2**30))
    cv2.randn(grain.reshape(coarse, -1), np.zeros(1), np.full(1, spread(0.7, 8)))
    return cv2.resize(grain, (side, side))


def _lit(side: int, card_height: float) -> list[np.ndarray]:
    shade = _shade(side)
    if chance(0.05):
        shade *= _bands(side, card_height * spread(0.05, 0.5))
    return [shade * gain for gain in _lamp()]


def _lamp() -> list[float]:
    exposure = uniform(0.75, 1.2) if chance(0.68) else spread(0.25, 0.75) if chance(0.55) else uniform(1.2, 1.7)
    warm = [uniform(0.4, 0.9), uniform(0.8, 0.95), 1]
    tint = (
        warm
        if chance(0.2)
        else [uniform(0.5, 1) for _ in range(3)]
        if chance(0.2)
        else [uniform(0.88, 1) for _ in range(3)]
    )
    return [exposure * gain / (sum(tint) / 3) ** 0.5 for gain in tint]


def _shade(side: int) -> np.ndarray:
    shade = 1 - clouds(side, side, 3, 3) * uniform(0, 0.4)
    if chance(0.3):
        bumps = randint(3, 7)
        shadow = ((clouds(side, side, bumps, bumps) - 0.55) * spread(3, 80)).clip(0, 1)
        shade *= 1 - shadow * uniform(0.25, 0.7)
    return shade


def _bands(side: int, period: float) -> np.ndarray:
    """A dimmed lamp flickers, and a sensor that is read line by line draws that as bands, soft or hard."""
    wave = np.sin(2 * np.pi * np.arange(side) / period + uniform(0, 2 * np.pi)) + uniform(-0.4, 0.4)
    light = 1 - uniform(0.15, 0.7) * (0.5 + wave * spread(0.5, 4)).clip(0, 1)
    return light.reshape(choice([(-1, 1), (1, -1)]))


def _glare(scene: np.ndarray) -> None:
    side, bumps = len(scene), randint(3, 8)
    sheen = ((clouds(side, side, bumps, bumps) - uniform(0.2, 0.6)) * uniform(1.5, 4)).clip(0, 1)
    if chance(0.4):
        # A linen finish breaks a highlight into sparkles.
        sheen *= 1 - clouds(side, side, side // 2, side // 2) * uniform(0.2, 0.6)
    paint.blend(scene, (255, 255, 255), sheen * uniform(0.35, 0.85))


def _blurred(picture: np.ndarray, card_height: float) -> np.ndarray:
    if chance(0.13):
        picture = cv2.filter2D(picture, -1, _shake(card_height * uniform(0.005, 0.022)))
    if chance(0.3):
        return picture
    return cv2.GaussianBlur(picture, (0, 0), max(card_height * spread(0.0015, 0.009), 0.3))


def _shake(length: float) -> np.ndarray:
    """The path of a shaken camera. It lingers in places, which doubles thin strokes."""
    heading, speeds = uniform(0, 2 * np.pi), np.repeat([spread(0.1, 1) for _ in range(4)], 8)
    path = np.cumsum(speeds * np.exp(1j * (heading + np.linspace(0, uniform(-1.5, 1.5), len(speeds)))))
    path = (path - path.mean()) * length / speeds.sum()
    steps = np.arange(-math.ceil(length), math.ceil(length) + 1)
    down, across = ((1 - abs(steps[:, None] - part)).clip(0) for part in (path.imag, path.real))
    return (down @ across.T / len(path)).astype(np.float32)
