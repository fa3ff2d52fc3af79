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
from companion.bench.part import all_trials
from companion.errors import Unusable
from companion.storage.store import Store

USUAL_MOVES = 20
LONG_MOVES = 10 * USUAL_MOVES
SAVED_GAMES = 1000


class Marathon:
    """Times the moves of the first game that has an endless form."""

    def __init__(self, state: Path) -> None:
        self._game = next(trials.endless_game for _, trials in all_trials() if trials.endless_game)(state)
        self.rig = self._game.rig

    def move(self) -> float:
        """The processor's milliseconds for one move, the drawing of its frames included."""
        match = self.rig.match
        assert match
        played, began = len(match.moves), time.process_time()
        self._game.move()
        took = time.process_time() - began
        if len(match.moves) != played + 1:
            raise Unusable(f"The benchmark's move was not accepted: {self.rig.screen.text}.")
        return 1000 * took

    def close(self) -> None:
        self.rig.close()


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
