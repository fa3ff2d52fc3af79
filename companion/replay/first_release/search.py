"""Lines up the presses of a recording by the first release with this box's screens.

The presses do not say what they answered, so it takes a search. A try may leave
out a gesture, or add what this box asks for and that one did not: an answer, a call for a ruling, or time. The recorded
game only says which try got furthest. No move is taken from it.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from companion.replay.first_release.leeway import Doubt, Leeway, Way

if TYPE_CHECKING:
    from companion.replay.replaying import Replayed

MOST_TRIES = 1000  # at one difference


def best_try(attempt: Callable[[Leeway], Replayed]) -> Replayed:
    """Change as little as takes the replay further into the recorded game, again and again."""
    result = attempt(leeway := Leeway())
    while result.difference:
        if better := _further(attempt, leeway, result):
            leeway, result = better
            continue
        # The players may only have been long about their next move.
        stuck, result = result, attempt(leeway := Leeway(leeway.ways, patient=True))
        if result.agreeing <= stuck.agreeing:
            break
    return result


def _further(attempt: Callable[[Leeway], Replayed], leeway: Leeway, best: Replayed) -> tuple[Leeway, Replayed] | None:
    # What decides nothing goes before a change that might make one more line agree by chance.
    passed = [(other, attempt(other)) for other in leeway.deciding_nothing()]
    if passed and (top := max(passed, key=lambda each: each[1].agreeing))[1].agreeing > best.agreeing:
        return top
    queue: list[tuple[int, int, Leeway, Doubt, Way]] = []
    tried: set[frozenset[tuple[Doubt, Way]]] = set()
    order = count()

    def offer(parent: Leeway, doubts: Iterator[tuple[int, Doubt]], cost: int) -> None:
        for distance, doubt in doubts:
            for way in parent.doubts[doubt]:
                heapq.heappush(queue, (cost + distance, next(order), parent, doubt, way))

    offer(leeway, leeway.suspects(best.agreed), 0)
    while queue and len(tried) < MOST_TRIES:
        cost, _, parent, doubt, way = heapq.heappop(queue)
        other = parent.changed(doubt, way)
        if (ways := frozenset(other.ways.items())) not in tried:
            tried.add(ways)
            if (result := attempt(other)).agreeing > best.agreeing:
                return other, result
            offer(other, other.following(doubt), cost)
            if way == "left out" and (gesture := other.gesture_after(doubt)):
                # A dialog that this box spares, such as keying cards in, is left out as a whole.
                heapq.heappush(queue, (cost + 1, next(order), other, gesture, way))
    return None
