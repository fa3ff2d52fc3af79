"""What a game's folder offers the pages. It may leave out any of it, or all."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.ui.events import Key

if TYPE_CHECKING:
    from companion.engine.game import Game
    from companion.engine.record import PublicTable
    from companion.simulator.stage import Stage
    from companion.ui.screen import Screen

LIST_KEYS = Key.PREVIOUS, Key.NEXT, Key.OK


class Advice(NamedTuple):
    """What the demo tells a visitor to do, and the keys that it rings."""

    hint: str
    due: tuple[Key, ...] = ()


@dataclass(frozen=True)
class DemoPart:
    """How the demo stages a game, and what it tells a visitor."""

    dress: Callable[[Stage], None] = lambda stage: None  # lays ornaments on the table, or turns it to face the visitor
    first_chair: float = 180  # where seat 1 sits, in degrees clockwise from the far side
    dare: str = ""  # a cheat for the visitor to try
    skilled: str = ""  # what the game's harder form adds
    advice: Mapping[str, Advice] = field(default_factory=dict)  # how to answer a screen, by its id
    peek: Callable[[Mapping[str, Any]], str] = lambda options: ""  # the id of the table menu's way to one's role
    is_peek: Callable[[Any], bool] = lambda move: False  # whether this is what the record keeps of such a look
    is_out: Callable[[Any, int], bool] = lambda table, seat: False  # whether a seat has no more turns at this table
    # What put the visitor out, given the table, the moves and their seat.
    fate: Callable[[Any, Sequence[Any], int], str] = lambda table, moves, seat: ""
    # Why the crew will not let the visitor go on from this screen, given the table, their seat and the cards they laid.
    objection: Callable[[Screen, Any, int, Collection[str]], str] = lambda screen, table, seat, laid: ""


@dataclass(frozen=True)
class Pages:
    """A game's share of the pages. Its `pages` part has one, named PAGES."""

    # The labels that the laptop's page may outline. No hidden card may bear one, wherever it is held.
    outlined: Callable[[PublicTable], Collection[str]] = lambda table: ()
    script: Path | None = None  # a module that exports any of what `static/looks.js` lists
    style: Path | None = None
    demo: DemoPart = field(default_factory=DemoPart)


def pages_of(game: Game[Any, Any]) -> Pages:
    return part.PAGES if (part := game.part("pages")) else Pages()
