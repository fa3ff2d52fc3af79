"""The unit's own commands on a pretend Pi, with the test in systemd's place."""

import signal
import time
from contextlib import closing

from companion.appliance import logs
from companion.simulator.rig import Rig
from companion.storage.settings.values import PRESETS
from companion.ui.draw import draw
from companion.ui.screen import Screen
from tests.systemd.pretend_systemd import SETTINGS, WATCHDOG_SECONDS, pytestmark, systemd
from tests.waiting import PATIENCE, eventually

__all__ = ["pytestmark", "systemd"]


def test_the_box_is_ready_with_its_menu_lit_then_pings_and_stops_dark(systemd, tmp_path):
    box = systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    with closing(Rig(tmp_path / "another")) as rig:
        assert systemd.panel.image.tobytes() == draw(rig.screen).tobytes()
    assert [systemd.hear() for _ in range(3)] == ["WATCHDOG=1"] * 3
    box.terminate()
    assert "STOPPING=1" in iter(systemd.hear, None)
    assert box.wait(PATIENCE) == 0
    assert not systemd.panel.on


def test_pings_stop_when_the_loop_hangs_and_the_panel_is_blanked_after_the_kill(systemd):
    box = systemd.start("ExecStart")
    assert (systemd.hear(), systemd.hear()) == ("READY=1", "WATCHDOG=1")
    systemd.do("jam", "ok", "a", "ok")  # past the lesson, choosing the size of the crew saves it
    systemd.wait_for("jammed")
    systemd.drain()
    assert systemd.hear(5 * WATCHDOG_SECONDS) is None
    box.send_signal(signal.SIGABRT)
    assert box.wait(PATIENCE) == -signal.SIGABRT
    assert "runtime/loop.py" in logs.read(systemd.folder / "state")
    assert systemd.panel.image.getbbox()
    assert systemd.start("ExecStopPost").wait(PATIENCE) == 0
    assert not systemd.panel.on


def test_with_no_camera_pins_or_panel_the_box_is_still_ready_and_logs_all_three(systemd, tmp_path):
    (tmp_path / "bare").touch()
    (tmp_path / "settings.toml").write_text(SETTINGS)
    systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    log, deadline = tmp_path / "state/companion.log", time.monotonic() + PATIENCE
    while "No camera" not in log.read_text() and time.monotonic() < deadline:
        assert systemd.hear() == "WATCHDOG=1"
    assert all(cause in log.read_text() for cause in ("No camera", "no GPIO pins", "no I2C bus"))


def test_shut_down_on_the_menu_asks_systemd_to_power_off(systemd):
    systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    systemd.do("previous", "ok", "ok")
    systemd.wait_for("asked")


def test_mistyped_settings_are_shown_on_the_oled_and_the_box_plays_with_the_last_good_ones(systemd, tmp_path):
    good = 'wiring = "bonnet"\n' + (tmp_path / "settings.toml").read_text()
    (tmp_path / "settings.toml").write_text(good)
    box = systemd.start("ExecStart")
    assert (systemd.hear(), systemd.hear()) == ("READY=1", "WATCHDOG=1")
    menu = systemd.panel.image.tobytes()
    box.terminate()
    box.wait(PATIENCE)
    systemd.drain()
    (tmp_path / "settings.toml").write_text("playrs = []")
    systemd.start("ExecStart")
    assert systemd.hear() == "READY=1"
    told = Screen("Settings mistake", ("playrs: is not a", "setting; did you mean", "players?"), ("", "", "More"), 2)
    assert systemd.panel.image.tobytes() == draw(told).tobytes()
    systemd.do(*[PRESETS["bonnet"].buttons["ok"]] * 2)
    eventually(lambda: systemd.panel.image.tobytes() == menu)
    assert "did you mean players?" in (tmp_path / "state/companion.log").read_text()
    assert (tmp_path / "state/last-good-settings.toml").read_text() == good
