from types import SimpleNamespace

import pytest

from companion.appliance import running
from companion.ui.events import Key, Press, Release
from hardware import board
from tests.hardware.pretend_pi import pi

__all__ = ["pi"]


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
