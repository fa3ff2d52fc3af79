"""The image's command and its stage, under a stand-in for pi-gen that runs them in a scratch root."""

import os
import shutil
import subprocess
import sys

import pytest

from companion.storage import settings
from tests.systemd.test_installer import Machine, pytestmark, write

__all__ = ["pytestmark"]

# What pi-gen's build.sh does for a stage. In place of a chroot, the installer is given the folder as its --root.
PI_GEN = """#!/bin/bash -e
env >environment
export ROOTFS_DIR=$PWD/../root SCRATCH_ROOT=$PWD/../root REAL_PYTHON=$(<python) FAILING=chroot
copy_previous() { cp -a "${ROOTFS_DIR%/*}/lite" "$ROOTFS_DIR"; }
on_chroot() { read -r program options; eval '"$ROOTFS_DIR$program" --root "$ROOTFS_DIR"' "$options"; }
export -f copy_previous on_chroot
cd "${STAGE_LIST##* }"
./prerun.sh
for step in */; do (cd "$step" && ./00-run.sh); done
source ./EXPORT_IMAGE
mkdir -p "$DEPLOY_DIR"
"""


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    shutil.rmtree(machine.root / "var")
    shutil.rmtree(machine.root / "run")
    write(machine.root / "etc/shadow", "root:*:1::::::\npi:!:1::::::\n")
    write(machine.checkout / "LICENSE", "")
    machine.root.rename(tmp_path / "lite")
    write(tmp_path / "pi-gen/build.sh", PI_GEN)
    write(tmp_path / "pi-gen/python", sys.executable)
    (tmp_path / "pi-gen/build.sh").chmod(0o755)
    (tmp_path / "pi-gen/stage2").mkdir()
    return machine


def build(machine, *options, **environment):
    command = [machine.checkout / "systemd/image/build.sh", "--pi-gen", machine.root.with_name("pi-gen"), *options]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_one_command_gives_a_system_that_starts_the_box_by_a_file_on_the_boot_partition(machine):
    result = build(machine, "--wiring", "bonnet", "--country", "nl", FIRST_USER_PASS="made up", WPA_PASSWORD="made up")
    assert result.returncode == 0, result.stderr
    assert "made up" not in machine.root.with_name("pi-gen").joinpath("environment").read_text()
    assert "systemctl enable" in machine.calls and not machine.files("var")
    assert (settings.load(machine.settings).wiring, settings.load(machine.settings).wifi_country) == ("bonnet", "NL")
    on_the_card = machine.root / "boot/firmware/companion.txt"
    on_the_card.write_text(on_the_card.read_text().replace('= "bonnet"', '= "waveshare"'), "utf-8-sig", newline="\r\n")
    assert settings.load(machine.settings).oled.bus == "spi"


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("etc/shadow", "pi:$y$made$up:1::::::\n", "a password for pi"),
        ("etc/shadow", "root::1::::::\n", "a password for root"),
        ("home/pi/.ssh/authorized_keys", "made up", "/home/pi/.ssh/authorized_keys"),
        ("var/lib/companion-hotspot/credentials", "made up", "/var/lib/companion-hotspot/credentials"),
    ],
)
def test_a_password_or_a_key_in_the_image_ends_the_build(machine, file, text, words):
    lite = machine.root.with_name("lite")
    write(lite / file, text)
    check = machine.checkout / "systemd/image/stage-companion/01-check/00-run.sh"
    result = subprocess.run([check], capture_output=True, text=True, env=os.environ | {"ROOTFS_DIR": str(lite)})
    assert result.returncode == 1 and words in result.stderr and "made" not in result.stderr


@pytest.mark.parametrize(
    "options", [["--wiring", "bonet"], ["--country", "Holland"], ["--country", "UK"], ["--country"], ["--ssh"]]
)
def test_a_mistyped_option_is_refused_before_the_long_build(machine, options):
    assert build(machine, *options).returncode == 2
    assert not machine.root.exists()
