from types import SimpleNamespace

import pytest

from companion.appliance import running
from companion.runtime.notices import ONCE_SECONDS
from companion.storage.settings import Settings
from companion.ui.events import Key, Press, Release
from companion.voice.caller import Call
from hardware import board
from tests.hardware.pretend_pi import pi
from tests.hardware.pretend_speaker import programs
from tests.waiting import eventually

__all__ = ["pi", "programs"]


@pytest.mark.parametrize("on_a_pi", [True, False])
def test_shut_down_speaks_of_the_plug_only_on_a_pi(pi, tmp_path, monkeypatch, on_a_pi):
    def shut_down(box, stop, each_turn):
        for second, key in enumerate((Key.PREVIOUS, Key.OK, Key.OK)):
            box.post(Press(key, second))
            box.post(Release(key, second))
        box.run_once()
        screens.append(box.screen)

    screens = []
    if not on_a_pi:
        board.MODEL.unlink()
    monkeypatch.setattr(running, "time", SimpleNamespace(monotonic=lambda: 0.0))
    monkeypatch.setattr(running.signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(running.loop, "run", shut_down)
    (tmp_path / "settings.toml").write_text('[web]\nenabled = false\nhandset_port = 0\n[camera]\nkind = "none"')
    running.play(tmp_path / "settings.toml", False, print)
    assert screens[0].title == "Shutting down" and ("Unplug" in screens[0].text) == on_a_pi


def test_a_speaker_that_fails_is_told_of_on_the_screen_for_a_while(pi, programs, tmp_path, monkeypatch):
    def call_and_watch(box, stop, each_turn):
        box.window.calls = Call(1, "One"), Call(2, "Two")
        eventually(lambda: (tmp_path / "tried").exists() and (tmp_path / "tried").read_text() == "OneTwo")
        for clock.now in (1.0, 2.0 + ONCE_SECONDS):
            box.run_once()
            notices.append(box.screen.notice)
        stop.set()

    notices, clock = [], SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    programs("flite", 'cat >"$8"')
    programs("aplay", 'cat "$3" >>tried; exit 1')
    monkeypatch.setattr(running, "time", clock)
    monkeypatch.setattr(running.signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(running.loop, "run", call_and_watch)
    settings = '[web]\nenabled = false\n[camera]\nkind = "none"\n[voice]\nspeaker = "default"'
    (tmp_path / "settings.toml").write_text(settings)
    running.play(tmp_path / "settings.toml", False, print)
    assert notices == ["No sound: run doctor", ""]


@pytest.mark.parametrize(("busy", "notice"), [("c", "A key is dead: run doctor"), ("ok", "No buttons: run doctor")])
def test_one_pin_that_cannot_be_had_costs_no_other_key(pi, tmp_path, monkeypatch, busy, notice):
    def press_next(box, stop, each_turn):
        pi.lgpio.drive(pins["next"], 0)
        box.run_once()
        screens.append(box.screen)

    screens, pins = [], Settings().buttons
    pi.lgpio.busy.add(pins[busy])
    monkeypatch.setattr(running.signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(running.loop, "run", press_next)
    (tmp_path / "settings.toml").write_text('[web]\nenabled = false\nhandset_port = 0\n[camera]\nkind = "none"')
    running.play(tmp_path / "settings.toml", False, print)
    assert (screens[0].selected, screens[0].notice) == (1, notice)
