"""Batches for the classifier and the reviewer, and their loss. Most negatives are the finder's own false alarms."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch.nn import functional

from vision.cards import classifying, finding, reviewing
from vision.cards.classifying import NO_RANK, NUDGE, ON_RIGHT, RANK, SHARE, SUIT
from vision.cards.greys import scaled
from vision.cards.poses import BEYOND, CROP_WIDTH, crops, nudged, nudges_between
from vision.training.networks import Network
from vision.training.paint import chance, spread
from vision.training.scenes import Shot

BATCH, POOL = 128, 128 * 48  # crops are shuffled in a pool, so that a batch draws on many scenes
JITTER = np.array([0.05, 0.05, 0.11, 0.09])  # about the finder's own error
SPREADS = (0.4, 1, 1, 1.8)  # times that
REACH = np.array([0.24, 0.26, 0.6, 0.4])  # a crop within this nudge of an index is of that index
BEYOND_REACH = 1.5  # times as far, and it is of none; between the two, either answer will do
HIDDEN, WHOLE = 0.62, 0.9  # belief in an index should grow from none to full as the share seen goes between these
# Of the finder's hottest false alarms in a scene, those that fool the classifier most are kept for later visits.
ALARMS_TRIED, ALARMS_KEPT = 8, 4
SEARCHED_SIDE = 320  # pixels of the finder's input, in one search for them

_LEVELS = np.linspace(0, 1, 256)

# `belief` is the chance of its rank that a crop should get, the rest going to "no index".
# `shown` is the same but for the camera's harm: the suit of a smudged index may still be told from the pips.
LABEL = np.dtype(
    [
        ("rank", "i8"),
        ("suit", "i8"),
        ("wording", "i8"),
        ("belief", "f4"),
        ("shown", "f4"),
        ("nudge", "f4", 4),
        ("on_right", "f4"),
        ("share", "f4"),
    ]
)
Batch = tuple[np.ndarray, np.ndarray]
Pair = tuple[Network, Network]  # the finder, and the network that is learning


@dataclass(frozen=True)
class Framing:
    """How a network is shown an index."""

    cut: Callable[[np.ndarray, np.ndarray], np.ndarray]
    prepared: Callable[[np.ndarray], np.ndarray]
    close_width: int  # of the part that shows the index close up
    jitter: float  # the error of its poses, against the finder's
    trust: tuple[float, float, float]  # the most belief that an index earns, for each `Wording`


# The classifier must leave the unusual unsettled, so that the reviewer sees it. The ambiguous must stay unsure.
CLASSIFIER = Framing(crops, classifying.prepared, CROP_WIDTH, 1, (1, 0.9, 0.65))
REVIEWER = Framing(reviewing.cut, reviewing.prepared, reviewing.CLOSE_WIDTH, 0.55, (1, 1, 0.65))


def batches(framing: Framing, shots: list[Shot], latest: Callable[[], Pair | None]) -> Iterator[Batch]:
    rng, alarms = np.random.default_rng(random.getrandbits(32)), dict[int, np.ndarray]()
    while True:
        pair, pool, count = latest(), [], 0
        while count < POOL:
            number = random.randrange(len(shots))
            shot, frame = shots[number], cv2.imdecode(shots[number].jpeg, cv2.IMREAD_COLOR)
            known = alarms.get(number, np.empty((0, 4)))
            if pair and chance(0.16 if number in alarms else 0.7):
                known = alarms[number] = _false_alarms(framing, pair, frame, shot, known)
            pool.append(_examples(framing, frame, shot, known, rng))
            count += len(pool[-1][0])
        pictures, labels = (np.concatenate(part) for part in zip(*pool, strict=True))
        for rows in rng.permutation(count)[:POOL].reshape(-1, BATCH):
            yield pictures[rows], labels[rows]


def loss(network: Network, batch: Batch) -> torch.Tensor:
    output = network(batch[0]).flatten(1)
    columns = (torch.from_numpy(batch[1][name].copy()) for name in LABEL.names or ())
    rank, suit, _, belief, shown, nudge, on_right, share = columns
    ranks = functional.log_softmax(output[:, RANK], 1)
    naming = -belief * ranks.gather(1, rank[:, None])[:, 0] - (1 - belief) * ranks[:, NO_RANK]
    details = (
        functional.cross_entropy(output[:, SUIT], suit, reduction="none")
        + 0.12 * functional.smooth_l1_loss(output[:, NUDGE], nudge, reduction="none", beta=0.3).sum(1)
        + 0.2 * functional.binary_cross_entropy_with_logits(output[:, ON_RIGHT], on_right, reduction="none")
        + 0.3 * functional.smooth_l1_loss(output[:, SHARE], share, reduction="none", beta=0.1)
    )
    return (naming + (belief + shown) / 2 * details).mean()


def labelled(poses: np.ndarray, marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The label of a crop at each pose, and how many times its reach the nearest index lies away."""
    labels, marks = np.zeros(len(poses), LABEL), marks[marks["rank"] != NO_RANK]
    if not len(marks):
        return labels, np.full(len(poses), np.inf)
    nudges = nudges_between(poses[:, None], marks["pose"][None])
    distances = np.abs(nudges / REACH).max(2)
    nearest, distance = distances.argmin(1), distances.min(1)
    for name in ("rank", "suit", "wording", "on_right"):
        labels[name] = marks[name][nearest]
    labels["shown"] = np.interp(marks["seen"], (HIDDEN, WHOLE), (0, 1))[nearest] * (distance <= 1)
    labels["belief"] = labels["shown"] * marks["legible"][nearest]
    labels["nudge"] = nudges[np.arange(len(poses)), nearest] / classifying.NUDGE_UNIT
    labels["share"] = np.log(marks["share"][nearest] / classifying.USUAL_SHARE)
    return labels, distance


def _examples(framing: Framing, frame: np.ndarray, shot: Shot, alarms: np.ndarray, rng: np.random.Generator) -> Batch:
    marks = shot.marks[shot.marks["seen"] > 0.25]
    # The corners of one card are much alike, so each visit takes only some of them.
    real = marks["pose"][rng.random(len(marks)) < 0.65]
    decoys = real[rng.random(len(real)) < 0.15]
    astray = rng.normal(0, (0.35, 0.5, 0.3, 0.3), decoys.shape) * (rng.random((len(decoys), 1)) < 0.6)
    astray[:, 2] += rng.choice([0, np.pi, np.pi, np.pi / 2, -np.pi / 2], len(decoys))
    anywhere = rng.uniform((0, 0, 0, 8), (len(frame), len(frame), 2 * np.pi, spread(12, 120)), (int(chance(0.4)), 4))
    poses = np.concatenate([real, nudged(decoys, astray), alarms[rng.random(len(alarms)) < 0.55], anywhere])
    poses = nudged(poses, rng.normal(0, JITTER * framing.jitter, poses.shape) * rng.choice(SPREADS, (len(poses), 1)))
    labels, distance = labelled(poses, shot.marks)
    labels["belief"] *= np.take(framing.trust, labels["wording"])
    clear = (distance <= 1) | (distance >= BEYOND_REACH)
    cut = framing.cut(frame, poses[clear])
    for picture in cut:
        _spoil(*np.split(picture, [framing.close_width], 1))
    return framing.prepared(cut), labels[clear]


def _spoil(crop: np.ndarray, around: np.ndarray) -> None:
    """Varies a crop between visits: a slight stretch and skew, another contrast, and now and then a softer focus."""
    height, width, _ = crop.shape
    if chance(0.5):
        stretch, skew, middle = spread(0.82, 1.2), random.gauss(0, 0.08), (width - 1) / 2
        warp = np.array([[stretch, 0, middle * (1 - stretch)], [skew, 1, -skew * middle]])
        crop[:] = cv2.warpAffine(crop, warp, (width, height), flags=cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if chance(0.3):
        # Ink looks bolder or thinner with the camera's curve.
        curve = (255 * _LEVELS ** spread(0.6, 1.7)).astype(np.uint8)
        crop[:], around[:] = curve[crop], curve[around]
    if chance(0.08):
        crop[:] = cv2.GaussianBlur(crop, (0, 0), random.uniform(0.6, 1.6))
    if chance(0.12):
        # In play the reader is often given little more than the index, and real cards have middles of every kind.
        around[random.randrange(len(around) // 2) :] = BEYOND


@torch.no_grad()
def _false_alarms(framing: Framing, pair: Pair, frame: np.ndarray, shot: Shot, known: np.ndarray) -> np.ndarray:
    finder, pupil = pair
    # Far from the right scale too: a search of every scale takes specks, pips and whole cards for indices.
    scale = min((spread(30, 500) if chance(0.6) else spread(80, 200)) / shot.card_height, 2)
    side = min(round(SEARCHED_SIDE / scale), len(frame))
    left, top = (random.randint(0, len(frame) - side) for _ in range(2))
    grey = scaled(cv2.cvtColor(frame[top : top + side, left : left + side], cv2.COLOR_BGR2GRAY), scale)
    found = finding.peaks(finder(finding.folded(grey)[None])[0].numpy(), scale, 0.06)
    poses = finding.poses_of(sorted(found, key=lambda it: -it.heat))
    poses += left, top, 0, 0
    poses = np.concatenate([known, poses[labelled(poses, shot.marks)[1] >= BEYOND_REACH][:ALARMS_TRIED]])
    if len(poses) <= ALARMS_KEPT:
        return poses
    fooled = classifying.chances(pupil(framing.prepared(framing.cut(frame, poses))).flatten(1).numpy()).max((1, 2))
    return poses[np.argsort(-fooled)[:ALARMS_KEPT]]
