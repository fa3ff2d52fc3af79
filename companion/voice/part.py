"""What a game's folder offers to the voice."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from companion.engine.game import Game
from companion.engine.record import Move, Table

# A short sentence, or several that mean the same, of which one is said.
Wording: TypeAlias = str | tuple[str, ...]


@dataclass(frozen=True)
class Calls(Generic[Table, Move]):
    """A game's own words. Its `calls` part has one, named CALLS. They must tell only what the whole table has seen."""

    # Given the moves that were just recorded, and the table before each of them and after the last.
    moves: Callable[[Sequence[Move], Sequence[Table]], Iterable[Wording]]
    turn: Callable[[Table], Iterable[Wording]]  # whose it is, or who has won
    spell_out: Callable[[str], str] = lambda text: text  # a screen's text, with its cards as words
    read_out: Collection[str] = ()  # the ids of screens to be read aloud, beside all questions and refusals
    # What the players must change on the table, given the one that was last called and the one that now stands.
    orders: Callable[[Table, Table], Iterable[Wording]] = lambda before, after: ()
    terms: Collection[str] = ()  # the game's own words with a capital, which a player might also have as a name


def calls_of(game: Game[Any, Any]) -> Calls[Any, Any]:
    """A game with no words of its own is called in the sentences of its story."""
    if part := game.part("calls"):
        return part.CALLS
    return Calls(lambda moves, tables: map(game.describe, tables, moves), lambda table: [game.public(table).headline])
