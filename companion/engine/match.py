"""One game in progress, as its host sees it: the table, and the only ways to change it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Generic, Protocol

from companion.engine.game import Game, Table
from companion.engine.history import JOINED, UNDO, History
from companion.engine.record import Header, Line
from vision.scene import Look

# Shared by all matches, so that the answer to an old look is never taken for that to a new one.
_serials = count(1)


def fresh(look: Look) -> Look:
    """The same look as a new request, answered from a picture taken after this moment."""
    return replace(look, serial=next(_serials))


class Senses(Protocol):
    now: float
    camera: bool


class Roles(Protocol):
    def deal(self, seats: Sequence[int]) -> None: ...

    def role(self, seat: int) -> str: ...


class Match(Generic[Table]):
    def __init__(
        self,
        game: Game[Table],
        header: Header,
        senses: Senses,
        roles: Roles,
        write: Callable[[Sequence[Line]], None],
        layout: dict[str, Any] | None = None,
        keep_layout: Callable[[dict[str, Any]], None] = lambda layout: None,
        history: History[Table] | None = None,
    ) -> None:
        self.game = game
        self.header = header
        self.history = history
        # What the host last asked to `remember` for this game, in this match or an earlier one; maybe out of date.
        self.layout = layout or {}
        self._senses = senses
        self._roles = roles
        self._write = write
        self._keep_layout = keep_layout

    @property
    def now(self) -> float:
        """The time of the latest event."""
        return self._senses.now

    @property
    def camera(self) -> bool:
        """Whether a look would be answered at present."""
        return self._senses.camera

    @property
    def table(self) -> Table:
        return self._begun.table

    @property
    def lines(self) -> Sequence[Line]:
        """The moves that stand."""
        return self._begun.lines

    @property
    def last_move(self) -> str:
        """The newest move in the game's words, or nothing."""
        return self._begun.story[-1] if self.lines else ""

    def name(self, seat: int) -> str:
        return self.header.players[seat - 1]

    def remember(self, layout: dict[str, Any]) -> None:
        """Keep plain JSON about the real table (areas, scale) for resuming and for the next game."""
        if layout != self.layout:
            self.layout = layout
            self._keep_layout(layout)

    def deal_roles(self, seats: Sequence[int]) -> None:
        """Make one of these seats Davy Jones, unseen. `widgets.peek` shows each player theirs."""
        self._roles.deal(seats)

    def begin(self, **deal: Any) -> None:
        """Write the header, with the game's own keys. Raises Foul for an impossible deal."""
        header = replace(self.header, deal=deal)
        self.history = History(self.game, header)
        self.header = header
        self._write([header.as_line()])

    def play(self, *lines: Line) -> None:
        """Judge these moves, and write them as one step that is undone as one. A Foul changes nothing."""
        step = [{**line, JOINED: True} if index else line for index, line in enumerate(lines)]
        self._begun.add(*step)
        self._write(step)

    def play_revealing(self, line: Line, seat: int) -> str:
        """Play a move whose cards have been judged, with this seat's `role` filled in. No role is known otherwise."""
        role = self._roles.role(seat)
        self.play({**line, "role": role})
        return role

    def undo(self) -> None:
        self.play({"move": UNDO})

    @property
    def _begun(self) -> History[Table]:
        if self.history is None:
            raise RuntimeError("The match has not begun")
        return self.history
