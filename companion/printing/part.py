"""What a game's folder offers to `print`. `--help` loads it, so it leaves the PDF library until it must draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from companion.engine.game import Game

if TYPE_CHECKING:
    from companion.printing.pen import Pen


@dataclass(frozen=True)
class Printout:
    """One PDF that a game can make."""

    about: str  # a sentence for `--help`
    make: Callable[[str], bytes]  # given the paper's name
    next_step: str  # how to print it


@dataclass(frozen=True)
class Printing:
    """What a game has on paper, beside its rule book. Its `printing` part has one, named PRINTING."""

    printouts: Mapping[str, Printout] = field(default_factory=dict)  # by the word that follows `print`
    # Draws a figure 35 mm tall about the origin, for the left (-1) or the right (1) of the rules' title.
    figure: Callable[[Pen, int], None] = lambda pen, side: None
    tint: str = "#dfeaf8"  # of the sky behind them


def printing_of(game: Game[Any, Any]) -> Printing:
    part = game.part("printing")
    return part.PRINTING if part else Printing()
