import dataclasses
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st

from companion.errors import Unusable
from companion.storage.settings import Settings, load, reading
from companion.storage.settings.checks import one_of
from companion.storage.settings.values import PRESETS, BuzzerSettings, CameraSettings, OledSettings, WebSettings

FIXTURE = Path(__file__).with_name("format-1.toml")
EXAMPLE = Path(__file__).parents[3] / "systemd/settings.toml"


@pytest.fixture(autouse=True)
def no_system_file(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SYSTEM_FILE", tmp_path / "etc.toml")


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "settings.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return dataclasses.replace(load(path), source=None)

    return read


@pytest.mark.parametrize(
    ("text", "hertz"),
    [('wifi_country = "us"', 60), ('wifi_country = "GB"', 50), ('wifi_country = "US"\n[camera]\nmains_hz = 50', 50)],
)
def test_the_mains_follow_the_country_unless_they_are_given(read, text, hertz):
    assert read(text).camera.mains_hz == hertz


def test_a_file_of_format_1_loads_for_ever():
    assert load(FIXTURE) == Settings(
        source=FIXTURE,
        wiring="waveshare",
        gpio_chip=4,
        buttons={"a": 26, "b": 20, "previous": 19, "next": 6, "ok": 13, "back": 5},
        oled=OledSettings("ssd1309", "spi", False, 0, 0x3D, 1, 23, None, 30, 90),
        camera=CameraSettings("usb", "/dev/video2", (2560, 1440), Path("/srv/pictures"), 60),
        buzzer=BuzzerSettings(12, True),
        web=WebSettings(False, "127.0.0.1", 9000, 9001),
        state_dir=Path("/srv/pirates"),
        recordings_mb=50,
        players=("Anne", "Bart", "José"),
        house_rules={
            "davy-jones": {"ace": 11, "roles": "cards", "victims_hand": "shop"},
            "jolly-roger": {"kraken": "last", "ships_score": False},
        },
    )


def test_no_file_and_an_empty_file_give_the_defaults(read):
    assert load(None) == read("") == read("format = 1") == Settings()


def test_the_example_shows_the_true_defaults(read):
    assert read(EXAMPLE.read_text()) == Settings()
    shown = read(re.sub(r"(?m)^#(?=\w)", "", EXAMPLE.read_text()))
    assert dataclasses.replace(shown, players=(), buzzer=BuzzerSettings()) == Settings()


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_has_seven_buttons_and_room_for_a_buzzer(read, preset):
    assert len(read(f'wiring = "{preset}"\n[buzzer]\npin = 12').buttons) == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(read, encoding):
    text = FIXTURE.read_text(encoding="utf-8")
    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(text)


def test_settings_bring_what_they_imply(read, tmp_path):
    assert read('[oled]\nbus = "SPI"').oled.port == 0
    assert read('wiring = "waveshare"\n[oled]\nbus = "i2c"').oled.port == 1
    assert read("[camera]\ndevice = 0").camera.kind == "usb"
    assert read('[camera]\nfolder = "shots"').camera == CameraSettings("folder", folder=tmp_path / "shots")


def test_the_nearest_file_wins(tmp_path, monkeypatch):
    own = Path(os.environ["XDG_CONFIG_HOME"]) / "companion/settings.toml"
    own.parent.mkdir(parents=True)
    for path in (reading.SYSTEM_FILE, own):
        path.touch()
        assert load(None).source == path
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "missing.toml"))
    with pytest.raises(Unusable, match=r"missing\.toml: cannot be read"):
        load(None)


def test_games_are_kept_where_systemd_says_or_else_in_the_users_state_folder(monkeypatch):
    assert load(None).state_dir == Path(os.environ["XDG_STATE_HOME"]) / "companion"
    monkeypatch.setenv("STATE_DIRECTORY", "/var/lib/companion:/var/lib/other")
    assert load(None).state_dir == Path("/var/lib/companion")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("wirring = 1", "wirring: is not a setting; did you mean wiring?"),
        ('[oled]\nplayers = ["Anne"]', "oled.players: is not a setting; move the line above the first [section]."),
        ("[oled]\ncolour = 1", "oled.colour: is not a setting; this section takes controller"),
        ('[web]\ncontroller = "sh1106"', "web.controller: is not a setting; move the line under [oled]."),
        ("port = 1", "port: is not a setting; move the line under [oled] or [web]."),
        ('[web]\noled.controller = "sh1106"', "put the line under [oled], without the 'oled.'"),
        ('oled.controller = "sh1106"\n[oled]', "with no dot in their names"),
        ("hands_free = False", "line 1: has true or false with capitals"),
        ("[camera]\nmains_hz = 60Hz", "line 2: has more after its value"),
        ('state_dir = "C:\\Users\\me"', "line 1: has a backslash between double quotes"),
        ('players = ["Anne"\n\n[oled]', "line 3: is in or after a list that lacks a comma or its closing ]"),
        ('wiring = "hat"', 'wiring: must be "loose", "bonnet" or "waveshare", not "hat".'),
        ("wiring = bonnet", "line 1: has a value that is not"),
        ("\nwiring = “bonnet”", "line 2: has curly quotes"),
        ("wiring\u200b= 1", "line 1: has an invisible character"),
        ("[web]\nport = 1\nport = 2\n", "line 3: sets something that is already set"),
        ('format = 1\nplayers = ["Anne", "Ba', "line 2: is not valid TOML"),
        ("format = 2\nnovelty = 1", "format: is from a later version"),
        ("format = true", "format: must be 1, not true"),
        ('[buzzer]\npin = "40"', "to 27, not 40."),
        ("```toml", "line 1: is neither a setting"),
        ("oled = 1", "oled: must be a section"),
        ("[oled]\naddress = 3C", "line 2: needs an address with 0x before it"),
        ("[oled]\ndim_after = 5 min", "line 2: needs a plain number of seconds"),
        ("[camera]\nsize = 1920x1080", "line 2: needs a width and a height in brackets"),
        ("[buttons]\na = 05", "line 2: has a number that begins with 0"),
        ("[camera]\nenabled = false", 'write kind = "none"'),
        ("[buzzer]\nenabled = false", "write pin = false"),
        ("ace = 11", "ace: is a house rule; move the line under [house_rules.davy-jones]"),
        ("[house_rules.davy-jones]\nspecials = true", "move the line under [house_rules.jolly-roger]"),
        ("[house_rules.davy-jones]\nhands_free = false", "move the line above the first [section]"),
        ("[oled]\naddress = 0x80", "oled.address: must be an I2C address"),
        ("[buttons]\nok = 40", "buttons.ok: must be a GPIO (BCM) number"),
        ("[buttons]\nok = false", "buttons.ok: must be a GPIO"),
        ("[buttons]\nok = 5", "buttons.ok: GPIO 5 is also used by buttons.a"),
        ("[buzzer]\npin = 3", "buzzer.pin: GPIO 3 is also used by the OLED's I2C bus"),
        ('[camera]\nkind = "folder"', "camera.folder: must be given"),
        ('wifi_country = "Holland"', "wifi_country: must be a country's two letters"),
        ("[web]\nport = 8081", "they must differ"),
        ('[web]\nenabled = "no"', "web.enabled: must be true or false"),
        ('players = ["Bartholomew"]', "players: must be names of 1 to 10"),
        ('players = ["Anne", " anne"]', 'players: has "anne" twice'),
        ("[house_rules.davy_jones]", "did you mean davy-jones?"),
        ("[house_rules.davy-jones]\nace = true", "house_rules.davy-jones.ace: must be 1 or 11, not true"),
        ('"a\\nb" = 1', '"a\\nb": is not a setting'),
        pytest.param("a = " + "[" * 100_000, "line 1: is too long", id="nested on one line"),
        pytest.param("a = " + "[\n" * 5000, "nested too deeply", id="nested over lines"),
        pytest.param("a." * 50_000 + "a = 1", "line 1: is too long", id="nested by dots"),
        (bytes(range(256)), "is not UTF-8"),
    ],
)
def test_a_mistake_gets_one_sentence_with_the_file_the_place_and_the_cause(read, tmp_path, content, words):
    with pytest.raises(Unusable) as error:
        read(content)
    sentence = str(error.value)
    assert sentence.startswith(f"{tmp_path / 'settings.toml'}: ") and words in sentence
    assert "\n" not in sentence


VALUES = ["0", "-1", "7", "1.5", "nan", "true", "false", '""', '"\\u0000"', '"~x"', "[]", "[[]]", "{}", "1979-05-27"]


def test_any_value_under_any_key_is_read_or_refused_and_never_crashes(read):
    lines = FIXTURE.read_text(encoding="utf-8").splitlines()

    @trials(derandomize=True, deadline=None, max_examples=300, database=None)
    @given(st.sampled_from([n for n, line in enumerate(lines) if " = " in line]), st.sampled_from(VALUES))
    def check(number, value):
        key = lines[number].split(" = ")[0]
        try:
            read("\n".join([*lines[:number], f"{key} = {value}", *lines[number + 1 :]]))
        except Unusable as error:
            assert key in str(error)

    check()


def test_no_break_spaces_and_numbers_in_quotes_mean_what_they_plainly_do(read):
    clean = 'players = ["Mary Ann", "7"]\n[oled]\naddress = 0x3D\nupside_down = true\n[camera]\nsize = [1280, 720]\n'
    assert read(clean.replace(" ", "\u00a0")) == read(clean)
    assert read(re.sub(r"0x3D|true|1280|720", r'"\g<0>"', clean)) == read(clean)


@pytest.mark.parametrize("typed", ["false", '"false"', '"Off"'])
def test_no_speaker_is_not_taken_for_the_name_of_one(tmp_path, typed):
    assert reading.from_text(f"[voice]\nspeaker = {typed}", tmp_path).voice.speaker is None


def test_values_that_can_mean_only_one_thing_are_taken_so(tmp_path):
    text = 'state_dir = "$HOME/pirates"\n[oled]\naddress = 0x7A\n[voice]\nspeaker = "on"'
    (file := tmp_path / "settings.toml").write_text(text)
    found = load(file)
    assert (found.state_dir, found.oled.address, found.voice.speaker) == (Path.home() / "pirates", 0x3D, "auto")


def test_games_that_were_saved_in_a_folder_called_home_are_found_there(tmp_path):
    (saved := tmp_path / "$HOME/pirates").mkdir(parents=True)
    assert reading.from_text('state_dir = "$HOME/pirates"', tmp_path / "settings.toml").state_dir == saved


def test_a_choice_that_has_a_capital_can_be_typed_in_any_case():
    assert one_of("Short", "Long")(" long") == "Long"
