"""Players take one, two or three coins from a heap in turn, and whoever takes the last one wins."""

from __future__ import annotations

from dataclasses import dataclass, replace

from companion.engine import fields
from companion.engine.record import Header, HouseRule, Line, Outcome, PublicTable, Row
from companion.errors import Foul

HEAP, MOST = 40, 3
LAST_COIN = HouseRule("last_coin", "Last coin", {"wins": "wins", "loses": "loses"})


@dataclass(frozen=True)
class Take:
    """The game's only move."""

    seat: int
    coins: int


@dataclass(frozen=True)
class Table:
    """All that the referee knows."""

    header: Header
    heap: int
    turn: int

    def name(self, seat: int) -> str:
        return self.header.players[seat - 1]

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps - 1) % len(self.header.players) + 1


def read(line: Line) -> Take:
    kind = fields.kind_named(line, {"take": Take})
    return fields.read_fields(kind, line, {"seat": fields.seat, "coins": fields.whole})


def write(move: Take) -> Line:
    return {"move": "take", **fields.write_fields(move)}


def start(header: Header) -> Table:
    return Table(header, HEAP, header.first)


def take(table: Table, move: Take, allowed: bool) -> Table:
    if move.seat != table.turn:
        raise Foul(f"It is {table.name(table.turn)}'s turn")
    if not 1 <= move.coins <= table.heap:
        raise Foul(f"The heap has {table.heap} coins", remedy="Take what is there")
    if move.coins > MOST and not allowed:
        raise Foul(f"{MOST} coins are the most", remedy="Put the rest back")
    return replace(table, heap=table.heap - move.coins, turn=table.seat_after(table.turn))


def legal_moves(table: Table) -> list[Take]:
    return [Take(table.turn, coins) for coins in range(1, min(MOST, table.heap) + 1)]


def winner(table: Table) -> int:
    """Of a finished game. Where the last coin loses, the next player wins."""
    return table.seat_after(table.turn, -1) if table.header.options[LAST_COIN.key] == "wins" else table.turn


def outcome(table: Table) -> Outcome:
    return Outcome() if table.heap else Outcome(over=True, winner=winner(table), winners=(winner(table),))


def public(table: Table) -> PublicTable:
    headline = f"{table.name(table.turn)}'s turn" if table.heap else f"{table.name(winner(table))} wins"
    heap = Row("Heap", note=f"{table.heap} coins")
    return PublicTable(table.turn if table.heap else None, headline, ("",) * len(table.header.players), (heap,))


def describe(table: Table, move: Take) -> str:
    return f"{table.name(move.seat)} took {move.coins}"
