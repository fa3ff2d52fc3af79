import os
import shutil
import stat
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.simulator.rig import Rig
from companion.storage.settings import reading
from tests.evenings import saved_game

ROOT = Path(__file__).parents[2]
UNIT = ROOT / "systemd/companion.service"
DIRECTIVES = dict(line.split("=", 1) for line in UNIT.read_text().splitlines() if line[:1].isalpha())
# Each of these hides or denies the camera, the pins or the buses.
BREAKS_DEVICES = {
    *("PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "ProcSubset", "RestrictAddressFamilies"),
    *("PrivateNetwork", "PrivateUsers", "DynamicUser", "MemoryDenyWriteExecute", "SystemCallFilter"),
}


def passes(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    result = subprocess.run([program, *arguments], capture_output=True, text=True)
    # systemd-analyze only warns of a mistyped directive, and also grumbles about the machine's other units.
    assert result.returncode == 0 and "companion" not in result.stderr, result.stdout + result.stderr


def test_systemd_accepts_the_unit_without_a_warning():
    passes("systemd-analyze", "verify", *UNIT.parent.glob("*.service"))


def test_shellcheck_accepts_the_scripts():
    others = (".ci/arm64", ".ci/boot", "tests/systemd/fake_program.sh", "tests/hardware/fakes/bin/nmcli")
    passes("shellcheck", *UNIT.parent.rglob("*.sh"), *(ROOT / name for name in others))


def test_the_hardening_keeps_the_devices_and_a_folder_for_lgpio():
    assert not DIRECTIVES.keys() & BREAKS_DEVICES
    assert DIRECTIVES["WorkingDirectory"] == "/run/" + DIRECTIVES["RuntimeDirectory"]


def test_raspi_config_cannot_take_the_hotspots_unit_for_a_chroot():
    lines = UNIT.with_name("companion-hotspot.service").read_text().splitlines()
    assert not [line for line in lines if line.startswith(("Private", "Protect", "ReadOnly", "Bind", "DynamicUser"))]


def test_a_plain_user_prints_the_house_rules_of_the_oled_and_can_reach_no_secret(tmp_path, monkeypatch):
    assert Path("/var/lib", DIRECTIVES["StateDirectory"]) == reading.SERVICE_STATE
    state = tmp_path / "state"
    monkeypatch.setattr(reading, "SERVICE_STATE", state)
    monkeypatch.setattr(reading, "SYSTEM_FILE", ROOT / "systemd/settings.toml")
    state.mkdir()
    state.chmod(int(DIRECTIVES["StateDirectoryMode"], 8))
    with ExitStack() as service:
        service.callback(os.umask, os.umask(int(DIRECTIVES["UMask"], 8)))
        saved_game(state, "davy-jones")
        rig = service.enter_context(closing(Rig(state, record=True)))
        rig.menu("Leave game")
        rig.press("Yes")
        for item in ("House rules", "Davy Jones", "Ace"):
            rig.pick(item)
    assert {"vault", "recordings"} <= {path.name for path in state.iterdir()}
    assert readable_by_others(state) == [state / "memory.json"]
    assert CliRunner().invoke(main, ["print", "rules", str(tmp_path / "rules.pdf")]).exit_code == 0
    assert "An ace is worth 11" in pypdfium2.PdfDocument(tmp_path / "rules.pdf")[0].get_textpage().get_text_bounded()


def readable_by_others(path):
    if path.is_file():
        return [path] if path.stat().st_mode & stat.S_IROTH else []
    inside = path.iterdir() if path.stat().st_mode & stat.S_IXOTH else ()
    return [file for entry in inside for file in readable_by_others(entry)]
