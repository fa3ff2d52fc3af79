"""The reviewer's input: an index close up, and beside it the card round that index.

The large pips settle a blurred suit, and print that only resembles an index has no card round it.
"""

from __future__ import annotations

import numpy as np

from vision.areas import Picture
from vision.cards import classifying
from vision.cards.poses import crops, nudged

CLOSE_WIDTH = 40  # room for an index that a slant has spread
_AROUND_WIDTH, _INDEX_HEIGHT_AROUND = 48, 11  # a large pip then looks the size of the small one close up
_TOWARDS_THE_PIPS = np.array([0, 1.15, 0, 0])
_FLAT_AROUND = 0.14  # large pips keep their contrast where an index has lost its own, and must not be blacked out


def cut(frame: Picture, poses: np.ndarray) -> np.ndarray:
    around = crops(frame, nudged(poses, _TOWARDS_THE_PIPS), _AROUND_WIDTH, _INDEX_HEIGHT_AROUND, most_oversampling=2)
    return np.concatenate([crops(frame, poses, CLOSE_WIDTH), around], 2)


def prepared(cuts: np.ndarray) -> np.ndarray:
    close, around = np.split(cuts, [CLOSE_WIDTH], 2)
    light = classifying.light_of(close)
    parts = classifying.evened(close, light), classifying.evened(around, light, _FLAT_AROUND)
    return classifying.folded(np.concatenate(parts, 2))
