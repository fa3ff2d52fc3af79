"""Runs the three networks over a frame."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from vision.cards import classifying, finding, mirror, reviewing
from vision.cards.index import RANKS, SUITS, Index
from vision.cards.merging import merge
from vision.cards.poses import crops, nudged
from vision.scene import SURE, Sighting

MODELS = Path(__file__).parent.parent / "models"

FINDER_CARD_HEIGHT = 145  # the finder sees cards at this height, where the smallest and the jumbo indices both suit it
SHARES = (0.07, 0.48)  # of a known card height: no pack's index is smaller or larger, however the camera leans
SMALLEST = 10  # pixels: anything smaller is a speck, whatever it looks like
# A search of every scale starts with the picture's long side at the first of these, and shrinks it to the second.
LONGEST, SHORTEST, SCALE_STEP = 1800, 100, 0.55
MOST_ENLARGED = 2.0  # beyond which a picture has no more detail to give
# The classifier is the judge, so the finder may be generous; less so in play, where that would double the crops.
LEAST_HEAT, LEAST_HEAT_IN_PLAY = 0.12, 0.2
# In play, so many plain indices give the pack's size, and a faint candidate of another size is a pattern or a pip.
PLENTY, PLAIN, FAINT, SAME_SIZE = 2, 0.85, 0.4, 1.4
MOST_CANDIDATES = 600  # a four-corner pack laid out whole shows 208 indices
PLAUSIBLE = 0.2  # a crop less likely than this to be an index is not reviewed
SETTLED = 0.97  # nor is one whose reading is surer than this
STARK = 0.45  # a crop whose deviation is this share of its mean may be light print on dark paper
WORTH_REPORTING = 0.3
READINGS, WORTH_NAMING = 3, 0.01  # of one index: how many are reported at most, and how likely each must be
RANK_PLACE, SAME_RANK = np.array([0, -0.23, 0, 0]), 0.2  # from an index to its rank, and the slack, in its heights
_LABELS = [rank + suit for rank in RANKS for suit in SUITS]

Wanted = Callable[[float, float, float], bool]


class CardReader:
    """Reads the playing cards in BGR frames. It keeps nothing from one frame to the next."""

    def __init__(self, threads: int = 1, models: Path = MODELS) -> None:
        self._finder = Network(models / "finder.onnx", threads)
        self._classifier = Network(models / "classifier.onnx", threads)
        self._reviewer = Network(models / "reviewer.onnx", threads)

    def read(self, frame: np.ndarray, card_height: float | None = None) -> list[Sighting]:
        """One sighting for each physical card, unsure ones included. With no card height, every scale is searched."""
        return merge(self.indices(frame, card_height), card_height)

    def indices(
        self,
        frame: np.ndarray,
        card_height: float | None = None,
        wanted: Wanted | None = None,
    ) -> list[Index]:
        """The corner indices, surest first. `wanted` may spare the reading of one, given its rough x, y and size."""
        poses = self._candidates(frame, card_height)
        if wanted:
            poses = poses[[wanted(x, y, size) for x, y, _, size in poses.tolist()]]
        return self._indices_at(frame, poses)

    def either_way(self, frame: np.ndarray, card_height: float | None = None) -> tuple[list[Index], bool]:
        """The indices, and whether the view is mirrored. If so, they are those of the frame flipped left to right."""
        poses = self._candidates(frame, card_height)
        indices = self._indices_at(frame, poses)
        if not (len(poses) and mirror.may_be_mirrored(indices)):
            return indices, False
        # Finding costs more than reading, so the places already found are tried first.
        flipped, poses = cv2.flip(frame, 1), poses * (-1, 1, -1, 1) + (frame.shape[1] - 1, 0, 0, 0)
        if mirror.gain(self._indices_at(flipped, poses), indices) <= 0:
            return indices, False
        others = self.indices(flipped, card_height)
        return (others, True) if mirror.gain(others, indices) > mirror.CLEARLY else (indices, False)

    def _indices_at(self, frame: np.ndarray, poses: np.ndarray) -> list[Index]:
        if not len(poses):
            return []
        poses, chances, outputs = self._classified(frame, poses)
        confidences = chances.max((1, 2))
        rows = np.flatnonzero(confidences >= WORTH_REPORTING)
        if _crowded(poses[rows]):
            rows = rows[finding.distinct(poses[rows], confidences[rows])]
            rows = rows[~_borrowed(poses[rows])]
        found = (_index(poses[row], chances[row], outputs[row]) for row in rows.tolist())
        return sorted(found, key=lambda index: -index.confidence)

    def _candidates(self, frame: np.ndarray, card_height: float | None) -> np.ndarray:
        grey, found = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), [(np.empty((0, 4)), np.empty(0))]
        for scale in _scales(grey, card_height):
            output = self._finder(finding.folded(finding.scaled(grey, scale))[None])[0]
            found.append(finding.peaks(output, scale, LEAST_HEAT_IN_PLAY if card_height else LEAST_HEAT))
        poses, heats = (np.concatenate(part) for part in zip(*found, strict=True))
        least, most = np.multiply(SHARES, card_height) if card_height else (0, np.inf)
        rows = np.flatnonzero((poses[:, 3] > max(least, SMALLEST)) & (poses[:, 3] < most))
        rows = rows[np.argsort(-heats[rows])[:MOST_CANDIDATES]]
        rows = rows[finding.distinct(poses[rows], heats[rows], same_way=True)]
        return _thinned(poses[rows], heats[rows]) if card_height else poses[rows]

    def _classified(self, frame: np.ndarray, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The corrected poses, the chances of each rank and suit, and the networks' other outputs."""
        outputs, chances, light = self._look(frame, poses)
        stark = (light[1].max((1, 2)) > STARK * light[0].max((1, 2))) & (chances.sum((1, 2)) > PLAUSIBLE)
        poses = classifying.corrected(poses, outputs)
        rows = np.flatnonzero((chances.max((1, 2)) < SETTLED) & (chances.sum((1, 2)) > PLAUSIBLE))
        if len(rows):
            _, again, light = self._look(frame, poses[rows])
            outputs[rows] = self._reviewer(reviewing.prepared(reviewing.cut(frame, poses[rows])))[:, 0, 0]
            # A plain mean, so that neither network can make a card sure against the other.
            chances[rows] = (again + classifying.chances(outputs[rows]) * classifying.inked(light)) / 2
            poses[rows] = classifying.corrected(poses[rows], outputs[rows])
        for row in np.flatnonzero(stark).tolist():
            chances[row] = self._by_shape(crops(frame, poses[[row]])[0], chances[row])
        return poses, chances, outputs

    def _by_shape(self, crop: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """A black pack may print all suits in one ink. Between a reading in black and one in red, colour cancels."""
        if not classifying.light_on_dark(crop):
            return chances
        outputs = self._classifier(classifying.prepared(classifying.reprinted(crop)))[:, 0, 0]
        outputs[:, classifying.SUIT] = outputs[:, classifying.SUIT].mean(axis=0)
        shaped = max(classifying.chances(outputs), key=np.sum)
        ranks = chances.sum(axis=1, keepdims=True)
        suits = shaped[ranks.argmax()]
        # Of the rank it has only half the say: redrawn so cleanly, a shadow may look more like one than it is.
        return (ranks + shaped.sum(axis=1, keepdims=True)) / 2 * suits / suits.sum() if suits.sum() > SURE else chances

    def _look(self, frame: np.ndarray, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The classifier's outputs, the chances that follow from them, and the light of each crop."""
        cut = crops(frame, poses)
        light = classifying.light_of(cut)
        outputs = self._classifier(classifying.folded(classifying.evened(cut, light)))[:, 0, 0]
        return outputs, classifying.chances(outputs) * classifying.inked(light), light


class Network:
    """One of the models, loaded."""

    def __init__(self, path: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        # Idle threads would otherwise spin, and warm a Pi for nothing.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # The arena never gives back what one search of every scale took.
        options.enable_cpu_mem_arena = False
        # A plan of the memory would be made and kept for each new shape, and in play the shapes seldom recur.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"input": pictures})[0]


def _thinned(poses: np.ndarray, heats: np.ndarray) -> np.ndarray:
    plain = poses[heats > PLAIN, 3]
    if len(plain) < PLENTY:
        return poses
    return poses[(heats > FAINT) | (np.abs(np.log(poses[:, 3] / plain.mean())) < math.log(SAME_SIZE))]


def _crowded(poses: np.ndarray) -> bool:
    """Whether any two lie near enough to be the same index, or to share a rank."""
    places = poses[:, 0] + 1j * poses[:, 1]
    return int(np.count_nonzero(np.abs(places - places[:, None]) < poses[:, 3])) > len(poses)


def _borrowed(poses: np.ndarray) -> np.ndarray:
    """Which poses use the rank of an earlier one. Upside down, an 8 makes an index with any suit that lies above it."""
    x, y, _, size = nudged(poses, RANK_PLACE).T
    return np.tril(np.hypot(x - x[:, None], y - y[:, None]) < SAME_RANK * np.minimum(size, size[:, None]), -1).any(1)


def _scales(grey: np.ndarray, card_height: float | None) -> list[float]:
    if card_height:
        scales = [min(FINDER_CARD_HEIGHT / card_height, MOST_ENLARGED)]
    else:
        scales = [min(LONGEST / max(grey.shape), MOST_ENLARGED)]
        while scales[-1] * SCALE_STEP * max(grey.shape) >= SHORTEST:
            scales.append(scales[-1] * SCALE_STEP)
    return [scale for scale in scales if scale * min(grey.shape) >= 2 * finding.CELL]


def _index(pose: np.ndarray, chances: np.ndarray, output: np.ndarray) -> Index:
    x, y, angle, size = pose.tolist()
    ranked = chances.ravel()
    rows = np.argsort(-ranked)[:READINGS].tolist()
    (label, confidence), *others = ((_LABELS[row], float(ranked[row])) for row in rows)
    return Index(
        label=label,
        x=x,
        y=y,
        angle=math.degrees(angle) % 360,
        size=size,
        confidence=confidence,
        on_right=bool(output[classifying.ON_RIGHT] > 0),
        share=classifying.USUAL_SHARE * math.exp(output[classifying.SHARE]),
        others=tuple(other for other in others if other[1] > WORTH_NAMING),
    )
