"""Random presses, frames and faults."""

from contextlib import suppress
from random import Random

import numpy as np
import pytest

from companion.games import GAMES
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.rig import TAP_SECONDS, Rig
from companion.storage import files, journal
from companion.ui.events import Key
from companion.ui.roles import HANDOVER_SECONDS
from hardware.faults import DeviceFault
from tests.evenings import fumble

STEPS = 250
MENUS = ("Table menu", "Pirate Companion", "Stop setting up?")


def frames_of_a_game(folder, game):
    """Some real tables from the start of a game, and the state folder of a box that has learnt their areas."""
    rig, stage, crew = headless.seat_bots(game, Cast(headless.NAMES[: GAMES[game].seats[0]], 3), folder)
    frames = []
    for _ in crew.play():
        frames.append(stage.frame().copy())
        if crew.tally.moves >= 2:
            break
    rig.close()
    return frames[-4:]


class Weather:
    """The camera, the disk and the panel, each of which may be broken."""

    def __init__(self, frames, random, monkeypatch):
        noise = np.random.default_rng(0).integers(0, 256, (90, 160, 3), np.uint8)
        shapes = [np.zeros_like(frames[0]), np.full_like(frames[0], 255), noise, frames[0][::2, ::2].copy()]
        self.frames, self.random = [*frames, *frames, *shapes, None], random
        self.frame, self.full = frames[-1], False
        write = files._write

        def write_unless_full(*arguments):
            if self.full:
                raise OSError(28, "No space left on device")
            write(*arguments)

        monkeypatch.setattr(files, "_write", write_unless_full)

    def camera(self):
        if self.frame is None:
            raise DeviceFault("The camera was unplugged.")
        return self.frame

    def change(self, rig):
        random, chance = self.random, self.random.random()
        if chance < 0.05:
            self.frame = random.choice(self.frames)
        elif chance < 0.07:
            self.full = not self.full
        elif chance < 0.09:
            rig.bus.fail(random.randint(1, 6))
        elif chance < 0.11:
            (rig.up if rig.held else rig.down)(random.choice(sorted(rig.held or Key)))
        elif chance < 0.14:
            rig.wait(random.choice((0.5, 3, 16)))


def watched(rig, roles_seen):
    def no_role_unasked():
        if rig.screen.private and rig.screen.lines[:1] == ("You are",):
            assert rig.held & {Key.OK, Key.C}, "a role is shown with no key held"  # C stands in for a stuck OK
            roles_seen.append(rig.screen)

    rig.observer = no_role_unasked
    return rig


def reaches_a_menu(rig):
    for key in list(rig.held):
        rig.up(key)
    rig.wait(0.2)
    for _ in range(2):  # the first hold may only wake the panel, or leave one menu for another
        rig.hold(Key.BACK, 1.5)
        if rig.screen.title.startswith(MENUS):
            return True
    return False


def start_a_peek(rig, random):
    """From the table's menu. Random presses alone all but never get as far as a role."""
    rig.pick("Peek")
    rig.tap(Key.OK)
    rig.wait(HANDOVER_SECONDS + TAP_SECONDS)
    rig.down(Key.OK)
    rig.wait(random.choice((0.2, 1)))
    rig.up(Key.OK)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_crashes_the_box_shows_a_role_unasked_or_hides_the_menu(tmp_path, monkeypatch, game, caplog):
    random, roles_seen = Random(1), []
    weather = Weather(frames_of_a_game(tmp_path, game), random, monkeypatch)
    rig = watched(Rig(tmp_path, weather.camera), roles_seen)
    for step in range(1, STEPS + 1):
        weather.change(rig)
        fumble(rig, random)
        if step % 25 == 0:
            assert reaches_a_menu(rig), rig.screen
            if step % 50 and GAMES[game].roles and rig.screen.title.startswith("Table menu"):
                start_a_peek(rig, random)
            else:
                rig.tap(Key.BACK)
        if step % 100 == 0:
            with suppress(DeviceFault):
                rig.close()
            rig = watched(Rig(tmp_path, weather.camera), roles_seen)
    assert bool(roles_seen) == bool(GAMES[game].roles)
    assert not [message for message in caplog.messages if message.startswith(("tags:", "reader:"))]
    assert not (tmp_path / "set-aside").exists()
    assert all(journal.judge(path).foul is None for path in (tmp_path / "games").glob("*.jsonl"))


@pytest.mark.parametrize("seed", range(4))
def test_random_presses_from_the_first_screen_never_hide_the_menu(tmp_path, seed):
    rig, random = watched(Rig(tmp_path, seed=seed), []), Random(seed)
    for step in range(1, STEPS + 1):
        fumble(rig, random)
        if step % 50 == 0:
            assert reaches_a_menu(rig), rig.screen
