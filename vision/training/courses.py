"""Each network's whole course, from the scenes on disk to its ONNX file. The two run at once, a process each."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch

from vision.training import album, classifier_lessons, finder_lessons, networks
from vision.training.export import export
from vision.training.fitting import Batch, fit, restored

FINDER_STEPS, CLASSIFIER_STEPS = 19000, 16000
CALIBRATING = 16  # batches that set the ranges of the integers


def train_finder(work: Path, out: Path, scenes: int, effort: float) -> None:
    _settle()
    network, batches = networks.finder(), finder_lessons.batches(album.load(work, scenes))
    fit(network, batches, finder_lessons.loss, math.ceil(FINDER_STEPS * effort), work / "finder.pt")
    export(network, _examples(batches), out / "finder.onnx")


def train_classifier(work: Path, out: Path, scenes: int, effort: float) -> None:
    def latest() -> classifier_lessons.Pair | None:
        if not ((work / "finder.pt").exists() and (work / "classifier.pt").exists()):
            return None
        return restored(networks.finder(), work / "finder.pt"), restored(networks.classifier(), work / "classifier.pt")

    _settle()
    network, batches = networks.classifier(), classifier_lessons.batches(album.load(work, scenes), latest)
    fit(network, batches, classifier_lessons.loss, math.ceil(CLASSIFIER_STEPS * effort), work / "classifier.pt")
    export(network, _examples(batches), out / "classifier.onnx")


def _settle() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)


def _examples(batches: Iterator[Batch]) -> np.ndarray:
    return np.concatenate([pictures for pictures, _ in islice(batches, CALIBRATING)])
