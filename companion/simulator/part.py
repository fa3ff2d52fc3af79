"""What a game's folder offers the simulator."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from companion.engine.game import Game
from companion.errors import Unusable
from companion.simulator.bots import Bots, Cast
from companion.simulator.pack import Pack
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage


@dataclass(frozen=True)
class Players:
    """A game's simulated players and what they play with. Its `players` part has one, named PLAYERS."""

    bots: Callable[[Rig, Stage, Cast], Bots]
    view_mm: tuple[float, float]  # how much of the table the camera must see
    pack: Pack = field(default_factory=Pack)  # draws its cards and pieces
    odd_pack: Callable[[int], Pack] | None = None  # one that must be taught, in the style of this number


def players_of(game: Game[Any, Any]) -> Players:
    if not (part := game.part("players")):
        raise Unusable(f"{game.title} has no simulated players, so there is no demo of it.")
    return part.PLAYERS
