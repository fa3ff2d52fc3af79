"""The player of .ci/boot, at the service on a pretend Pi. A boot takes too long to find out that a screen has moved."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

from hardware.hotspot import Credentials
from tests.systemd.pretend_systemd import SETTINGS, pytestmark, systemd
from tests.waiting import PATIENCE, eventually

__all__ = ["pytestmark", "systemd"]

ROOT = Path(__file__).parents[2]


def start(systemd):
    pytest.importorskip("pyzbar.pyzbar", exc_type=ImportError)
    log = systemd.folder / "state/companion.log"
    log.unlink(missing_ok=True)
    (systemd.folder / "afield").touch()
    box = systemd.start("ExecStart")
    eventually(lambda: log.exists() and "The handset is at" in log.read_text())
    url = re.search(r"handset is at (\S+)", log.read_text())[1]
    return box, runpy.run_path(ROOT / ".ci/boot_trial.py")["Handset"](url)


def test_the_hotspot_outlasts_a_kill_but_not_a_stop_and_no_log_has_its_secrets(systemd, tmp_path, capfd):
    (tmp_path / "settings.toml").write_text(SETTINGS)
    active = tmp_path / "dev/wifi/active"
    box, handset = start(systemd)
    eventually(handset.picture)
    name, password, address = handset.start_hotspot()
    assert Credentials(name, password) == Credentials(*(tmp_path / "dev/wifi/credentials").read_text().split())
    assert address.startswith("HTTP://10.42.0.1:")
    box.kill()
    box.wait(PATIENCE)
    box, handset = start(systemd)
    logs = (tmp_path / "state/companion.log").read_text() + "".join(capfd.readouterr())
    assert active.read_text() and password not in logs and re.search(r"10\.42\.0\.1:\d+/TOKEN\n", logs)
    box.terminate()
    assert box.wait(PATIENCE) == 0
    assert not active.read_text()


def test_a_saved_game_is_taken_up_and_a_move_of_it_undone(systemd, tmp_path):
    shutil.copytree(ROOT / "tests/formats/state-1", tmp_path / "state")
    box, handset = start(systemd)
    game = handset.undo()
    box.kill()
    box.wait(PATIENCE)
    assert start(systemd)[1].state()["current"] == game
