"""Proposes explanations of a round's opening: the split, and which pile the chooser took."""

from __future__ import annotations

from collections.abc import Iterator

from companion.engine.record import Entry
from companion.games.jolly_roger.rules.moves import Choose, Move, Split
from companion.games.jolly_roger.rules.play import apply, foul_of
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, State
from companion.games.jolly_roger.tracking import costs, turn
from companion.games.jolly_roger.tracking.claims import UNFINISHED, Hearing
from companion.games.jolly_roger.tracking.memory import Memory
from companion.games.jolly_roger.tracking.offer import Offer, find
from companion.games.jolly_roger.tracking.turn import Reading
from companion.inference.explanation import Explanation

# The facts of these explanations.
PILES, PILE = "piles", "pile"
# With fewer of its cards in sight, an offer has been gathered up.
FEWEST_LYING = 2


def explain_split(state: State, memory: Memory, hearing: Hearing) -> Iterator[Reading]:
    now, laid = find(memory.loose, memory.litter), memory.offer
    lying = len(laid.lying(memory.loose))
    if memory.begun or lying == len(laid.cards) > 0:
        yield from _partings(state, laid, 0.0)
    elif lying < FEWEST_LYING:
        yield from _partings(state, now, 0.0)
    else:
        yield from _partings(state, laid, costs.COVERED_SINCE)
        yield from _partings(state, now, costs.TAKEN_AWAY)
        if not hearing.waited:
            yield Explanation((), costs.EARLY_PRESS, {PILES: None})


def is_regrouped(state: State, memory: Memory) -> bool:
    """Whether the five cards of the recorded split have since been laid in other groups."""
    old, new = (sorted(map(sorted, piles)) for piles in (state.piles, memory.offer.piles))
    return memory.offer.whole and memory.offer.is_of(state) and old != new


def explain_choice(state: State, memory: Memory, hearing: Hearing, keyed: int | None) -> Iterator[Reading]:
    """From the cards that the chooser has played. The key that was pressed, if any, is evidence like the rest."""
    for pile in (hearing.pile,) if hearing.pile else (1, 2):
        choice: Move = Choose(state.turn, pile)
        cost = costs.WRONG_KEY * (keyed not in (None, pile))
        cost += costs.PLAYED_LAST * (sorted(state.piles[pile - 1]) == sorted(memory.offer.untouched))
        for each in turn.explain(apply(state, choice), memory, hearing):
            taken = keyed if each.facts[turn.CLAIMS] == frozenset([UNFINISHED]) and not hearing.pile else pile
            yield Explanation(() if taken == keyed else (Entry(choice),), each.cost + cost, {PILE: taken})


def _partings(state: State, offer: Offer, cost: float) -> Iterator[Reading]:
    """The offer as two piles, and as one."""
    odds = costs.A_FINGER * offer.parting
    for piles, more in (offer.piles, max(-odds, 0)), ((sum(offer.piles, ()), ()), max(odds, 0)):
        move: Move = Split(state.turn, piles)
        yield Explanation((Entry(move),), cost + more, {PILES: piles}, foul_of(state, move))
    if len(offer.cards) != CARDS_A_ROUND:
        yield Explanation((), cost + costs.MISCOUNTED, {PILES: None})
