"""Each network's whole course, from the scenes on disk to its ONNX file. Two run at once, a process each."""

from __future__ import annotations

import copy
import math
import random
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch

from vision.training import classifier_lessons, finder_lessons, networks
from vision.training.adopting import adopt, blend
from vision.training.album import Renders
from vision.training.export import export
from vision.training.fitting import Batch, fit, restored
from vision.training.networks import Network
from vision.training.scenes import shot

# The reviewer has one core, and takes as long as the finder and then the classifier do on the other.
FINDER_STEPS, CLASSIFIER_STEPS, REVIEWER_STEPS = 18000, 15000, 9500
CALIBRATING = 16  # batches that set the ranges of the integers
# Weights that know much already take this share of the steps, and of the rates, so as to forget none of it.
GOING_ON = 0.25, 0.2
# The share of the old weights that is blended back at the end, to restore what the fewer scenes let fade.
# The finder would lose too much of what is new.
KEPT = {"finder": 0, "classifier": 0.12, "reviewer": 0.5, "hands": 0.5, "cover": 0}


@dataclass(frozen=True)
class Terms:
    """What the courses of one training share."""

    work: Path
    out: Path
    effort: float
    start: Path | None = None  # a folder of models to go on from
    scenes: int = 0  # in the card reader's album


def train_finder(terms: Terms) -> None:
    settle()
    batches = finder_lessons.batches(Renders(terms.work, shot, terms.scenes).load())
    train(networks.finder, batches, finder_lessons.loss, FINDER_STEPS, terms)


def train_classifier(terms: Terms) -> None:
    _train_to_read(networks.classifier, classifier_lessons.CLASSIFIER, CLASSIFIER_STEPS, terms)


def train_reviewer(terms: Terms) -> None:
    _train_to_read(networks.reviewer, classifier_lessons.REVIEWER, REVIEWER_STEPS, terms)


def _train_to_read(fresh: Callable[[], Network], framing: classifier_lessons.Framing, steps: int, terms: Terms) -> None:
    finder, own = terms.work / "finder.pt", terms.work / f"{fresh.__name__}.pt"

    def latest() -> classifier_lessons.Pair | None:
        if not (finder.exists() and own.exists()):
            return None
        return restored(networks.finder(), finder), restored(fresh(), own)

    settle()
    batches = classifier_lessons.batches(framing, Renders(terms.work, shot, terms.scenes).load(), latest)
    train(fresh, batches, classifier_lessons.loss, steps, terms)


def train(
    fresh: Callable[[], Network],
    batches: Iterator[Batch],
    loss: Callable[[Network, Batch], torch.Tensor],
    steps: int,
    terms: Terms,
) -> None:
    """The network takes its name from the function that makes it."""
    network, name = fresh(), fresh.__name__
    if terms.start:
        # A run that is resumed may have replaced the model that it went on from.
        if not (origin := terms.work / f"{name}-before.onnx").exists():
            shutil.copyfile(terms.start / f"{name}.onnx", origin)
        adopt(network, origin, examples(batches))
    before = copy.deepcopy(network.state_dict())
    share, pace = GOING_ON if terms.start else (1, 1)
    fit(network, batches, loss, math.ceil(steps * share * terms.effort), terms.work / f"{name}.pt", pace)
    if terms.start:
        blend(network, before, KEPT[name])
    export(network, examples(batches), terms.out / f"{name}.onnx")


def settle() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)


def examples(batches: Iterator[Batch]) -> np.ndarray:
    return np.concatenate([pictures for pictures, _ in islice(batches, CALIBRATING)])
