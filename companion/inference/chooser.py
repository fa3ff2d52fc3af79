"""Decides between explanations by the margin of the best over the rest. It is pure, and knows no game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias

from companion.errors import Foul
from companion.inference.explanation import Explanation, Move

# A wrong move can be undone, so twenty to one is enough to accept.
TO_ACCEPT = 3.0
# An accusation or a reveal cannot, so it takes fifty to one.
TO_REFUSE = 4.0
# Without a press nobody is waiting, and a hand may be only half way through a move.
WITHOUT_A_PRESS = 2.0
# A table that has already had to be asked about is in a muddle, so the rest of a foul is asked about too.
AFTER_A_QUESTION = 2.0
# An explanation that is dearer than the best by more than this can change no verdict.
WIDEST_MARGIN = TO_REFUSE + max(WITHOUT_A_PRESS, AFTER_A_QUESTION)
# The cost of "something that no explanation covers". It always stands, so the best of bad accounts is not believed.
UNEXPLAINED = 16.0


@dataclass(frozen=True)
class Accept(Generic[Move]):
    """Record these moves, if it has any."""

    best: Explanation[Move]


@dataclass(frozen=True)
class Refuse(Generic[Move]):
    """The players surely did this, and it breaks a rule."""

    best: Explanation[Move]
    foul: Foul


@dataclass(frozen=True)
class Wait:
    """Another picture may settle it."""


@dataclass(frozen=True)
class Ask(Generic[Move]):
    """Only the players can settle it."""

    best: Explanation[Move] | None
    topic: Hashable | None  # the fact to ask about; None if the doubt is about the whole
    answers: tuple[Hashable, ...] = ()  # what that fact may well be, the likeliest first


Verdict: TypeAlias = Accept[Move] | Refuse[Move] | Wait | Ask[Move]


def decide(
    explanations: Iterable[Explanation[Move]], *, pressed: bool, can_wait: bool, asked: bool = False
) -> Verdict[Move]:
    """`pressed`: the players have asked for a ruling. `can_wait`: a better picture may yet come in time.

    `asked`: they have answered a question about a part of this move.
    """
    ranked = sorted(explanations, key=lambda each: each.cost)
    if not ranked:
        return Wait() if can_wait else Ask(None, None)
    best = ranked[0]
    margin = (TO_REFUSE if best.foul or best.final else TO_ACCEPT) + (0 if pressed else WITHOUT_A_PRESS)
    margin += AFTER_A_QUESTION * bool(asked and best.foul)
    close = close_to_the_best(ranked, margin)
    if all(each.facts == best.facts for each in close) and best.cost + margin <= UNEXPLAINED:
        if best.foul is None:
            return Accept(best)
        if pressed:
            return Refuse(best, best.foul)
    return Wait() if can_wait else _question(best, close)


def close_to_the_best(ranked: Sequence[Explanation[Move]], margin: float = TO_REFUSE) -> list[Explanation[Move]]:
    """Those that may well be true, of explanations that are given from the cheapest."""
    return [each for each in ranked if each.cost < ranked[0].cost + margin]


def _question(best: Explanation[Move], close: Sequence[Explanation[Move]]) -> Ask[Move]:
    """About the first fact that is in any doubt, since the wording of a later one may take it for granted."""
    disputed = (key for one in close for key in one.facts if any(it.facts.get(key) != one.facts[key] for it in close))
    if (topic := next(disputed, None)) is None or best.cost >= UNEXPLAINED:
        return Ask(best, None)
    return Ask(best, topic, tuple(dict.fromkeys(each.facts.get(topic) for each in close)))
