"""Runs the two networks over a frame."""

from __future__ import annotations

import math
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from vision.cards import finding
from vision.cards.index import RANKS, SUITS, Index
from vision.cards.merging import merge
from vision.cards.poses import crops, nudged
from vision.scene import Area, Sighting

MODELS = Path(__file__).parent.parent / "models"


class CardReader:
    """Reads the playing cards in BGR frames. It keeps nothing from one frame to the next."""

    def __init__(self, threads: int = 1, models: Path = MODELS) -> None:
        self._finder = _session(models / "finder.onnx", threads)
        self._classifier = _session(models / "classifier.onnx", threads)

    def read(self, frame: np.ndarray, card_height: float | None = None) -> list[Sighting]:
        """One sighting for each physical card, unsure ones included. With no card height, every scale is searched."""
        return merge(self.indices(frame, card_height), card_height)

    def indices(self, frame: np.ndarray, card_height: float | None = None, region: Area | None = None) -> list[Index]:
        """The corner indices whose centres lie in the region, or anywhere, in pixels of the frame."""
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        scale = 116 / card_height if card_height else 1100 / max(grey.shape)
        output = self._finder.run(None, {"picture": finding.folded(finding.scaled(grey, scale))[None]})[0][0]
        poses, heats = finding.peaks(output, scale, 0.2)
        poses = poses[finding.distinct(poses, heats)]
        if not len(poses):
            return []
        ranks, suits, nudges, _ = self._classifier.run(None, {"crops": crops(frame, poses)})
        found = [
            Index(RANKS[r[:13].argmax()] + SUITS[s.argmax()], x, y, math.degrees(a) % 360, size, r[:13].max() * s.max())
            for r, s, (x, y, a, size) in zip(ranks, suits, nudged(poses, nudges).tolist(), strict=True)
        ]
        return [i for i in found if i.confidence > 0.3 and (region is None or region.holds(i.x, i.y))]


def _session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
