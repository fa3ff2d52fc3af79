"""Leads a match of Jolly & Roger."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from companion.flow import Back, Flow, Menu
from companion.games.jolly_roger.dialog import keyed, screens
from companion.games.jolly_roger.rules.state import Table
from companion.match import Match
from companion.record import Line
from companion.widgets import OK, ask, confirm, tell


class JollyRogerHost:
    def __init__(self, match: Match[Table]) -> None:
        self._match = match
        self._before: Table | None = None

    def setup(self) -> Flow[None]:
        yield from tell("Set the table", "Lay the four ships in a line between you")
        self._match.begin()

    def turn(self) -> Flow[None]:
        match, table = self._match, self._match.table
        try:
            answer = yield from ask(screens.standing(table, self._before or table))
        except Back:
            raise Menu from None
        self._before = table
        if table.phase != "choose":
            yield from keyed.move(match)
        elif answer != OK:
            match.play({"move": "choose", "seat": table.turn, "pile": 1 if answer == screens.PILE_KEYS[0] else 2})

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        return {"Skip this turn": self._skip}

    def undone(self, lines: Sequence[Line]) -> Flow[None]:
        yield from tell("Undone", "Put the cards back")

    def ending(self) -> tuple[str, Sequence[str]]:
        return screens.ending(self._match.table)

    def _skip(self) -> Flow[None]:
        if (yield from confirm("Skip this turn?")):
            self._match.play({"move": "skip", "seat": self._match.table.turn})
