"""Whether a move costs more late in a very long game, or on a box that has saved a thousand."""

from __future__ import annotations

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.bench.measure import Measure
from companion.errors import Unusable
from companion.simulator.headless import NAMES
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.storage.store import Store
from companion.ui.events import Key

USUAL_MOVES = 20
LONG_MOVES = 10 * USUAL_MOVES
SAVED_GAMES = 1000
# Each player swaps one pair of equal cards in and out of the shop, which can go on for ever.
PAIRS = (("4H", "4D"), ("9C", "9S"), ("2D", "2C"))


class Marathon:
    """A game of Davy Jones, through frames and pins, that nobody tries to win."""

    def __init__(self, state: Path) -> None:
        self._stage = stage = Stage()
        self.rig = rig = Rig(state, stage.frame)
        rig.start("davy-jones", NAMES[: len(PAIRS)])
        for _ in PAIRS:
            rig.hold(Key.OK, 1.0)
        joker = stage.lay("JOKER", 355, 280)
        self._press("OK")
        stage.remove(joker)
        self._shop = [stage.lay(pair[0], 160 + 80 * slot, 110) for slot, pair in enumerate(PAIRS)]
        self._press("OK")
        stage.lay("7D", 520, 110)
        self._press("OK")
        self._press("Start")

    def move(self) -> float:
        """The processor's milliseconds for one buy, the drawing of its frames included."""
        match, began = self.rig.match, time.process_time()
        assert match
        played, slot = len(match.lines), match.table.turn - 1
        self._stage.turn(self._shop[slot], next(card for card in PAIRS[slot] if card != self._shop[slot].face))
        self._press("Trade")
        if len(match.lines) != played + 1:
            raise Unusable(f"The benchmark's move was not accepted: {self.rig.screen.text}.")
        return 1000 * (time.process_time() - began)

    def close(self) -> None:
        self.rig.close()

    def _press(self, label: str) -> None:
        self.rig.press(label)
        self.rig.wait(1.0)


def fill(state: Path, record: Path, games: int = SAVED_GAMES) -> None:
    """Make a state folder with so many saved games, the last of them left."""
    store = Store(state)
    store.record_path(1).parent.mkdir(parents=True)
    for number in range(1, games + 1):
        shutil.copyfile(record, store.record_path(number))
    store.remember(left=games)
    vault = record.parents[1] / "vault"
    store.disk.put(store.vault_path(games), next(vault.iterdir()).read_bytes())


def measures() -> Iterator[Measure]:
    """The three boxes move in turns, so that all meet the same load from elsewhere."""
    with tempfile.TemporaryDirectory() as name, closing(Marathon(Path(name, "long"))) as long:
        for _ in range(LONG_MOVES - USUAL_MOVES):
            long.move()
        fill(Path(name, "full"), long.rig.record)
        with closing(Marathon(Path(name, "new"))) as new, closing(Marathon(Path(name, "full"))) as full:
            times = [(new.move(), long.move(), full.move()) for _ in range(USUAL_MOVES)]
    early, late, crowded = map(statistics.median, zip(*times, strict=True))
    yield Measure("a simulated move", early)
    yield Measure(f"the same, up to move {LONG_MOVES}", late, base="a simulated move")
    yield Measure(f"the same, after {SAVED_GAMES:,} saved games", crowded, base="a simulated move")
