"""What the simulated players of any game offer to `demo`, in the terminal and in the browser."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from companion.engine.record import Choice
from companion.ui.events import Key


@dataclass(frozen=True)
class Cast:
    """Who plays, and how."""

    players: tuple[str, ...]
    seed: int
    options: Mapping[str, Choice] = field(default_factory=dict)
    sloppy: bool = False
    lean: float = 0.0  # of their camera, in degrees from straight down
    shows_off: bool = False  # to a newcomer: the first round has a cheat, however tidy the rest is
    taught: bool = False  # their cards are of a kind that the box must first be taught


@dataclass
class Tally:
    """The bots' own count, taken against the real table. The rig counts presses and questions."""

    moves: int = 0  # those of the rule book that stand
    misjudged: int = 0  # legal moves refused, and turns that left the box with another public table than the real one
    untellable: int = 0  # wrong moves that no picture and no press could have told, which are not among those
    fouls: int = 0
    fouls_caught: int = 0
    leaks: int = 0  # times that the box announced a card which was only ever held outside the areas


@dataclass(frozen=True)
class Spot:
    """Somewhere that the visitor may put a card, legally or not."""

    id: str
    label: str  # such as "Swap for 9♣" or "Parrot on red"
    x: float  # on the stage, in millimetres
    y: float
    short: str = ""  # in place of the label, where several stand in a row on the picture


@dataclass(frozen=True)
class Seat:
    """What a visitor who has taken a seat holds, and can do with their hands."""

    hand: Sequence[str]  # as a record spells them
    spots: Sequence[Spot]  # none unless it is their turn
    hint: str  # what to do next, in a sentence
    due: Sequence[Key] = ()  # the key that the hint asks for now, or those between which it leaves the choice


WAIT = "Wait for your turn."


class Bots(Protocol):
    """All the simulated players of one game. They are made once the rig stands at the game's set-up."""

    tally: Tally
    # A seat that a person plays, or None. It may change between any two steps, and counts from the next turn.
    visitor: int | None

    def play(self) -> Iterator[str | None]:
        """Set up and play to the end, yielding a public sentence after each thing worth watching.

        Yields None, and passes no time, while it waits for the visitor: the caller then runs the rig and presses
        the visitor's keys. Never yields for ever otherwise: a stuck game gives up, and is reported as not over.
        """

    def seat(self) -> Seat:
        """What the visitor holds and can do now."""

    def put(self, card: int, spot: str) -> None:
        """Move the visitor's card, by its index in the hand, on the stage. Raises ValueError for neither's existing."""

    def take_back(self) -> None:
        """Put back all that the visitor has moved since the box last accepted a move."""
