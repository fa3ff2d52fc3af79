"""What a game proposes: accounts of what the players did, each with the price of believing it."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.errors import Foul

Move = TypeVar("Move", covariant=True)

# No reading is surer than one in ten thousand, whatever a network says.
LEAST_CHANCE = 1e-4


def cost_of(chance: float) -> float:
    """The one unit of all costs: the negative natural logarithm of a likelihood. One in twenty costs 3."""
    return -math.log(max(chance, LEAST_CHANCE))


@dataclass(frozen=True)
class Explanation(Generic[Move]):
    """One account of what has happened since the last move.

    `facts` is the account as answers to questions that the players could be asked, such as {"card": "9C"}. Two
    explanations with the same facts leave the same table, and so are never set against each other.
    """

    moves: tuple[Move, ...]  # none, if nothing has happened
    cost: float  # the sum of all that it must assume
    facts: Mapping[Hashable, Hashable]
    foul: Foul | None = None  # the rule that these moves break
    final: bool = False  # no undo could take it back, as when it shows a secret
