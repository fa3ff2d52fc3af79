"""The demo's table: an old sea chart, spread over dark planks."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from companion.simulator.pen import Point, polar
from companion.simulator.tabletop import HEIGHT, WIDTH, clouds, tabletop

# As BGR. The paper is dark enough for a white card to stand out on it.
PAPER, LAND, INK, RED = (104, 152, 188), (66, 116, 150), (28, 46, 72), (36, 44, 140)
ROSE = (330, 640)
ISLANDS = ((1500, 470, 170), (760, 800, 150), (90, 90, 190), (700, 60, 70), (1330, 850, 110))  # x, y and radius
SHORE = 0.5  # the height above which the chart shows land
_SUBPIXEL = 4  # bits


@cache
def chart() -> np.ndarray:
    """As BGR, the size of any other tabletop."""
    chance = np.random.default_rng(3)
    across, down = np.meshgrid(np.arange(WIDTH, dtype=np.float32), np.arange(HEIGHT, dtype=np.float32))
    rough = 0.6 * clouds(chance, 22, 13) + 0.3 * clouds(chance, 70, 40) + 0.12 * clouds(chance, 200, 110)
    height = sum(np.exp(-((across - x) ** 2 + (down - y) ** 2) / radius**2) for x, y, radius in ISLANDS)
    height = height * (1 + 0.26 * rough + 0.22 * clouds(chance, 13, 8))

    sheet = _filled(PAPER)
    sheet = _blend(sheet, INK, 0.2 * _rhumb_lines())
    sheet = _blend(sheet, LAND, (40 * (height - SHORE)).clip(0, 1))
    sheet = _blend(sheet, INK, _coasts(height))
    sheet = _blend(sheet, RED, 0.6 * _voyage())
    sheet = _blend(sheet, INK, 0.72 * _rose())

    # How far inside the sheet's worn edge each pixel lies. The sheet is not quite square to the table.
    x, y = across - WIDTH / 2 + 0.02 * (down - HEIGHT / 2), down - HEIGHT / 2 - 0.02 * (across - WIDTH / 2)
    inside = np.minimum(WIDTH / 2 - 46 - abs(x), HEIGHT / 2 - 32 - abs(y)) + 5 * rough
    stains = 0.05 * clouds(chance, 9, 5) + 0.02 * rough + 0.015 * clouds(chance, 800, 450)
    creases = 0.12 * np.exp(-abs(abs(x) - WIDTH / 6) / 2.5) + 0.12 * np.exp(-abs(y) / 2.5)
    sheet = _blend(sheet, INK, (0.07 + stains + creases + 0.6 * np.exp(-abs(inside) / 20)).clip(0, 1))
    planks = _blend(tabletop(0), (0, 0, 0), 0.25 + 0.5 * np.exp(-abs(inside) / 7))
    share = np.float32(inside.clip(0, 1))
    return cv2.blendLinear(sheet, planks, share, 1 - share)


def _filled(colour: tuple[int, int, int]) -> np.ndarray:
    return cv2.merge([np.full((HEIGHT, WIDTH), level, np.uint8) for level in colour])


def _blend(picture: np.ndarray, colour: tuple[int, int, int], share: np.ndarray) -> np.ndarray:
    share = share.astype(np.float32)
    return cv2.blendLinear(_filled(colour), picture, share, 1 - share)


def _draw(mask: np.ndarray, points: list[Point], width: int = 1, filled: bool = False) -> None:
    path = [np.rint(np.array(points) * 2**_SUBPIXEL).astype(np.int32)]
    if filled:
        cv2.fillPoly(mask, path, (255,), cv2.LINE_AA, _SUBPIXEL)
    cv2.polylines(mask, path, False, (255,), width, cv2.LINE_AA, _SUBPIXEL)


def _rhumb_lines() -> np.ndarray:
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    for x, y in (ROSE, (1180, 230)):
        for step in range(16):
            _draw(mask, [polar(x, y, 132 * ((x, y) == ROSE), step * 22.5), polar(x, y, WIDTH, step * 22.5)])
    return mask / np.float32(255)


def _coasts(height: np.ndarray) -> np.ndarray:
    """The shore, and fainter ripples off it."""
    offshore = cv2.distanceTransform((height < SHORE).astype(np.uint8), cv2.DIST_L2, 5)
    ripples = ((1.5, 0.7), (7, 0.28), (14, 0.18), (23, 0.1))
    ink = np.sum([strength * (1.4 - abs(offshore - away)).clip(0, 1) for away, strength in ripples], axis=0)
    return cv2.GaussianBlur(ink, (3, 3), 0.7)


def _voyage() -> np.ndarray:
    """A dashed course, to the cross that marks the spot."""
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    course = [(150 + 5.9 * step, 130 + 6.3 * step + 70 * np.sin(step / 16)) for step in range(101)]
    for start in range(0, 96, 3):
        _draw(mask, course[start : start + 2], 2)
    for bearing in (40, 130):
        _draw(mask, [polar(*course[-1], reach, bearing) for reach in (-17, 17)], 5)
    return mask / np.float32(255)


def _rose() -> np.ndarray:
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    for radius in (88, 96, 100):
        _draw(mask, [polar(*ROSE, radius, bearing) for bearing in range(0, 361, 3)])
    for bearing in range(0, 360, 5):
        _draw(mask, [polar(*ROSE, radius, bearing) for radius in (88, 96)])
    for first, step, length, waist in ((22.5, 45, 66, 26), (45, 90, 86, 24), (0, 90, 128, 27)):
        for bearing in np.arange(first, 360, step):
            tip = polar(*ROSE, length, bearing)
            left, right = (polar(*ROSE, waist, bearing + side * step / 2) for side in (-1, 1))
            cv2.fillPoly(mask, [np.rint([ROSE, left, tip, right]).astype(np.int32)], (0,))
            _draw(mask, [ROSE, left, tip], filled=True)
            _draw(mask, [ROSE, right, tip])
    return mask / np.float32(255)
