"""The whole course of the network that finds hands, from the art to its ONNX file."""

from __future__ import annotations

import math
from pathlib import Path

from vision.hands import BLOCK
from vision.training.art import gather
from vision.training.courses import _examples, _settle
from vision.training.export import export
from vision.training.fitting import fit
from vision.training.hands import lessons
from vision.training.networks import Network

STEPS = 11000


def network() -> Network:
    """Sees 87 pixels across, which is three cards, and answers for a block of cells at every sixteenth pixel."""
    layers = [(16, 3, 2), (32, 3, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (128, 3, 1), (128, 1, 1)]
    fresh = Network(3, list(layers), BLOCK**2)
    fresh.head.bias.data[:] = -2.5  # most cells are table
    return fresh


def train_hands(work: Path, out: Path, effort: float) -> None:
    _settle()
    learner, batches = network(), lessons.batches(lessons.stock(gather(work / "art"), min(effort, 1)))
    fit(learner, batches, lessons.loss, math.ceil(STEPS * effort), work / "hands.pt")
    export(learner, _examples(batches), out / "hands.onnx")
