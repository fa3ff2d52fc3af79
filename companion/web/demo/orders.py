"""What the page may ask for, as JSON with the kind under "do"."""

from __future__ import annotations

from typing import Any, TypeAlias

import msgspec

from companion.engine.game import Game
from companion.engine.record import Choice
from companion.games import GAMES
from companion.web.part import DemoPart, pages_of

SPEEDS = (0.5, 1.0, 2.0, 4.0, 20.0)


def playable() -> list[Game[Any, Any]]:
    """The games that have simulated players."""
    return [game for game in GAMES.values() if game.part("players")]


class _Order(msgspec.Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class NewGame(_Order, frozen=True, tag="deal"):
    """Deal this game, in place of the one in hand."""

    game: str
    players: int | None = None
    skilled: bool = False
    sloppy: bool = False
    shows_off: bool = False

    def __post_init__(self) -> None:
        if self.game not in {game.name for game in playable()} or self.size not in GAMES[self.game].seats:
            raise ValueError("no such game is played by so many")

    @property
    def size(self) -> int:
        return GAMES[self.game].nearest_size() if self.players is None else self.players

    @property
    def options(self) -> dict[str, Choice]:
        return dict(GAMES[self.game].skilled) if self.skilled else {}

    @property
    def part(self) -> DemoPart:
        return pages_of(GAMES[self.game]).demo


class Speed(_Order, frozen=True):
    """Run the crew so many times as fast as people play."""

    times: float

    def __post_init__(self) -> None:
        if self.times not in SPEEDS:
            raise ValueError(f"the speeds are {SPEEDS}")


class Pause(_Order, frozen=True):
    """Stop the crew, or let it go on."""

    paused: bool


class Step(_Order, frozen=True):
    """Run up to the crew's next move, and pause."""


class Read(_Order, frozen=True):
    """Hold the table still while a dialog lies over it. This lapses unless it is repeated, as the page may be gone."""

    reading: bool


class Sit(_Order, frozen=True):
    """Take a seat, or leave it. The box coaches a visitor who is `learning`."""

    seated: bool
    learning: bool = False


class Put(_Order, frozen=True):
    """Move a card, by its index in the visitor's hand, to a spot."""

    card: int
    spot: str


class TakeBack(_Order, frozen=True):
    """Pick up all that the visitor has put down in this turn."""


class ShowRole(_Order, frozen=True, tag="peek"):
    """Go through the table menu to the screen at which the visitor holds OK for their role."""


Order: TypeAlias = NewGame | Speed | Pause | Step | Read | Sit | Put | TakeBack | ShowRole
