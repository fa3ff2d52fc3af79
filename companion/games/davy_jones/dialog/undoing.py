"""After an undo: what to put back, and whether to deal new roles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import Buy, Correction, Discard, JokerDeath, Kill, Move, Redeal, Trade
from companion.games.davy_jones.rules.secrets import reveals
from companion.games.davy_jones.rules.state import HUNTER, State
from companion.ui.flow import Back, Flow
from companion.ui.widgets import confirm, tell


def undone(referee: Referee, moves: Sequence[Move]) -> Flow[None]:
    referee.lookout.trade = None
    referee.lookout.start_again(undone=moves[0])
    with suppress(Back):
        yield from tell("Undone", *_put_back(referee.table, moves), id="undone")
    if not any(map(reveals, moves)):
        return
    if referee.table.redealing:
        yield from tell("New roles for all", "Too much is known to play on", id="must-redeal")
    elif (yield from confirm("Deal new roles?", "A role is now known.", "Or play on with it", id="offer-redeal")):
        referee.record(Redeal(), joined=True)


def _put_back(table: State, moves: Sequence[Move]) -> Iterator[str]:
    """Cards that went into the pile are in the deck, if the table has shuffled since."""
    name, shuffled = table.name, any(isinstance(move, Correction) and move.shuffled for move in moves)
    match moves[0]:
        case Buy(seat, give, take):
            yield f"{name(seat)} takes {face(give)} back and returns {face(take)}"
        case Discard(seat, card):
            yield f"{name(seat)} takes {face(card)} back, and the card drawn goes on the deck"
            if shuffled or not table.deck:
                yield f"If you shuffled, find {face(table.top)} for the pile"
        case Trade(seat, partner):
            yield f"{name(seat)} and {name(partner)} swap back"
        case Kill(seat, victim, spades, role):
            yield f"{name(seat)} takes {faces(spades)} back, and {name(victim)} their hand"
            # The last kill of a game draws nothing.
            if role == HUNTER and len(table.living) > 2:
                search = "Search the deck if you shuffled. " * (shuffled or len(spades) > table.deck)
                yield f"{search}Put the {len(spades)} drawn on the deck"
        case JokerDeath(seat):
            yield f"{name(seat)} takes their hand back"
        case _:
            yield "No card needs to move"
