"""Batches of patches for the finder, and its loss."""

from __future__ import annotations

import math
from collections.abc import Iterator
from random import choices, randint, shuffle, uniform

import cv2
import numpy as np
import torch
from torch.nn import functional

from vision.cards import finding
from vision.cards.classifying import NO_RANK
from vision.cards.finding import CELL
from vision.cards.greys import scaled
from vision.training.networks import Network
from vision.training.paint import chance, spread
from vision.training.scenes import Shot

BATCH, PATCH = 16, 160
PATCHES_A_SCENE = 2  # each for another batch: decoding costs a tenth of learning
CARD_HEIGHTS = (90, 185)  # around the heights that the reader scales cards to, and wide enough for its ladder of scales
SIZES = (10.5, 66)  # an index outside these is neither due nor a false alarm
WHOLE, HIDDEN = 0.8, 0.45  # nor is one of which a share between these is seen

Batch = tuple[np.ndarray, np.ndarray]


def batches(shots: list[Shot]) -> Iterator[Batch]:
    while True:
        drawn = [(shot, cv2.imdecode(shot.jpeg, cv2.IMREAD_GRAYSCALE)) for shot in choices(shots, k=BATCH * 4)]
        for _ in range(PATCHES_A_SCENE):
            shuffle(drawn)
            for first in range(0, len(drawn), BATCH):
                pictures, targets = zip(*(_patch(*scene) for scene in drawn[first : first + BATCH]), strict=True)
                yield np.stack(pictures), np.stack(targets)


def loss(network: Network, batch: Batch) -> torch.Tensor:
    """A focal loss on the heat, and the error of the pose wherever the heat is high."""
    blocks = network(batch[0]).unflatten(3, (2, 2, finding.CELL_VALUES))
    output, target = blocks.transpose(2, 3).flatten(3, 4).flatten(1, 2), torch.from_numpy(batch[1])
    logit, heat, counted = output[..., 0], target[..., 0], target[..., -1]
    peak, near = heat == 1, heat > 0.3
    missed = -(functional.logsigmoid(logit[peak]) * torch.sigmoid(-logit[peak])).sum()
    false = (functional.softplus(logit) * torch.sigmoid(logit) ** 2 * (1 - heat) ** 4 * counted).sum()
    error = functional.smooth_l1_loss(output[near][:, 1:], target[near][:, 1:-1], reduction="none", beta=0.1)
    weighted = error @ torch.tensor([0.5, 0.5, 1.2, 1.2, 2.0]) @ heat[near]
    return (missed + false) / peak.sum().clamp(min=1) + weighted / heat[near].sum().clamp(min=1)


def _patch(shot: Shot, grey: np.ndarray) -> Batch:
    scale, poses = spread(*CARD_HEIGHTS) / shot.card_height, shot.marks["pose"].copy()
    side = round(PATCH / scale)
    if side > len(grey):
        grey = cv2.copyMakeBorder(grey, 0, side - len(grey), 0, side - len(grey), cv2.BORDER_CONSTANT, value=(128,))
    left, top = (randint(0, len(grey) - side) for _ in range(2))
    # A little more than the patch is scaled, since halving an odd size drops a pixel.
    grey = cv2.copyMakeBorder(grey[top : top + side, left : left + side], 0, 4, 0, 4, cv2.BORDER_REPLICATE)
    grey = scaled(grey, scale)[:PATCH, :PATCH]
    poses[:, :2] = (poses[:, :2] + 0.5 - (left, top)) * scale
    poses[:, 3] *= scale
    for _ in range(randint(0, 3)):
        grey = cv2.rotate(grey, cv2.ROTATE_90_CLOCKWISE)
        poses[:, :3] = np.array([PATCH - poses[:, 1], poses[:, 0], poses[:, 2] + np.pi / 2]).T
    if chance(0.5):
        grey = cv2.convertScaleAbs(grey, alpha=uniform(0.6, 1.25), beta=uniform(0, 30))
    return finding.folded(grey), _target(poses, shot.marks)


def _target(poses: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """For each cell, the values that the finder should give, and whether a false alarm there counts."""
    cells = PATCH // CELL
    target, steps = np.zeros((cells, cells, finding.CELL_VALUES + 1), np.float32), np.arange(cells)
    target[..., -1] = 1
    for (x, y, angle, size), (seen, legible, rank) in zip(
        poses.tolist(), marks[["seen", "legible", "rank"]].tolist(), strict=True
    ):
        column, row = int(x // CELL), int(y // CELL)
        if seen < HIDDEN or not (-2 <= column < cells + 2 and -2 <= row < cells + 2):
            continue
        rows, columns = slice(max(row - 3, 0), row + 4), slice(max(column - 3, 0), column + 4)
        down, across, near = steps[rows, None], steps[None, columns], target[rows, columns]
        sigma = max(size * 0.14 / CELL, 0.7)
        heat = np.exp(((across - column) ** 2 + (down - row) ** 2) / (-2 * sigma**2))
        whole = seen >= WHOLE and legible > 0.5 and min(x, y, PATCH - x, PATCH - y) > size * 0.3
        if whole and rank != NO_RANK and SIZES[0] <= size <= SIZES[1]:
            values = np.empty((*heat.shape, finding.CELL_VALUES))
            values[..., 0], values[..., 1], values[..., 2] = heat, x / CELL - across - 0.5, y / CELL - down - 0.5
            values[..., 3:] = math.sin(angle), math.cos(angle), math.log(size / finding.USUAL_SIZE)
            np.copyto(near[..., :-1], values, where=(heat > near[..., 0])[..., None])
        else:
            near[heat > 0.1, -1] = 0
    return target
