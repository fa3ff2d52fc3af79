"""Finds the settings file and reads it, or says in one sentence what is wrong with it."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.errors import Unusable
from companion.storage.settings import checks
from companion.storage.settings.checks import Check, Wrong, flag, one_of, or_false, pin, table, whole
from companion.storage.settings.values import (
    FOLDER,
    PRESETS,
    RESET_PIN,
    BuzzerSettings,
    CameraSettings,
    Settings,
    VoiceSettings,
    WebSettings,
)
from companion.storage.textfile import read_text

FORMAT = 1
NAME = "settings.toml"
SYSTEM_FILE = Path("/etc") / FOLDER / NAME
SERVICE_STATE = Path("/var/lib") / FOLDER
# The longest honest line is a list of names. tomllib takes minutes and gigabytes over a key with thousands of dots.
LONGEST_LINE = 2000
# The pins that each bus takes for itself, by bus and port. SPI claims both of its chip selects.
BUS_PINS = {("i2c", 1): (2, 3), ("spi", 0): (7, 8, 9, 10, 11), ("spi", 1): (19, 20, 21)}
USUAL_PORT = {"i2c": 1, "spi": 0}
DAY_SECONDS = 86_400
# Countries whose mains is 60 Hz throughout. Japan has both.
SIXTY_HERTZ = re.findall(r"\w+", "BR CA CO CR CU DO EC GT HN KR MX NI PA PE PH PR SA SV TW US VE")


def find() -> Path | None:
    if named := os.environ.get("COMPANION_CONFIG"):
        return Path(named)
    own = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")) / FOLDER / NAME
    return next((path for path in (own, SYSTEM_FILE) if os.path.lexists(path)), None)


def load(path: Path | None = None) -> Settings:
    """Reads the file given, or the one that `find` finds. With no file at all, every setting has its default."""
    path = path or find()
    return Settings() if path is None else from_text(read_text(path), path)


def from_text(text: str, path: Path) -> Settings:
    """As though that file held this text."""
    document = _parse(text, path)
    try:
        _check_format(document.get("format", FORMAT))
        settings = _without_idle_reset(_settings(path, schema(path)(document)))
        _check_together(settings)
    except Wrong as wrong:
        if game := _game_with_the_rule(wrong.key):
            wrong = Wrong(f"is a house rule; move the line under [house_rules.{game}]", *wrong.key)
        key = ".".join(part if re.fullmatch(r"[\w-]{1,40}", part) else json.dumps(part[:40]) for part in wrong.key)
        sentence = f"{path}: {key}: {wrong}"
        raise Unusable(sentence if sentence.endswith("?") else sentence + ".") from None
    return settings


def played_in(settings: Settings) -> Path:
    """The state folder of whoever plays by these settings. For the box's file that is the service, whoever asks."""
    by_default = settings.state_dir == Settings().state_dir
    if by_default and settings.source == SYSTEM_FILE and SERVICE_STATE.is_dir():
        return SERVICE_STATE
    return settings.state_dir


def _parse(text: str, path: Path) -> dict[str, Any]:
    text = re.sub(r"[^\S\t\n]", " ", text)  # a line pasted from a web page may have no-break spaces
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Unusable(f"{path}: line {number}: is too long or too deeply nested to be a setting.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        number = next(number for number, line in enumerate(lines, 1) if re.search(r"=\s*[\[{]", line))
        raise Unusable(f"{path}: line {number} or later: is nested too deeply to be a setting.") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
        raise Unusable(f"{path}: line {number}: {_syntax_cause(cause, lines[number - 1])}.") from None


def _syntax_cause(cause: str, line: str) -> str:
    code = line.partition("#")[0]
    if re.search("[“”‘’]", code):
        return 'has curly quotes; type plain ones (")'
    if re.search(r"[\u200b\ufeff]", code):
        return "has an invisible character that is not a plain space; type the line again"
    if cause.startswith("Invalid statement"):
        return "is neither a setting (name = value), a [section] nor a # comment"
    if cause.startswith("Cannot declare"):
        return "sets something that is already set; keep the lines of a [section] together, with no dot in their names"
    if cause.startswith("Cannot overwrite"):
        return "sets something that is already set"
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", code):
        return "has true or false with capitals; type it in lower case"
    if re.search(r'=\s*"[^"]*\\', code):
        return "has a backslash between double quotes; put a path in single ones (')"
    if cause.startswith("Expected newline") and "=" in code:
        return _after_the_value(code)
    if cause.startswith("Unclosed array"):
        return "is in or after a list that lacks a comma or its closing ]"
    if cause.startswith("Invalid value"):
        return "has a value that is not a number, true, false, a [list] or text in quotes"
    return f"is not valid TOML: {cause[0].lower()}{cause[1:80]}"


def _after_the_value(code: str) -> str:
    """Where to take the rest out would leave another number, the advice is the key's own form."""
    forms = {
        r"\baddress\s*=(?!\s*0x)": "needs an address with 0x before it, such as 0x3C",
        r"\bsize\s*=": "needs a width and a height in brackets, such as [1920, 1080]",
        r"_after\s*=": "needs a plain number of seconds, such as 300",
        r"=\s*0\d": "has a number that begins with 0; take the 0 out",
    }
    causes = (cause for sign, cause in forms.items() if re.search(sign, code) and not code.rstrip().endswith(","))
    return next(causes, "has more after its value, such as a unit or a comma; take that out")


def _check_format(version: Any) -> None:
    # Before any other key: a later file may well hold settings that this version has never heard of.
    if type(version) is int and version > FORMAT:
        raise Wrong(f"is from a later version of the program, and this one reads only format {FORMAT}", "format")


def schema(path: Path) -> Check:
    folder, port, seconds = checks.path_beside(path), whole(0, 65535, "a port"), whole(1, DAY_SECONDS, "seconds")
    optional_pin = or_false(pin)
    buttons = dict.fromkeys(("a", "b", "c"), optional_pin) | dict.fromkeys(("previous", "next", "ok", "back"), pin)
    oled = {
        "controller": one_of("ssd1306", "sh1106", "ssd1309"),
        "bus": one_of(*USUAL_PORT),
        "upside_down": flag,
        "port": whole(0, 31),
        "address": checks.i2c_address,
        "device": whole(0, 2),
        "dc": pin,
        "reset": optional_pin,
        "dim_after": seconds,
        "blank_after": seconds,
    }
    camera = {
        "kind": one_of("auto", "pi", "usb", "folder", "none"),
        "device": checks.webcam,
        "size": checks.frame_size,
        "folder": folder,
        "mains_hz": one_of(50, 60),
    }
    general = {
        "format": one_of(FORMAT),
        "wiring": one_of(*PRESETS),
        "wifi_country": checks.country,
        "gpio_chip": whole(0, 255),
        "players": checks.names,
        "state_dir": folder,
        "recordings_mb": whole(1, 1_000_000),
        "hands_free": flag,
    }
    sections: dict[str, Mapping[str, Check]] = {
        "buttons": buttons,
        "oled": oled,
        "camera": camera,
        "buzzer": {"pin": optional_pin, "passive": flag, "active_low": flag},
        "voice": {"enabled": flag, "speaker": or_false(checks.speaker)},
        "web": {"enabled": flag, "host": checks.listening_address, "port": port, "handset_port": port},
    }
    homes = _homes(general, sections)
    off = {"camera": 'to do without it, write kind = "none"', "buzzer": "to do without it, write pin = false"}
    tables = {
        name: table(keys, homes | ({"enabled": off[name]} if name in off else {})) for name, keys in sections.items()
    }
    return table(general | tables | {"house_rules": partial(_house_rules, homes)}, homes)


def _homes(general: Iterable[str], sections: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """A line that is added at the end of the file falls in its last section."""
    homes = dict.fromkeys(general, "move the line above the first [section]")
    for name, keys in sections.items():
        homes[name] = f"put the line under [{name}], without the '{name}.'"
        homes |= {key: f"{homes[key]} or [{name}]" if key in homes else f"move the line under [{name}]" for key in keys}
    return homes


def _house_rules(homes: Mapping[str, str], value: Any) -> Any:
    # Imported here so that `blank`, which runs when all else has failed, does not depend on the games.
    from companion.games import GAMES

    games = {name: {rule.key: one_of(*rule.choices) for rule in game.house_rules} for name, game in GAMES.items()}
    return table({name: table(rules, homes) for name, rules in games.items()})(value)


def _game_with_the_rule(key: tuple[str, ...]) -> str | None:
    """Of a key that stands outside that game's section."""
    from companion.games import GAMES

    games = [name for name, game in GAMES.items() if any(rule.key == key[-1] for rule in game.house_rules)]
    return games[0] if games and not set(games) & set(key) else None


def _settings(path: Path, given: dict[str, Any]) -> Settings:
    given.pop("format", None)
    preset = PRESETS[given.get("wiring", Settings.wiring)]
    buttons = {**preset.buttons, **given.pop("buttons", {})}
    oled, camera = given.pop("oled", {}), given.pop("camera", {})
    oled.setdefault("port", USUAL_PORT[oled.get("bus", preset.oled.bus)])
    if oled.get("bus") == "spi" or oled.get("controller") == "ssd1309":
        oled.setdefault("reset", RESET_PIN)
    # Naming a folder or a webcam is meant to choose it.
    camera.setdefault("kind", "folder" if "folder" in camera else "usb" if "device" in camera else "auto")
    if given.get("wifi_country") in SIXTY_HERTZ:
        camera.setdefault("mains_hz", 60)
    return Settings(
        source=path,
        buttons={name: number for name, number in buttons.items() if number is not None},
        oled=replace(preset.oled, **oled),
        camera=CameraSettings(**camera),
        buzzer=BuzzerSettings(**given.pop("buzzer", {})),
        voice=VoiceSettings(**given.pop("voice", {})),
        web=WebSettings(**given.pop("web", {})),
        **given,
    )


def _without_idle_reset(settings: Settings) -> Settings:
    """Most I2C panels have no reset line, so there a pin that has another use is none."""
    oled = settings.oled
    used = (*settings.buttons.values(), settings.buzzer.pin, *BUS_PINS.get((oled.bus, oled.port), ()))
    return replace(settings, oled=replace(oled, reset=None)) if oled.bus == "i2c" and oled.reset in used else settings


def _check_together(settings: Settings) -> None:
    oled, web = settings.oled, settings.web
    if settings.camera.kind == "folder" and settings.camera.folder is None:
        raise Wrong('must be given when kind is "folder"', "camera", "folder")
    if web.port == web.handset_port != 0:
        raise Wrong(f"is {web.port}, and so is web.handset_port; they must differ", "web", "port")
    wanted = {("oled", "dc"): oled.dc, ("oled", "reset"): oled.reset} if oled.bus == "spi" else {}
    wanted |= {("buttons", name): number for name, number in settings.buttons.items()}
    wanted["buzzer", "pin"] = settings.buzzer.pin
    taken = dict.fromkeys(BUS_PINS.get((oled.bus, oled.port), ()), f"the OLED's {oled.bus.upper()} bus")
    for key, number in wanted.items():
        if number in taken:
            raise Wrong(f"GPIO {number} is also used by {taken[number]}", *key)
        if number is not None:
            taken[number] = ".".join(key)
