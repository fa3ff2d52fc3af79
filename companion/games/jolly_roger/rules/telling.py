"""The game in words: a sentence for each move, and the table as a phone shows it."""

from __future__ import annotations

from collections.abc import Iterable

from companion.engine.record import PublicTable, Row
from companion.engine.wording import counted
from companion.games.jolly_roger.rules.cards import PARROT, SEATS, SHIPS, TREASURE, spoken
from companion.games.jolly_roger.rules.moves import (
    Choose,
    CorrectChest,
    CorrectCrew,
    Enlist,
    Kraken,
    Move,
    Parrot,
    Plunder,
    Split,
    Tortuga,
)
from companion.games.jolly_roger.rules.play import outcome, prey_of
from companion.games.jolly_roger.rules.state import ROUNDS, State


def describe(state: State, move: Move) -> str:
    return state.name(move.seat) + _deed(state, move)


def listed(cards: Iterable[str]) -> str:
    return " ".join(map(spoken, cards)) or "nothing"


def public(state: State) -> PublicTable:
    over = state.phase == "over"
    rows = [Row(f"Pile {key}", pile) for key, pile in zip("AB", state.piles, strict=False)]
    left = ("BACK",) * len(state.hand) if hides_the_hand(state) else state.hand
    holders = ((state.player, "", left), (state.divider, " next", state.waiting))
    rows += [Row(f"{state.name(seat)} to play{when}", pile) for seat, when, pile in holders if pile]
    rows += [_crew_row(state, seat, ship) for ship in SHIPS for seat in SEATS]
    rows += [_chest_row(state, seat) for seat in SEATS]
    seats = tuple(_standing(state, seat) for seat in SEATS)
    return PublicTable(None if over else state.turn, _headline(state), seats, tuple(rows))


def hides_the_hand(state: State) -> bool:
    """What is left of a pile would tell which of its cards has just gone face down."""
    laid = (entry.card for entry in state.hidden if (entry.seat, entry.round) == (state.player, state.round))
    return any(card != PARROT for card in laid)  # one that nobody has named came by a correction


def _deed(state: State, move: Move) -> str:
    match move:
        case Split():
            return " splits " + " | ".join(map(listed, move.piles))
        case Choose():
            return f" takes {listed(state.piles[move.pile - 1])}"
        case Enlist():
            return f" crews {move.ship} with {spoken(move.card)}"
        case Parrot():
            return f" lays a parrot at {move.ship}"
        case Plunder():
            return f" plunders {spoken(move.card)}"
        case Kraken():
            return _kraken(state, move)
        case Tortuga():
            return " plays a Tortuga"
        case CorrectChest():
            return "'s chest is corrected"
        case CorrectCrew():
            return f"'s {move.ship} crew is corrected"
    return " skips the turn" if state.phase == "play" else " skips the round"


def _kraken(state: State, move: Kraken) -> str:
    if (face := prey_of(state, move)) is None:
        return " spends a kraken"
    return f"'s kraken takes {'a parrot' if face == PARROT else spoken(face)} at {move.ship}"


def _crew_row(state: State, seat: int, ship: str) -> Row:
    cards = tuple("BACK" if face == PARROT else face for face in state.faces(seat, ship))
    note = f"strength {state.strength(seat, ship)}{', captain' if state.captain(ship) == seat else ''}"
    return Row(f"{ship.capitalize()} {TREASURE[ship]}: {state.name(seat)}", cards, note)


def _chest_row(state: State, seat: int) -> Row:
    label, chest = f"{state.name(seat)}'s chest", state.chest(seat)
    if state.chest_totals or state.phase == "over":
        return Row(label, chest, f"worth {state.loot(seat)}")
    return Row(label, ("BACK",) * len(chest))


def _standing(state: State, seat: int) -> str:
    if state.phase == "over":
        return counted(state.score(seat), "point")
    held = [ship for ship in SHIPS if state.captain(ship) == seat]
    return f"holds {', '.join(held) or 'no ship'}"


def _headline(state: State) -> str:
    if state.phase != "over":
        return f"Round {state.round} of {ROUNDS}: {state.name(state.turn)} to {state.phase}"
    winners = outcome(state).winners
    return f"{state.name(winners[0])} is the pirate king" if winners else "A draw"
