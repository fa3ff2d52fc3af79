"""Proposes explanations of a turn: a fate for every card. Fouls compete with legal plays on equal terms."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from companion.engine.record import Entry
from companion.games.jolly_roger.rules.cards import KRAKEN, TORTUGA
from companion.games.jolly_roger.rules.moves import Move
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking import costs, fouls, plays
from companion.games.jolly_roger.tracking.claims import Hearing, claims_of
from companion.games.jolly_roger.tracking.fates import Deed, Fate, Fates
from companion.games.jolly_roger.tracking.memory import Memory
from companion.inference.chooser import TO_REFUSE, WITHOUT_A_PRESS
from companion.inference.explanation import Explanation

# Accounts kept after each card. Only a table in disarray has more that matter.
BEAM = 300
# An account that is dearer than the best by more than this can change no verdict.
REACH = TO_REFUSE + WITHOUT_A_PRESS
CLAIMS, AWAITED = "claims", "awaited"  # the facts of an explanation

Reading: TypeAlias = Explanation[Entry[Move]]


class Account(NamedTuple):
    """Fates for some or all of the cards, no two of which rest on the same clue."""

    cost: float
    fates: tuple[Fate, ...] = ()
    uses: frozenset[Hashable] = frozenset()


def explain(state: State, memory: Memory, hearing: Hearing) -> list[Reading]:
    """The likeliest first. Those that have cards still to play make no move."""
    found: dict[Hashable, Reading] = {}
    for cost, fates, _ in sorted(_accounts(Fates(state, memory), state, hearing), key=lambda it: it.cost):
        cost += costs.CONFIRMED * len(hearing.true)
        if found and cost > next(iter(found.values())).cost + REACH:
            break
        claims, awaited = claims_of(state, (fate.deed for fate in fates)), _awaited(fates)
        seen = [foul for fate in fates if (foul := fouls.of_deed(state, fate.deed))]
        # Short of a foul, it does not matter how far an unfinished turn has come.
        key = tuple(foul.rule for foul in seen) if awaited else claims
        if key not in found and hearing.true <= claims and not hearing.false & claims:
            entries, broken = ((), []) if awaited else plays.entries(state, fates)
            foul = next((foul for foul in (*seen, *broken) if foul.rule not in hearing.allowed), None)
            found[key] = Explanation(entries, cost, {CLAIMS: claims, AWAITED: awaited}, foul)
    # Of two that cost the same, a question offers the legal one first.
    return sorted(found.values(), key=lambda it: (it.cost, it.foul is not None))


def _accounts(fates: Fates, state: State, hearing: Hearing) -> Iterator[Account]:
    accounts = [Account(fates.ignored)]
    # A kraken comes late, because its many fates would crowd out accounts that leave a clue for a parrot.
    krakens = [index for index, card in enumerate(state.hand) if card == KRAKEN]
    for index in (index for index in range(len(state.hand)) if index not in krakens):
        accounts = _best(_with(accounts, list(fates.of_card(index))))
    turning = [it for it in accounts if any(fate.deed == Deed("spent", TORTUGA) for fate in it.fates)]
    accounts = [it for it in accounts if all(fate.deed != Deed("spent", TORTUGA) for fate in it.fates)]
    turning = [it._replace(cost=it.cost + sum(back.trust.ignored for back in fates.backs)) for it in turning]
    for index in range(len(fates.backs)):
        turning = _best(_with(turning, list(fates.of_parrot(index))))
    accounts += turning
    for index in krakens:
        accounts = _best(_with(accounts, list(fates.of_card(index))))
    for clue in fates.arrivals:
        accounts = _best([*accounts, *_with(accounts, list(fates.of_stranger(clue)))])
    for account in accounts:
        if not (left := _awaited(account.fates)):
            yield account
            continue
        in_hand = hearing.waited and len(left) < len(state.hand) and not any(fates.lying[card] for card in left)
        cost = account.cost + (costs.STILL_IN_HAND if in_hand else costs.EARLY_PRESS) * hearing.pressed
        yield Account(cost + fates.divider_waits, account.fates)
        if fates.divider_waits:
            yield Account(cost + costs.OUT_OF_TURN, (*account.fates, Fate(Deed("out of turn"), 0.0)))


def _awaited(fates: Iterable[Fate]) -> tuple[str, ...]:
    return tuple(fate.card for fate in fates if fate.deed.kind == "unplayed")


def _with(accounts: Iterable[Account], fates: Sequence[Fate]) -> Iterator[Account]:
    for cost, before, uses in accounts:
        for fate in fates:
            if uses.isdisjoint(fate.uses):
                yield Account(round(cost + fate.cost, 6), (*before, fate), uses | fate.uses)


def _best(accounts: Iterable[Account]) -> list[Account]:
    """Of those that differ only in which card is which parrot, one is enough."""
    kept: dict[Hashable, Account] = {}
    for account in sorted(accounts, key=lambda it: it.cost):
        kept.setdefault((account.uses, tuple(sorted(fate.deed for fate in account.fates))), account)
        if len(kept) == BEAM:
            break
    return list(kept.values())
