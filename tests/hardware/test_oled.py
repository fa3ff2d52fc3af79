import gc
import random
import sys
from functools import partial

import pytest
from luma.core.device import device
from PIL import Image

from hardware.buses import connect_i2c, connect_spi
from hardware.fake_bus import FakeBus
from hardware.faults import DeviceFault
from hardware.gpio import pin_factory
from hardware.oled import BRIGHT, CONTROLLERS, DIM, SIZE, Oled

CONNECT = {"i2c": connect_i2c, "spi": lambda: connect_spi(pin_factory())}


def noise(seed=0):
    return Image.frombytes("1", SIZE, random.Random(seed).randbytes(1024))


def lit(bus):
    return bus.image.getbbox() is not None


@pytest.fixture(params=CONTROLLERS)
def panel(request):
    bus = FakeBus(request.param)
    oled = Oled(lambda: bus, request.param)
    yield oled, bus
    oled.close()


@pytest.mark.parametrize("rotate", [0, 2])
@pytest.mark.parametrize("bus", CONNECT)
@pytest.mark.parametrize("controller", CONTROLLERS)
def test_the_bytes_on_the_wire_decode_to_the_picture(pi, controller, bus, rotate):
    pi.panel = FakeBus(controller)
    oled = Oled(CONNECT[bus], controller, rotate)
    for seed in range(3):
        oled.show(noise(seed))
        assert pi.panel.image.tobytes() == noise(seed).rotate(90 * rotate).tobytes()
    oled.close()
    assert not lit(pi.panel)
    assert pi.open_links == 0
    assert "RPi.GPIO" not in sys.modules


def test_the_stand_in_lays_bytes_out_as_the_data_sheet_does():
    bus = FakeBus()
    bus.command(0xAF)
    bus.command(0x21, 0, 127, 0x22, 0, 7)
    bus.data([0] * (2 * 128 + 5) + [0b1000])
    assert bus.image.getbbox() == (5, 19, 6, 20)


def test_the_wrong_controller_does_not_give_the_picture():
    bus = FakeBus("sh1106")
    Oled(lambda: bus, "ssd1306").show(noise())
    assert bus.image.tobytes() != noise().tobytes()


def test_blanking_clears_the_memory_and_the_next_picture_wakes_it(panel):
    oled, bus = panel
    oled.show(noise())
    oled.blank()
    assert not bus.on
    bus.command(0xAF)
    assert not lit(bus)
    oled.blank()
    oled.show(noise(1))
    assert bus.image.tobytes() == noise(1).tobytes()


def test_a_write_error_sets_the_panel_up_again_as_it_was(panel):
    oled, bus = panel
    oled.show(noise())
    oled.dim(True)
    bus.on, bus.contrast = False, 0x7F  # as after a loss of power
    bus.fail(1)
    oled.show(noise(1))
    assert (bus.image.tobytes(), bus.contrast) == (noise(1).tobytes(), DIM)
    oled.dim(False)
    assert bus.contrast == BRIGHT


def test_an_error_in_the_middle_of_a_frame_is_recovered_too(panel, monkeypatch):
    oled, bus = panel
    oled.show(noise())

    def bare_os_error(data):
        monkeypatch.undo()
        raise OSError(121, "Remote I/O error")

    monkeypatch.setattr(bus, "data", bare_os_error)
    oled.show(noise(1))
    assert bus.image.tobytes() == noise(1).tobytes()


def test_a_picture_that_could_not_be_blanked_goes_as_soon_as_the_panel_answers(panel):
    oled, bus = panel
    oled.show(noise())
    bus.fail()
    with pytest.raises(DeviceFault, match="does not answer"):
        oled.blank()
    bus.mend()
    oled.dim(False)
    assert not lit(bus)


def test_closing_tries_a_panel_that_had_failed(panel):
    oled, bus = panel
    oled.show(noise())
    bus.fail()
    with pytest.raises(DeviceFault):
        oled.show(noise(1))
    bus.mend()
    oled.close()
    assert not lit(bus)


def test_retrying_an_absent_panel_leaks_neither_drivers_nor_bus_handles(pi):
    oled = Oled(partial(connect_i2c, address=0x3D))
    drivers = sum(issubclass(type(thing), device) for thing in gc.get_objects())
    for _ in range(10):
        with pytest.raises(DeviceFault, match="does not answer"):
            oled.show(noise())
    assert sum(issubclass(type(thing), device) for thing in gc.get_objects()) == drivers
    assert pi.open_links == 0


@pytest.mark.parametrize("bus", CONNECT)
@pytest.mark.parametrize(
    ("error", "mend"), [(FileNotFoundError(2, ""), "nonint do_{} 0"), (PermissionError(13, ""), "adduser $USER {}")]
)
def test_a_bus_that_is_off_or_forbidden_names_its_mend_and_works_once_mended(pi, bus, error, mend):
    oled = Oled(CONNECT[bus])
    pi.bus_error = error
    with pytest.raises(DeviceFault) as fault:
        oled.show(noise())
    assert mend.format(bus) in fault.value.advice
    pi.bus_error = None
    oled.show(noise())
    assert lit(pi.panel)
    oled.close()


def test_an_spi_panel_gets_its_pins_back_after_a_write_error(pi):
    oled = Oled(CONNECT["spi"])
    oled.show(noise())
    pi.panel.fail(1)
    oled.show(noise(1))
    assert pi.panel.image.tobytes() == noise(1).tobytes()
    oled.close()
