"""Reading and judging a game record."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.engine.game import Game
from companion.engine.history import History
from companion.engine.record import FORMAT, Choice, Header, Line
from companion.errors import Foul, LaterFormat, Malformed, Unusable
from companion.games import GAMES
from companion.storage.textfile import read_text

# No line needs more than four levels.
DEEPEST = 16


@dataclass(frozen=True)
class Judged:
    """A record, played as far as it is legal."""

    header: Header
    lines: tuple[Line, ...]  # every whole line, the header and undone moves too
    history: History[Any, Any] | None  # None where the deal itself is a foul
    foul: tuple[int, Foul] | None  # with its line in the file
    torn: int | None  # the last line, where a power cut left only its start


def encode(lines: Iterable[Line]) -> bytes:
    return "".join(json.dumps(line, separators=(",", ":"), ensure_ascii=False) + "\n" for line in lines).encode()


def judge(path: Path) -> Judged:
    """Raises Unusable, naming the file and the line, for all that is no well-formed record."""
    numbered, torn = _read(path)
    (number, first), *moves = numbered
    history = foul = None
    try:
        header = parse_header(first)
        try:
            history = History(GAMES[header.game], header)
            for number, line in moves:  # noqa: B007
                history.follow(line)
        except Foul as error:
            foul = number, error
    except Malformed as error:
        raise Unusable(f"{path}: line {number}: {str(error).rstrip('.')}.") from None
    return Judged(header, tuple(line for _, line in numbered), history, foul, torn)


def parse_header(line: Line) -> Header:
    version, name, players, first = (line.get(key) for key in ("format", "game", "players", "first"))
    if type(version) is not int or version != FORMAT:
        raise Malformed(f'a record begins with a header that has "format":{FORMAT}')
    if not isinstance(name, str) or name not in GAMES:
        raise Malformed(f'"game" must be {" or ".join(GAMES)}')
    game = GAMES[name]
    if not isinstance(players, list) or not all(isinstance(player, str) and player.strip() for player in players):
        raise Malformed('"players" must be a list of names')
    if type(first) is not int:
        raise Malformed('"first" must be the number of a seat')
    deal = {key: value for key, value in line.items() if key not in ("format", "game", "players", "first", "options")}
    return Header(name, tuple(players), first, _options(game, line.get("options", {})), deal)


def _options(game: Game[Any, Any], given: object) -> dict[str, Choice]:
    if not isinstance(given, dict):
        raise Malformed('"options" must be an object')
    rules = {rule.key: rule for rule in game.house_rules}
    for key, value in given.items():
        if key not in rules:
            raise Malformed(f"{key!r} is no house rule of {game.title}, which has {', '.join(rules)}")
        if not rules[key].allows(value):
            raise Malformed(f"the house rule {key} must be {' or '.join(map(json.dumps, rules[key].choices))}")
    return {key: given.get(key, rule.default) for key, rule in rules.items()}


def _read(path: Path) -> tuple[list[tuple[int, Line]], int | None]:
    texts = read_text(path, torn_end=True).split("\n")
    lines: list[tuple[int, Line]] = []
    for number, text in enumerate(map(str.strip, texts), 1):
        if not text:
            continue
        try:
            lines.append((number, _parse(text)))
        except Malformed as error:
            if lines and number == len(texts) and _is_cut_short(text):
                return lines, number
            raise Unusable(f"{path}: line {number}: {error}.") from None
        if len(lines) == 1 and type(version := lines[0][1].get("format")) is int and version > FORMAT:
            raise LaterFormat(
                f"{path}: line {number}: is in format {version}, "
                f"but this version reads up to format {FORMAT}; upgrade to open it."
            )
    if not lines:
        raise Unusable(f"{path}: line 1: is empty, where a record has its header.")
    return lines, None


def _parse(text: str) -> Line:
    try:
        line = json.loads(text, object_pairs_hook=_without_repeats)
        _check_values(line, DEEPEST)
    except RecursionError:
        raise Malformed("is nested far too deeply for a line of a record") from None
    except json.JSONDecodeError as error:
        if _is_cut_short(text):
            raise Malformed("is cut short; a record has one whole JSON object a line") from None
        raise Malformed(f"is not JSON at column {error.colno}; a record has one JSON object a line") from None
    except UnicodeError:
        raise Malformed("holds half of a Unicode character") from None
    except ValueError:
        raise Malformed("holds an absurdly long number") from None
    if not isinstance(line, dict):
        raise Malformed("is not a JSON object; a record has one a line")
    return line


def _is_cut_short(text: str) -> bool:
    return text.startswith("{") and text.count("{") > text.count("}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Malformed(f"has the key {key!r} twice")
        found[key] = value
    return found


def _check_values(value: object, depth: int) -> None:
    if depth == 0:
        raise RecursionError
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_values(inner, depth - 1)
