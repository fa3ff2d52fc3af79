"""Writing, reading and judging a game record."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.engine import fields
from companion.engine.game import Game
from companion.engine.history import History
from companion.engine.lines import read_entry
from companion.engine.record import FORMAT, Choice, Header, Line, check_keys, check_spelling, wrong_value
from companion.errors import Foul, LaterFormat, Malformed, Unusable
from companion.games import GAMES
from companion.storage.disk import Disk
from companion.storage.jsonlines import Lines
from companion.storage.textfile import read_bytes

HEADER_KEYS = ("format", "game", "players", "first", "options")


@dataclass(frozen=True)
class Judged:
    """A record, played as far as it is legal."""

    header: Header
    lines: tuple[Line, ...]  # every whole line, the header and undone moves too
    numbers: tuple[int, ...]  # of those lines in the file, which may hold comments and blank lines too
    history: History[Any, Any] | None  # None where the deal itself is a foul
    foul: tuple[int, Foul] | None  # with its line in the file
    torn: int | None  # the last line, where a power cut left only its start


class Journal:
    """Writes one record."""

    def __init__(self, path: Path, disk: Disk, lines: Sequence[Line] = ()) -> None:
        self.path = path
        self.lines = list(lines)
        self._disk = disk
        self._bytes = bytearray(encode(lines))
        # The first write replaces the file, so that no header is ever torn and a torn last line is gone.
        self._mine = False

    def write(self, lines: Sequence[Line]) -> None:
        more = encode(lines)
        if self._mine:
            self._disk.append(self.path, self._bytes, more)
        else:
            self._disk.put(self.path, bytes(self._bytes) + more)
        self._mine = True
        self._bytes += more
        self.lines += lines


def encode(lines: Iterable[Line]) -> bytes:
    return "".join(json.dumps(line, separators=(",", ":"), ensure_ascii=False) + "\n" for line in lines).encode()


def judge(path: Path, data: bytes | None = None) -> Judged:
    """Raises Unusable, naming the file and the line, for all that is no well-formed record.

    `data` is the file's, where it has been read already.
    """
    file = Lines(path, read_bytes(path) if data is None else data)
    try:
        lines = iter(file)
        if (first := next(lines, None)) is None:
            raise Malformed("is empty, where a record has its header")
        if type(version := first.get("format")) is int and version > FORMAT:
            raise LaterFormat.of(f"{path}: line {file.number}", version, FORMAT)
        return _fold(file, first, lines)
    except Malformed as error:
        sentence = f"{path}: line {file.number}: {str(error).rstrip('.')}"
        raise Unusable(sentence if sentence.endswith("?") else f"{sentence}.") from None


def _fold(file: Lines, first: Line, rest: Iterator[Line]) -> Judged:
    header, lines = parse_header(first), {file.number: first}
    game, history, foul = GAMES[header.game], None, None
    try:
        history = History(game, header)
        for line in rest:
            lines[file.number] = line
            history.follow(line)
    except Foul as error:
        foul = file.number, error
    # What follows a foul cannot be judged, but must still be a record.
    for line in rest:
        lines[file.number] = line
        read_entry(game, line)
    return Judged(header, tuple(lines.values()), tuple(lines), history, foul, file.torn)


def parse_header(line: Line) -> Header:
    for key in ("format", "game"):
        check_spelling(line, key)
    version, name, players, first = (line.get(key) for key in ("format", "game", "players", "first"))
    if "format" not in line:
        raise Malformed(f'a record begins with a header that has "format":{FORMAT}')
    if type(version) is not int or version != FORMAT:
        raise wrong_value("format", version, f"the number {FORMAT}")
    if not isinstance(name, str) or (game := GAMES.get(name.strip().lower())) is None:
        raise wrong_value("game", name, " or ".join(GAMES))
    for rule in game.house_rules:
        if rule.key in line and rule.key not in game.deal_keys:
            raise Malformed(f'has the house rule "{rule.key}" beside "options"; it belongs inside')
    check_keys(line, (*HEADER_KEYS, *game.deal_keys), also=[rule.key for rule in game.house_rules])
    if not isinstance(players, list) or not all(isinstance(player, str) and player.strip() for player in players):
        raise wrong_value("players", players, "a list of names")
    first = fields.seat("first", first)
    deal = {key: value for key, value in line.items() if key not in HEADER_KEYS}
    return Header(game.name, tuple(players), first, _options(game, line.get("options")), deal)


def _options(game: Game[Any, Any], given: object) -> dict[str, Choice]:
    given = {} if given is None else given
    if not isinstance(given, dict):
        raise wrong_value("options", given, "an object")
    rules = {rule.key: rule for rule in game.house_rules}
    for key, value in given.items():
        if key not in rules:
            raise Malformed(f"{key!r:.30} is no house rule of {game.title}, which has {', '.join(rules) or 'none'}")
        if not rules[key].allows(value):
            raise Malformed(f"the house rule {key} must be {' or '.join(map(json.dumps, rules[key].choices))}")
    return game.with_defaults(given)
