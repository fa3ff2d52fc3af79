"""The story of a finished game, and the turns of phrase that every game's telling of it needs."""

from __future__ import annotations

from collections.abc import Iterable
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


def listed(words: Iterable[str]) -> str:
    """Such as "red, blue and green"."""
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
