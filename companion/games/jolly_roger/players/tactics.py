"""How the simulated players play to win."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

from companion.engine.record import Line
from companion.games.jolly_roger.rules.cards import KRAKEN, SHIPS, SKELETON, TORTUGA, TREASURE, home, other, worth
from companion.games.jolly_roger.rules.play import apply, legal_moves
from companion.games.jolly_roger.rules.state import ROUNDS, Table

BEAM = 3
_SPECIALS = {KRAKEN: 3.0, SKELETON: 3.5, TORTUGA: 2.0}


def split(table: Table, five: Sequence[str], chance: Random) -> Line:
    """Two piles that are worth about the same to the chooser."""
    cuts = [
        ([five[index] for index in few], [card for index, card in enumerate(five) if index not in few])
        for size in (1, 2)
        for few in combinations(range(len(five)), size)
    ]
    chooser = other(table.turn)
    piles = min(cuts, key=lambda cut: max(_appeal(table, chooser, pile) for pile in cut) + chance.random())
    return {"move": "split", "seat": table.turn, "piles": chance.sample(piles, 2)}


def choice(table: Table) -> Line:
    first, second = (_appeal(table, table.turn, pile) for pile in table.piles)
    return {"move": "choose", "seat": table.turn, "pile": 1 if first >= second else 2}


def plays(table: Table, chance: Random) -> list[Line]:
    """A whole turn."""
    seat = table.turn
    beam: list[tuple[Table, list[Line]]] = [(table, [])]
    for _ in table.hand:
        steps = [(apply(now, line), [*lines, line]) for now, lines in beam for line in legal_moves(now)]
        beam = sorted(steps, key=lambda step: chance.gauss(0, 0.3) - _prospects(step[0], seat))[:BEAM]
    return beam[0][1]


def _appeal(table: Table, seat: int, pile: Sequence[str]) -> float:
    def appeal(card: str) -> float:
        ship = home(card)
        return _SPECIALS[card] if ship is None else 1 + worth(card) * (1 if table.captain(ship) == seat else 0.7)

    return sum(map(appeal, pile))


def _prospects(table: Table, seat: int) -> float:
    """Early on a ship is worth the plunder that it will bring too, and a lead is easily lost."""
    left = max(ROUNDS - table.round, 0)
    leads = {ship: table.strength(seat, ship) - table.strength(other(seat), ship) for ship in SHIPS}
    ships = sum((TREASURE[ship] + left) * math.tanh(lead / (1 + left / 2)) for ship, lead in leads.items())
    return ships + table.loot(seat)
