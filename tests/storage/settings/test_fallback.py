import os
from pathlib import Path

import pytest

from companion.storage.settings import Settings, load
from companion.storage.settings.fallback import keep_as_good, load_anyway
from companion.storage.settings.values import PRESETS


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def after(file, good, mistyped):
    if good is not None:
        file.write_text(good, "utf-16")
        keep_as_good(load(file))
    file.unlink(missing_ok=True) if mistyped is None else file.write_text(mistyped)
    return load_anyway(file)


@pytest.mark.parametrize("mistyped", ['wiring = "bonnet"\nplayer = []', "wiring = bonnet", "\0", "format = 2", None])
def test_the_last_good_settings_stand_in_whole(file, mistyped):
    good = 'wiring = "bonnet"\nstate_dir = "games"\n[buttons]\na = 26\n'
    settings, mistake = after(file, good, mistyped)
    assert (settings.wiring, settings.buttons["a"], settings.state_dir) == ("bonnet", 26, file.with_name("games"))
    assert mistake.last_good and str(file) not in mistake.sentence


@pytest.mark.parametrize("good", [None, 'players = ["Anne"]'])
@pytest.mark.parametrize(
    "mistyped", ["wiring = waveshare", "wiring = “Waveshare”", 'wiring = "wavshare"', 'wirring = "waveshare"']
)
def test_the_mistake_goes_to_the_panel_that_the_file_means(file, good, mistyped):
    settings, mistake = after(file, good, f'# "loose" or "bonnet"\n{mistyped}')
    assert (settings.oled, settings.buttons) == (PRESETS["waveshare"].oled, PRESETS["waveshare"].buttons)
    assert mistake.last_good == bool(settings.players) == bool(good)


@pytest.mark.parametrize("wiring", ["", 'wiring = "waveshare"'])
def test_a_name_like_a_wirings_changes_no_pin(file, wiring):
    good = f'players = ["Anne", "Bonnie"]\n{wiring}\n[camera]\nmains_hz = 60'
    settings, _ = after(file, good, good + "Hz")
    assert settings.wiring == ("waveshare" if wiring else "loose")


def test_the_sound_lines_about_the_handset_are_used_on_a_first_boot(file):
    text = '[buttons]\na = 6\nb = 5\nok = 40\n[oled]\ncontroller = "sh1106" # 1.3"\naddress = 0x3D\nupside_down = yes'
    settings, _ = after(file, None, text)
    assert (settings.oled.controller, settings.oled.address, settings.buttons["a"]) == ("sh1106", 0x3D, 6)
    settings, _ = after(file, None, text.replace("b = 5", ""))
    assert (settings.oled.controller, settings.buttons) == ("sh1106", PRESETS["loose"].buttons)


def test_reading_keeps_nothing_and_a_sound_file_has_no_mistake(file):
    assert after(file, None, "") == (Settings(source=file), None)
    assert not Path(os.environ["XDG_STATE_HOME"]).exists()


@pytest.mark.parametrize("good", [None, '[oled]\nbus = "spi"'])
@pytest.mark.parametrize(
    "mistyped",
    [
        "[oled]\nbus = spi",
        "[oled]\nbus = “SPI”",
        '[oled]\nbus = "spi",',
        '[oled]\noled.bus = "spi"',
        '[old]\nbus = "spi"',
        '[oled]\nbuss = "spi"',
        '[oled]\nbus "spi"',
        '[oled]\nbus = "spi" ; mine',
        '[oled]\n"bus" = "spi"\nx = 1',
        'wiring = "waveshare"\n; wiring = "loose"',
        'wiring = "waveshare"\n// wiring = "loose"',
        'wiring = "waveshare" (was loose)',
        '#[oled]\nbus = "spi"',
        '[web]\nbus = "spi"',
        'oled.bus = "spi"\nplayers = [',
        'wiring = "waveshare"',
    ],
)
def test_a_mistake_is_shown_on_a_panel_that_was_named_in_any_way(file, good, mistyped):
    settings, mistake = after(file, good, f'wiring = "loose"\n{mistyped}')
    assert mistake and settings.oled.bus == "spi"


def test_a_name_in_another_encoding_hides_neither_the_wiring_nor_the_country(file):
    file.write_text('players = ["Zoë"]\nwiring = "waveshare"\nwifi_country = "gb"', "cp1252")
    settings, mistake = load_anyway(file)
    assert (bool(mistake), settings.wiring, settings.wifi_country) == (True, "waveshare", "GB")


def test_a_country_that_is_found_in_a_mistyped_file_sets_the_mains(file):
    assert after(file, None, 'wifi_country = "US"\nplayers = [')[0].camera.mains_hz == 60
