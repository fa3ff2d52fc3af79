"""Batches for the network that tells whether a card is covered, and its loss. Cards are placed as the reader would."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import choice, gauss, shuffle, uniform

import cv2
import numpy as np
import torch
from torch.nn import functional

from vision import cover
from vision.cards import Card, Index, assemble
from vision.cards.classifying import NO_RANK, folded
from vision.scene import UNREAD, Sighting
from vision.shapes import Patch, sides
from vision.training.cover.heaps import HeapShot
from vision.training.fitting import Batch
from vision.training.networks import Network
from vision.training.paint import chance, spread

BATCH, MIXED = 64, 16  # views; and the batches whose views are shuffled together
TOUCHED = (0.0, 0.03), (1, 0)  # the belief that a card earns, by the share of it that others cover
HIDDEN = (0.7, 0.92), (0.02, 1)  # and by the share that shows: anything may have happened under an arm
PLAIN, PLAIN_SHOWN = 0.35, 0.3  # a card that is more covered than this, at one end, is shown only so often
SUBTLE = 3  # and one with both ends in view, and something over it, so many times
FITTING = 0.4  # the weight of the place in the loss, beside the odds

Lesson = tuple[Card, list[float]]  # a card as it is guessed to lie, and the belief and the fit that it earns
OUTPUTS = cover.FIT.stop
_NO_FIT = [0.0] * (OUTPUTS - 1)


def batches(heaps: Sequence[HeapShot]) -> Iterator[Batch]:
    views: list[tuple[np.ndarray, list[float]]] = []
    while True:
        while len(views) < BATCH * MIXED:
            heap = choice(heaps)
            patch = Patch(cv2.imdecode(heap.jpeg, cv2.IMREAD_GRAYSCALE), np.eye(3))
            lessons = (*_by_indices(heap), *_by_indices(heap), *_by_outlines(heap, len(patch.pixels)))
            views += [(cover.view_of(patch, card), due) for card, due in lessons]
        shuffle(views)
        for _ in range(MIXED // 2):
            pictures, answers = zip(*(views.pop() for _ in range(BATCH)), strict=True)
            yield folded(np.stack(pictures)), np.array(answers, np.float32)


def loss(network: Network, batch: Batch) -> torch.Tensor:
    """Only a card that lies clear has edges to fit."""
    outputs, due = network(batch[0])[:, 0, 0], torch.from_numpy(batch[1])
    fit = functional.smooth_l1_loss(outputs[:, cover.FIT], due[:, cover.FIT], reduction="none", beta=0.1).mean(1)
    belief = due[:, cover.ODDS]
    return functional.binary_cross_entropy_with_logits(outputs[:, cover.ODDS], belief) + FITTING * (fit * belief).mean()


def _by_indices(heap: HeapShot) -> Iterator[Lesson]:
    """Each card of which an index shows. A tenth of the indices go unread, as under glare."""
    marks = heap.marks[heap.marks["rank"] != NO_RANK]
    known = chance(0.6) and spread(0.92, 1.08) * sides(heap.outlines[-1])[1]
    read = [_as_read(mark) for mark in marks if mark["seen"] > uniform(0.6, 1) and chance(0.9)]
    for card in assemble(read, known or None):
        covered, due = heap.covered[owner := int(card.sighting.label)], _due(heap, card.sighting, owner)
        if card.shows_both_ends:
            yield from [(card, due)] * (SUBTLE if covered > TOUCHED[0][1] else 1)
        elif covered < PLAIN or chance(PLAIN_SHOWN):
            yield card, due


def _as_read(mark: np.void) -> Index:
    x, y, angle, size = mark["pose"].tolist()
    x, y, turned = gauss(x, 0.03 * size), gauss(y, 0.03 * size), math.degrees(angle) + gauss(0, choice([1.5, 3.5]))
    on_right, share = bool(mark["on_right"]) != chance(0.02), float(mark["share"]) * math.exp(gauss(0, 0.12))
    return Index(f"{mark['card']:03}", x, y, turned % 360, size * math.exp(gauss(0, 0.04)), 1.0, on_right, share)


def _by_outlines(heap: HeapShot, side: int) -> Iterator[Lesson]:
    """What a search for a card with no index may find: the top, another card, or a rectangle that is no card."""
    owner = len(heap.outlines) - 1 if chance(0.4) else choice(range(len(heap.outlines)))
    true = _lying(heap.outlines[owner])
    if chance(0.7):
        guess = _strayed(true, abs(gauss(0, 0.015)), gauss(0, 1.5))
        yield Card(guess, ()), _due(heap, guess, owner)
        return
    guess = _strayed(true, uniform(0.15, side / true.size / 2), uniform(0, 180))
    if all(math.dist(outline.mean(0), (guess.x, guess.y)) > 0.12 * true.size for outline in heap.outlines):
        yield Card(guess, ()), [0.0, *_NO_FIT]


def _strayed(card: Sighting, heights: float, degrees: float) -> Sighting:
    shift, size = cmath.rect(heights * card.size, uniform(0, math.tau)), card.size * math.exp(gauss(0, 0.03))
    return replace(card, x=card.x + shift.real, y=card.y + shift.imag, angle=card.angle + degrees, size=size)


def _due(heap: HeapShot, guess: Sighting, owner: int) -> list[float]:
    true, (width, height) = _lying(heap.outlines[owner]), sides(heap.outlines[owner])
    belief = np.interp(heap.covered[owner], *TOUCHED) * np.interp(heap.shown[owner], *HIDDEN)
    astray = math.hypot(guess.x - true.x, guess.y - true.y) > 0.3 * true.size
    return [0.0, *_NO_FIT] if astray else [float(belief), *cover.fit_between(guess, true, width / height)]


def _lying(outline: np.ndarray) -> Sighting:
    (x, y), (across, down) = outline.mean(0).tolist(), (outline[2:].mean(0) - outline[:2].mean(0)).tolist()
    return Sighting(UNREAD, x, y, 0.0, sides(outline)[1], math.degrees(math.atan2(-across, down)))
