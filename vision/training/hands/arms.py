"""Jointed hands on their arms, in any pose: bare or gloved, with sleeves, nails, rings and cards."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from random import choice, choices, gauss, randint, uniform
from typing import NamedTuple

import cv2
import numpy as np

from vision.training.hands.relief import PIXELS_A_MM, Relief, turned
from vision.training.paint import Colour, chance, clouds, colour, spread

HAND, ARM, NAIL, SLEEVE, TRINKET, HELD = range(1, 7)
WIDTH, LENGTH, WRIST = 300, 640, (150, 230)  # of a sprite in millimetres, with the fingers towards its top
ACROSS, ALONG, UP = range(3)
# From the index to the little finger, in millimetres: the knuckle's place, and the length of each bone beyond it.
KNUCKLES = (26, -86, 0), (6, -90, 3), (-13, -85, 1), (-30, -76, -3)
BONES = (42, 24, 16), (46, 28, 17), (43, 26, 17), (34, 19, 15)
RADII = (18, 13, 11.5, 9.5), *[(10.5, 9.5, 8.2, 7.3)] * 3, (9.5, 8.3, 7.3, 6.5)  # at each joint, from the thumb on
_FORWARD = np.array([0.0, -1.0, 0.0])


class Arm(NamedTuple):
    """A sprite with a fifth channel, which says where it shows the hand or the bare arm."""

    sprite: np.ndarray
    grip: np.ndarray | None  # the thumb's two last joints, as pixels, if it lies on a card


def skin() -> Colour:
    """From the palest to the darkest, and from rosy to olive. In its own shade, or over a red cloth, it is deeper."""
    red = uniform(150, 250) if chance(0.65) else uniform(70, 150)
    depth = spread(1, 2.1) if chance(0.3) else 1
    green = red * (0.57 + red / 1300 + gauss(0, 0.045)) ** depth
    return green * min(0.68 + red / 1200 + gauss(0, 0.07), 1.04) ** depth, green, red


def arm(cards: Sequence[np.ndarray]) -> Arm:
    relief, holds = Relief(WIDTH, LENGTH, WRIST), chance(0.45)
    # The back is mostly up, but a hand that holds cards often has its thumb up.
    roll = choices([gauss(0, 0.4), gauss(-1.3, 0.5), uniform(-math.pi, math.pi)], [4, 6, 0] if holds else [7, 2, 1])[0]
    pose = turned(ACROSS, gauss(0.1, 0.3)) @ turned(ALONG, roll) @ np.diag([uniform(0.88, 1.1), uniform(0.88, 1.08), 1])
    stout = uniform(0.85, 1.18)
    digits = [joints @ pose.T for joints in (_thumb(), *_fingers())]
    _palm(relief, pose, stout)
    _forearm(relief, stout)
    if pinches := holds and chance(0.6):
        digits[0] = _pinching(digits[0], digits[1])
    _digits(relief, digits, [np.eye(3)[UP] if pinches else pose[:, UP], *[pose[:, UP]] * 4], pose, stout)
    held = _held(relief, digits[0][-1], cards, 2 if pinches else choice([2, 40])) if holds else None
    colours = _colours(relief, digits)
    if held is not None:
        np.copyto(colours, held, where=(relief.parts == HELD)[..., None])
    rough = np.array([0, 1, 0.5, 0, 5, 0, 0], np.float32)[relief.parts] * spread(0.3, 2.5)
    bare = np.isin(relief.parts, (HAND, ARM, NAIL, TRINKET)) * np.uint8(255)
    grip = np.array([relief.pixel(joint) for joint in digits[0][2:]]) if holds else None
    return Arm(np.dstack([relief.lit(colours, rough, flush=uniform(0, 0.45)), bare]), grip)


def _chain(start: Sequence[float], way: np.ndarray, bones: Sequence[float], bends: Sequence[float]) -> np.ndarray:
    joints = [np.array(start, float)]
    for bone, bend in zip(bones, bends, strict=True):
        way = way @ turned(ACROSS, bend)
        joints.append(joints[-1] + way @ _FORWARD * bone)
    return np.array(joints)


def _fingers() -> list[np.ndarray]:
    """Flat, at ease, gripping or clenched; and some may point while the rest are curled."""
    curl = uniform(*choices([(-0.05, 0.2), (0.2, 0.55), (0.55, 0.9), (0.9, 1.4)], [3, 4, 3, 2])[0])
    pointing, splay, arch = choice([0, 0, 0, 1, 1, 2]), uniform(-0.03, 0.22) / (1 + 2 * curl), uniform(0.4, 1.2)
    curls = [(curl * 0.3 if finger < pointing else curl) + gauss(0, 0.1) for finger in range(4)]
    return [
        _chain(knuckle, turned(UP, splay * (1.2 - n) + gauss(0, 0.035)), bones, (bend * arch, bend * 1.2, bend * 0.7))
        for n, (knuckle, bones, bend) in enumerate(zip(KNUCKLES, BONES, curls, strict=True))
    ]


def _thumb() -> np.ndarray:
    way = turned(ALONG, uniform(0, 1.1)) @ turned(UP, uniform(0.35, 1.05)) @ turned(ALONG, 1.3)
    return _chain((17, -16, -5), way, (44, 33, 23), (0, uniform(-0.1, 0.6), uniform(-0.35, 0.7)))


def _pinching(thumb: np.ndarray, index: np.ndarray) -> np.ndarray:
    """The thumb lies flat and straight, above all the fingers, so that it alone shows on a card."""
    way = turned(UP, gauss(0, 0.35)) @ (index[0] - thumb[0]) * (1, 1, 0)
    joints = thumb[0] + np.outer((0, 44, 77, 100), way / np.linalg.norm(way))
    joints[1:, UP] = 60
    return joints


def _palm(relief: Relief, pose: np.ndarray, stout: float) -> None:
    knuckles = np.array(KNUCKLES)
    for end in (*knuckles, *(knuckles[1:] + knuckles[:-1]) / 2 - (0, 0, 2)):
        relief.rod(pose @ (end * (0.5, 0.1, 1)), pose @ end, (17 * stout, 12 * stout), HAND)


def _digits(relief: Relief, digits: list[np.ndarray], backs: list[np.ndarray], pose: np.ndarray, stout: float) -> None:
    relief.rod(digits[0][1], digits[1][0] * 0.75, (11 * stout, 11 * stout), HAND)  # the web of the thumb
    nail = spread(2, 13)
    for joints, up, radii in zip(digits, backs, RADII, strict=True):
        for (start, end), (first, last) in zip(pairwise(joints), pairwise(radii), strict=True):
            relief.rod(start, end, (first * stout, last * stout), HAND)
        way = (joints[3] - joints[2]) / np.linalg.norm(joints[3] - joints[2])
        bed = joints[3] + (up - way * (way @ up)) * radii[3] * stout * 0.52
        relief.rod(bed - way * 3, bed + way * nail, (radii[3] * stout * 0.7, radii[3] * stout * 0.55), NAIL)
        if chance(0.04):
            ring = (joints[0] + 2 * joints[1]) / 3 + pose[:, UP] * radii[1] * stout * 0.8
            relief.rod(ring - pose[:, ACROSS] * 7, ring + pose[:, ACROSS] * 7, (3, 3), TRINKET)


def _forearm(relief: Relief, stout: float) -> None:
    way = turned(UP, gauss(0, 0.17)) @ turned(ACROSS, gauss(0.1, 0.2)) @ -_FORWARD
    side, cuff = np.array([uniform(3, 9), 0, 0]), uniform(0, 70) if chance(0.35) else uniform(70, 500)
    radii = np.array([20, 21, 31, 36, 40]) * stout * uniform(0.9, 1.1)
    lengths = (0, 35, 150, 240, 480)
    for shift in (-side, 0, side):
        for (start, end), ends in zip(pairwise(lengths), pairwise(radii), strict=True):
            relief.rod(way * start + shift, way * end + shift, ends, ARM)
    width = np.interp(cuff, lengths, radii) + uniform(9, 20)
    for shift in np.linspace(-width, width, 5) * 0.6:
        across = np.array([shift, 0, width * 0.6])
        relief.rod(way * (cuff + 15) + across, way * 520 + across * 1.5, (width * 0.45, 34), SLEEVE)
    if chance(0.2):
        strap, girth = way * uniform(5, 45) + (0, 0, radii[1]), np.add(side, (radii[1] * 0.8, 0, 0))
        relief.rod(strap - girth, strap + girth, (thick := uniform(2.5, 10), thick), TRINKET)


def _held(relief: Relief, thumb: np.ndarray, cards: Sequence[np.ndarray], below: float) -> np.ndarray:
    """One card or a fan, so many millimetres below the tip of the thumb."""
    picture, bearing = np.zeros((*relief.parts.shape, 4), np.uint8), gauss(0, 50)
    for number in range(choice([1, 1, 1, 3, 5])):
        card = choice(cards)
        grip = np.array([card.shape[1] / 2, len(card) - uniform(12, 42) * PIXELS_A_MM])
        warp = cv2.getRotationMatrix2D(tuple(grip), bearing + 16 * number, 1)
        warp[:, 2] += relief.pixel(thumb) - grip
        layer = cv2.warpAffine(card, warp, picture.shape[1::-1])
        cv2.copyTo(layer, (layer[..., 3] > 200).view(np.uint8), picture)
    relief.sheet(picture[..., 3] > 0, thumb[UP] - below, HELD)
    return picture[..., :3]


def _colours(relief: Relief, digits: list[np.ndarray]) -> np.ndarray:
    tone, (rows, columns) = skin(), relief.parts.shape
    nail = choice([colour(), (30, 20, uniform(90, 200))]) if chance(0.35) else tuple(np.add(tone, (25, 15, 15)))
    sleeve = choice([colour(saturation=(0, 0.8)), colour((0.05, 0.3)), colour(saturation=(0, 0.15))])
    hand, trinket = tone, choice([colour((0.05, 0.3)), colour((0.6, 1), (0, 0.4))])
    if chance(0.04):
        hand = nail = colour(saturation=(0, 0.7))  # a glove
    colours = relief.painted([hand, tone, nail, sleeve, trinket, (255, 255, 255)])
    blood = clouds(rows, columns, randint(8, 50), randint(4, 25)) * uniform(0, 0.6)
    for joints in digits:
        for joint in joints:
            cv2.circle(blood, relief.pixel(joint), randint(2, 4), (uniform(0.2, 1),), -1)
    absorbed = np.array([0.9, 1, uniform(0.3, 1)], np.float32) * uniform(0, 0.3)
    colours *= 1 - cv2.blur(blood, (4, 4))[..., None] * absorbed
    if chance(0.3):
        woven = clouds(rows, columns, randint(20, 120), choice([2, randint(10, 60)])) > 0.55
        colours[woven & (relief.parts == SLEEVE)] = colour()
    return colours
