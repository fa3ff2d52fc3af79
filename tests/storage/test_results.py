"""The standings, worked out from the saved games."""

import shutil
import threading
import time
import tracemalloc
from pathlib import Path

import pytest

from companion.engine.standings import RoleStanding, Standing
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.storage.store import Store
from tests.storage.locks import locked
from tests.waiting import PATIENCE
from tests.web.records import DAVY_JONES, JOLLY_ROGER, save

FORMATS = Path(__file__).parents[1] / "formats"


def standings(folder):
    return Store(folder).results.standings(PATIENCE)


@pytest.fixture
def judged(monkeypatch):
    """The records that are read from now on."""
    paths, judge = [], journal.judge
    monkeypatch.setattr(journal, "judge", lambda path: (paths.append(path), judge(path))[1])
    return paths


def test_each_player_has_games_wins_by_role_and_streaks_whatever_the_letter_case(tmp_path):
    # Seat 2 is Davy Jones, and loses.
    tables = (["ZOË", "Bart", "Cora"], ["zoë", "Cora", "Bart"], ["Bart", "Zoe\u0308", "Cora"], ["Zoë", "Cora", "Bart"])
    for number, players in enumerate(tables, 1):
        save(Store(tmp_path), number, DAVY_JONES, players)
    found = standings(tmp_path)
    assert (found.games, [player.name for player in found.players]) == (4, ["Bart", "Zoë", "Cora"])
    roles = RoleStanding("davy-jones", "davy", "Davy Jones", 1, 0), RoleStanding("davy-jones", "hunter", "Hunter", 3, 3)
    assert found.players[1] == Standing("Zoë", games=4, wins=3, streak=1, best_streak=2, roles=roles)


def test_a_game_that_could_not_be_read_counts_once_it_can(tmp_path):
    for number in (1, 2):
        save(Store(tmp_path), number, DAVY_JONES, ["Anne", "Bart", "Cora"])
    with locked(Store(tmp_path).record_path(1)):
        assert standings(tmp_path).games == 1
        time.sleep(0.02)  # a file's clock ticks no faster
    assert standings(tmp_path).games == 2


def test_the_first_releases_records_count_and_damaged_or_unfinished_ones_do_not(tmp_path):
    store, players = Store(tmp_path), ["Anne", "Bart", "Cora"]
    save(store, 1, JOLLY_ROGER, players[:2])
    save(store, 2, (*DAVY_JONES, {"move": "undo"}), players)
    save(store, 3, (*DAVY_JONES, {"move": "skip", "seat": 1}), players)
    save(store, 4, ({"format": 2},), players)
    store.record_path(5).write_bytes(b"\x00\xff")
    store.record_path(6).mkdir()
    for number, game in enumerate(("davy-jones", "jolly-roger"), 7):
        shutil.copy(FORMATS / f"record-1-{game}.jsonl", store.record_path(number))
    found = standings(tmp_path)
    assert (found.games, found.unread) == (2, 0)
    assert {role.title for player in found.players for role in player.roles} == {
        "Davy Jones",
        "Hunter",
        "Jolly & Roger",
    }


def test_a_win_that_is_undone_or_deleted_leaves_the_standings(tmp_path):
    store = Store(tmp_path)
    for number in (1, 2):
        save(store, number, DAVY_JONES, ["Anne", "Bart", "Cora"])
    assert store.results.standings(PATIENCE).games == 2
    save(store, 2, (*DAVY_JONES, {"move": "undo"}), ["Anne", "Bart", "Cora"])
    assert store.results.standings(PATIENCE).games == 1
    store.record_path(1).unlink()
    assert store.results.standings(PATIENCE).players == ()


@pytest.mark.parametrize("notes", [b"", b'{"format":1,"games":7}', b'{"format":2}'])
def test_notes_that_cannot_be_used_are_made_again(tmp_path, notes):
    save(Store(tmp_path), 1, DAVY_JONES, ["Anne", "Bart", "Cora"])
    (tmp_path / "results.json").write_bytes(notes)
    assert standings(tmp_path).games == 1


def test_a_slow_disk_keeps_nobody_waiting(tmp_path, monkeypatch):
    store, disk, judge = Store(tmp_path), threading.Event(), journal.judge
    save(store, 1, DAVY_JONES, ["Anne", "Bart", "Cora"])
    monkeypatch.setattr(journal, "judge", lambda path: disk.wait() and judge(path))
    assert store.results.standings(0).unread == 1
    disk.set()
    assert store.results.standings(PATIENCE).games == 1


def test_a_thousand_games_are_read_only_when_asked_for_only_once_and_take_little_memory(tmp_path, judged):
    store = Store(tmp_path)
    for number in range(1, 1001):
        save(store, number, DAVY_JONES, ["Anne", "Bart", "Cora"])
    rig = Rig(tmp_path)
    rig.start("jolly-roger", ["Anne", "Bart"])
    assert judged == [store.record_path(1000)]

    tracemalloc.start()
    try:
        assert store.results.standings(PATIENCE).games == 1000
        judged.clear()
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 2_000_000
    assert (standings(tmp_path).players[0].best_streak, judged) == (1000, [])
