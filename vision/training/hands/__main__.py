"""`python -m vision.training.hands`: renders scenes, trains the network that finds hands, and exports it."""

from __future__ import annotations

from pathlib import Path

from vision.hands import BLOCK
from vision.training.__main__ import course
from vision.training.art import gather
from vision.training.courses import Terms, settle, train
from vision.training.hands import lessons
from vision.training.networks import Network

STEPS = 18000


def hands() -> Network:
    """Sees 87 pixels across, which is nearly three cards, and answers for a block of cells at every sixteenth pixel."""
    layers = [(16, 3, 2), (32, 3, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (128, 3, 1), (128, 1, 1)]
    fresh = Network(3, list(layers), BLOCK**2)
    fresh.head.bias.data[:] = -2.5  # most cells are table
    return fresh


@course
def main(work: Path, out: Path, effort: float, start: Path | None) -> None:
    """Retrain the network that finds hands. Run it again to resume."""
    out.mkdir(parents=True, exist_ok=True)
    settle()
    batches = lessons.batches(lessons.stock(gather(work / "art"), min(effort, 1)))
    train(hands, batches, lessons.loss, STEPS, Terms(work, out, effort, start))


if __name__ == "__main__":
    main()
