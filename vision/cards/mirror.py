"""Tells a mirrored view. Turned back, more of its indices read plainly, and they lie at the top left of their cards."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.cards.index import Index
from vision.scene import SURE

SYMMETRIC = "A8"  # ranks that read alike in a mirror, and so tell little
# In a mirror a 10 may pass for a Q, and a 3 for an 8, but seldom so plainly and never most of a table.
PLAIN, MOST = 0.99, 0.7
# What an index adds to a reading's worth: a symmetric one, and one at the top right, beside another that adds 1.
OF_SYMMETRIC, OF_RIGHT = 0.3, 0.5
# The rank that a mirror makes of a national letter, with the letter's own: an ace's E, and a jack's S or B.
OF_A_LETTER = {"3": "A", "2": "J", "8": "J"}
FITTING = 0.55  # such a letter is read so well only if the rest of its card fits it
CLEARLY = 0.25  # more worth than the picture has as it is


def may_be_mirrored(indices: Sequence[Index]) -> bool:
    """Whether the picture is worth reading the other way round too."""
    telling = [index for index in indices if index.label[0] not in SYMMETRIC]
    plain = [index for index in telling if index.confidence > PLAIN]
    return len(plain) < MOST * len(telling) or all(index.on_right or index.label[0] == "Q" for index in plain)


def reads_plainly(indices: Sequence[Index]) -> bool:
    """Whether each card has a plain corner, so that no other way of reading the picture could do better."""
    plain = {index.label for index in indices if index.confidence > PLAIN}
    return bool(indices) and all(index.label in plain for index in indices)


def gain(others: Sequence[Index], indices: Sequence[Index]) -> float:
    """By how much another reading of a picture is the better."""
    return _worth(others) - _worth(indices)


def is_better(flipped: Sequence[Index], indices: Sequence[Index], width: int) -> bool:
    """Whether the flipped picture reads clearly better, leaving aside what may be a national letter in this one."""

    def is_a_letter(index: Index) -> bool:
        there = (it for it in indices if math.hypot(index.x - it.x, index.y - it.y) < it.size / 2)
        return any(it.label[0] == OF_A_LETTER.get(index.label[0]) and it.confidence > FITTING for it in there)

    doubted = {index.label for index in turned_back(flipped, width) if is_a_letter(index)}
    return gain([index for index in flipped if index.label not in doubted], indices) > CLEARLY


def turned_back(indices: Sequence[Index], width: int) -> list[Index]:
    """Those of a flipped picture, in their places in the picture itself."""
    return [replace(i, x=width - 1 - i.x, angle=-i.angle % 360, on_right=not i.on_right) for i in indices]


def _worth(indices: Sequence[Index]) -> float:
    """No pack has an index at the top right alone."""
    on_left = {index.label for index in indices if not index.on_right}
    return sum(
        ((index.confidence - SURE) / (1 - SURE)) ** 2
        * (OF_SYMMETRIC if index.label[0] in SYMMETRIC else 1)
        * (OF_RIGHT if index.on_right else 1)
        for index in indices
        if index.confidence > SURE and index.label in on_left
    )
