"""The pure half of a game: all that judging a record needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.engine.record import Header, HouseRule, Line, Move, Outcome, PublicTable

Table = TypeVar("Table")


@dataclass(frozen=True)
class Rules(Generic[Table, Move]):
    """A game's moves, and what each does to its table. Both are the game's own frozen types."""

    name: str
    title: str
    seats: range
    house_rules: tuple[HouseRule, ...]
    read: Callable[[Line], Move]  # raises Malformed; sees no undo line, and neither "allowed" nor "joined"
    write: Callable[[Move], Line]
    start: Callable[[Header], Table]  # raises Malformed or Foul
    apply: Callable[[Table, Move, bool], Table]  # raises Foul; a move that the table allowed need only be possible
    outcome: Callable[[Table], Outcome]
    moves: Callable[[Table], Iterable[Move]]  # those that are legal for all that the referee knows; none once over
    public: Callable[[Table], PublicTable]
    describe: Callable[[Table, Move], str]  # a sentence for a move, given the table before it
