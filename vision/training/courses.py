"""Each network's whole course, from the scenes on disk to its ONNX file. Two run at once, a process each."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch

from vision.training import album, classifier_lessons, finder_lessons, networks
from vision.training.export import export
from vision.training.fitting import Batch, fit, restored

# The reviewer has one core, and takes as long as the finder and then the classifier do on the other.
FINDER_STEPS, CLASSIFIER_STEPS, REVIEWER_STEPS = 18000, 15000, 9500
CALIBRATING = 16  # batches that set the ranges of the integers


def train_finder(work: Path, out: Path, scenes: int, effort: float) -> None:
    _settle()
    network, batches = networks.finder(), finder_lessons.batches(album.load(work, scenes))
    fit(network, batches, finder_lessons.loss, math.ceil(FINDER_STEPS * effort), work / "finder.pt")
    export(network, _examples(batches), out / "finder.onnx")


def train_classifier(work: Path, out: Path, scenes: int, effort: float) -> None:
    _train_to_read(networks.classifier, classifier_lessons.CLASSIFIER, CLASSIFIER_STEPS * effort, work, out, scenes)


def train_reviewer(work: Path, out: Path, scenes: int, effort: float) -> None:
    _train_to_read(networks.reviewer, classifier_lessons.REVIEWER, REVIEWER_STEPS * effort, work, out, scenes)


def _train_to_read(
    fresh: Callable[[], networks.Network],
    framing: classifier_lessons.Framing,
    steps: float,
    work: Path,
    out: Path,
    scenes: int,
) -> None:
    finder, own = work / "finder.pt", work / f"{fresh.__name__}.pt"

    def latest() -> classifier_lessons.Pair | None:
        if not (finder.exists() and own.exists()):
            return None
        return restored(networks.finder(), finder), restored(fresh(), own)

    _settle()
    network, batches = fresh(), classifier_lessons.batches(framing, album.load(work, scenes), latest)
    fit(network, batches, classifier_lessons.loss, math.ceil(steps), own)
    export(network, _examples(batches), out / f"{own.stem}.onnx")


def _settle() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)


def _examples(batches: Iterator[Batch]) -> np.ndarray:
    return np.concatenate([pictures for pictures, _ in islice(batches, CALIBRATING)])
