"""Moves that the state folder will not take outlast a shutdown."""

import stat
from contextlib import closing

import pytest

from companion.appliance import running
from companion.simulator.rig import Rig
from companion.storage import files, journal
from companion.storage.settings import Settings
from companion.storage.spare import Place, usual_places
from companion.storage.store import Store
from tests.evenings import saved_game
from tests.storage.locks import read_only

DEAL = {"shop": ["4H", "9C", "2D"], "pile": "7D"}


@pytest.fixture
def state(tmp_path):
    saved_game(tmp_path / "state", "davy-jones")
    return tmp_path / "state"


@pytest.fixture
def places(tmp_path):
    return [Place(tmp_path / "first"), Place(tmp_path / "second"), Place(tmp_path / "fleeting", lasting=False)]


def discard(match, card):
    match.play(match.game.read({"move": "discard", "seat": match.table.turn, "card": card}))


def saved_cards(state):
    return [line["card"] for line in journal.judge(state / "games/000001.jsonl").lines[1:]]


def copies(places):
    return [path for place in places for path in place.folder.rglob("*")]


def test_the_box_as_it_is_built_takes_up_what_it_could_not_save(state, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with read_only(state), closing(running.build(Settings(state_dir=state), False, None, lambda: None)) as box:
        discard(box.evening.match, "3S")
    assert saved_cards(state) == []
    running.build(Settings(state_dir=state), False, None, lambda: None).close()
    assert saved_cards(state) == ["3S"]
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.parametrize(("failing", "words"), [(0, "spare place"), (1, "spare place"), (2, "NOT saved")])
def test_each_place_is_tried_and_only_a_lasting_one_is_called_safe(state, places, failing, words):
    with read_only(state, *(place.folder for place in places[:failing])), closing(Rig(state, spare=places)) as rig:
        discard(rig.match, "3S")
        rig.menu("Shut down")
        assert words in rig.text
    assert Rig(state, spare=places).match.table.top == "3S"
    assert saved_cards(state) == ["3S"]


def test_a_new_game_and_its_roles_go_on_through_restarts_while_the_folder_stays_read_only(tmp_path, places):
    state = tmp_path / "state"
    with read_only(state):
        rig = Rig(state, spare=places)
        rig.start("davy-jones", ["Anne", "Bart", "Cora"])
        rig.match.begin(**DEAL)
        roles = [rig.box.evening.role(seat) for seat in (1, 2, 3)]
        for card in ("3S", "5H"):
            rig = Rig(state, spare=places)  # the plug was pulled
            discard(rig.match, card)
        assert copies(places) and not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in copies(places))
    rig = Rig(state, spare=places)
    assert [rig.box.evening.role(seat) for seat in (1, 2, 3)] == roles
    assert (saved_cards(state), rig.store.memory.names) == (["3S", "5H"], ("Anne", "Bart", "Cora"))
    assert stat.S_IMODE(rig.store.vault_path(1).stat().st_mode) == 0o600
    assert not copies(places)


def test_the_newest_of_several_copies_is_taken_up(state, places):
    with read_only(state):
        rig = Rig(state, spare=places)
        discard(rig.match, "3S")
        with read_only(places[0].folder):
            discard(rig.match, "5H")
    Rig(state, spare=places)
    assert (saved_cards(state), copies(places)) == (["3S", "5H"], [])


def test_a_copy_that_was_overtaken_overwrites_nothing_and_is_not_lost(state, places):
    with read_only(state):
        discard(Rig(state, spare=places).match, "3S")
    discard(Rig(state).match, "5H")  # the place was not there at this start
    Rig(state, spare=places)
    assert saved_cards(state) == ["5H"]
    [aside] = state.glob("set-aside/*.jsonl")
    assert journal.judge(aside).history.table.top == "3S"


def test_a_copy_that_others_could_have_written_is_not_taken_up(state, places):
    with read_only(state):
        discard(Rig(state, spare=places).match, "3S")
    next(places[0].folder.iterdir()).chmod(0o777)
    Rig(state, spare=places)
    assert saved_cards(state) == []


def test_only_playing_takes_a_copy_up(state, places):
    with read_only(state):
        discard(Rig(state, spare=places).match, "3S")
    Store(state, spare=places)
    assert saved_cards(state) == [] and copies(places)


def test_a_power_cut_while_the_folder_catches_up_loses_nothing_of_the_spare_copy(state, places, monkeypatch):
    def cut_the_power_at_the_record(path, *more):
        if path == store.record_path(2):
            raise SystemExit
        real(path, *more)

    store, real = Store(state, playing=True, spare=places), files.replace
    with read_only(state):
        store.remember(crew=3)
        store.disk.put(store.record_path(2), record := store.record_path(1).read_bytes())
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(files, "replace", cut_the_power_at_the_record)
        store.remember(crew=4)
    assert Store(state, playing=True, spare=places).memory.crew == 4
    assert store.record_path(2).read_bytes() == record


def test_the_service_uses_no_folder_that_systemd_empties_when_it_restarts(monkeypatch):
    monkeypatch.setenv("CACHE_DIRECTORY", "/var/cache/companion")
    assert [str(place.folder) for place in usual_places()] == ["/var/cache/companion", "/dev/shm"]
