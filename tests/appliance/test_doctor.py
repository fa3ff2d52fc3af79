import json
import logging
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.appliance import doctor
from companion.appliance.logs import logging_to
from companion.commands.cli import main
from companion.storage.settings import reading
from hardware import board, speaker
from hardware.hotspot import Credentials
from hardware.voice import files
from tests.evenings import saved_game
from tests.hardware.pretend_pi import pi
from tests.hardware.pretend_speaker import plug_in, programs

__all__ = ["pi", "programs"]

WRITES_ITS_TEXT = 'for sound; do :; done; cat >"$sound"'


@pytest.fixture
def run(pi, programs, tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "PATTERN_SECONDS", 0)
    for name in ("SERVICE_FOLDER", "KERNEL_ARGUMENTS", "SENSORS"):
        monkeypatch.setattr(doctor, name, tmp_path / name)
    monkeypatch.setattr(doctor, "own_address", lambda host: "192.168.1.20")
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


@pytest.mark.parametrize(("arguments", "words"), [((), "did you mean wiring?"), (("--config", "no.toml"), "no.toml")])
def test_settings_that_cannot_be_used_are_a_failed_check_in_json_too(run, arguments, words):
    result = run("doctor", "--json", *arguments, settings="wirring = 1")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["check"], found["ok"]) == (2, "settings", False)
    assert words in found["detail"] and found["advice"]


@pytest.mark.parametrize("settings", ["", 'wiring = "waveshare"\n[oled]\ncontroller = "ssd1306"', "broken ="])
def test_blank_puts_out_what_a_killed_process_left_lit(pi, run, settings):
    pi.panel.command(0xAF)
    pi.panel.data([0xFF] * 1024)
    assert run("blank", settings=settings).exit_code == 0
    assert not pi.panel.on
    pi.panel.command(0xAF)
    assert pi.panel.image.getbbox() is None


def finding(result, check):
    return next(found for found in map(json.loads, result.stdout.splitlines()) if found["check"] == check)


def test_the_network_fails_only_where_phones_can_reach_the_box_in_no_way(pi, run, monkeypatch):
    at_home = finding(run("doctor", "--json"), "network")
    assert at_home["ok"] and "192.168.1.20" in at_home["detail"] and "wifi_country" in at_home["detail"]
    monkeypatch.setattr(doctor, "own_address", lambda host: None)
    assert "wifi_country" in failures(run("doctor", "--json"))["network"]
    pi.set_up_wifi()
    assert finding(run("doctor", "--json"), "network")["detail"] == "It is on no network. The hotspot is ready."
    assert not pi.hotspot_is_on


def test_an_address_that_the_machine_does_not_have_fails_the_network(run):
    settings = '[camera]\nkind = "none"\n[web]\nhost = "203.0.113.7"'
    assert "web.host" in failures(run("doctor", "--json", settings=settings))["network"]


def test_the_voice_check_speaks_as_the_box_does_and_needs_no_speaker(run, programs, tmp_path):
    programs("flite", WRITES_ITS_TEXT)
    assert finding(run("doctor", "--json"), "voice")["ok"] and not (tmp_path / "played.wav").exists()
    plug_in(tmp_path, 2, "usbid", "pcm0p")
    assert "plughw:2,0" in finding(run("doctor", "--json"), "voice")["detail"]
    assert "Ahoy!" in (tmp_path / "played.wav").read_text()


def test_a_speaker_that_will_not_play_or_a_missing_speech_program_is_named(run, programs, tmp_path, monkeypatch):
    plug_in(tmp_path, 2, "usbid", "pcm0p")
    programs("flite", WRITES_ITS_TEXT)
    programs("aplay", "exit 1")
    assert "plughw:2,0 will not play" in failures(run("doctor", "--json"))["voice"]
    monkeypatch.setattr(speaker, "FLITE", ("no-such-program",))
    assert "no-such-program is not installed" in failures(run("doctor", "--json"))["voice"]


def test_a_damaged_voice_is_named_and_flite_still_tries_the_speaker(run, programs, tmp_path):
    plug_in(tmp_path, 2, "usbid", "pcm0p")
    programs("flite", WRITES_ITS_TEXT)
    files.FOLDER.mkdir()
    for name in files.SHA256:
        (files.FOLDER / name).write_text("torn")
    found = failures(run("doctor", "--json"))["voice"]
    assert files.ALPHABET in found and "installer" in found and "Ahoy!" in (tmp_path / "played.wav").read_text()


def test_the_report_has_what_a_bug_needs_and_no_role_password_token_or_name(pi, run, tmp_path):
    state, file = Path(os.environ["XDG_STATE_HOME"]) / "companion", tmp_path / "report.txt"
    saved_game(state, "davy-jones", moves=3)
    pi.set_up_wifi()
    (state / "companion.log.1").write_text("Exception on /K7M2PQ/aim.jpg [GET]\n")
    with logging_to(state):
        logging.error("Exception while serving /XW34AB")
    assert "XW34AB" not in (state / "companion.log").read_text()
    settings = '# Our Wi-Fi is hunter2\nplayers = ["Ottoline"]\n[camera]\nkind = "none"\nmains_hz = 60'
    run("doctor", "--report", file, settings=settings)
    text = file.read_text("utf-8")
    wanted = ("Raspberry Pi 5", "numpy ", "camera.mains_hz = 60", "## Timings", "ok     storage", "/TOKEN/aim.jpg")
    assert [words for words in wanted if words not in text] == []
    secrets = ("K7M2PQ", "XW34AB", Credentials.stored().password, "hunter2", "Ottoline", '"davy"', '"move"')
    assert [words for words in secrets if words in text] == []


def test_the_report_is_plain_text_though_a_power_cut_left_zeros_in_the_log(run, tmp_path):
    state = Path(os.environ["XDG_STATE_HOME"]) / "companion"
    state.mkdir(parents=True, exist_ok=True)
    (state / "companion.log").write_bytes(b"before\n" + bytes(163) + b"after\n")
    run("doctor", "--report", tmp_path / "report.txt")
    assert "before\nafter" in (tmp_path / "report.txt").read_text("utf-8")


def test_a_report_is_written_of_mistyped_settings_too_and_replaces_only_a_report(run, tmp_path):
    for _ in range(2):
        assert run("doctor", "--report", tmp_path / "report.txt", settings="wirring = 1").exit_code == 2
        assert (tmp_path / "report.txt").read_text("utf-8").count("did you mean wiring?") == 1
    assert "left alone" in run("doctor", "--report", tmp_path / "settings.toml", settings="wirring = 1").output
    assert (tmp_path / "settings.toml").read_text() == "wirring = 1"
    assert "cannot be written" in run("doctor", "--report", tmp_path / "no/report.txt", settings="wirring = 1").output


def test_the_report_has_the_cause_of_a_fault_in_the_cameras_process(pi, run, tmp_path):
    pi.camera(trouble="bug")
    run("doctor", "--report", tmp_path / "report.txt", settings="")
    assert "KeyError: 'a made-up key'" in (tmp_path / "report.txt").read_text("utf-8")
