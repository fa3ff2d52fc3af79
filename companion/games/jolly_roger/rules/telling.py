"""The game in words: a sentence for each move, and the table as a phone shows it."""

from __future__ import annotations

from collections.abc import Iterable

from companion.engine.record import Line, PublicTable, Row
from companion.games.jolly_roger.rules import moves
from companion.games.jolly_roger.rules.cards import PARROT, SEATS, SHIPS, TREASURE, other, spoken
from companion.games.jolly_roger.rules.moves import Choose, Correct, Crew, Kraken, Parrot, Plunder, Split, Tortuga
from companion.games.jolly_roger.rules.play import outcome
from companion.games.jolly_roger.rules.state import ROUNDS, Table


def describe(table: Table, line: Line) -> str:
    seat, move = moves.read(line)
    return f"{table.name(seat)}{_deed(table, seat, move)}{' (allowed)' if line.get('allowed') else ''}"


def listed(cards: Iterable[str]) -> str:
    return " ".join(map(spoken, cards)) or "nothing"


def public(table: Table) -> PublicTable:
    over = table.phase == "over"
    rows = [Row(f"Pile {key}", pile) for key, pile in zip("AB", table.piles, strict=False)]
    holders = ((table.player, table.hand), (table.divider, table.waiting))
    rows += [Row(f"{table.name(seat)} to play", pile) for seat, pile in holders if pile]
    rows += [_crew_row(table, seat, ship) for ship in SHIPS for seat in SEATS]
    rows += [_chest_row(table, seat) for seat in SEATS]
    seats = tuple(_standing(table, seat) for seat in SEATS)
    return PublicTable(None if over else table.turn, _headline(table), seats, tuple(rows))


def _deed(table: Table, seat: int, move: moves.Move) -> str:
    match move:
        case Split():
            return " splits " + " | ".join(map(listed, move.piles))
        case Choose():
            return f" takes {listed(table.piles[move.pile - 1])}"
        case Crew():
            return f" crews {move.ship} with {spoken(move.card)}"
        case Parrot():
            return f" lays a parrot at {move.ship}"
        case Plunder():
            return f" plunders {spoken(move.card)}"
        case Kraken(ship=str(ship)):
            face = table.faces(other(seat), ship)[move.position - 1]
            return f"'s kraken takes {'a parrot' if face == PARROT else spoken(face)} at {ship}"
        case Kraken():
            return " spends a kraken"
        case Tortuga():
            return " plays a Tortuga"
        case Correct(ship=None):
            return "'s chest is corrected"
        case Correct():
            return f"'s {move.ship} crew is corrected"
    return " skips the turn" if table.phase == "play" else " skips the round"


def _crew_row(table: Table, seat: int, ship: str) -> Row:
    cards = tuple("BACK" if face == PARROT else face for face in table.faces(seat, ship))
    note = f"strength {table.strength(seat, ship)}{', captain' if table.captain(ship) == seat else ''}"
    return Row(f"{ship.capitalize()} {TREASURE[ship]}: {table.name(seat)}", cards, note)


def _chest_row(table: Table, seat: int) -> Row:
    label, chest = f"{table.name(seat)}'s chest", table.chest(seat)
    if table.chest_totals or table.phase == "over":
        return Row(label, chest, f"worth {table.loot(seat)}")
    return Row(label, ("BACK",) * len(chest))


def _standing(table: Table, seat: int) -> str:
    if table.phase == "over":
        return f"{table.score(seat)} points"
    held = [ship for ship in SHIPS if table.captain(ship) == seat]
    return f"holds {', '.join(held) or 'no ship'}"


def _headline(table: Table) -> str:
    if table.phase != "over":
        return f"Round {table.round} of {ROUNDS}: {table.name(table.turn)} to {table.phase}"
    winners = outcome(table).winners
    return f"{table.name(winners[0])} is the pirate king" if winners else "A draw"
