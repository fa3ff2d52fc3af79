"""Proposes explanations of a turn, and of the choice before it. Fouls compete with legal plays on equal terms."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from companion.engine.record import Entry
from companion.games.jolly_roger.rules.cards import SPENDABLE, SPOTS, TORTUGA
from companion.games.jolly_roger.rules.moves import Choose, Move, Split
from companion.games.jolly_roger.rules.play import apply
from companion.games.jolly_roger.rules.state import Pile, State
from companion.games.jolly_roger.tracking import costs
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES
from companion.games.jolly_roger.tracking.claims import OUT_OF_TURN, UNFINISHED, Statement, entries, foul_in, summed
from companion.games.jolly_roger.tracking.fates import Fate, Fates
from companion.games.jolly_roger.tracking.marks import SHOWN, Marks, Zones, faces, having
from companion.games.jolly_roger.tracking.split import parted, regroupings
from companion.inference.chooser import WIDEST_MARGIN
from companion.inference.explanation import Explanation

MOST_STEPS = 5000  # only a table in disarray takes more to explain
CLAIMS, AWAITED, PILE = "claims", "awaited", "pile"  # the facts of these explanations


class Hearing(NamedTuple):
    """What the players have done and said since the last move, besides moving cards."""

    pressed: bool
    waited: bool = False  # the table has lain still for a while since the press
    true: frozenset[Statement] = frozenset()
    false: frozenset[Statement] = frozenset()
    pile: Pile | None = None  # which one they say was taken
    allowed: frozenset[str] = frozenset()  # the rules that they have waived


def explain(state: State, zones: Zones, hearing: Hearing) -> list[Explanation[Entry[Move]]]:
    """The likeliest first, and of two that cost the same the legal one. An unfinished turn makes no move."""
    ways = [Fates(state, zones, turning) for turning in {False, TORTUGA in state.hand}]
    found: dict[Hashable, Explanation[Entry[Move]]] = {}
    for cost, fates in heapq.merge(*map(_accounts, ways), key=lambda account: account[0]):
        cost += costs.CONFIRMED * len(hearing.true)
        if found and cost > min(it.cost for it in found.values()) + WIDEST_MARGIN:
            break
        awaited = tuple(fate.card for fate in fates if fate.claim == UNFINISHED)
        said = [(it.claim, it.card) for it in fates if it.claim and (awaited or it.claim != OUT_OF_TURN)]
        claims, fouls = summed(state, (it for it, _ in said)), [foul_in(state, it) for it, _ in said]
        if awaited:
            in_hand = hearing.waited and len(awaited) < len(state.hand) and "in the split" not in ways[0].places
            cost += (costs.STILL_IN_HAND if in_hand else costs.EARLY_PRESS) * hearing.pressed
            cost += costs.OUT_OF_TURN * (OUT_OF_TURN in claims)
        # Short of a foul, it does not matter how far an unfinished turn has come.
        key = frozenset(foul.rule for foul in fouls if foul) if awaited else claims
        if (key not in found or cost < found[key].cost) and hearing.true <= claims and not hearing.false & claims:
            moves, broken = ((), ()) if awaited else zip(*entries(state, said), strict=True)
            foul = next((foul for foul in (*fouls, *broken) if foul and foul.rule not in hearing.allowed), None)
            found[key] = Explanation(moves, cost, {CLAIMS: claims, AWAITED: awaited}, foul)
    return sorted(found.values(), key=lambda it: (it.cost, it.foul is not None))


def explain_choice(
    state: State, zones: Zones, hearing: Hearing, key: int | None, unseen: Marks = ()
) -> Iterator[Explanation[Entry[Move]]]:
    """From the cards played since the split. A pile's key is evidence like the rest, and so is the split.

    Only the `unseen` cards may have changed piles.
    """
    laid = laid_by(state.turn, zones)
    came = [it.came for it in laid if it.came and it.state != "missing"]
    spent = {*faces(it for it in having(zones[LOOSE], "stray") if 0 < it.came <= max(came, default=0))} & {*SPENDABLE}
    two, keyed = parted(having(zones[LOOSE], "new"))[0], state.piles[key - 1] if key else None
    groups = [next((it for it in two if faces(it) == Counter(pile)), ()) for pile in state.piles]
    splits = [(state.piles, True), *regroupings(groups, zones[LOOSE], laid, unseen)]
    for (piles, seen), at in product(splits, (0, 1)):
        own, choice = piles[at], Choose(state.turn, at + 1)
        untouched = _left(groups[at], min(came, default=math.inf)) >= min(len(own), len(state.piles[at]))
        cost = costs.PLAYED_LAST if untouched else costs.GONE_LAST * (_left(groups[at]) and not _left(groups[1 - at]))
        cost += costs.WRONG_KEY * (key not in (None, at + 1)) + costs.SPENT_OUT_OF_TURN * len(spent - {*own})
        readings = {piles: costs.SEEN_ACROSS * (piles is not state.piles) if seen else costs.CROSSED_UNSEEN}
        # A card that came unseen to the pile that is taken looks just like one that was stolen from the other.
        if not seen and len(own) > len(state.piles[at]) and not hearing.pile:
            readings[state.piles] = costs.FROM_THE_OTHER_PILE
        chosen = apply(replace(state, piles=piles), choice)
        accounts = explain(chosen, zones, hearing) if hearing.pile in (None, own) else ()
        for each, (split, odds) in product(accounts, readings.items()):
            moves: list[Move] = [choice] if split == state.piles else [Split(state.divider, split), choice]
            taken = keyed if each.facts[CLAIMS] == frozenset([UNFINISHED]) and not hearing.pile else split[at]
            entered = () if taken == keyed else tuple(map(Entry, moves))
            yield Explanation(entered, each.cost + cost + odds, {PILE: taken})


def laid_by(seat: int, zones: Zones) -> Marks:
    """The marks that have come to this side since its last turn was recorded."""
    return tuple(it for spot in SPOTS for it in having(zones[ZONES[seat, spot]], "new"))


def _left(pile: Marks, picture: float = math.inf) -> int:
    """How many of its cards still lie there, or did in that picture. Covered ones go with those on top."""
    lying = sum(it.state in SHOWN or it.since > picture for it in pile)
    return lying and lying + len(having(pile, None, "covered"))


def _accounts(fates: Iterable[Fate]) -> Iterator[tuple[float, list[Fate]]]:
    """Each way to give everything exactly one fate, the cheapest first. Its fates go from the ships outwards."""
    choices: dict[Hashable, list[Fate]] = {}
    for fate in fates:
        choices.setdefault(fate.uses[0], []).append(fate)
    heap: list[tuple[float, tuple[int, ...], frozenset[Hashable], list[Fate]]] = [(0.0, (), frozenset(), [])]
    met: set[object] = set()
    while heap and len(met) < MOST_STEPS:
        cost, path, used, account = heapq.heappop(heap)
        # Of those that differ only in which card is which parrot, the one in the pile's order is enough.
        if (key := (used, *sorted(fate.claim for fate in account if fate.claim))) not in met:
            met.add(key)
            if not (options := next((its for thing, its in choices.items() if thing not in used), [])):
                yield cost, sorted(account, key=lambda fate: fate.out)
            for at, fate in ((at, fate) for at, fate in enumerate(options) if used.isdisjoint(fate.uses)):
                heapq.heappush(heap, (round(cost + fate.cost, 6), (*path, at), used.union(fate.uses), [*account, fate]))
