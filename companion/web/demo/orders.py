"""What the page may ask for, as JSON with the kind under "do"."""

from __future__ import annotations

from typing import TypeAlias

import msgspec

from companion.engine.record import Choice
from companion.games import GAMES

SPEEDS = (0.5, 1.0, 2.0, 4.0, 20.0)
USUAL_PLAYERS = 4


class _Order(msgspec.Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Deal(_Order, frozen=True):
    game: str
    players: int | None = None
    skilled: bool = False
    sloppy: bool = False

    def __post_init__(self) -> None:
        if self.game not in GAMES or self.size not in GAMES[self.game].seats:
            raise ValueError("no such game is played by so many")

    @property
    def size(self) -> int:
        return min(USUAL_PLAYERS, GAMES[self.game].seats[-1]) if self.players is None else self.players

    @property
    def options(self) -> dict[str, Choice]:
        return {"specials": True} if self.skilled and self.game == "jolly-roger" else {}


class Speed(_Order, frozen=True):
    times: float

    def __post_init__(self) -> None:
        if self.times not in SPEEDS:
            raise ValueError(f"the speeds are {SPEEDS}")


class Pause(_Order, frozen=True):
    paused: bool


class Step(_Order, frozen=True):
    pass


class Sit(_Order, frozen=True):
    seated: bool


class Put(_Order, frozen=True):
    card: int
    spot: str


class TakeBack(_Order, frozen=True):
    pass


class Peek(_Order, frozen=True):
    pass


Order: TypeAlias = Deal | Speed | Pause | Step | Sit | Put | TakeBack | Peek
