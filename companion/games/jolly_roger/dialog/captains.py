"""Which moves of the captains the table has yet to be told of. The box may record several turns between two screens."""

from __future__ import annotations

from collections.abc import Sequence

from companion.games.jolly_roger.rules.state import State


class Captains:
    """Remembers where the players were last told to have them."""

    def __init__(self) -> None:
        self.told: State | None = None  # the last state whose orders the table has had time to read
        self._shown: tuple[State, State] | None = None  # the state on the screen, and what its orders start from

    def before(self, tables: Sequence[State]) -> State:
        """The state from which the orders for the last of these start. They stay until that state changes."""
        if not self._shown or self._shown[0] is not tables[-1]:
            self._shown = tables[-1], self.told or _before_the_last_turn(tables)
            self.told = self._shown[1]
        return self._shown[1]

    def undo(self, tables: Sequence[State]) -> None:
        """An undo says where the captains go back to. Orders from before it that were never read are still due."""
        if self.told and not any(table is self.told for table in tables):
            self.told = tables[-1]


def _before_the_last_turn(tables: Sequence[State]) -> State:
    """After a restart, that is all that may have gone unread."""
    last = tables[-2:][0]
    return next(it for it in tables if (it.round, it.phase, it.turn) == (last.round, last.phase, last.turn))
