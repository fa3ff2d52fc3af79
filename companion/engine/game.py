"""What a game gives the shell. The shell knows no turn, hand or area."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal, Protocol, TypeAlias

from companion.engine.match import Match
from companion.engine.record import Choice, Move, Table
from companion.engine.roles import SecretRoles
from companion.engine.rules import Rules
from companion.ui.flow import Flow

# The modules or packages that a game's folder may do without, and the value that each then holds:
Part: TypeAlias = Literal[
    "rulebook",  # RULEBOOK, a `companion.printing.rulebook.Rulebook`
    "lessons",  # LESSON, which gives a `companion.engine.lesson.Lesson`
    "teachable",  # TEACHABLE, a `companion.engine.teachable.Teachable`
    "calls",  # CALLS, a `companion.voice.part.Calls`
    "printing",  # PRINTING, a `companion.printing.part.Printing`
    "players",  # PLAYERS, a `companion.simulator.part.Players`
    "trials",  # TRIALS, a `companion.bench.part.Trials`
    "pages",  # PAGES, a `companion.web.part.Pages`
]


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

    def undone(self, moves: Sequence[Any]) -> Flow[None]:
        """The record has just lost these moves: say what to put back, and offer a redeal after a reveal.

        After a restart that cut it short, it is called again.
        """

    def ending(self) -> tuple[str, Sequence[str]]:
        """The title and the lines, four at most, of the last screen."""


@dataclass(frozen=True)
class Game(Rules[Table, Move]):
    """The rules, and the host who leads a match by them."""

    host: Callable[[Match[Table, Move]], Host]
    folder: str  # the game's package
    roles: SecretRoles[Move] | None = None
    skilled: Mapping[str, Choice] = field(default_factory=dict)  # the house rules of its harder form, if it has one
    # What the table may choose to do once a match is over, by its label. None of it changes the record.
    epilogues: Mapping[str, Callable[[Match[Table, Move]], Flow[None]]] = field(default_factory=dict)

    @property
    def seats_in_words(self) -> str:
        """Such as "3 to 7", or "2"."""
        return f"{self.seats[0]} to {self.seats[-1]}" if len(self.seats) > 1 else str(self.seats[0])

    def part(self, name: Part) -> ModuleType | None:
        """A part of the game's folder that it may do without. It is loaded only when a command needs it."""
        module = f"{self.folder}.{name}"
        return import_module(module) if find_spec(module) else None
