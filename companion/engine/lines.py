"""The edge of the record: a line of the file becomes a typed entry here, and an entry becomes a line."""

from __future__ import annotations

from typing import Any

from companion.engine.fields import flag
from companion.engine.record import MARKS, Entry, Line, Move, check_keys, check_spelling, wrong_value
from companion.engine.rules import Rules
from companion.errors import Malformed

UNDO: Line = {"move": "undo"}


def read_entry(rules: Rules[Any, Move], line: Line) -> Entry[Move] | None:
    """None stands for an undo."""
    if "format" in line and "move" not in line:
        raise Malformed("is a second header; a file holds one game")
    check_spelling(line, "move")
    if not isinstance(kind := line.get("move"), str):
        raise wrong_value("move", kind, "a kind of move")
    marks = [line.get(key) is not None and flag(key, line[key]) for key in MARKS]
    plain = {key: value for key, value in line.items() if key not in MARKS} | {"move": kind.strip().lower()}
    if plain["move"] == UNDO["move"]:
        check_keys(plain, UNDO)
        return None
    return Entry(rules.read(plain), *marks)


def write_entry(rules: Rules[Any, Move], entry: Entry[Move]) -> Line:
    return {**rules.write(entry.move), **{key: True for key in MARKS if getattr(entry, key)}}
