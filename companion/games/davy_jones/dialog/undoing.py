"""After an undo: what to put back, and what cannot be taken back."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Discard,
    JokerDeath,
    Kill,
    Move,
    Redeal,
    Reveal,
    Trade,
)
from companion.ui.flow import Back, Flow
from companion.ui.widgets import confirm, tell


def undone(referee: Referee, moves: Sequence[Move]) -> Flow[None]:
    # What is known cannot be unknown. Joined to the move before, it does not stand in the way of another undo.
    for fact in filter(None, map(_lasting, moves)):
        referee.record(fact, joined=True)
    referee.sight.start_again()
    with suppress(Back):
        yield from tell("Undone", _put_back(referee, moves[0]))
    revealed = any(isinstance(move, Kill | JokerDeath | Claim) for move in moves)
    if revealed and (yield from confirm("Deal new roles?", "A role is now known.", "Or play on with it")):
        referee.record(Redeal(), joined=True)


def _lasting(move: Move) -> Reveal | Redeal | None:
    match move:
        case Kill(victim=seat, role=str(role)) | JokerDeath(seat, role=str(role)) | Claim(seat, role=str(role)):
            return Reveal(seat, role)
        case Reveal() | Redeal():
            return move
    return None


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
