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
    assert wiring.on_a_pi() and settings.Settings().web.host == "0.0.0.0"
    board.MODEL.unlink()
    assert not wiring.on_a_pi() and settings.Settings().web.host == "127.0.0.1"


def test_the_devices_of_the_first_screen_load_neither_opencv_nor_numpy():
    code = (
        "import sys, companion.appliance.wiring, hardware.oled, hardware.buses, hardware.buttons, hardware.buzzer,"
        "hardware.notify; print(*{'cv2', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
