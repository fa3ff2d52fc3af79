"""What the box says and asks in Doubloons."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from companion.engine.match import Match
from companion.ui.flow import Back, Flow, Menu
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, tell

from .rules import HEAP, Table, Take, legal_moves, public


class DoubloonsHost:
    """Leads one match. It keeps nothing of its own, so a restart loses nothing."""

    def __init__(self, match: Match[Table, Take]) -> None:
        self._match = match

    def setup(self) -> Flow[None]:
        yield from tell("Heap the coins", f"Put {HEAP} in the middle", id="heap")
        self._match.begin()

    def turn(self) -> Flow[None]:
        table = self._match.table
        moves = {_key(move): move for move in legal_moves(table)}
        screen = Screen(public(table).headline, (f"{table.heap} coins left",), tuple(moves), focus=0, id="turn")
        try:
            chosen = yield from ask(screen)
        except Back:
            raise Menu from None
        self._match.play(moves[chosen])

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        return {}

    def undone(self, moves: Sequence[Take]) -> Flow[None]:
        yield from tell("Undone", f"Put {sum(move.coins for move in moves)} back on the heap", id="undone")

    def ending(self) -> tuple[str, Sequence[str]]:
        return public(self._match.table).headline, ("The heap is empty",)


def _key(move: Take) -> str:
    return Option(f"take-{move.coins}", f"Take {move.coins}")
