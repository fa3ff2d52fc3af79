"""Handing the roles out, as hurried and forgetful players do it."""

from contextlib import closing

import pytest

from companion.replay.replaying import replay
from companion.simulator.rig import Rig
from companion.ui import roles
from companion.ui.events import Key
from tests.evenings import saved_game

PLAYERS = ["Anne", "Bart", "Cora"]


class Watched(Rig):
    """Notes whose role the panel shows, each time that it lights."""

    def __init__(self, folder, **more):
        self.lit, self._was_lit = [], False
        super().__init__(folder, **more)
        self.observer = self._note

    def _note(self):
        if (lit := "You are" in self.screen.lines) and not self._was_lit:
            self.lit.append(self.screen.title)
        self._was_lit = lit


def seated(folder, **more):
    rig = Watched(folder, **more)
    rig.box.window.offer_names(PLAYERS)
    rig.pick("Davy Jones")
    rig.press("Skip")
    rig.pick("3 players")
    return rig


def deal(folder):
    rig = seated(folder)
    rig.wait(1)
    return rig


def peek(folder):
    saved_game(folder, "davy-jones")
    rig = Watched(folder)
    rig.menu("Peek")
    rig.wait(1)
    return rig


@pytest.fixture(params=[deal, peek])
def rig(request, tmp_path):
    """One press of OK short of calling Anne to the handset."""
    return request.param(tmp_path)


@pytest.fixture
def called(tmp_path):
    rig = deal(tmp_path)
    rig.tap(Key.OK)
    rig.wait(2)
    return rig


@pytest.mark.parametrize("holds", [(0.05, 0.05), (0.05, 5), (5,), (0.05,) * 20], ids=str)
def test_whoever_calls_a_player_sees_nothing_however_they_press(rig, holds):
    for seconds in holds:
        rig.hold(Key.OK, seconds)
        rig.wait(0.15)
    assert rig.screen.title == "Pass to Anne"
    assert rig.lit == []


def test_a_second_hold_shows_the_same_role_again(rig):
    rig.tap(Key.OK)
    rig.wait(2)
    for pause in (0.2, 2, 0):
        rig.hold(Key.OK, 1.5)
        rig.wait(pause)
    assert rig.lit == ["Anne"] * 3


def test_backing_out_does_not_hide_that_a_role_was_looked_at(called):
    called.hold(Key.OK, 1.5)
    called.tap(Key.BACK)
    called.press("Go on")
    assert (called.screen.id, called.screen.about) == (roles.LOCKED, (1,))


def test_a_handset_that_was_not_passed_on_shows_its_next_holder_nothing(called):
    called.hold(Key.OK, 1.5)
    called.wait(4)
    called.hold(Key.OK, 1.5)
    assert (called.lit, called.screen.id) == (["Anne"], roles.LOCKED)


@pytest.mark.parametrize(
    ("key", "shown"), [(Key.PREVIOUS, "Anne"), (Key.A, "Anne"), (Key.NEXT, "Bart"), (Key.C, "Bart")]
)
def test_after_a_pause_its_holder_says_whether_to_look_again_or_go_on(called, key, shown):
    called.hold(Key.OK, 1.5)
    called.wait(60)
    called.tap(key)
    called.wait(2)
    called.hold(Key.OK, 1.5)
    assert called.lit == ["Anne", shown]


def test_whoever_passes_it_on_cannot_slip_into_the_next_role_or_skip_a_player(called):
    called.hold(Key.OK, 1.5)
    for _ in range(2):
        called.tap(Key.NEXT)
    called.hold(Key.OK, 3)
    called.tap(Key.NEXT)
    assert (called.lit, called.screen.title) == (["Anne"], "Pass to Bart")


def test_a_peek_is_not_left_open_on_the_table(tmp_path):
    rig = peek(tmp_path)
    rig.tap(Key.OK)
    rig.look_at_role()
    rig.wait(4)
    rig.hold(Key.OK, 1.5)
    assert rig.lit == ["Anne"]
    assert not rig.screen.id.startswith("role")


def test_new_roles_are_handed_out_with_the_same_care(tmp_path):
    saved_game(tmp_path, "davy-jones")
    with (tmp_path / "games/000001.jsonl").open("a") as record:
        record.write('{"move":"redeal"}\n')
    rig = Watched(tmp_path)
    for _ in range(3):
        rig.hold(Key.OK, 2)
    assert rig.lit == ["Anne"] * 2


def test_a_recording_with_second_looks_and_early_presses_replays_exactly(tmp_path):
    with closing(seated(tmp_path, record=True)) as rig:
        rig.press("Start")
        for _ in PLAYERS:
            for _ in range(3):
                rig.hold(Key.OK, 1.6)
            rig.tap(Key.NEXT)
        rig.tap(Key.OK)
        for item in ("4", "4♥", "9", "9♣", "2", "2♦", "7", "7♦"):
            rig.pick(item)
        rig.press("Start")
    replayed = replay(rig.box.recorder.last)
    assert (replayed.difference, len(replayed.lines)) == (None, 1)


@pytest.mark.parametrize("held", [0.75, 5, 9])
def test_in_a_recording_without_handover_each_hold_is_one_players_look(tmp_path, held):
    saved_game(tmp_path, "davy-jones")
    record = (tmp_path / "games/000001.jsonl").read_text()
    (tmp_path / "game.jsonl").write_text(record + '{"move":"redeal"}\n{"move":"redeal","done":true,"joined":true}\n')
    steps = ["at 0 begin", "at 0.1 down ok", "at 0.2 up ok"]  # a tap was never a look
    for look in range(3):
        steps += [f"at {0.3 + look * (held + 0.1)} down ok", f"at {0.3 + look * (held + 0.1) + held} up ok"]
    for count, finished in ((len(steps) - 2, False), (len(steps), True)):
        (tmp_path / "presses.txt").write_text("\n".join(["format 1", "from 2", *steps[:count], "at 60 end"]))
        assert (replay(tmp_path).difference is None) == finished
