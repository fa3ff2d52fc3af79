"""Finds the divider's five cards among those that lie loose, and proposes explanations of them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from companion.engine.record import Entry
from companion.games.jolly_roger.pieces import CARD
from companion.games.jolly_roger.rules.cards import PARROT, SPENDABLE
from companion.games.jolly_roger.rules.moves import Move, Split
from companion.games.jolly_roger.rules.play import foul_of
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Pile, State
from companion.games.jolly_roger.tracking import costs
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES
from companion.games.jolly_roger.tracking.marks import SHOWN, Mark, Marks, Role, Zones, faces, having, recast
from companion.inference.explanation import Explanation
from vision.places import to_the_edge

TOGETHER = 170.0  # millimetres of bare table: cards further apart have nothing to do with each other
# The gap between the groups is this many times any within a group, and then a finger's width more.
PLAINLY, FINGER = 1.5, 18.0
BESIDE = 2 * FINGER  # cards that are nearer are of one group
PILES = "piles"  # the fact of these explanations


def explain(state: State, zones: Zones) -> Iterator[Explanation[Entry[Move]]]:
    """Of the split as it was laid, and as it now shows; each as two piles, and as one."""
    laid, lying = having(zones[LOOSE], "new"), having(zones[LOOSE], "new", "seen")
    if has_begun(zones) or lying == laid:
        ways = {laid: 0.0}
    else:  # with none in sight, it has been gathered up
        ways = {laid: costs.COVERED_SINCE, lying: costs.TAKEN_AWAY} if lying else {(): 0.0}
    unseen = state.spent - faces(having(zones[LOOSE], "known"))
    for card in (it for it in lying if it.face in SPENDABLE and unseen[it.face]):
        ways[tuple(it for it in laid if it is not card)] = costs.SPENT_EARLIER
    for cards, cost in ways.items():
        two, fingers = parted(cards)
        for piles, against in (two, max(-fingers, 0)), ((sum(two, ()), ()), max(fingers, 0)):
            move: Move = Split(state.turn, piles)
            yield Explanation((Entry(move),), cost + costs.A_FINGER * against, {PILES: piles}, foul_of(state, move))
        if len(cards) != CARDS_A_ROUND:
            yield Explanation((), cost + costs.MISCOUNTED, {PILES: None})


def dealt(zones: Zones, state: State) -> Zones:
    """With loose cards that have been put down together taken for this round's split, or else for the next one's."""
    loose, laid = zones[LOOSE], _together(zones[LOOSE])
    five = faces(having(loose, "new")) if state.phase == "split" else state.five
    laid += _hidden_fifth(laid, zones, state)
    regrouped = faces(laid) == five and is_whole(laid)
    role: Role = "new" if regrouped or (state.phase == "split" and not has_begun(zones)) else "later"
    # One card of the next split may come down just where its twin lay.
    anew = len(laid) - len(having(laid, "new")) >= CARDS_A_ROUND - 1 and not faces(laid) <= five
    if not having(laid, "stray") or (role == "later" and (not anew or has_begun(zones, role))):
        return zones
    rest = (it for it in loose if it not in laid and it.role != role)
    return zones | {LOOSE: (*rest, *recast(laid, stray=role, new=role, later=role))}


def has_begun(zones: Zones, role: Role = "new") -> bool:
    """Whether a card has been played from this round's split, or from the `later` one."""
    split, marks = having(zones[LOOSE], role), [it for name in ZONES.values() for it in zones[name]]
    return bool(having(marks, role, "seen")) and having(split, role, "seen") != split and is_whole(split)


def parted(cards: Marks) -> tuple[tuple[Pile, ...], float]:
    """Two piles, parted at the widest gap; and by how many fingers that gap stands out from the others."""
    *_, (within, *_), (between, *groups) = [(0.0, cards, ())] * 2 + list(_joinings(cards))
    return tuple(tuple(it.face for it in group) for group in groups), (between - PLAINLY * max(within, 0)) / FINGER


def left_of(pile: Pile, zones: Zones, picture: float = math.inf) -> int:
    """How many cards of this pile still lie there, or did in that picture. Only its place tells one from a twin."""
    groups = next(reversed(list(_joinings(having(zones[LOOSE], "new")))), (0.0,))[1:]
    alike = (group for group in groups if faces(group) == Counter(pile))
    return max((sum(it.state in SHOWN or it.since > picture for it in group) for group in alike), default=0)


def is_whole(cards: Marks) -> bool:
    return len(cards) == CARDS_A_ROUND and parted(cards)[1] >= 1


def _hidden_fifth(laid: Marks, zones: Zones, state: State) -> Marks:
    """If one of four has crossed to the other pile before any is played, the fifth still lies by its neighbour."""
    if state.phase != "choose" or any(having(zones[name], "new") for name in ZONES.values()):
        return ()
    pairs = (pair for pair in combinations(laid, 2) if having(pair, "stray") and _gap(*pair) < BESIDE)
    if all(any(faces(pair) <= Counter(pile) for pile in state.piles) for pair in pairs):
        return ()
    unseen = (it for it in having(zones[LOOSE], "new") if it not in laid and faces((*laid, it)) == state.five)
    return tuple(it for it in unseen if any(_gap(it, old) < BESIDE for old in having(laid, "new")))[:1]


def _together(loose: Marks) -> Marks:
    """The cards that lie together and come nearest to five. A spent one is not among them, even if it is nudged."""
    loose = tuple(it for it in loose if it.face != PARROT)
    spent = [it for it in loose if it.role == "known" or _is_put_aside(it, loose)]
    seen = having(loose, None, "seen")
    cards = [it for it in seen if not any(old.is_like(it) and _gap(old, it) < 0 for old in spent)]
    heaps = {card: one + other for gap, one, other in _joinings(cards) if gap < TOGETHER for card in one + other}
    return min((heaps.get(it, (it,)) for it in cards), key=lambda heap: abs(len(heap) - CARDS_A_ROUND), default=())


def _is_put_aside(card: Mark, loose: Marks) -> bool:
    """Whether this has come by itself, and apart: while all five show, or as a special since they were split."""
    seen, split = having(loose, None, "seen"), having(loose, "new")
    if card.role != "stray" or sum(it.since == card.since for it in seen) > 2:
        return False
    beside = any(_gap(card, it) < BESIDE for it in seen if it.role in ("new", "later"))
    all_show = len(having(split, None, "seen")) == CARDS_A_ROUND
    return not beside and (all_show or (card.face in SPENDABLE and is_whole(split)))


def _joinings(cards: Iterable[Mark]) -> Iterator[tuple[float, Marks, Marks]]:
    """Join the cards into ever larger groups, across the narrowest gap first. Groups are in order along the table."""
    groups: dict[Mark, Marks] = {card: (card,) for card in cards}
    for one, other in sorted(combinations(groups, 2), key=lambda pair: _gap(*pair)):
        if other not in groups[one]:
            first, second = sorted((groups[one], groups[other]), key=lambda group: group[0].centre.real)
            yield _gap(one, other), first, second
            joined = tuple(sorted(first + second, key=lambda card: card.centre.real))
            groups |= dict.fromkeys(joined, joined)


def _gap(one: Mark, other: Mark) -> float:
    """The bare table between two cards, on the line that joins their centres."""
    way = other.centre - one.centre or 1
    turned = (way / abs(way) / card.heading for card in (one, other))
    return abs(way) - sum(to_the_edge(to, CARD.width, CARD.height) for to in turned)
