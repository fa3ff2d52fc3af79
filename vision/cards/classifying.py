"""From crops to the classifier's input, and from its output to chances."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from vision.cards.index import RANKS, SUITS
from vision.cards.poses import nudged

NO_RANK = len(RANKS)  # the class of whatever is not an index

# The columns of the classifier's output.
RANK = slice(0, NO_RANK + 1)
SUIT = slice(RANK.stop, RANK.stop + len(SUITS))
NUDGE = slice(SUIT.stop, SUIT.stop + 4)
ON_RIGHT = NUDGE.stop
SHARE = ON_RIGHT + 1  # the log of the index's share of its card's height, over the usual share
OUTPUTS = SHARE + 1
USUAL_SHARE = 0.17
NUDGE_UNIT = 0.1

_MIDDLE = np.s_[7:-7, 9:-9]  # the index and the paper between its strokes, without the table
_WITH_PAPER = np.s_[6:-6, 6:-6]  # and enough round it to be mostly paper, even for a 10
_DARK = 12  # a channel dimmer than this is mostly noise, and is not amplified to match the others
_FLAT = 0.03  # nor is a contrast lower than this
_SCALING, _SHIFTING = np.eye(3, 4), np.array([0, 0, 0, 1.0])  # the two parts of a colour transform
_NOISE, _INK = 3, 7  # standard deviations, in grey levels


def prepared(crops: np.ndarray) -> np.ndarray:
    return folded(evened(crops, light_of(crops)))


def light_of(crops: np.ndarray) -> np.ndarray:
    """The means and the deviations of each crop's channels, in its middle."""
    return np.array([cv2.meanStdDev(crop[_MIDDLE]) for crop in crops]).reshape(-1, 2, 3, 1).swapaxes(0, 1)


def evened(crops: np.ndarray, light: np.ndarray, flat: float = _FLAT) -> np.ndarray:
    """Evens out the light's colour and strength."""
    means, deviations = light
    levels = means + _DARK
    gains = 45 / levels / ((deviations / levels).max(1, keepdims=True) + flat)
    matrices, even = gains * _SCALING + (140 - gains * means) * _SHIFTING, np.empty(crops.shape, np.uint8)
    for crop, matrix, result in zip(crops, matrices, even, strict=True):
        cv2.transform(crop, matrix, result)
    return even


def folded(crops: np.ndarray) -> np.ndarray:
    """Folds each 2×2 block into twelve channels."""
    count, height, width, _ = crops.shape
    rows = crops.reshape(count, height // 2, width * 6).view(np.uint16)
    return np.take(rows, _folding(width), 2).view(np.uint8)


@cache
def _folding(width: int) -> np.ndarray:
    """For each block, the places of its six pairs of bytes in two rows. Taking them is faster than a transposition."""
    return np.arange(3 * width).reshape(2, width // 2, 3).transpose(1, 0, 2).reshape(-1, 6)


def inked(light: np.ndarray) -> np.ndarray:
    """From 0 where a crop's contrast is a sensor's noise, which evening out makes into shapes, to 1 where it is ink."""
    return np.maximum(np.minimum(light[1].max(1, keepdims=True), _INK) - _NOISE, 0) / (_INK - _NOISE)


def light_on_dark(crop: np.ndarray) -> bool:
    """Whether most of it is dark, and its print light, as on a black pack."""
    blue, green, red = cv2.split(crop[_WITH_PAPER])
    levels = np.sort(cv2.max(cv2.max(blue, green), red), axis=None, kind="stable")
    darkest, paper, ink = levels[[len(levels) // 20, len(levels) // 2, -len(levels) // 20]].tolist()
    return bool(paper < 0.6 * ink and paper - darkest < 0.3 * (ink - darkest))


def chances(outputs: np.ndarray) -> np.ndarray:
    """For each crop, the chance of each rank and suit. What they lack of 1 is the chance that it is no index."""
    logits = outputs[:, RANK, None] + outputs[:, None, SUIT]
    odds = np.exp(logits - logits.max((1, 2), keepdims=True))
    return odds[:, :NO_RANK] / odds.sum((1, 2), keepdims=True)


def corrected(poses: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The poses from which the classifier would rather have seen the crops."""
    return nudged(poses, outputs[:, NUDGE] * NUDGE_UNIT)
