"""The values of a game record that every game shares."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Generic, TypeAlias, TypeVar

from companion.errors import Malformed

FORMAT = 1
# The keys that a move of any game may have beside its own.
MARKS = ("allowed", "joined")
# A key of four letters with one slip in it is still this like the right one.
ALIKE = 0.7

Line: TypeAlias = Mapping[str, Any]
Choice: TypeAlias = bool | int | str
Move = TypeVar("Move")
Table = TypeVar("Table")


def check_keys(line: Line, known: Collection[str], also: Collection[str] = MARKS) -> None:
    """A mistyped key must not be passed over: the line would get another verdict with no word.

    `also` are keys that are read elsewhere, and that a mistyped one may have been meant for.
    """
    for key in line:
        if key not in known:
            if meant := get_close_matches(key.strip().lower(), [*known, *also], 1, ALIKE):
                raise _mistyped(key, meant[0])
            raise Malformed(f"has the key {quoted(key)}, which is none of {', '.join(known)}")


def check_spelling(line: Line, needed: str) -> None:
    """For a key that must be read before the line's other keys can be known."""
    if needed in line:
        return
    keys = {key.strip().lower(): key for key in line}
    if near := get_close_matches(needed, keys, 1, ALIKE):
        raise _mistyped(keys[near[0]], needed)


def wrong_value(key: str, value: object, wanted: str) -> Malformed:
    if value is None:
        return Malformed(f'has no "{key}", which must be {wanted}')
    bare = isinstance(value, str) and (value.isdigit() or value.lower() in ("true", "false"))
    return Malformed(f'has {quoted(value)} for "{key}", which must be {wanted}' + ", with no quotes" * bare)


def quoted(value: object) -> str:
    """As the file spells it, but short."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 30 else text[:29] + "…"


def _mistyped(key: str, meant: str) -> Malformed:
    return Malformed(f'has the unknown key {quoted(key)}; did you mean "{meant}"?')


@dataclass(frozen=True)
class Entry(Generic[Move]):
    """A move as the record holds it."""

    move: Move
    allowed: bool = False  # the table overruled the referee
    joined: bool = False  # it came with the move before it, and is undone with it


@dataclass(frozen=True)
class HouseRule:
    """A choice that the table makes before a game."""

    key: str
    label: str  # at most 12 characters
    choices: Mapping[Choice, str]  # each value with its name of at most 7 characters; the default comes first

    @property
    def default(self) -> Choice:
        return next(iter(self.choices))

    def allows(self, value: object) -> bool:
        # True equals 1 in Python, but is no value for an ace.
        return any(type(value) is type(choice) and value == choice for choice in self.choices)


@dataclass(frozen=True)
class Header:
    """A record's first line, checked."""

    game: str
    players: tuple[str, ...]
    first: int
    options: Mapping[str, Choice]  # every house rule of the game
    deal: Line = field(default_factory=dict)  # all further keys, for the game to check

    def as_line(self) -> Line:
        shared = {"format": FORMAT, "game": self.game, "players": list(self.players), "first": self.first}
        return {**shared, **self.deal, "options": dict(self.options)}


@dataclass(frozen=True)
class Outcome:
    """Whether a game is over, and who has won it."""

    over: bool = False
    winner: str | int | None = None  # a seat, "draw", or the game's own word for a side
    scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] = ()  # the seats, for the evening's tally
    starts_next: int | None = None  # who starts a rematch; None draws lots
    roles: tuple[str, ...] = ()  # of each seat, once a game with secret roles is over


@dataclass(frozen=True)
class Row:
    """One labelled row of the public table, as a phone shows it."""

    label: str
    cards: tuple[str, ...] = ()  # as a record spells them; "BACK" for one that lies face down
    note: str = ""


@dataclass(frozen=True)
class PublicTable:
    """What anyone at the table can see."""

    turn: int | None
    headline: str
    seats: tuple[str, ...]  # a note for each seat, such as "dead, a hunter"
    rows: tuple[Row, ...]
