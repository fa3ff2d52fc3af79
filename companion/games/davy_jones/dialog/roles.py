"""Handing out the secret roles, from the box or as cards."""

from __future__ import annotations

from collections.abc import Sequence

from companion.engine.match import Match
from companion.games.davy_jones.rules.moves import Move
from companion.games.davy_jones.rules.state import State
from companion.ui.flow import Flow
from companion.ui.roles import hand_over
from companion.ui.widgets import tell


class RoleDeal:
    """One deal of the roles. Interrupted, it goes on with the first player who has not passed it on."""

    def __init__(self, match: Match[State, Move], seats: Sequence[int]) -> None:
        self._match = match
        self._waiting = list(seats)
        self._shown: set[int] = set()
        self._cards = match.header.options["roles"] == "cards"
        if not self._cards:
            match.deal_roles(seats)

    def hand_out(self) -> Flow[None]:
        if self._cards and self._waiting:
            hunters = len(self._waiting) - 1
            yield from tell(
                "Deal the roles", f"Face down: J♥ for Davy Jones, and {hunters} black court cards", id="role-cards"
            )
            self._waiting.clear()
        while self._waiting:
            yield from hand_over(self._match, self._waiting[0], self._shown)
            self._waiting.pop(0)
