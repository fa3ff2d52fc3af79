"""A game's move is a dataclass, and the keys of its line in a record are that class's fields."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, fields
from typing import Any, TypeAlias, TypeVar

from companion.engine.record import Line, check_keys, quoted, wrong_value
from companion.errors import Malformed

Kind = TypeVar("Kind")
Reader: TypeAlias = Callable[[str, Any], object]  # given a key and its value. Raises Malformed


def kind_named(line: Line, kinds: Mapping[str, type[Kind]]) -> type[Kind]:
    if line["move"] not in kinds:
        raise wrong_value("move", line["move"], f"one of {', '.join(kinds)} or undo")
    return kinds[line["move"]]


def read_fields(kind: type[Kind], line: Line, readers: Mapping[str, Reader]) -> Kind:
    """A key that is null counts as left out, which only a field with a default may be."""
    defaults = _defaults(kind)
    check_keys(line, ("move", *defaults))
    given = (key for key, default in defaults.items() if default is MISSING or line.get(key) is not None)
    return kind(**{key: readers[key](key, needed(line, key)) for key in given})


def write_fields(move: object) -> dict[str, Any]:
    """Those that differ from their defaults."""
    return {key: _listed(value) for key, default in _defaults(move).items() if (value := getattr(move, key)) != default}


def needed(line: Line, key: str) -> Any:
    if line.get(key) is None:
        raise Malformed(f'has no "{key}"')
    return line[key]


def whole(key: str, value: object, wanted: str = "a whole number") -> int:
    if type(value) is not int:
        raise wrong_value(key, value, wanted)
    return value


def seat(key: str, value: object) -> int:
    return whole(key, value, "the number of a seat")


def flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_value(key, value, "true or false")
    return value


def word(key: str, value: object, words: Collection[str]) -> str:
    if not isinstance(value, str) or (found := value.strip().lower()) not in words:
        raise wrong_value(key, value, " or ".join(map(quoted, words)))
    return found


def card(key: str, value: object, names: Collection[str], such_as: str) -> str:
    if (name := value.strip().upper() if isinstance(value, str) and value.isascii() else "") not in names:
        raise Malformed(f'has {quoted(value)} in "{key}", which is no card such as {such_as}')
    return name


def each(key: str, value: object, reader: Reader, wanted: str = "a list of cards") -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise wrong_value(key, value, wanted)
    return tuple(reader(key, item) for item in value)


def _defaults(kind: Any) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind)}


def _listed(value: object) -> object:
    return list(map(_listed, value)) if isinstance(value, tuple) else value
