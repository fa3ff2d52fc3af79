"""How long the recogniser takes on one core, on rendered 2304×1296 tables.

The jobs take turns, so a machine that warms up or gets busy slows them all alike.
"""

from __future__ import annotations

import itertools
import random
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from companion.bench.measure import Measure, Times
from companion.bench.tables import CARDS, PILE, SHOP, around, card_height, card_table, shown_joker
from companion.simulator.stage import Stage, Thing
from vision import plan
from vision.areas import hull, snapped
from vision.cards import CardReader
from vision.plane import CARD
from vision.scanner import Scanner
from vision.scene import Area, Look, Sets
from vision.watcher import Watcher

YARDSTICK = "the other network"
LEAN = 30  # degrees
RUN = 4  # times taken of one job before the next has its turn


def card_jobs() -> dict[str, Times]:
    return {
        "13 cards, any scale": _scans(scaled=False),
        "13 cards, scale known": _scans(scaled=True),
        "one card swapped": _swaps(),
        "one card on the pile": _discards(),
        "the same, shifting the top": _discards(shift=2),
        "unchanged frame": _nothing(_watched_cards),
        "13 cards, leaning": _afresh(),
        "unchanged frame, leaning": _nothing(lambda: WatchedTable(*_leaning())),
    }


def compared(jobs: Mapping[str, Times], rounds: int, yardstick: Callable[[], object] | None) -> list[Measure]:
    medians = _medians({YARDSTICK: repeated(yardstick), **jobs} if yardstick else jobs, rounds)
    return [Measure(name, ms, YARDSTICK if yardstick and name in jobs else None) for name, ms in medians.items()]


def _medians(jobs: Mapping[str, Times], rounds: int) -> dict[str, float]:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    times: dict[str, list[float]] = {name: [] for name in jobs}
    try:
        for _ in range(rounds):
            for name, job in jobs.items():
                times[name] += itertools.islice(job, RUN)
    finally:
        cv2.setNumThreads(threads)
    return {name: statistics.median(taken) for name, taken in times.items()}


def timed(job: Callable[[], object], clock: Callable[[], float] = time.thread_time) -> float:
    """By default in processor time, which other programs cannot add to."""
    start = clock()
    job()
    return (clock() - start) * 1000


def repeated(job: Callable[[], object]) -> Times:
    while True:
        yield timed(job)


def _scans(scaled: bool) -> Times:
    stage = card_table()
    scanner = Scanner(card_height(stage) if scaled else None)
    while True:
        yield timed(partial(scanner.scan, stage.frame()))


class WatchedTable:
    """A table under a watcher that has read it once."""

    def __init__(
        self, stage: Stage, look: Look, clock: Callable[[], float] = time.thread_time, sets: Sets | None = None
    ) -> None:
        self.stage, self._look, self._clock = stage, look, clock
        self._watcher = Watcher(shown_joker(stage.pack) if look.what == "cards" else None, sets)
        self._at = itertools.count(step=0.1)
        self.pressed()

    def frame(self) -> float:
        return timed(partial(self._watcher.feed, self.stage.frame(), self._look, next(self._at)), self._clock)

    def pressed(self) -> float:
        """The frame that shows the table has changed, and the next, which shows it still and is read."""
        self._look = replace(self._look, serial=self._look.serial + 1)
        return self.frame() + self.frame()


def _watched_cards() -> WatchedTable:
    stage = card_table()
    return WatchedTable(stage, Look("cards", (), card_height(stage), (around(stage, *PILE, 55),)))


def _off_the_table(stage: Stage, chance: random.Random) -> str:
    return chance.choice([card for card in CARDS if all(card != thing.face for thing in stage.things)])


def _swaps() -> Times:
    table, chance = _watched_cards(), random.Random(1)
    stage = table.stage
    for card, (x, y) in itertools.cycle(zip(stage.things, SHOP, strict=False)):
        stage.turn(card, _off_the_table(stage, chance))
        stage.slide(card, x + chance.gauss(0, 3), y + chance.gauss(0, 3), chance.gauss(0, 5))
        yield table.pressed()


def _discards(shift: float = 0) -> Times:
    """Each card may move the one beneath by so many millimetres, after which the top is told by its outline."""
    table, chance = _watched_cards(), random.Random(2)
    stage, pile = table.stage, list[Thing]()
    while True:
        if pile and shift:
            stage.slide(pile[-1], pile[-1].x + shift, pile[-1].y)
        x, y = (chance.gauss(middle, 7) for middle in PILE)
        pile.append(stage.lay(_off_the_table(stage, chance), x, y, chance.gauss(0, 25)))
        yield table.pressed()
        if len(pile) > 12:
            stage.remove(pile.pop(0))
            table.pressed()


def _leaning() -> tuple[Stage, Look]:
    """As in play, only the areas round the cards are looked at."""
    stage = card_table(lean=LEAN)
    scene = Watcher().read(stage.frame(), Look(survey=True), 0.0)
    areas = tuple(Area.around(card.x, card.y, card.size) for card in scene.sightings)
    return stage, Look("cards", areas, CARD, plane=scene.plane)


def _afresh() -> Times:
    stage, look = _leaning()
    reader = CardReader()

    def read(frame: np.ndarray) -> None:
        picture = plan.of(frame, look)
        assert isinstance(picture, plan.Plan)
        reader.read(picture.within(snapped(hull(look.areas), picture)), CARD)

    while True:
        yield timed(partial(read, stage.frame()))


def _nothing(watched: Callable[[], WatchedTable]) -> Times:
    table = watched()
    while True:
        yield table.frame()
