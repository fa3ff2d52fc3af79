"""What a box with no terminal plays by while its settings file has a mistake."""

from __future__ import annotations

import difflib
import logging
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import Unusable
from companion.storage import files
from companion.storage.settings import reading
from companion.storage.settings.checks import Wrong
from companion.storage.settings.values import PRESETS, Settings, default_state_dir
from companion.storage.textfile import read_text

LAST_GOOD = "last-good-settings.toml"
MOST_LINES = 500  # several times the longest honest file

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mistake:
    """What is wrong with the settings file."""

    sentence: str  # without the file's name
    last_good: bool  # whether good settings were kept from before; the defaults stand in otherwise


def load_anyway(path: Path | None = None) -> tuple[Settings, Mistake | None]:
    """The file's settings, or else the last good ones with the handset that the file seems to mean."""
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
    # Whoever names another wiring has fitted it, and could read the mistake on no other.
    if (meant := _handset_in(path)) and (not last_good or _panel(meant) != _panel(settings)):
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


def _handset_in(path: Path) -> Settings | None:
    """The wiring that the file names, however it is spelt, and each sound line about the panel and the buttons."""
    try:
        lines = [line.partition("#")[0].strip() for line in read_text(path).split("\n")[:MOST_LINES]]
    except Unusable:
        return None
    section, sound = "", []
    for line in lines:
        if line.startswith("["):
            section = line.strip("[] ")
        elif section in ("oled", "buttons") and _is_sound(f"{section}.{line}", path):
            sound.append(f"{section}.{line}")
    named = [f'wiring = "{name}"' for line in lines for name in _wirings_in(line)][:1]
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
        return len(line) <= reading.LONGEST_LINE and bool(reading.schema(path)(tomllib.loads(line)))
    except (tomllib.TOMLDecodeError, Wrong, RecursionError):
        return False
