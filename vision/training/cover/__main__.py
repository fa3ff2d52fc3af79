"""`python -m vision.training.cover`: renders heaps, trains the network that tells a pile's top, and exports it."""

from __future__ import annotations

import math
import os
from pathlib import Path

from vision.training.__main__ import course
from vision.training.album import Renders
from vision.training.courses import Terms, settle, train
from vision.training.cover import heaps, lessons
from vision.training.networks import Network

HEAPS, STEPS = 30000, 24000


def cover() -> Network:
    """Sees the whole view, and answers once for it."""
    layers = [(24, 3, 2), (32, 3, 2), (48, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2)]
    return Network(12, [*layers, (128, (4, 3), 1), (128, 1, 1)], lessons.OUTPUTS)


@course
def main(work: Path, out: Path, effort: float, start: Path | None) -> None:
    """Retrain the network that tells whether a card is covered. Run it again to resume."""
    out.mkdir(parents=True, exist_ok=True)
    album = Renders(work, heaps.heap, math.ceil(HEAPS * min(effort, 1)))
    album.render(os.cpu_count() or 1)
    settle()
    train(cover, lessons.batches(album.load()), lessons.loss, STEPS, Terms(work, out, effort, start))


if __name__ == "__main__":
    main()
