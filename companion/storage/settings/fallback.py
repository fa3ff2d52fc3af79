"""What a box with no terminal plays by while its settings file has a mistake."""

from __future__ import annotations

import difflib
import json
import logging
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import Unusable
from companion.storage import files
from companion.storage.settings import reading
from companion.storage.settings.checks import Wrong
from companion.storage.settings.values import PRESETS, Settings, default_state_dir
from companion.storage.textfile import read_bytes, read_text

LAST_GOOD = "last-good-settings.toml"
MOST_LINES = 500  # several times the longest honest file
# The section of each key that no other section has.
HOMES = {"wifi_country": ""} | dict.fromkeys(("controller", "bus", "address", "upside_down", "dc", "reset"), "oled")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mistake:
    """What is wrong with the settings file."""

    sentence: str  # without the file's name
    last_good: bool  # whether good settings were kept from before; the defaults stand in otherwise


def load_anyway(path: Path | None = None) -> tuple[Settings, Mistake | None]:
    """The file's settings, or else the last good ones with the handset and the country that the file seems to mean."""
    if (path := path or reading.find()) is None:
        return Settings(), None
    try:
        return reading.load(path), None
    except Unusable as error:
        sentence = str(error).removeprefix(f"{path}: ")
    try:
        settings, last_good = reading.from_text(read_text(default_state_dir() / LAST_GOOD), path), True
    except Unusable:
        settings, last_good = Settings(source=path), False
    lines = _lines_of(path)
    for line in (line for line in _legible(lines, path) if line.startswith("wifi_country")):
        named = reading.from_text(line, path)
        settings = replace(settings, wifi_country=named.wifi_country) if last_good else named
    # Whoever names another wiring has fitted it, and could read the mistake on no other.
    if (meant := _handset_in(lines, path)) and (not last_good or _panel(meant) != _panel(settings)):
        settings = replace(settings, wiring=meant.wiring, buttons=meant.buttons, oled=meant.oled)
    return settings, Mistake(sentence, last_good)


def keep_as_good(settings: Settings) -> None:
    """In the default state folder, since a file that cannot be read names no other."""
    kept = default_state_dir() / LAST_GOOD
    try:
        data = (read_text(settings.source) if settings.source else "").encode()
        if not kept.is_file() or kept.read_bytes() != data:
            files.replace(kept, data, files.PUBLIC)
    except (OSError, Unusable) as error:
        log.warning("The settings were not kept: %s", error)


def _panel(settings: Settings) -> tuple[object, ...]:
    return settings.wiring, settings.oled.bus, settings.oled.controller, settings.oled.address


def _lines_of(path: Path) -> list[str]:
    """Without their comments, of any kind. A name in another encoding must not hide the lines round it."""
    try:
        data = read_bytes(path)
    except Unusable:
        return []
    lines = data.decode(json.detect_encoding(data), "replace").splitlines()[:MOST_LINES]
    return [re.split(r"#|;|//", line)[0].strip() for line in lines]


def _legible(lines: Sequence[str], path: Path) -> list[str]:
    """The last sound line for each key, however it is quoted. Most keys are known wherever they stand."""
    section, legible = "", dict[str, str]()
    for line in map(str.lower, lines):
        if line.startswith("["):
            section = line.strip("[] ")
        elif found := re.fullmatch(r"\W*(?:(\w+)\.)?(\w+)\W+(\w+)\W*", line[: reading.LONGEST_LINE]):
            (name,) = difflib.get_close_matches(found[2], HOMES, 1, 0.85) or [found[2]]
            key = f"{HOMES.get(name, found[1] or section)}.{name}".lstrip(".")
            legible |= {key: sound} if _is_sound(sound := f'{key} = "{found[3]}"', path) else {}
    return list(legible.values())


def _handset_in(lines: Sequence[str], path: Path) -> Settings | None:
    """The wiring that the file names last, however it is spelt, with the panel and the buttons that it means."""
    named = [f'wiring = "{name}"' for line in lines for name in _wirings_in(line)[:1]][-1:]
    sound = [line for line in _legible(lines, path) if line.startswith(("oled.", "buttons."))]
    # Lines that are sound alone may clash, as two buttons on one pin do.
    for kept in (sound, [line for line in sound if line.startswith("oled.")], []):
        with suppress(Unusable):
            return reading.from_text("\n".join(named + kept), path) if named or kept else None
    return None


def _wirings_in(line: str) -> list[str]:
    """Only a line about the wiring is guessed at, since a player may be called Bonnie or Louise."""
    words = re.findall(r"[a-z]+", line.lower())
    if not difflib.get_close_matches("wiring", words[:1]):
        return []
    return [name for word in words for name in difflib.get_close_matches(word, PRESETS, 1, 0.75)]


def _is_sound(line: str, path: Path) -> bool:
    try:
        return bool(reading.schema(path)(tomllib.loads(line)))
    except (tomllib.TOMLDecodeError, Wrong, RecursionError):
        return False
