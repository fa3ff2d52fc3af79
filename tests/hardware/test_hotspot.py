"""Root's set-up and the service's switch, against a stand-in for NetworkManager."""

import configparser
import stat
from contextlib import closing

import pytest
import segno

from companion.appliance import hotspot_setup
from hardware import hotspot as module
from hardware.hotspot import IDLE_SECONDS, Credentials, Hotspot
from tests.waiting import eventually


@pytest.fixture
def hotspot(pi, monkeypatch):
    monkeypatch.setattr(module, "WATCH_SECONDS", 0.01)
    pi.now = 0.0
    pi.set_up_wifi()
    with closing(Hotspot(lambda: pi.now)) as hotspot:
        yield hotspot


def started(hotspot):
    hotspot.start()
    eventually(lambda: hotspot.state != "starting")
    return hotspot.state == "on"


def test_each_box_makes_its_own_password_once_and_keeps_it_from_other_users(pi, capfd):
    hotspot_setup.set_up()
    first = Credentials.stored()
    hotspot_setup.set_up()
    assert Credentials.stored() == first
    assert stat.S_IMODE(module.SECRET_FILE.stat().st_mode) & ~0o640 == 0
    assert stat.S_IMODE(hotspot_setup.PROFILE_FILE.stat().st_mode) == 0o600
    assert first.password not in (pi.wifi / "calls").read_text() + "".join(capfd.readouterr()) + repr(first)
    module.SECRET_FILE.write_text("")  # as a power cut may leave it
    hotspot_setup.set_up()
    assert Credentials.stored().password != first.password


def test_the_profile_is_a_wpa2_access_point_that_never_starts_by_itself(pi):
    hotspot_setup.set_up()
    profile = configparser.ConfigParser()
    profile.read(hotspot_setup.PROFILE_FILE)
    assert Credentials(profile["wifi"]["ssid"], profile["wifi-security"]["psk"]) == Credentials.stored()
    assert (profile["wifi"]["mode"], profile["ipv4"]["method"]) == ("ap", "shared")
    assert (profile["wifi-security"]["proto"], profile["connection"]["autoconnect"]) == ("rsn;", "false")


def test_the_code_that_joins_is_small_enough_for_two_pixels_a_module():
    assert segno.make(Credentials.new().code, error="l", micro=False).version == 2


def test_the_country_is_set_only_when_it_changes_and_a_mistyped_file_costs_no_profile(pi, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "settings.toml"))
    for text in ('wifi_country = ""', 'wifi_country = "nl"', 'wifi_country = "NL"', "wifi =", 'wifi_country = "BE"'):
        (tmp_path / "settings.toml").write_text(text)
        hotspot_setup.set_up()
    calls = (pi.wifi / "calls").read_text().splitlines()
    assert [call[-2:] for call in calls if call.startswith("raspi-config")] == ["NL", "BE"]
    assert sum("connection load" in call for call in calls) == 5


def test_it_starts_and_gives_the_radio_back_when_the_box_stops(pi, hotspot):
    assert started(hotspot) and pi.hotspot_is_on
    assert hotspot.credentials == Credentials.stored()
    hotspot.close()
    eventually(lambda: not pi.hotspot_is_on)


def test_a_profile_that_has_lost_its_password_is_never_started(pi, hotspot):
    profile = pi.wifi / "profile"
    profile.write_text(profile.read_text().replace("key-mgmt=wpa-psk", ""))
    assert not started(hotspot)
    assert "no password" in str(hotspot.fault) and "connection up" not in (pi.wifi / "calls").read_text()


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("radio", None, "no Wi-Fi"),
        ("radio", "disabled", "wifi_country"),
        ("profile", None, "not set up"),
        ("credentials", None, "not set up"),
        ("forbidden", "", "Not authorized"),
    ],
)
def test_one_that_cannot_start_logs_why(pi, hotspot, caplog, file, text, words):
    (pi.wifi / file).unlink() if text is None else (pi.wifi / file).write_text(text)
    assert not started(hotspot) and not pi.hotspot_is_on
    assert words in caplog.text


def test_it_stops_by_itself_only_once_no_phone_has_been_on_it_for_long(pi, hotspot):
    def looks():
        return (pi.wifi / "calls").read_text().count("station dump")

    (pi.wifi / "phones").write_text("1")
    assert started(hotspot)
    pi.now, before = 2 * IDLE_SECONDS, looks()
    eventually(lambda: looks() > before + 2)
    (pi.wifi / "phones").write_text("")
    before = looks()
    eventually(lambda: looks() > before + 2)
    assert pi.hotspot_is_on
    pi.now += IDLE_SECONDS
    eventually(lambda: hotspot.state == "off")
    assert not pi.hotspot_is_on


def test_one_left_on_by_a_killed_box_is_taken_over_and_one_that_drops_is_noticed(pi, hotspot):
    assert started(hotspot)
    with closing(Hotspot()) as restarted:
        eventually(lambda: restarted.state == "on")
        assert restarted.credentials == hotspot.credentials
        (pi.wifi / "active").write_text("")
        eventually(lambda: restarted.state == "off")


def test_one_left_on_is_taken_over_though_network_manager_does_not_answer_at_first(pi, hotspot):
    assert started(hotspot)
    hotspot.state = "off"  # as if killed
    (pi.wifi / "calls").write_text("")
    (pi.wifi / "stopped").touch()
    with closing(Hotspot()) as restarted:
        eventually(lambda: (pi.wifi / "calls").read_text().count("--active") > 2)
        (pi.wifi / "stopped").unlink()
        eventually(lambda: restarted.state == "on")


def test_one_that_is_still_starting_is_stopped_with_the_box(pi, hotspot):
    (pi.wifi / "slow").touch()
    hotspot.start()
    eventually(lambda: pi.hotspot_is_on)
    hotspot.close()
    assert not pi.hotspot_is_on
