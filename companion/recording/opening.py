"""How the match stood when a recording began."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from companion.engine.lines import read_entry
from companion.engine.record import FORMAT, Header, Line
from companion.engine.rules import Rules
from companion.errors import Malformed, Unusable
from companion.games import GAMES
from companion.recording.script import LAYOUT, RECORD, Script
from companion.recording.spelling import COMMAS, items, plain
from companion.storage import journal
from companion.storage.textfile import read_text
from companion.ui.player_names import checked_names

DESCRIBED = ("game", "players", "first", "rules")


def recorded_game(script: Script) -> tuple[tuple[Line, ...] | None, tuple[int, ...]]:
    """Its lines, if there is one, and their numbers in the file."""
    path = script.path.with_name(RECORD)
    if not path.exists():
        if any(step.at is not None for step in script.steps) or "from" in script.settings:
            raise Unusable(f"{path}: is missing; this recording needs its game.")
        return None, ()
    judged = journal.judge(path)
    if judged.foul:
        raise Unusable(f"{path}: line {judged.foul[0]}: holds a foul, so no replay can give it: {judged.foul[1]}.")
    return (judged.header.as_line(), *judged.lines[1:]), judged.numbers


def header(script: Script, recorded: Sequence[Line] | None) -> Header:
    """The recorded game's own, or else that of the lines `game`, `players`, `first` and `rules`."""
    given = script.settings
    if recorded and not any(name in given for name in DESCRIBED):
        return journal.parse_header(recorded[0])
    for name in ("game", "players"):
        if name not in given:
            raise Unusable(f"{script.path}: line 1: needs a line '{name} ...' to say what is played, and by whom.")
    by_any_name = {_letters(name): game for game in GAMES.values() for name in (game.name, game.title)}
    if (game := by_any_name.get(_letters(given["game"].what))) is None:
        raise script.error(given["game"], f"the game must be {' or '.join(GAMES)}")
    try:
        players = checked_names(items(given["players"].what.rstrip(COMMAS)))
    except ValueError as error:
        cause = str(error)[0].lower() + str(error)[1:].rstrip(".")
        raise script.error(given["players"], f"{cause}; commas go between names") from None
    if len(players) not in game.seats:
        raise script.error(given["players"], f"{game.title} is not for {len(players)}; commas go between names")
    first = script.seat("first", players, 1)
    line = {"format": FORMAT, "game": game.name, "players": list(players), "first": first}
    try:
        return journal.parse_header({**line, "options": _rules(game, given["rules"].what) if "rules" in given else {}})
    except Malformed as error:
        raise script.error(given["rules"], str(error)) from None


def layout(script: Script) -> dict[str, Any]:
    path = script.path.with_name(LAYOUT)
    try:
        found = json.loads(read_text(path)) if path.exists() else {}
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise Unusable(f"{path}: is not a JSON object.")
    return found


class KnownRoles:
    """A recording holds no role, so a reveal gives what the recorded game revealed, or what a role's own line says."""

    def __init__(self, script: Script, header: Header, to_come: Sequence[Line] | None) -> None:
        self._path = script.path
        game = GAMES[header.game]
        roles = game.roles
        self._single = [role.id for role in roles.single] if roles else []
        self._common = roles.common.id if roles else ""
        self._given = {seat: role for role in self._single if (seat := script.seat(role, header.players, 0))}
        self._revealed: Iterator[str] | None = None
        if to_come is not None:
            # The notice that an undo leaves repeats a role, and asks for none.
            shown = ((line["role"], read_entry(game, line)) for line in to_come if "role" in line)
            self._revealed = (role for role, entry in shown if entry and not game.is_notice(entry.move))

    def deal(self, seats: Sequence[int]) -> None:
        """Nothing is drawn: the roles are those that the recording shows."""

    def role(self, seat: int) -> str:
        if self._given:
            return self._given.get(seat, self._common)
        if self._revealed is None:
            raise Unusable(f"{self._path}: a move reveals a role, so it needs a line such as '{self._single[0]} 2'.")
        return next(self._revealed, self._common)


def _rules(game: Rules[Any, Any], text: str) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    choices = {(rule.key, str(choice).lower()): choice for rule in game.house_rules for choice in rule.choices}
    for pair in filter(None, re.split(r"[,;\s]+", re.sub(r" ?[=:] ?", "=", re.sub("['\"]", "", plain(text))))):
        key, equals, value = pair.partition("=")
        if not equals:
            raise Malformed(f"{key!r:.30} has no '='; write each house rule as name=value")
        if key in rules:
            raise Malformed(f"{key!r} is given twice")
        rules[key] = choices.get((key, value), value)
    return rules


def _letters(name: str) -> str:
    return re.sub(r"and|[\W_]", "", plain(name))
