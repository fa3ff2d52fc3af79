"""Which seat is the visitor's."""

from __future__ import annotations

from collections.abc import Callable

from companion.web.demo.orders import Sit


class Seating:
    """One game's. A visitor has one seat for as long as it is in play: going from seat to seat would show each role."""

    def __init__(self, wish: Callable[[], Sit], is_out: Callable[[int], bool]) -> None:
        self._wish = wish
        self._is_out = is_out
        self._granted: Sit | None = None  # the wish to sit that has had its first turn
        self._own: int | None = None

    @property
    def boarding(self) -> bool:
        """Whether the visitor has asked for a seat, and has yet to have a turn in it."""
        return self._wish().seated and self._wish() is not self._granted

    def grant(self, seat: int | None) -> None:
        """It is the visitor's turn, in this seat."""
        self._granted, self._own = self._wish(), seat

    def seat(self, turn: int | None) -> int | None:
        """A newcomer takes over from whoever is next to begin a turn, and so never waits for more than one."""
        if not self._wish().seated:
            return None
        free = self._own is None or (self.boarding and self._is_out(self._own))
        return turn if free else self._own
