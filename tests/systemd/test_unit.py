import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UNIT = ROOT / "systemd/companion.service"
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
    assert result.returncode == 0 and UNIT.name not in result.stderr, result.stdout + result.stderr


def test_systemd_accepts_the_unit_without_a_warning():
    passes("systemd-analyze", "verify", UNIT)


def test_shellcheck_accepts_the_scripts():
    passes("shellcheck", ROOT / "systemd/install.sh", ROOT / ".ci/arm64", ROOT / "tests/systemd/fake_program.sh")


def test_the_hardening_keeps_the_devices_and_a_folder_for_lgpio():
    directives = dict(line.split("=", 1) for line in UNIT.read_text().splitlines() if line[:1].isalpha())
    assert not directives.keys() & BREAKS_DEVICES
    assert directives["WorkingDirectory"] == "/run/" + directives["RuntimeDirectory"]
