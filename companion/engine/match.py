"""One game in progress, as its host sees it: the table, and the only ways to change it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, Protocol

from companion.engine.history import History, Told
from companion.engine.lines import UNDO, write_entry
from companion.engine.record import Entry, Header, Line, Move, Table, check_keys
from companion.engine.rules import Rules

UNDOING = "undoing"  # in the layout: how many moves an undo left, until the table has been told what to put back


class Senses(Protocol):
    """The time, and whether the camera works."""

    now: float
    camera: bool


class Roles(Protocol):
    """Whoever keeps the secret roles."""

    def deal(self, seats: Sequence[int]) -> None: ...

    def role(self, seat: int) -> str: ...


class Match(Generic[Table, Move]):
    """One game in progress. Every change to its table is judged, and then written to the record."""

    def __init__(
        self,
        game: Rules[Table, Move],
        header: Header,
        senses: Senses,
        roles: Roles,
        write: Callable[[Sequence[Line]], None],
        layout: dict[str, Any] | None = None,
        keep_layout: Callable[[dict[str, Any]], None] = lambda layout: None,
        history: History[Table, Move] | None = None,
        hands_free: bool = True,
    ) -> None:
        self.hands_free = hands_free  # whether a plain move is called with no press
        self.game = game
        self.header = header
        self.history = history
        # What the host last asked to `remember` for this game, in this match or an earlier one; maybe out of date.
        self.layout = layout if isinstance(layout, dict) else {}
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
    def moves(self) -> Sequence[Move]:
        """Those that stand."""
        return [entry.move for entry in self._begun.entries]

    @property
    def lines(self) -> Sequence[Line]:
        """The moves that stand, as a record spells them."""
        return self._begun.lines

    @property
    def told(self) -> Sequence[Told[Move]]:
        """The story, with the move that each sentence tells of."""
        return self._begun.told

    def name(self, seat: int) -> str:
        return self.header.players[seat - 1]

    def remember(self, layout: dict[str, Any]) -> None:
        """Keep plain JSON about the real table (areas, scale) for resuming and for the next game."""
        self._set_layout(layout | {UNDOING: self.layout[UNDOING]} if UNDOING in self.layout else layout)

    def _set_layout(self, layout: dict[str, Any]) -> None:
        if layout != self.layout:
            self.layout = layout
            self._keep_layout(layout)

    def deal_roles(self, seats: Sequence[int]) -> None:
        """Deal the secret roles among these seats, unseen. `ui.roles.hand_over` shows each player theirs."""
        self._roles.deal(seats)

    def begin(self, **deal: Any) -> None:
        """Write the header, with the game's own keys. Raises Foul for an impossible deal."""
        check_keys(deal, self.game.deal_keys)  # or the record could not be read again
        header = replace(self.header, deal=deal)
        self.history = History(self.game, header)
        self.header = header
        self._write([header.as_line()])

    def play(self, *moves: Move, allowed: bool = False, joined: bool = False) -> None:
        """Judge these moves, and write them as one step that is undone as one. A Foul changes nothing."""
        self.enter(*(Entry(move, allowed, joined) for move in moves))

    def enter(self, first: Entry[Move], *rest: Entry[Move]) -> None:
        """As `play`, where the table has allowed only some of the moves."""
        self._write(self._add(first, *rest))

    def play_revealing(self, move: Callable[[str], Move], seat: int, *, allowed: bool = False) -> None:
        """Play a move whose cards have been judged, made with this seat's role. No role is known otherwise."""
        self.play(move(self._roles.role(seat)), allowed=allowed)

    def undo(self) -> None:
        """Take back the last step. What it showed is written again at once, so that no screen comes between."""
        self._begun.undo()
        self._write([UNDO, *self._add_owed()])
        self.have_put_back()

    def must_put_back(self) -> None:
        """The table asked for that undo, and is to be told which cards to move."""
        self._set_layout(self.layout | {UNDOING: len(self.moves)})

    @property
    def to_put_back(self) -> Sequence[Move]:
        """What the last undo took, until `have_put_back`. It outlasts a restart."""
        return self.history.lost if self.history and self.layout.get(UNDOING) == len(self.moves) else ()

    def have_put_back(self) -> None:
        self._set_layout({key: value for key, value in self.layout.items() if key != UNDOING})

    def finish_undo(self) -> None:
        """Write the rest of an undo that a power cut broke off, if there is one."""
        if self.history and (lines := self._add_owed()):
            self._write(lines)

    def _add_owed(self) -> list[Line]:
        owed = [Entry(move) for move in self._begun.owed]
        return self._add(*owed) if owed else []

    def _add(self, first: Entry[Move], *rest: Entry[Move]) -> list[Line]:
        # Joined to the move before, a notice does not stand in the way of undoing that.
        joined = first.joined or self.game.is_notice(first.move)
        step = [replace(first, joined=joined and bool(self._begun.entries))]
        step += [replace(entry, joined=True) for entry in rest]
        self._begun.add(*step)
        return [write_entry(self.game, entry) for entry in step]

    @property
    def _begun(self) -> History[Table, Move]:
        if self.history is None:
            raise RuntimeError("The match has not begun")
        return self.history
