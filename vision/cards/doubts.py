"""Courts whose letter the networks never met. They take it surely for a number, so the picture must cast the doubt."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.classifying import light_on_dark
from vision.cards.merging import Card
from vision.cards.poses import CROP_HEIGHT, crops

DOUBTED = 0.5  # the confidence that is left to such a card
LETTERS = ("5", "6", "8", "9", "10")  # what a court's S, G, B, curled Q and Kn pass for
INK = 0.3  # of white: a channel that is darker, or two that differ by more, are another ink than the suit's
# The share of a court's middle that has such ink. A red suit's own ink is much of a court, so less is left.
OF_BLACK, OF_RED = 0.25, 0.12
DOUBLE_HEADED = 0.85  # its correlation with itself upside down, which a souvenir pack's photograph lacks
PAPER = 20  # of the 96 samples round an index, the one that is this far from the lightest is paper
MIDDLE, MIDDLE_WIDTH = 0.5, 28  # in card heights, and the pixels across its crop


def doubted(frame: np.ndarray, card: Card) -> Card:
    seen = card.sighting
    if seen.sure and seen.whole and seen.label[:-1] in LETTERS and _is_a_court(frame, card):
        return Card(replace(seen, confidence=DOUBTED), card.indices)
    return card


def _is_a_court(frame: np.ndarray, card: Card) -> bool:
    seen, index = card.sighting, card.indices[0]
    (corner,) = crops(frame, np.array([[index.x, index.y, math.radians(index.angle), index.size]]))
    pose = np.array([[seen.x, seen.y, math.radians(seen.angle), seen.size * MIDDLE]])
    face = crops(frame, pose, MIDDLE_WIDTH, CROP_HEIGHT, most_oversampling=1)[0].astype(np.float32)
    blue, green, red = np.moveaxis(face / np.sort(corner[::4, ::4].reshape(-1, 3), axis=0)[-PAPER].clip(1), 2, 0)
    black = seen.label[-1] in "CS"
    other = np.abs(red - blue) > INK if black else (red < INK) | (np.abs(green - blue) > INK)
    if min(half.mean() for half in np.split(other, 2)) < (OF_BLACK if black else OF_RED) or light_on_dark(corner):
        return False
    soft = cv2.GaussianBlur(face, (0, 0), 1.5)
    return bool(cv2.matchTemplate(soft, cv2.flip(soft, -1)[3:-3, 3:-3], cv2.TM_CCOEFF_NORMED).max() > DOUBLE_HEADED)
