import os
import sys
import threading
import types

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.buttons import Buttons
from hardware.buzzer import Buzzer
from hardware.faults import DeviceFault
from hardware.gpio import pin_factory

PINS = {"ok": 22, "back": 23}


def ignore(name, is_down):
    pass


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}, 0),
        ({11: None, 12: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_label_under_any_kernel(pi, labels, header):
    pi.chips(labels)
    assert pin_factory().chip == header
    assert pin_factory() is pin_factory()
    assert pi.lgpio.handles == [header]


def test_a_chip_named_in_the_settings_is_obeyed(pi):
    assert pin_factory(11).chip == 11
    with pytest.raises(DeviceFault, match="chip 3"):
        pin_factory(3)


@pytest.mark.parametrize(("labels", "mend"), [({}, "browser"), ({0: None}, "adduser"), ({0: "other"}, "gpio_chip")])
def test_pins_that_cannot_be_had_name_the_mend(pi, labels, mend):
    pi.chips(labels)
    with pytest.raises(DeviceFault) as fault:
        Buttons(PINS, ignore)
    assert mend in fault.value.advice


def test_the_empty_lgpio_from_pip_is_recognised(pi):
    sys.modules["lgpio"] = types.ModuleType("lgpio")
    with pytest.raises(DeviceFault, match="empty"):
        pin_factory()


def test_lgpio_is_never_imported_in_a_folder_that_cannot_take_its_pipe(pi, monkeypatch):
    here = os.getcwd()
    (pi.folder / "gpiochip0").touch()
    del sys.modules["lgpio"]
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(DeviceFault):  # the fresh stand-in has no chips
        pin_factory()
    assert str(pi.lgpio.IMPORTED_IN) != here == os.getcwd()


def test_presses_and_releases_arrive_by_name_debounced_and_pulled_up(pi):
    changes = []
    buttons = Buttons(PINS, lambda *change: changes.append(change))
    pi.lgpio.drive(22, 0)
    pi.lgpio.drive(23, 0)
    pi.lgpio.drive(22, 1)
    assert changes == [("ok", True), ("back", True), ("ok", False)]
    assert pi.lgpio.debounce == {22: 20_000, 23: 20_000}
    buttons.close()
    pi.lgpio.drive(22, 0)
    assert len(changes) == 3


def test_an_exception_in_the_listener_never_reaches_the_shared_thread(pi, caplog):
    buttons = Buttons(PINS, lambda name, is_down: 1 / 0)
    pi.lgpio.drive(22, 0)
    assert "ok button" in caplog.text
    buttons.close()


def test_a_button_stuck_from_the_start_is_listed_but_presses_nothing(pi):
    pi.lgpio.levels[23] = 0
    changes = []
    buttons = Buttons(PINS, lambda *change: changes.append(change))
    assert (buttons.down, changes) == (("back",), [])
    buttons.close()


def test_a_busy_pin_is_named_and_the_others_are_let_go(pi):
    pi.lgpio.busy.add(23)
    with pytest.raises(DeviceFault, match="GPIO 23"):
        Buttons(PINS, ignore)
    changes = []
    others = {name: pin for name, pin in PINS.items() if pin != 23}
    buttons = Buttons(others, lambda *change: changes.append(change))
    pi.lgpio.drive(22, 0)
    assert changes == [("ok", True)]
    buttons.close()


@pytest.mark.parametrize(("sound", "beeps"), [("accepted", 1), ("attention", 3)])
@pytest.mark.parametrize(("passive", "level"), [(False, 1), (True, 0.5)])
def test_the_buzzer_beeps_and_falls_silent(sound, beeps, passive, level):
    factory = MockFactory(pin_class=MockPWMPin)
    buzzer = Buzzer(12, passive, factory)
    buzzer.sound(sound)
    buzzer.close()
    assert [change.state for change in factory.pin(12).states] == [0] + [level, 0] * beeps
    factory.close()


@pytest.mark.parametrize(
    ("meanwhile", "beeps"),
    [(["accepted", "attention"], 1 + 3), (["accepted", "attention"] * 5, 1 + 3), (["accepted"] * 5, 1)],
)
def test_an_alert_is_heard_whatever_is_sounding_and_no_backlog_grows(monkeypatch, meanwhile, beeps):
    factory, sounding, go_on = MockFactory(), threading.Event(), threading.Event()
    buzzer = Buzzer(12, factory=factory)
    held = types.SimpleNamespace(sleep=lambda seconds: (sounding.set(), go_on.wait()))
    monkeypatch.setattr("hardware.buzzer.time", held)
    buzzer.sound("accepted")
    sounding.wait()
    for sound in meanwhile:
        buzzer.sound(sound)
    go_on.set()
    buzzer.close()
    assert sum(change.state for change in factory.pin(12).states) == 1 + beeps
    factory.close()
