"""Phone view on a box with no network, by its real buttons and panel."""

import re
from contextlib import closing

import pytest

from companion.runtime.notices import ONCE_SECONDS
from companion.simulator.rig import Rig
from companion.ui.events import Key
from hardware import hotspot as module
from hardware.hotspot import Credentials, Hotspot
from tests.evenings import saved_game
from tests.hardware.pretend_pi import pi
from tests.waiting import eventually

__all__ = ["pi"]

PAGE = "HTTP://10.42.0.1:8080/WXYZ23"


@pytest.fixture
def afield(pi, monkeypatch):
    monkeypatch.setattr(module, "WATCH_SECONDS", 0.05)
    pi.set_up_wifi()
    with closing(Hotspot()) as hotspot:

        def afield(rig, home=None):
            rig.box.evening.hotspot = hotspot
            rig.box.evening.phone_address = lambda: PAGE if pi.hotspot_is_on else home
            return rig

        yield afield


def press_and_wait(rig, label):
    rig.press(label)
    eventually(lambda: rig.box.evening.hotspot.state in ("on", "off"))
    rig.wait(1)


def scan(rig):
    pyzbar = pytest.importorskip("pyzbar.pyzbar", exc_type=ImportError)
    [code] = pyzbar.decode(rig.bus.image.convert("L").resize((512, 256), 0))
    return code.data.decode()


def test_one_code_joins_the_hotspot_the_next_opens_the_page_and_stop_ends_it(pi, afield, tmp_path):
    rig, made = afield(Rig(tmp_path)), Credentials.stored()
    rig.pick("Phone view")
    assert rig.screen.id == "start-hotspot" and not pi.hotspot_is_on
    press_and_wait(rig, "Yes")
    assert scan(rig) == f"WIFI:T:WPA;S:{made.name};P:{made.password};;"
    assert {made.name, made.password} <= set(rig.screen.lines)
    rig.tap(Key.OK)
    assert scan(rig) == PAGE
    rig.tap(Key.OK)
    rig.pick("Phone view")
    press_and_wait(rig, "Stop")
    assert not pi.hotspot_is_on and "The hotspot is off" in rig.text


def test_a_press_while_it_starts_does_not_say_that_there_is_none(pi, afield, tmp_path):
    rig = afield(Rig(tmp_path))
    rig.box.evening.phone_address = lambda: None
    (pi.wifi / "slow").touch()
    rig.pick("Phone view")
    rig.press("Yes")
    rig.tap(Key.OK)
    assert "needs a moment" in rig.text
    eventually(lambda: pi.hotspot_is_on)  # only then can closing the hotspot end the slow start


def test_a_box_on_a_network_shows_the_page_at_once(afield, tmp_path):
    rig = afield(Rig(tmp_path), home="HTTP://192.168.1.20:8080/WXYZ23")
    rig.pick("Phone view")
    assert rig.screen.id == "phone-view"


@pytest.mark.parametrize(("file", "text"), [("radio", "disabled"), ("profile", ""), ("forbidden", "")])
def test_a_hotspot_that_fails_says_why_and_the_menu_comes_back(pi, afield, tmp_path, file, text):
    rig = afield(Rig(tmp_path))
    (pi.wifi / file).write_text(text)
    rig.pick("Phone view")
    press_and_wait(rig, "Yes")
    assert rig.screen.id == "hotspot-fault"
    for _ in range(2):
        rig.tap(Key.OK)
    assert rig.screen.id == "main-menu" and not any("hotspot" in screen.notice for screen in rig.shown)


@pytest.mark.parametrize("screen", ["join-hotspot", "phone-view", "hotspot-on"])
def test_a_screen_that_offers_the_hotspot_goes_when_it_drops(pi, afield, tmp_path, screen):
    rig = afield(Rig(tmp_path))
    rig.pick("Phone view")
    press_and_wait(rig, "Yes")
    if screen != "join-hotspot":
        rig.tap(Key.OK)
    if screen == "hotspot-on":
        rig.tap(Key.OK), rig.pick("Phone view")
    rig.wait(5)
    assert rig.screen.id == screen
    (pi.wifi / "active").write_text("")
    eventually(lambda: rig.box.evening.hotspot.state == "off")
    rig.wait(1)
    assert "The hotspot is off" in rig.text


def test_the_code_follows_the_box_from_one_network_to_the_next(tmp_path):
    rig = Rig(tmp_path)
    rig.pick("Phone view")
    for address in (PAGE, None, "HTTP://192.168.1.20:8080/WXYZ23"):
        rig.box.evening.phone_address = lambda address=address: address
        rig.wait(1)
        assert rig.screen.qr == (address or "")
    rig.tap(Key.OK)
    assert rig.screen.id == "main-menu"


def test_a_start_that_fails_unwatched_is_told_at_once_and_phone_view_says_why(pi, afield, tmp_path):
    rig = afield(Rig(tmp_path))
    rig.box.evening.phone_address = lambda: None
    (pi.wifi / "slow").touch()
    rig.pick("Phone view")
    rig.press("Yes")
    rig.tap(Key.OK), rig.tap(Key.OK)
    eventually(lambda: pi.hotspot_is_on)
    (pi.wifi / "active").write_text("")
    eventually(lambda: rig.box.evening.hotspot.state == "off")
    rig.wait(1)
    assert rig.screen.id == "main-menu" and "The hotspot did not start" in notices_in(rig, ONCE_SECONDS)
    assert "The hotspot did not start" not in notices_in(rig, ONCE_SECONDS)
    rig.pick("Phone view")
    assert "The Wi-Fi refused" in rig.text
    rig.tap(Key.OK)
    assert rig.screen.id == "start-hotspot"


def notices_in(rig, seconds):
    rig.shown.clear()
    first = rig.screen
    rig.wait(seconds)
    return {screen.notice for screen in (first, *rig.shown)}


def test_a_recording_has_only_the_one_press_that_a_replay_expects_of_the_phone_view(afield, tmp_path):
    saved_game(tmp_path, "davy-jones", moves=3)
    rig = afield(Rig(tmp_path, record=True))
    rig.menu("Phone view")
    press_and_wait(rig, "Yes")
    rig.tap(Key.C)
    rig.tap(Key.B)
    rig.close()
    [script] = tmp_path.glob("recordings/*/presses.txt")
    assert re.findall(r"down (\w+)", script.read_text())[-2:] == ["ok", "b"]
    assert Credentials.stored().password not in script.read_text()
