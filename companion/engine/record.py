"""The values of a game record that every game shares."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from companion.errors import Malformed

FORMAT = 1
# Two names and a verb fit on one line of the OLED.
LONGEST_NAME = 10

Line: TypeAlias = Mapping[str, Any]
Choice: TypeAlias = bool | int | str
Move = TypeVar("Move")


def check_keys(line: Line, known: Collection[str]) -> None:
    """A mistyped key must not be passed over: the line would get another verdict with no word."""
    for key in line:
        if key not in known:
            raise Malformed(f"has the key {key!r:.30}, which is none of {', '.join(known)}")


@dataclass(frozen=True)
class Entry(Generic[Move]):
    """A move as the record holds it."""

    move: Move
    allowed: bool = False  # the table overruled the referee
    joined: bool = False  # it came with the move before it, and is undone with it


@dataclass(frozen=True)
class HouseRule:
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
    over: bool = False
    winner: str | int | None = None  # "davy", "hunters", a seat or "draw"
    scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] = ()  # the seats, for the evening's tally
    starts_next: int | None = None  # who starts a rematch; None draws lots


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
