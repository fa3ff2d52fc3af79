"""The game in words, for the screen, the phone and the terminal."""

from __future__ import annotations

from collections.abc import Sequence

from companion.engine.record import PublicTable, Row
from companion.engine.wording import counted
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Correction,
    Discard,
    JokerDeath,
    Kill,
    Move,
    NewShop,
    Peek,
    Redeal,
    Reveal,
    Skip,
    Trade,
)
from companion.games.davy_jones.rules.state import DAVY, HUNTER, State

ROLE_NAMES = {DAVY: "Davy Jones", HUNTER: "a hunter"}


def sentence(table: State, move: Move) -> str:
    name = table.name
    match move:
        case Buy(seat, give, take):
            return f"{name(seat)} bought {face(take)} with {face(give)}"
        case Trade(seat, partner, give, take):
            cards = (f" {face(give)}" if give else "") + (f" for {face(take)}" if take else "")
            return f"{name(seat)} traded{cards} with {name(partner)}"
        case Discard(seat, card):
            return f"{name(seat)} discarded {face(card)}"
        case Kill(seat, victim, _, role):
            return f"{name(seat)} killed {name(victim)}, {ROLE_NAMES[role or HUNTER]}"
        case JokerDeath(seat, _, role):
            return f"{name(seat)} is Davy Jones, and lives" if role == DAVY else f"{name(seat)} died of the Joker"
        case Claim(seat, hearts, role):
            verdict = "Davy Jones" if role == DAVY else "only a hunter"
            return f"{name(seat)} showed {table.worth(*hearts)} hearts: {verdict}"
        case NewShop(shop):
            return f"New shop: {faces(shop)}"
        case _:
            return _ruling(table, move)


def _ruling(table: State, move: Skip | Correction | Reveal | Redeal | Peek) -> str:
    name = table.name
    match move:
        case Skip(seat):
            return f"{name(seat)} was skipped"
        case Correction(bought=str(card)):
            return f"{face(card)} had been bought from the pile"
        case Correction(deck=int()):
            return "The deck was not yet empty"
        case Correction(shuffled=shuffled):
            return "The pile was shuffled" if shuffled else "The table was corrected"
        case Reveal(seat, role):
            return f"{name(seat)} is {ROLE_NAMES[role]}"
        case Redeal(done):
            return "The roles were dealt again" if done else "New roles were asked for"
        case Peek(seat):
            return looked_at(table, [seat])


def looked_at(table: State, seats: Sequence[int]) -> str:
    names = ", ".join(map(table.name, seats))
    return f"{names}'s role was looked at" if len(seats) == 1 else f"Roles looked at: {names}"


def headline(table: State) -> str:
    if table.winner is None:
        return f"{table.name(table.turn)}'s turn"
    return "Davy Jones wins" if table.winner == DAVY else "The hunters win"


def public(table: State) -> PublicTable:
    rows = (
        Row("Shop", table.shop),
        Row("Pile", (table.top,)),
        Row("Deck", ("BACK",) * min(table.deck, 1), counted(table.deck, "card")),
    )
    notes = tuple(_note(table, seat) for seat in table.seats)
    return PublicTable(None if table.winner else table.turn, headline(table), notes, rows)


def _note(table: State, seat: int) -> str:
    facts = ["dead"] if seat in table.dead else []
    return ", ".join(facts + ([ROLE_NAMES[table.roles[seat]]] if seat in table.roles else []))
