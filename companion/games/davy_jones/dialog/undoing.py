"""After an undo: what to put back, and whether to deal new roles."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import Buy, Discard, JokerDeath, Kill, Move, Redeal, Trade
from companion.games.davy_jones.rules.secrets import reveals
from companion.ui.flow import Back, Flow
from companion.ui.widgets import confirm, tell


def undone(referee: Referee, moves: Sequence[Move]) -> Flow[None]:
    referee.lookout.trade = None
    referee.lookout.start_again(undone=moves[0])
    with suppress(Back):
        yield from tell("Undone", _put_back(referee, moves[0]), id="undone")
    if not any(map(reveals, moves)):
        return
    if referee.table.redealing:
        yield from tell("New roles for all", "Too much is known to play on", id="must-redeal")
    elif (yield from confirm("Deal new roles?", "A role is now known.", "Or play on with it", id="offer-redeal")):
        referee.record(Redeal(), joined=True)


def _put_back(referee: Referee, move: Move) -> str:
    name = referee.table.name
    match move:
        case Buy(seat, give, take):
            return f"{name(seat)} takes {face(give)} back and returns {face(take)}"
        case Discard(seat, card):
            return f"{name(seat)} takes {face(card)} back, and the card drawn goes on the deck"
        case Trade(seat, partner):
            return f"{name(seat)} and {name(partner)} swap back"
        case Kill(seat, victim, spades):
            return f"{name(seat)} takes {faces(spades)} back, and {name(victim)} their hand"
        case JokerDeath(seat):
            return f"{name(seat)} takes their hand back"
    return "No card needs to move"
