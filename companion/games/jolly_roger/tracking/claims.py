"""An account of a turn as plain statements about the table, any of which the players can confirm at a glance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.games.jolly_roger.rules.cards import CHEST, PARROT, other
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking.fates import Deed

UNNAMED = "?"  # a card that no split has turned up, which the box never names


class Claim(NamedTuple):
    """One statement. Two accounts that make the same ones leave the same table."""

    kind: str  # "count", "prey", or a deed's
    face: str = ""
    spot: str = ""
    number: int = 0  # how many such faces the crew now has, or the chest has gained; or the prey's position


UNFINISHED = Claim("unplayed")


@dataclass(frozen=True)
class Hearing:
    """What the players have done and said since the last move, besides moving cards."""

    pressed: bool
    waited: bool = False  # the table has lain still for a while since the press
    true: frozenset[Claim] = frozenset()
    false: frozenset[Claim] = frozenset()
    pile: int | None = None  # which one they say was taken
    allowed: frozenset[str] = frozenset()  # the rules that they have waived


def claims_of(state: State, deeds: Iterable[Deed]) -> frozenset[Claim]:
    claims, gains = set(), Counter[tuple[str, str]]()
    for kind, face, spot, position in deeds:
        if kind == "spent" and spot:
            crew = state.faces(other(state.turn), spot)
            # Which twin it took changes the table only under the house rule.
            matters = state.kraken_takes_last or crew.count(crew[position - 1]) == 1
            claims.add(Claim("prey", crew[position - 1], spot, position * matters))
        elif kind not in ("laid", "turned", "added"):
            claims.add(Claim(kind, face, spot))
        if kind in ("laid", "turned", "added", "flipped"):
            gains[face if face in (PARROT, *state.dealt) else UNNAMED, spot] += 1
            gains[PARROT, spot] -= kind in ("turned", "flipped")
    for (face, spot), gain in gains.items():
        before = 0 if spot == CHEST else state.faces(state.turn, spot).count(face)  # loot may lie face down
        claims |= {Claim("count", face, spot, before + gain)} if gain else set()
    return frozenset(claims)
