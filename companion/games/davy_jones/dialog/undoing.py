"""After an undo: what to put back, and whether to deal new roles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from companion.games.davy_jones.dialog.pending import has_trade
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import Buy, Correction, Discard, JokerDeath, Kill, Move, Redeal, Trade
from companion.games.davy_jones.rules.secrets import reveals
from companion.games.davy_jones.rules.state import HUNTER, State
from companion.ui.flow import Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, confirm, passable, tell

SHUFFLED, NOT_SHUFFLED = Option("shuffled", "Shuffled"), Option("not-shuffled", "No")


def undone(referee: Referee, moves: Sequence[Move]) -> Flow[None]:
    was_trading, referee.lookout.trade = has_trade(referee.match.layout), None
    referee.lookout.start_again(undone=moves[0])
    if was_trading:
        yield from passable(tell("Undone", "The trade is off too. Swap any cards back", id="undone"))
    # Nothing is recorded before the last answer, so that a power cut leaves all of these screens due.
    shuffled = yield from passable(_put_back(referee.table, moves))
    redeal = any(map(reveals, moves)) and (yield from passable(_wants_new_roles(referee.table)))
    if shuffled:
        referee.record(Correction(shuffled=True), joined=True)
    if redeal:
        referee.record(Redeal(), joined=True)


def _put_back(table: State, moves: Sequence[Move]) -> Flow[bool]:
    """Returns whether the pile has been shuffled. That cannot be undone, so the record must keep it."""
    lines = list(_orders(table, moves[0]))
    if _drawn(table, moves[0]) <= table.deck and Correction(shuffled=True) not in moves:
        yield from tell("Undone", *lines, id="undone")
        return False
    covered = isinstance(moves[0], Discard)
    lines += [f"If shuffled, find {face(table.top)} for the pile" if covered else "Was the pile shuffled?"]
    return (yield from ask(Screen("Undone", tuple(lines), (SHUFFLED, "", NOT_SHUFFLED), 2, id="undone"))) == SHUFFLED


def _wants_new_roles(table: State) -> Flow[bool]:
    if table.redealing:
        yield from tell("New roles for all", "Too much is known to play on", id="must-redeal")
        return False
    return (yield from confirm("Deal new roles?", "A role is now known.", "Or play on with it", id="offer-redeal"))


def _drawn(table: State, move: Move) -> int:
    """The kill that ends a game draws nothing."""
    if isinstance(move, Kill):
        return len(move.spades) * (move.role == HUNTER and len(table.living) > 2)
    return int(isinstance(move, Discard))


def _orders(table: State, move: Move) -> Iterator[str]:
    name = table.name
    match move:
        case Buy(seat, give, take):
            yield f"{name(seat)} takes {face(give)} back and returns {face(take)}"
        case Discard(seat, card):
            yield f"{name(seat)} takes {face(card)} back, and the card drawn goes on the deck"
        case Trade(seat, partner):
            yield f"{name(seat)} and {name(partner)} swap back"
        case Kill(seat, victim, spades):
            yield f"{name(seat)} takes {faces(spades)} back, and {name(victim)} their hand"
            if drawn := _drawn(table, move):
                yield f"Put the {drawn} drawn on the deck"
        case JokerDeath(seat):
            yield f"{name(seat)} takes their hand back"
        case _:
            yield "No card needs to move"
