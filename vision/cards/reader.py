"""Runs the three networks over a frame."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from vision.areas import Picture, cut, snapped
from vision.cards import classifying, finding, mirror, reviewing, searching
from vision.cards.finding import Candidate, poses_of
from vision.cards.greys import Pyramid
from vision.cards.index import RANKS, SUITS, Index
from vision.cards.merging import Card, assemble, merge
from vision.cards.poses import crops, nudged
from vision.plan import showing
from vision.scene import SURE, Area, Sighting
from vision.shapes import corners, reach

MODELS = Path(__file__).parent.parent / "models"

PLAUSIBLE = 0.2  # a crop less likely than this to be an index is not reviewed
SETTLED = 0.99  # nor is one whose reading is surer than this
REVIEWERS_SAY = 0.6  # it sees more, but must not make a card sure against the classifier
NARROWLY = 0.15  # a review that ends this near to sure, on either side, is made twice
# The finder may take a suit beside its rank for one under it, so a hot candidate that reads poorly is tried turned too.
PUZZLING, SIDEWAYS = 0.5, np.array([(0, 0, math.pi / 4, 0), (0, 0, math.pi / 2, 0)])
PLAINLY = 0.97  # but not in play, beside two indices that are read so surely
TOUCHING = np.array([(-0.5, 0, 0, 0), (0.5, 0, 0, 0)])  # from an index to one at either side, in its heights
WORTH_REPORTING = 0.3
READINGS, WORTH_NAMING = 3, 0.01  # of one index: how many are reported at most, and how likely each must be
RANK_PLACE, SAME_RANK = np.array([0, -0.23, 0, 0]), 0.2  # from an index to its rank, and the slack, in its heights
BARE, SPARED = 0.1, 0.005  # card heights round a card that is read apart: shown blank, and left as they are

Wanted = Callable[[float, float, float], bool]


class CardReader:
    """Reads the playing cards in BGR frames. It keeps nothing from one frame to the next."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder = Network(models / "finder.onnx")
        self._classifier = Network(models / "classifier.onnx")
        self._reviewer = Network(models / "reviewer.onnx")

    def read(self, frame: Picture, card_height: float | None = None) -> list[Sighting]:
        """One sighting for each physical card, unsure ones included. With no card height, every scale is searched."""
        return merge(self.indices(frame, card_height), card_height)

    def indices(
        self,
        frame: Picture,
        card_height: float | None = None,
        wanted: Wanted | None = None,
    ) -> list[Index]:
        """The corner indices, surest first. `wanted` may spare the reading of one, given its rough x, y and size."""
        return self._search(frame, card_height, wanted)[1]

    def beside(self, frame: Picture, index: Index) -> list[Index]:
        """Any index that touches this one's side. The finder takes such a pair for one."""
        poses = nudged(np.tile(index.pose, (2, 1)), TOUCHING)
        return self._classified(frame, [Candidate(x, y, angle, size, 0) for x, y, angle, size in poses.tolist()])

    def apart(self, frame: Picture, areas: Sequence[Area], card: Sighting, width: float) -> list[Index]:
        """The indices of the card with this outline, read with all round it blanked. None unless both ends agree."""
        view = snapped(reach(card).grown(BARE * card.size), frame)
        face = showing(cut(frame, areas, view), [corners(card, width, SPARED) - (view.left, view.top)])
        found = [replace(it, x=it.x + view.left, y=it.y + view.top) for it in self.indices(face, card.size)]
        whole = [each for each in assemble(found, card.size) if each.sighting.sure and each.sighting.whole]
        return list(whole[0].indices) if len(whole) == 1 else []

    def either_way(
        self, frame: np.ndarray, card_height: float | None = None, greys: Pyramid | None = None
    ) -> tuple[list[Index], bool]:
        """The indices, and whether the view is mirrored. If so, they are those of the frame flipped left to right.

        A search of every scale needs the whole frame in grey, and leaves that in `greys` for the caller's own use.
        """
        found, indices = self._search(frame, card_height, greys=greys)
        if not (found and mirror.may_be_mirrored(indices)):
            return indices, False
        # Finding costs more than reading, so the places already found are tried first.
        flipped = cv2.flip(frame, 1)
        found = [it._replace(x=frame.shape[1] - 1 - it.x, angle=-it.angle) for it in found]
        if mirror.gain(_indices(self._classified(flipped, found)), indices) <= 0:
            return indices, False
        others = self.indices(flipped, card_height)
        return (others, True) if mirror.is_better(others, indices, frame.shape[1]) else (indices, False)

    def _search(
        self, frame: Picture, card_height: float | None, wanted: Wanted | None = None, greys: Pyramid | None = None
    ) -> tuple[list[Candidate], list[Index]]:
        """The candidates that were tried, and the indices among them."""
        if card_height:
            found = searching.at_one_scale(self._finder, frame, card_height)
            return found, _indices(self._classified(frame, found, wanted))
        ladder = searching.Ladder(self._finder, greys or Pyramid(frame))
        found, tried, read, whole = ladder.usual(), list[Candidate](), list[Index](), list[Card]()
        for rung in (ladder.coarser, ladder.rest):
            if more := self._classified(frame, found, wanted):
                read += more
                whole = [card for card in assemble(_indices(read)) if card.sighting.sure and card.sighting.whole]
            tried, found = tried + found, rung(whole)
        return tried + found, _indices(read + self._classified(frame, found, wanted))

    def _classified(self, frame: Picture, found: Sequence[Candidate], wanted: Wanted | None = None) -> list[Index]:
        """Those of the candidates that may be indices."""
        if not (found := [it for it in found if not wanted or wanted(it.x, it.y, it.size)]):
            return []
        poses = poses_of(found)
        outputs, chances, _ = self._look(crops(frame, poses))
        if np.count_nonzero(chances > SETTLED) == len(poses):
            return _reported(classifying.corrected(poses, outputs), chances, outputs)
        puzzling = (chances.max((1, 2)) < PUZZLING) & [it.heat > searching.FAINT for it in found]
        # Beside both corners of a card that has just come, they are what it has half covered.
        if puzzling.any() and not (wanted and np.count_nonzero(chances > PLAINLY) >= searching.PLENTY):
            turned = (poses[puzzling, None] + SIDEWAYS).reshape(-1, 4)
            more = turned, *self._look(crops(frame, turned))[:2]
            poses, outputs, chances = map(np.concatenate, zip((poses, outputs, chances), more, strict=True))
        poses = classifying.corrected(poses, outputs)
        rows = np.flatnonzero((chances.max((1, 2)) < SETTLED) & (chances.sum((1, 2)) > PLAUSIBLE))
        if len(rows):
            poses[rows], chances[rows], outputs[rows] = self._reviewed(frame, poses[rows])
        # Near the line a slight change of pose sways both networks, so one lucky crop must not decide.
        rows = rows[np.abs(chances[rows].max((1, 2)) - SURE) < NARROWLY]
        if len(rows):
            chances[rows] = (chances[rows] + self._reviewed(frame, poses[rows])[1]) / 2
        rows = np.flatnonzero(chances.max((1, 2)) >= WORTH_REPORTING)
        return _reported(poses[rows], chances[rows], outputs[rows])

    def _reviewed(self, frame: Picture, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The corrected poses, the chances of each rank and suit, and the reviewer's other outputs."""
        _, chances, light = self._look(close := crops(frame, poses))
        outputs = self._reviewer(reviewing.prepared(reviewing.cut(frame, poses)))[:, 0, 0]
        chances += REVIEWERS_SAY * (classifying.chances(outputs) * classifying.inked(light) - chances)
        # Light marks on black are more often a keyboard or a card's back than a black pack, so a doubt counts twice.
        dark = np.array([classifying.light_on_dark(crop) for crop in close])
        chances[dark] *= chances[dark].max((1, 2), keepdims=True)
        return classifying.corrected(poses, outputs), chances, outputs

    def _look(self, close: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The classifier's outputs, the chances that follow from them, and the light of each crop."""
        light = classifying.light_of(close)
        outputs = self._classifier(classifying.folded(classifying.evened(close, light)))[:, 0, 0]
        return outputs, classifying.chances(outputs) * classifying.inked(light), light


class Network:
    """One of the models, loaded to run on the thread that calls it."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # The arena never gives back what one search of every scale took.
        options.enable_cpu_mem_arena = False
        # A plan of the memory would be made and kept for each new shape, and in play the shapes seldom recur.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"input": pictures})[0]


def _indices(read: Sequence[Index]) -> list[Index]:
    """Surest first, and without the second readings of one index or of its rank."""
    read = sorted(read, key=lambda index: -index.confidence)
    places = [index.pose for index in read]
    if not finding.crowded(places):
        return read
    rows = np.array(finding.distinct(poses := np.array(places)))
    read = [read[row] for row in rows[~_borrowed(poses[rows])]]
    return [index for place, index in enumerate(read) if not _repeats(index, read[:place])]


def _repeats(index: Index, surer: Sequence[Index]) -> bool:
    """Whether this is the rank of one of those again, with a pip for its suit."""
    return any(math.hypot(index.x - it.x, index.y - it.y) < it.size / 2 for it in surer if it.label == index.label)


def _borrowed(poses: np.ndarray) -> np.ndarray:
    """Which poses use the rank of an earlier one. Upside down, an 8 makes an index with any suit that lies above it."""
    x, y, _, size = nudged(poses, RANK_PLACE).T
    return np.tril(np.hypot(x - x[:, None], y - y[:, None]) < SAME_RANK * np.minimum(size, size[:, None]), -1).any(1)


def _reported(poses: np.ndarray, chances: np.ndarray, outputs: np.ndarray) -> list[Index]:
    readings: list[list[tuple[str, float]]] = [[] for _ in range(len(poses))]
    for row, rank, suit in np.argwhere(chances > WORTH_NAMING).tolist():
        readings[row].append((RANKS[rank] + SUITS[suit], chances.item(row, rank, suit)))
    return list(map(_index, poses.tolist(), readings, outputs.tolist()))


def _index(pose: list[float], readings: list[tuple[str, float]], output: list[float]) -> Index:
    x, y, angle, size = pose
    (label, confidence), *others = sorted(readings, key=lambda reading: -reading[1])[:READINGS]
    on_right, share = output[classifying.ON_RIGHT] > 0, classifying.USUAL_SHARE * math.exp(output[classifying.SHARE])
    return Index(label, x, y, math.degrees(angle) % 360, size, confidence, on_right, share, tuple(others))
