"""The edge of the record: a line of the file becomes a typed entry here, and an entry becomes a line."""

from __future__ import annotations

from typing import Any

from companion.engine.record import Entry, Line, Move
from companion.engine.rules import Rules
from companion.errors import Malformed

UNDO: Line = {"move": "undo"}
MARKS = ("allowed", "joined")


def read_entry(rules: Rules[Any, Move], line: Line) -> Entry[Move] | None:
    """None stands for an undo."""
    if not isinstance(line.get("move"), str):
        raise Malformed('has no "move" that names a kind of move')
    if line["move"] == UNDO["move"]:
        return None
    move = rules.read({key: value for key, value in line.items() if key not in MARKS})
    return Entry(move, *(_mark(line, key) for key in MARKS))


def write_entry(rules: Rules[Any, Move], entry: Entry[Move]) -> Line:
    return {**rules.write(entry.move), **{key: True for key in MARKS if getattr(entry, key)}}


def _mark(line: Line, key: str) -> bool:
    if not isinstance(value := line.get(key), bool | None):
        raise Malformed(f'has {value!r:.30} for "{key}", which must be true or false')
    return bool(value)
