"""A record's file as JSON objects, one a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.engine.record import Line
from companion.errors import Malformed, Unusable
from companion.storage.textfile import as_text

# The longest game has some hundreds. Each line that stands keeps a table in memory.
MOST_LINES = 100_000
# Characters: several times a header with seven names.
LONGEST_LINE = 2000
# No line needs more than four levels.
DEEPEST = 16
# Comments, and the fence round a record that was copied from a chat.
ASIDES = ("#", "//", "```")
# What people do to JSON, as it shows in a line that is not.
SLIPS = {
    r"^\[": "begins a JSON list; a record has one JSON object a line, with no brackets round them",
    r",\s*[\]}]|\}\s*,$": "has a comma after the last item; take it out",
    r"[{,:\[]\s*[“”„‘’']": 'has curly or single quotes; type plain double ones (")',
    r"[^\S \t]|[\u200b\ufeff]": "has an invisible character that is not a plain space; type the line again",
    r":\s*(True|False|TRUE|FALSE)\b": "has true or false with capitals; JSON has them in lower case",
}


class Lines:
    """The objects in a file, each parsed only when it is reached, so that the first fault ends the work."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.number = 1  # of the line last reached
        self.torn: int | None = None  # the last line, where a power cut left only its start
        self._texts = as_text(path, data, torn_end=True).split("\n", MOST_LINES)
        if len(self._texts) > MOST_LINES and self._texts[-1]:
            raise Unusable(f"{path}: has more than {MOST_LINES:,} lines, too many to be the record of a game.")

    def __iter__(self) -> Iterator[Line]:
        """Raises Malformed."""
        begun = False
        for number, typed in enumerate(self._texts, 1):
            # Joining two files leaves the second one's byte-order mark in the middle.
            text = typed.strip().lstrip("\ufeff")
            if not text or text.startswith(ASIDES):
                continue
            self.number = number
            try:
                yield _parse(text)
            except Malformed:
                if not (begun and number == len(self._texts) and _is_cut_short(text)):
                    raise
                self.torn = number
            begun = True


def _parse(text: str) -> Line:
    try:
        if len(text) > LONGEST_LINE:
            raise RecursionError
        line = _DECODER.decode(text)
        _check_values(line, DEEPEST)
    except RecursionError:
        raise Malformed("is too long or too deeply nested; a record has one short JSON object a line") from None
    except json.JSONDecodeError as error:
        raise Malformed(_fault(text, error.colno)) from None
    except UnicodeError:
        raise Malformed("holds half of a Unicode character") from None
    if not isinstance(line, dict):
        raise Malformed("is not a JSON object; a record has one a line, with no brackets round them")
    return line


def _fault(text: str, column: int) -> str:
    if _is_cut_short(text):
        return "is cut short; a record has one whole JSON object a line"
    causes = (cause for sign, cause in SLIPS.items() if re.search(sign, text))
    return next(causes, f"is not JSON at column {column}; a record has one JSON object a line")


def _is_cut_short(text: str) -> bool:
    """A line that was closed with the wrong bracket is whole, and mistyped."""
    misclosed = text.endswith(")") or text.count("]") > text.count("[")
    return text.startswith("{") and text.count("{") > text.count("}") and not misclosed


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Malformed(f"has the key {key!r:.30} twice")
        found[key] = value
    return found


def _number(text: str) -> float:
    """Tables and spreadsheets write seat 2 as 2.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _check_values(value: object, depth: int) -> None:
    if depth == 0:
        raise RecursionError
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_values(inner, depth - 1)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
