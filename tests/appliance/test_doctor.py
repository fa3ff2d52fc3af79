import json
import os
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.appliance import doctor
from companion.commands.cli import main
from companion.storage.settings import reading
from hardware import board
from tests.hardware.pretend_pi import pi

__all__ = ["pi"]


@pytest.fixture
def run(pi, tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "PATTERN_SECONDS", 0)
    for name in ("SERVICE_FOLDER", "KERNEL_ARGUMENTS", "SENSORS"):
        monkeypatch.setattr(doctor, name, tmp_path / name)
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "settings.toml"))

    def run(*arguments, settings='[camera]\nkind = "none"'):
        (tmp_path / "settings.toml").write_text(settings)
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def failures(result):
    """Whether zbar is installed is this machine's affair."""
    findings = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == int(not all(finding["ok"] for finding in findings))
    assert all(finding["ok"] or finding["advice"] for finding in findings)
    return {f["check"]: f"{f['detail']} {f['advice']}" for f in findings if not f["ok"] and f["check"] != "tags"}


def test_a_sound_box_passes_and_is_left_dark(pi, run):
    pi.camera(shrink=1.5)
    result = run("doctor", "--json", settings="[buzzer]\npin = 12")
    assert failures(result) == {}
    assert all(f'"{check}"' in result.stdout for check in ("camera", "buttons", "oled", "buzzer", "power"))
    assert pi.panel.contrast and not pi.panel.on


def test_with_no_camera_buttons_or_oled_each_fails_with_its_advice(pi, run):
    board.MODEL.unlink()
    pi.chips({})
    pi.bus_error = FileNotFoundError(2, "")
    found = failures(run("doctor", "--json", settings=""))
    assert found.keys() == {"camera", "buttons", "oled"}
    assert "webcam" in found["camera"] and "Raspberry Pi" in found["buttons"] and "do_i2c" in found["oled"]
    assert "FAILED camera" in run("doctor", settings="").stdout


def test_a_coarse_picture_a_stuck_button_and_a_silent_panel_are_each_named(pi, run):
    pi.lgpio.levels[22], pi.address = 0, 0x3D
    found = failures(run("doctor", "--json", settings=""))
    assert "288×162" in found["camera"] and "ok (GPIO 22)" in found["buttons"] and "i2cdetect" in found["oled"]


def test_the_devices_are_left_alone_while_the_service_runs(pi, run):
    doctor.SERVICE_FOLDER.mkdir()
    assert "systemctl stop" in failures(run("doctor", "--json"))["service"]
    assert not pi.panel.contrast


def test_a_weak_supply_and_an_overlay_file_system_are_found(run):
    (doctor.SENSORS / "hwmon1").mkdir(parents=True)
    (doctor.SENSORS / "hwmon1/name").write_text("rpi_volt\n")
    (doctor.SENSORS / "hwmon1/in0_lcrit_alarm").write_text("1\n")
    doctor.KERNEL_ARGUMENTS.write_text("overlayroot=tmpfs")
    found = failures(run("doctor", "--json"))
    assert "power supply" in found["power"] and "vanish" in found["storage"]


def test_a_folder_that_cannot_be_written_and_a_full_disk_are_found(run, monkeypatch):
    inside_a_file = 'state_dir = "settings.toml/games"\n[camera]\nkind = "none"'
    assert "cannot be saved" in failures(run("doctor", "--json", settings=inside_a_file))["storage"]
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    assert "Make room" in failures(run("doctor", "--json"))["storage"]


def test_on_the_box_it_is_the_services_disk_that_is_checked(run, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SYSTEM_FILE", tmp_path / "settings.toml")
    monkeypatch.setattr(reading, "SERVICE_STATE", tmp_path)
    assert f"saved in {tmp_path}," in run("doctor").stdout
    disk = os.statvfs(tmp_path)
    monkeypatch.setattr(os, "statvfs", lambda folder: os.statvfs_result((*disk[:8], os.ST_RDONLY, disk[9])))
    assert "read-only file system" in failures(run("doctor", "--json"))["storage"]


def test_mistyped_settings_get_one_sentence_and_status_2(run):
    result = run("doctor", settings="wirring = 1")
    assert (result.exit_code, result.output.count("\n")) == (2, 1)


@pytest.mark.parametrize("settings", ["", 'wiring = "waveshare"\n[oled]\ncontroller = "ssd1306"', "broken ="])
def test_blank_puts_out_what_a_killed_process_left_lit(pi, run, settings):
    pi.panel.command(0xAF)
    pi.panel.data([0xFF] * 1024)
    assert run("blank", settings=settings).exit_code == 0
    assert not pi.panel.on
    pi.panel.command(0xAF)
    assert pi.panel.image.getbbox() is None
