"""The story of a finished game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic

from companion.engine.record import Move, Table


@dataclass(frozen=True)
class Moment(Generic[Table, Move]):
    """A move that stands, between the tables before and after it."""

    before: Table
    move: Move
    after: Table


@dataclass(frozen=True)
class Recap:
    """What nobody could see while the game went on. It states only what the record shows."""

    sentences: tuple[str, ...] = ()  # each fits a screen by itself
    leads: tuple[int, ...] = ()  # in a game of two, by how much seat 1 led after each round
