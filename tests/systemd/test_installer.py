"""The real installer in a scratch root. It takes every system program from that root, where all are faked."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from companion.storage import settings

HERE = Path(__file__).parent
PROGRAMS = ["apt-get", "dpkg", "getent", "python3", "raspi-config", "sleep", "sync", "systemctl", "useradd", "usermod"]
BOOT = "camera_auto_detect=1\n[cm5]\ndtoverlay=dwc2"
CHOICES = ("--wiring", "bonnet", "--country", "nl")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


class Machine:
    def __init__(self, folder):
        self.root, self.checkout, self.log = folder / "root", folder / "a checkout", folder / "calls"
        shutil.copytree(HERE.parents[1] / "systemd", self.checkout / "systemd")
        for name in ("pyproject.toml", "README.md", "hardware/__init__.py", "vision/__init__.py"):
            write(self.checkout / name, "")
        self.publish("version 1")
        write(self.root / "boot/firmware/config.txt", BOOT)
        write(self.root / "etc/group", "gpio:\ni2c:\nspi:\nvideo:\naudio:\n")
        write(self.root / "var/lib/companion/games/1.jsonl", "a saved game")
        (self.root / "run/systemd/system").mkdir(parents=True)
        (self.root / "usr/bin").mkdir(parents=True)
        for name in PROGRAMS:
            (self.root / "usr/bin" / name).symlink_to(HERE / "fake_program.sh")
        self.settings = self.root / "etc/companion/settings.toml"

    def publish(self, version):
        write(self.checkout / "companion/__init__.py", version)

    def run(self, *arguments, status=0, **environment):
        self.log.write_text("")
        games = self.files("var/lib")
        result = subprocess.run(
            [self.checkout / "systemd/install.sh", "--root", self.root, *arguments],
            env=os.environ | {"SCRATCH_ROOT": str(self.root), "REAL_PYTHON": sys.executable} | environment,
            capture_output=True,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # nohup would leave it ignored
        )
        assert result.returncode == status, result.stdout + result.stderr
        assert self.files("var/lib") == games
        assert status < 0 or not self.files("var/tmp")
        return result.stdout + result.stderr

    def files(self, under=""):
        return {
            str(path.relative_to(self.root)): (os.readlink(path) if path.is_symlink() else path.read_text())
            for path in (self.root / under).rglob("*")
            if path.is_symlink() or path.is_file()
        }

    @property
    def calls(self):
        return self.log.read_text()

    @property
    def running(self):
        return self.files("run").get("run/running")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_one_command_leaves_the_box_running_with_the_systems_numpy(machine):
    assert "reboot" in machine.run()
    files = machine.files()
    assert machine.running == (machine.root / "usr/local/bin/companion").read_text() == "version 1"
    assert (machine.root / "opt/companion/current/constraints.txt").read_text() == "numpy==1.24.2\n"
    assert "venv --system-site-packages" in machine.calls and "systemctl enable" in machine.calls
    assert files["etc/i2c"] == files["etc/spi"] == "0\n"
    assert files["boot/firmware/config.txt"].startswith(BOOT + "\n")
    assert files["boot/firmware/config.txt"].endswith("\n[all]\ndtparam=i2c_arm_baudrate=400000\n")
    assert "power-off-multiple-sessions" in files["etc/polkit-1/rules.d/50-companion.rules"]
    assert "flite alsa-utils" in machine.calls and "--groups audio companion" in machine.calls
    assert "--groups gpio companion" in machine.calls and "--groups render" not in machine.calls
    assert (machine.root / "opt/companion/current").stat().st_mode & 0o777 == 0o755


def test_a_voice_that_cannot_be_downloaded_stops_nothing_and_is_tried_by_the_next_run(machine):
    assert "plainer" in machine.run(FAILING="download") and machine.running == "version 1"
    assert "plainer" not in machine.run() and "hardware.voice.files" in machine.calls


def test_a_second_run_changes_nothing(machine):
    machine.run("--wiring", "bonnet")
    before = machine.files()
    assert "reboot" not in machine.run()
    assert machine.files() == before
    assert "pip" not in machine.calls


def test_an_upgrade_replaces_the_version_and_keeps_the_settings(machine):
    machine.run()
    machine.settings.write_text('players = ["Anne"]\n')
    machine.publish("version 2")
    machine.run("upgrade")
    assert machine.running == "version 2"
    assert machine.settings.read_text() == 'players = ["Anne"]\n'
    assert len(list((machine.root / "opt/companion/releases").iterdir())) == 1


def test_a_new_system_numpy_or_a_damaged_release_is_built_afresh(machine):
    machine.run()
    machine.run(NUMPY="2.2.4")
    assert (machine.root / "opt/companion/current/constraints.txt").read_text() == "numpy==2.2.4\n"
    (machine.root / "opt/companion/current/bin/companion").unlink()
    machine.run(NUMPY="2.2.4")
    assert machine.running == "version 1"


def test_a_file_that_a_power_cut_has_emptied_is_mended_by_the_next_run(machine):
    machine.run()
    (machine.root / "opt/companion/current/50-companion.rules").write_text("")
    machine.run()
    assert "power-off" in machine.files()["etc/polkit-1/rules.d/50-companion.rules"]


@pytest.mark.parametrize(
    "failure", ["apt-get", "pip", "import", "hangup", "never starts", "soon crashes", "soon hangs"]
)
def test_a_failed_upgrade_leaves_the_old_version_running_and_every_file_as_it_was(machine, failure):
    machine.run()
    before = machine.files()
    machine.publish(failure)
    write(machine.checkout / "systemd/companion.service", "# a new unit\nWatchdogSec=30\n")
    assert "old version is still in service" in machine.run(*CHOICES, status=1, FAILING=failure)
    assert machine.running == "version 1"
    assert machine.files() == before


def test_mistyped_settings_stop_an_upgrade_before_the_service_is_touched(machine):
    machine.run()
    machine.settings.write_text("wirring = 1\n")
    assert f"{machine.settings}: " in (told := machine.run(status=1)) and "did you mean wiring?" in told
    assert "systemctl" not in machine.calls


def test_a_first_installation_that_does_not_start_is_not_left_enabled(machine):
    machine.publish("never starts")
    machine.run(status=1)
    assert not machine.files("opt") and not machine.files("etc/systemd")


@pytest.mark.parametrize("text", [None, "\ufeffformat = 1\n[oled]\nport = 0\n", ""])
def test_the_wiring_can_be_chosen_whatever_the_file_holds(machine, text):
    if text is not None:
        write(machine.settings, text)
    machine.run("--wiring", "waveshare", "--country", "nl")
    assert settings.load(machine.settings).wifi_country == "NL"
    assert settings.load(machine.settings).oled.controller == "sh1106"


def test_a_choice_can_be_added_to_settings_that_notepad_saved_as_utf_16(machine):
    write(machine.settings, "")
    machine.settings.write_text('players = ["Zoë"]\r\n', "utf-16")
    machine.settings.chmod(0o664)
    machine.run("--country", "nl")
    assert machine.settings.stat().st_mode & 0o777 == 0o664
    assert (settings.load(machine.settings).wifi_country, settings.load(machine.settings).players) == ("NL", ("Zoë",))


def test_uninstalling_twice_removes_the_program_and_keeps_games_and_settings(machine):
    before = machine.files()
    machine.run()
    for _ in range(2):
        machine.run("uninstall")
    kept = {"etc/companion/settings.toml", "etc/passwd", "etc/i2c", "etc/spi", "run/companion-install.lock"}
    assert machine.files().keys() - before.keys() == kept
    assert machine.files()["boot/firmware/config.txt"] == BOOT + "\n[all]\n"


@pytest.mark.parametrize("action", ["install", "uninstall"])
@pytest.mark.parametrize("installed", [False, True])
def test_a_dry_run_tells_and_changes_nothing(machine, action, installed):
    if installed:
        machine.run()
    before = machine.files()
    assert "would run" in machine.run(action, "--dry-run", "--wiring", "bonnet")
    assert machine.files() == before
    assert not any(word in machine.calls for word in ("apt-get", "systemctl", "usermod", "do_"))


def test_a_dry_run_names_each_change_in_the_owners_words(machine):
    told = machine.run("--dry-run", *CHOICES)
    changes = ("run: apt-get update", "i2c_arm_baudrate=400000", 'wifi_country = "NL"', "voice", "hotspot.service")
    assert [change for change in changes if change not in told] == []


def test_an_unfit_system_or_a_mistyped_option_is_refused_before_any_change(machine):
    before = machine.files()
    assert "64-bit" in machine.run(status=2, ARCHITECTURE="armhf")
    assert "loose, bonnet or waveshare" in machine.run("--wiring", "bonet", status=2)
    assert "not an option" in machine.run("--dryrun", status=2)
    assert machine.files() == before
    write(machine.root / "proc/cmdline", "overlayroot=tmpfs quiet")
    assert "overlay" in machine.run(status=2)
    assert not machine.calls


def test_apt_is_waited_for_while_a_first_boot_holds_its_lock_but_not_for_ever(machine):
    assert "Could not get lock" in machine.run(status=1, LOCKED_SECONDS="100000")
    assert "Waiting for" in machine.run(LOCKED_SECONDS="120")
    assert machine.running == "version 1"


def test_a_service_that_systemd_says_nothing_of_has_not_stayed_up(machine):
    assert "did not stay up" in machine.run(status=1, FAILING="chroot")
    (machine.root / "run/systemd/system").rmdir()
    assert "add --image" in machine.run(status=2)


def test_for_an_image_the_service_is_enabled_and_nothing_is_started(machine):
    (machine.root / "run/systemd/system").rmdir()
    machine.run("--image", FAILING="chroot")
    assert [call for call in machine.calls.splitlines() if call.startswith(("systemctl", "sleep"))] == [
        "systemctl enable --quiet companion.service"
    ]
    assert len(machine.files("etc/systemd/system")) == 2


def cut_the_power_in_the_trial_of(version, machine, *arguments):
    machine.run()
    machine.publish(version)
    (sleep := machine.root / "usr/bin/sleep").unlink()
    write(sleep, "#!/bin/bash\nkill -KILL $PPID\n")
    sleep.chmod(0o755)
    machine.run(*arguments, status=-signal.SIGKILL)
    sleep.unlink()
    sleep.symlink_to(HERE / "fake_program.sh")


@pytest.mark.parametrize("trouble", [{}, {"FAILING": "apt-get"}])
def test_after_a_power_cut_in_the_trial_of_a_bad_version_the_next_run_goes_back_to_the_sound_one(machine, trouble):
    cut_the_power_in_the_trial_of("soon crashes", machine, *CHOICES)
    machine.run(status=1, **trouble)
    assert machine.settings.read_text() == (machine.checkout / "systemd/settings.toml").read_text()
    assert machine.running == "version 1" and not (machine.root / "opt/companion/proven").exists()


def test_settings_that_are_edited_after_such_a_cut_are_not_rolled_back(machine):
    cut_the_power_in_the_trial_of("soon crashes", machine, *CHOICES)
    machine.settings.write_text('wiring = "waveshare"\n')
    machine.run(status=1)
    assert (machine.running, machine.settings.read_text()) == ("version 1", 'wiring = "waveshare"\n')


def test_a_power_cut_during_the_build_leaves_the_old_version_its_own_settings(machine):
    machine.run()
    before = machine.settings.read_text()
    machine.publish("version 2")
    machine.run(*CHOICES, status=-signal.SIGKILL, FAILING="power")
    assert machine.settings.read_text() == before


def test_a_good_version_whose_trial_was_cut_short_is_the_one_to_go_back_to(machine):
    cut_the_power_in_the_trial_of("version 2", machine)
    machine.publish("soon crashes")
    machine.run(status=1)
    assert machine.running == "version 2"


def test_going_back_to_a_version_with_no_hotspot_takes_its_unit_away(machine):
    machine.run()
    for folder in ("opt/companion/current", "etc/systemd/system"):
        (machine.root / folder / "companion-hotspot.service").unlink()
    before = machine.files()
    machine.publish("soon crashes")
    machine.run(status=1)
    assert machine.files() == before


def test_settings_that_are_a_link_to_the_boot_partition_stay_one(machine):
    write(machine.root / "boot/firmware/companion.txt", 'wiring = "loose"\r\n')
    machine.settings.parent.mkdir()
    machine.settings.symlink_to("../../boot/firmware/companion.txt")
    machine.run("--wiring", "bonnet")
    assert machine.settings.is_symlink() and settings.load(machine.settings).wiring == "bonnet"
