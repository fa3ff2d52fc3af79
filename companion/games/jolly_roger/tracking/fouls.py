"""The fouls that no move of a record could spell. The rules find the rest."""

from __future__ import annotations

from companion.errors import Foul
from companion.games.jolly_roger.rules.cards import CHEST, PARROT, other, spoken
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking.fates import Deed


def of_deed(state: State, deed: Deed) -> Foul | None:
    match deed.kind:
        case "astray":
            return Foul(f"{spoken(deed.face)} is on {state.name(other(state.turn))}'s side", "Move it to your own")
        case "flipped":
            return Foul("Only a Tortuga turns a parrot", f"Turn it back at {deed.spot}")
        case "added":
            return Foul(_too_many(state, deed), "Put it back")
        case "out of turn":
            return Foul(f"{state.name(state.turn)} plays first", "Take the others back")
    return None


def _too_many(state: State, deed: Deed) -> str:
    if deed.face in (PARROT, *state.hand):
        return f"One {spoken(deed.face)} too many"
    if deed.face in state.dealt:
        return f"{spoken(deed.face)} is not in your pile"
    # Nobody has turned it up, so the box does not name it.
    return f"A card at {'the chest' if deed.spot == CHEST else deed.spot} is not from your pile"
