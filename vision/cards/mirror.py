"""Tells a mirrored view. Turned back, more of its indices read, and they lie at the top left of their cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from vision.cards.index import Index

SYMMETRIC = ("A", "8")  # ranks that read alike in a mirror
PLAIN, ENOUGH = 0.95, 0.6


def may_be_mirrored(indices: Sequence[Index]) -> bool:
    """Whether the picture is worth reading the other way round too."""
    return True


def reads_better(flipped: Sequence[Index], indices: Sequence[Index]) -> bool:
    return _worth(flipped) > _worth(indices) + 0.5


def _worth(indices: Sequence[Index]) -> float:
    return sum(index.confidence**4 * (0.5 if index.on_right else 1) for index in indices)


def turned_back(indices: Sequence[Index], width: int) -> list[Index]:
    """Those of a flipped picture, in their places in the picture itself."""
    return [replace(i, x=width - 1 - i.x, angle=-i.angle % 360, on_right=not i.on_right) for i in indices]
