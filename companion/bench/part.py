"""What a game's folder offers to `bench`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from companion.bench.measure import Times
from companion.engine.game import Game
from companion.games import GAMES
from companion.simulator.pack import Pack
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage


class EndlessGame(Protocol):
    """A game, through frames and pins, that nobody tries to win."""

    rig: Rig

    def move(self) -> None:
        """Make one legal move, and have the box take it."""


@dataclass(frozen=True)
class Trials:
    """The jobs that a game adds to the benchmarks. Its `trials` part has one, named TRIALS."""

    readings: Callable[[], Mapping[str, Times]] = dict  # by name; raises Unusable if this machine cannot make them
    endless_game: Callable[[Path], EndlessGame] | None = None  # given a state folder
    table: Callable[[Pack], Stage] | None = None  # in the middle of a game, if it shows more than playing cards


def all_trials() -> Iterator[tuple[Game[Any, Any], Trials]]:
    return ((game, part.TRIALS) for game in GAMES.values() if (part := game.part("trials")))
