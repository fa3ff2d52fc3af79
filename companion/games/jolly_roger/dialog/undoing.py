"""After an undo: what to put back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from companion.games.jolly_roger.dialog import screens
from companion.games.jolly_roger.rules.cards import CHEST, SHIPS, other, spoken
from companion.games.jolly_roger.rules.moves import (
    CorrectChest,
    CorrectCrew,
    Kraken,
    Move,
    Parrot,
    Split,
    Tortuga,
    played_card,
)
from companion.games.jolly_roger.rules.play import apply, prey_of
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.rules.telling import listed
from companion.ui.flow import Flow
from companion.ui.widgets import passable, tell


def undone(state: State, moves: Sequence[Move]) -> Flow[None]:
    """Say all that must be put back for the table to be as in this state."""
    states = list(accumulate(moves, lambda before, move: apply(before, move, allowed=True), initial=state))
    steps = list(zip(states, states[1:], moves, strict=False))
    if played := [card for before, _, move in steps for card in _put_down(before, move, states[-1])]:
        lines = f"{state.name(state.turn)}: take back", screens.cards(played)
        yield from _order(*lines, about=tuple(played))
    effects = [effect for step in reversed(steps) for effect in _reversed(*step, state)]
    for first in range(0, len(effects), 2):
        yield from _order(*effects[first : first + 2])
    if orders := screens.captains(state, states[-1], aloud=True):
        yield from _order(*(orders if len(orders) <= 2 else [screens.CHECK_CAPTAINS]))


def _order(*lines: str, about: tuple[str, ...] = ()) -> Flow[None]:
    return passable(tell("Undone", *lines, id="undone", about=about))


def _put_down(before: State, move: Move, end: State) -> Sequence[str]:
    """As they show at the end: which card lies face down at which ship is the player's own business."""
    if isinstance(move, Parrot):
        return [mate.face for mate in end.crew(move.seat, move.ship) if mate.serial == before.laid]
    card = played_card(move)
    return sum(move.piles, ()) if isinstance(move, Split) else [card] if card else []


def _reversed(before: State, after: State, move: Move, start: State) -> Iterator[str]:
    """What else to put back, once the cards that were laid since the `start` have been taken up."""
    match move:
        case Kraken(seat, str(ship), int(position)) if face := prey_of(before, move):
            among = f", as card {position}" * (position < len(before.crew(other(seat), ship)))
            yield f"Return {spoken(face)} to {ship}{among}"
        case Tortuga(seat) if backs := {mate.serial for _, mate in start.parrots(seat)}:
            for ship in SHIPS:
                if turned := [it.card for it in after.crew(seat, ship) if it.up and it.serial in backs]:
                    yield f"Turn parrots back: {listed(turned)} at {ship}"
        case CorrectCrew() | CorrectChest():
            yield from _uncorrected(before, after, move.seat, move.ship if isinstance(move, CorrectCrew) else CHEST)


def _uncorrected(before: State, after: State, seat: int, spot: str) -> Iterator[str]:
    old, new, place = before.cards_at(seat, spot), after.cards_at(seat, spot), f"{before.name(seat)}'s {spot}"
    if added := tuple((Counter(new) - Counter(old)).elements()):
        yield f"Take {screens.cards(added)} off {place}"
    if removed := tuple((Counter(old) - Counter(new)).elements()):
        at_the_end = spot == CHEST or old[-len(removed) :] == removed
        among = "" if at_the_end else f", as card {old.index(removed[0]) + 1}"
        yield f"Return {screens.cards(removed)} to {place}{among}"
