"""Memory stays flat. Time is the benchmark's to measure."""

import gc
import sys
import tracemalloc
from contextlib import closing

import pytest

from companion.bench.marathon import LONG_MOVES, USUAL_MOVES, Marathon, fill
from companion.simulator.rig import Rig
from companion.ui.events import Key
from companion.web import phone
from tests.evenings import saved_game


@pytest.fixture
def traced():
    """Bytes in use, numpy's and so every frame's among them."""

    def in_use(rig):
        rig.shown.clear()
        rig.sounds.clear()
        sys._clear_type_cache()  # Python keeps up to 4,096 names there that it has looked up
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    yield in_use
    tracemalloc.stop()


def test_a_game_ten_times_the_usual_length_keeps_only_what_undo_needs(tmp_path, traced):
    with closing(Marathon(tmp_path)) as marathon:
        for _ in range(USUAL_MOVES):
            marathon.move()
        usual = traced(marathon.rig)
        for _ in range(LONG_MOVES - USUAL_MOVES):
            marathon.move()
        assert (traced(marathon.rig) - usual) / (LONG_MOVES - USUAL_MOVES) < 4000


def test_a_thousand_saved_games_cost_the_box_and_its_pages_no_memory(tmp_path, traced):
    saved_game(tmp_path / "one", "davy-jones", moves=USUAL_MOVES)
    costs = []
    for games in (50, 51, 1000):  # the first loads what all need
        fill(tmp_path / str(games), tmp_path / "one/games/000001.jsonl", games)
        rig = Rig(tmp_path / str(games))
        assert phone.app(rig.box.window).test_client().get("/games").status_code == 200
        rig.pick("Resume game")
        assert len(rig.match.lines) == USUAL_MOVES
        costs.append(traced(rig))
        rig.close()
    assert costs[2] - costs[1] < 100_000


def test_game_after_game_leaves_nothing_behind(tmp_path, traced):
    rig, costs = Rig(tmp_path), []
    for _ in range(3):
        for _ in range(8):
            rig.start("jolly-roger", ["Anne", "Bart"])
            while not rig.match.history:
                rig.tap(Key.OK)
            rig.menu("Leave game")
            rig.press("Yes")
        costs.append(traced(rig))
    assert rig.store.newest == 24
    assert costs[2] - costs[1] < 8 * 500
