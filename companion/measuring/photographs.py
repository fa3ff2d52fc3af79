"""Measures on real photographs, each brought to the scale of play.

Run it with `python -m companion.measuring.photographs FOLDER`. The folder's labels.jsonl has a line for each picture:
its `file`, the `cards` that must be read, and those that `maybe` are. No picture may show a Joker.
"""

from __future__ import annotations

import itertools
import json
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np

from companion.bench import reading
from companion.bench.measure import Measure, report
from companion.bench.tables import shown_joker
from companion.bench.yardstick import one_pass
from companion.measuring import trials
from companion.measuring.outcomes import Outcomes, report_shares
from companion.simulator.pack import STYLES, Pack
from companion.simulator.stage import HEIGHT, WIDTH
from vision.cards import CardReader
from vision.pictures import load
from vision.scanner import Scanner
from vision.scene import Look
from vision.watcher import Watcher

CARD_HEIGHT = 290
A_TABLE = range(9, 14)  # cards in view


@dataclass(frozen=True, eq=False)
class Photograph:
    """A picture at the scale of play, with the cards that must be read in it and those that may."""

    name: str
    picture: np.ndarray
    due: frozenset[str]
    allowed: frozenset[str]
    places: list[tuple[float, float]]  # of its cards

    def as_a_frame(self) -> tuple[np.ndarray, int] | None:
        """Cut to the camera's size about its cards, and how many that leaves. The rim of a small one is drawn out."""
        if not self.places:
            return None
        places, frame, size = np.array(self.places), np.array((WIDTH, HEIGHT)), np.array(self.picture.shape[1::-1])
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        left, top = corner = np.clip(middle - frame / 2, 0, np.maximum(size - frame, 0)).astype(int)
        inside = int(((places > corner) & (places < corner + frame)).all(axis=1).sum())
        cut = self.picture[top : top + HEIGHT, left : left + WIDTH]
        return cv2.copyMakeBorder(cut, 0, HEIGHT - len(cut), 0, WIDTH - cut.shape[1], cv2.BORDER_REPLICATE), inside


def photographs(folder: Path) -> Iterator[Photograph]:
    """The scale comes from a search of every scale, as it does in play."""
    reader = CardReader()
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        picture = load(folder / label["file"])
        cards = [card for card in reader.read(picture) if card.sure]
        scale = CARD_HEIGHT / statistics.median(card.size for card in cards) if cards else 1.0
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        yield Photograph(
            label["file"],
            cv2.resize(picture, None, fx=scale, fy=scale, interpolation=way),
            frozenset(label["cards"]),
            frozenset(label["cards"] + label["maybe"]),
            [(card.x * scale, card.y * scale) for card in cards],
        )


def outcomes(photograph: Photograph, scanner: Scanner, jokers: Sequence[bytes | None]) -> Outcomes:
    read = {card.label for card in scanner.scan(photograph.picture).cards}
    for card in photograph.due:
        yield "cards at the scale of play", "read" if card in read else "missed"
    for card in read:
        yield "cards reported", "right" if card in photograph.allowed else "wrong"
    for joker in jokers:
        scene = Watcher(joker).read(photograph.picture, Look(card_height=CARD_HEIGHT), 0.0)
        yield "searches for a Joker", "false" if trials.jokers_in(scene) else "none"


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--against", metavar="MODEL.onnx", type=click.Path(path_type=Path), help="Time this network too.")
@click.option("--jokers", default=2, show_default=True, help="Designs of Joker to seek in each picture, in rotation.")
def main(folder: Path, against: Path | None, jokers: int) -> None:
    """Count the cards read and the false Jokers at the scale of play, and time the pictures of 9 to 13 cards."""
    other, scanner = one_pass(against) if against else None, Scanner(CARD_HEIGHT)
    learnt = itertools.cycle([shown_joker(Pack(style), style) for style in range(STYLES if jokers else 0)])
    counted: list[tuple[str, str]] = []
    jobs = {}
    for photograph in photographs(folder):
        counted += outcomes(photograph, scanner, list(itertools.islice(learnt, jokers)))
        if (framed := photograph.as_a_frame()) and framed[1] in A_TABLE:
            jobs[photograph.name] = reading.repeated(partial(scanner.scan, framed[0]))
    report_shares(iter(counted))
    measures = reading.compared(jobs, 3, other)
    if own := [measure for measure in measures if measure.name in jobs]:
        measures.append(Measure(f"the median of {len(own)}", statistics.median(each.ms for each in own), own[0].base))
    report(measures, as_json=False)


if __name__ == "__main__":
    main()
