import subprocess
import sys
from contextlib import closing

import pytest

from companion.appliance import doctor, wiring
from companion.storage import settings
from hardware import board
from hardware.fake_bus import FakeBus
from tests.hardware.pretend_pi import pi

__all__ = ["pi"]


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "settings.toml").write_text(text)
        return settings.load(tmp_path / "settings.toml")

    return load


@pytest.mark.parametrize(
    ("preset", "controller", "turn", "ok"),
    [("loose", "ssd1306", 0, 22), ("bonnet", "ssd1306", 0, 4), ("waveshare", "sh1106", 180, 13)],
)
def test_each_preset_drives_its_panel_buttons_and_buzzer_together(pi, load, preset, controller, turn, ok):
    pi.panel, changes = FakeBus(controller), []
    wanted = load(f'wiring = "{preset}"\n[buzzer]\npin = 12')
    with (
        closing(wiring.oled(wanted)) as oled,
        closing(wiring.buttons(wanted, lambda *change: changes.append(change))),
        closing(wiring.buzzer(wanted, required=True)),
    ):
        oled.show(doctor.pattern())
        pi.lgpio.drive(ok, 0)
        assert pi.panel.image.tobytes() == doctor.pattern().rotate(turn).tobytes()
    assert changes == [("ok", True)]


def test_a_buzzer_that_cannot_be_had_is_only_silent(pi, load, caplog):
    pi.lgpio.busy.add(12)
    with closing(wiring.buzzer(load("[buzzer]\npin = 12"))) as buzzer:
        buzzer.sound("accepted")
    assert "GPIO 12" in caplog.text


def test_the_phone_view_faces_the_network_only_on_a_pi(pi):
    assert board.on_a_pi() and settings.Settings().web.host == "0.0.0.0"
    board.MODEL.unlink()
    assert not board.on_a_pi() and settings.Settings().web.host == "127.0.0.1"


def test_the_devices_of_the_first_screen_load_neither_opencv_nor_numpy():
    code = (
        "import sys, companion.appliance.wiring, hardware.oled, hardware.buses, hardware.buttons, hardware.buzzer,"
        "hardware.notify; print(*{'cv2', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


@pytest.mark.parametrize(
    ("text", "pin"),
    [
        ('[oled]\ncontroller = "ssd1309"', 25),
        ("[oled]\nreset = 26", 26),
        ('wiring = "waveshare"\n[oled]\nbus = "i2c"\ncontroller = "ssd1306"\nupside_down = false', 25),
    ],
)
def test_an_i2c_panel_with_a_reset_line_is_reset_and_again_after_a_fault(pi, load, text, pin):
    pi.reset_line = pin
    with closing(wiring.oled(load(text))) as oled:
        oled.show(doctor.pattern())
        pi.panel.fail(1)
        oled.show(doctor.pattern().rotate(180))
        assert pi.panel.image.tobytes() == doctor.pattern().rotate(180).tobytes()
    assert pi.lgpio.driven[-1] == (pin, None)


@pytest.mark.parametrize(
    "text", ["", '[buttons]\na = 25\n[oled]\ncontroller = "ssd1309"', "[oled]\nreset = 25\n[buzzer]\npin = 25"]
)
def test_no_pin_is_driven_for_a_plain_i2c_panel_or_where_it_has_another_use(pi, load, text):
    with closing(wiring.oled(load(text))) as oled:
        oled.show(doctor.pattern())
    assert pi.lgpio.driven == []


def test_a_panel_that_resets_itself_works_though_the_reset_pin_is_busy(pi, load):
    pi.lgpio.busy.add(25)
    with closing(wiring.oled(load('[oled]\ncontroller = "ssd1309"'))) as oled:
        oled.show(doctor.pattern())
        assert pi.panel.on


@pytest.mark.parametrize("passive", ["true", "false"])
@pytest.mark.parametrize(
    ("pulls_high", "setting", "quiet"),
    [(False, "", 0), (True, "", 1), (False, "active_low = true", 1), (True, "active_low = false", 0)],
)
def test_a_buzzer_of_either_polarity_is_quiet_between_its_beeps(pi, load, passive, pulls_high, setting, quiet):
    if pulls_high:
        pi.lgpio.pulled_high.add(12)
    with closing(wiring.buzzer(load(f"[buzzer]\npin = 12\npassive = {passive}\n{setting}"))) as buzzer:
        assert pi.lgpio.levels[12] == quiet
        pi.lgpio.driven.clear()
        buzzer.sound("accepted")
    assert pi.lgpio.driven[:2] == [(12, 0.5 if passive == "true" else 1 - quiet), (12, quiet)]
    assert pi.lgpio.driven[-1] == (12, None)


def test_a_buzzer_on_a_pin_with_a_fixed_pull_up_is_taken_to_sound_when_high(pi, load):
    with closing(wiring.buzzer(load('wiring = "waveshare"\n[buzzer]\npin = 2'), required=True)):
        assert pi.lgpio.levels[2] == 0
