"""A game's secret roles, as far as the box must know them to deal, keep and show them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from companion.engine.record import Header, Move


@dataclass(frozen=True)
class Role:
    """One role. All of a game's should light nearly as many pixels, so that the glow on a face tells nothing."""

    id: str  # as a record and the vault spell it
    name: str  # at most 10 characters
    aim: str  # at most 25
    title: str = ""  # in the standings, where the name in ordinary letters will not do


@dataclass(frozen=True)
class SecretRoles(Generic[Move]):
    """Each of the `single` roles goes to one seat, and every other seat has the `common` one."""

    single: tuple[Role, ...]
    common: Role
    in_the_box: Callable[[Header], bool]  # whether the box deals them in this match
    redeal: Move  # after it, the host's next turn hands out new ones
