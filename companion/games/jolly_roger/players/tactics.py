"""How the simulated players play to win."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

from companion.games.jolly_roger.rules.cards import KRAKEN, SHIPS, SKELETON, TORTUGA, TREASURE, home, other, worth
from companion.games.jolly_roger.rules.moves import (
    Choose,
    Play,
    Split,
)
from companion.games.jolly_roger.rules.play import apply, legal_moves
from companion.games.jolly_roger.rules.state import ROUNDS, State

BEAM = 3
_SPECIALS = {KRAKEN: 3.0, SKELETON: 3.5, TORTUGA: 2.0}


def split(state: State, five: Sequence[str], chance: Random) -> Split:
    """Two piles that are worth about the same to the taker."""
    cuts = [
        ([five[index] for index in few], [card for index, card in enumerate(five) if index not in few])
        for size in (1, 2)
        for few in combinations(range(len(five)), size)
    ]
    taker = other(state.turn)
    piles = min(cuts, key=lambda cut: max(_appeal(state, taker, pile) for pile in cut) + chance.random())
    return Split(state.turn, tuple(map(tuple, chance.sample(piles, 2))))


def choice(state: State) -> Choose:
    first, second = (_appeal(state, state.turn, pile) for pile in state.piles)
    return Choose(state.turn, 1 if first >= second else 2)


def plays(state: State, chance: Random) -> list[Play]:
    """A whole turn."""
    seat = state.turn
    beam: list[tuple[State, list[Play]]] = [(state, [])]
    for _ in state.hand:
        steps = [(apply(now, it), [*made, it]) for now, made in beam for it in legal_moves(now) if isinstance(it, Play)]
        beam = sorted(steps, key=lambda step: chance.gauss(0, 0.3) - _prospects(step[0], seat))[:BEAM]
    return beam[0][1]


def _appeal(state: State, seat: int, pile: Sequence[str]) -> float:
    def appeal(card: str) -> float:
        ship = home(card)
        return _SPECIALS[card] if ship is None else 1 + worth(card) * (1 if state.captain(ship) == seat else 0.7)

    return sum(map(appeal, pile))


def _prospects(state: State, seat: int) -> float:
    """Early on a ship is worth the plunder that it will bring too, and a lead is easily lost."""
    left = max(ROUNDS - state.round, 0)
    leads = {ship: state.strength(seat, ship) - state.strength(other(seat), ship) for ship in SHIPS}
    ships = sum((TREASURE[ship] + left) * math.tanh(lead / (1 + left / 2)) for ship, lead in leads.items())
    return ships + state.loot(seat)
