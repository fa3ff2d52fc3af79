"""Checks of single values. Each returns the value to use, or says what the key should have held."""

from __future__ import annotations

import difflib
import ipaddress
import json
import os
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from companion.ui import player_names
from companion.ui.screen import LONGEST_NAME

Check = Callable[[Any], Any]
LONGEST_QUOTE = 40
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")  # the list that raspi-config goes by


class Wrong(Exception):
    """The cause, and the key that it lies under, which grows as the error leaves each table."""

    def __init__(self, cause: str, *key: str) -> None:
        super().__init__(cause)
        self.key = key


def table(checks: Mapping[str, Check], homes: Mapping[str, str] | None = None) -> Check:
    """`homes` says where a key belongs that has strayed here from another section."""

    def check(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _expected("a section of its own, headed in square brackets", value)
        checked = {}
        for key, item in value.items():
            if key not in checks:
                raise Wrong(f"is not a setting; {(homes or {}).get(key) or _suggestion(key, checks)}", key)
            try:
                checked[key] = _quoted_or_not(checks[key], item)
            except Wrong as wrong:
                raise Wrong(str(wrong), key, *wrong.key) from None
        return checked

    return check


def one_of(*choices: Any) -> Check:
    def check(value: Any) -> Any:
        for choice in choices:
            if type(choice) is type(value) and str(choice).lower() == str(value).strip().lower():
                return choice
        *others, last = map(_quoted, choices)
        raise _expected(f"{', '.join(others)} or {last}" if others else last, value)

    return check


def whole(least: int, most: int, meaning: str = "a whole number") -> Check:
    def check(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise _expected(f"{meaning} from {least} to {most}", value)
        return value

    return check


def or_false(check: Check) -> Check:
    """For a part that may be left unwired."""
    return lambda value: None if value is False else check(value)


def path_beside(file: Path) -> Check:
    def check(value: Any) -> Path:
        if not isinstance(value, str) or not value.strip() or not value.isprintable():
            raise _expected("a path in single quotes", value)
        typed, meant = (file.absolute().parent / os.path.expanduser(it) for it in (value, os.path.expandvars(value)))
        return typed if os.path.exists(typed) else meant  # the first release saved games in a folder called $HOME

    return check


flag = one_of(True, False)
pin = whole(2, 27, "a GPIO (BCM) number")  # 0 and 1 belong to a HAT's own memory


def i2c_address(value: Any) -> int:
    if type(value) is int and value in (0x78, 0x7A):
        return value // 2  # as it is marked on a panel, with the bit for writing
    if type(value) is not int or not 0x08 <= value <= 0x77:
        raise _expected("an I2C address such as 0x3C", value)
    return value


def listening_address(value: Any) -> str:
    try:
        return str(ipaddress.IPv4Address(value if isinstance(value, str) else ""))
    except ValueError:
        raise _expected('an address of this machine, such as "0.0.0.0" or "127.0.0.1"', value) from None


def country(value: Any) -> str | None:
    """Empty for none, so that a file can show where it goes."""
    code = value.strip().upper() if isinstance(value, str) else "?"
    listed = not COUNTRIES.exists() or f"\n{code}\t" in COUNTRIES.read_text("utf-8")
    if code and not (re.fullmatch("[A-Z]{2}", code) and listed):
        raise _expected('a country\'s two letters, such as "GB" or "US"', value)
    return code or None


def webcam(value: Any) -> int | str:
    if (type(value) is int and 0 <= value < 256) or (isinstance(value, str) and value.startswith("/")):
        return value
    raise _expected('a number such as 0, or a path such as "/dev/video0"', value)


def speaker(value: Any) -> str | None:
    if isinstance(value, str) and value.lower() in ("false", "off", "no", "none"):
        return None
    if value is True or str(value).lower() in ("auto", "true", "on", "yes"):
        return "auto"
    if not isinstance(value, str) or not re.fullmatch(r"\w[\w:,=.-]{0,80}", value, re.ASCII):
        raise _expected('"auto", false, or a name from aplay -L such as "default"', value)
    return value


def frame_size(value: Any) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise _expected("a width and a height, such as [1920, 1080]", value)
    width, height = map(whole(480, 4096, "two numbers"), value)
    return width, height


def names(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise _expected('a list of names, such as ["Anne", "Bart"]', value)
    tidied: dict[str, str] = {}
    for typed in value:
        name = player_names.tidied(typed)
        if not player_names.is_name(name):
            raise _expected(f"names of 1 to {LONGEST_NAME} printable characters", typed)
        if name.casefold() in tidied:
            raise Wrong(f"has {_quoted(name)} twice")
        if player_names.looks(name) in map(player_names.looks, tidied.values()):
            raise Wrong(f"has {_quoted(name)}, which looks like another name on the box's screen")
        tidied[name.casefold()] = name
    return tuple(tidied.values())


def _expected(what: str, value: Any) -> Wrong:
    return Wrong(f"must be {what}, not {_quoted(value)}")


def _quoted_or_not(check: Check, value: Any) -> Any:
    """Where text will not do, "12" can only mean 12."""
    try:
        return check(value)
    except Wrong:
        if isinstance(value, dict):
            raise
        return check(list(map(_unquoted, value)) if isinstance(value, list) else _unquoted(value))


def _unquoted(value: Any) -> Any:
    plain = isinstance(value, str) and re.fullmatch(r"true|false|[1-9][0-9]{0,8}|0|0x[0-9A-Fa-f]{1,2}", value)
    return tomllib.loads(f"value = {value}")["value"] if plain else value


def _suggestion(key: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(key.lower()[:LONGEST_QUOTE], known, n=1, cutoff=0.7)
    return f"did you mean {close[0]}?" if close else f"this section takes {', '.join(known)}"


def _quoted(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a section" if isinstance(value, dict) else "this list"
    if type(value) is int and value.bit_length() > 64:
        return "so long a number"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
