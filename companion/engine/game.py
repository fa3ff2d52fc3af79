"""What a game gives the shell. The shell knows no turn, hand or area."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from companion.engine.record import Header, HouseRule, Line, Outcome, PublicTable

if TYPE_CHECKING:
    from companion.engine.match import Match
    from companion.ui.flow import Flow

Table = TypeVar("Table")


class Host(Protocol):
    """Leads one match. It is made anew on resuming, so all that must last is in the record or in `match.layout`."""

    def setup(self) -> Flow[None]:
        """Roles, the guided deal and so on, ending in `match.begin`. After Back it is called again, to go on."""

    def turn(self) -> Flow[None]:
        """Show whose turn it is, and return after one move or any other interlude. Called until the game is over.

        Raising Back returns here at once; the first screen raises Menu when Back is pressed.
        """

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        """The game's own entries in the table menu. The shell adds Undo, saving a misread, and leaving."""

    def undone(self, lines: Sequence[Line]) -> Flow[None]:
        """The record has just lost these moves: say what to put back, and offer a redeal after a reveal."""

    def ending(self) -> tuple[str, Sequence[str]]:
        """The title and the lines, four at most, of the last screen."""


@dataclass(frozen=True)
class Game(Generic[Table]):
    name: str
    title: str
    seats: range
    house_rules: tuple[HouseRule, ...]
    start: Callable[[Header], Table]  # raises Malformed or Foul
    apply: Callable[[Table, Line], Table]  # raises Malformed or Foul; never sees an undo line
    outcome: Callable[[Table], Outcome]
    moves: Callable[[Table], Iterable[Line]]  # moves that are legal for all that the referee knows; none once over
    public: Callable[[Table], PublicTable]
    describe: Callable[[Table, Line], str]  # a sentence for a move, given the table before it
    host: Callable[[Match[Table]], Host]
