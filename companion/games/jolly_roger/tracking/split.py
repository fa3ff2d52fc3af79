"""Finds the divider's five cards among those that lie loose, and proposes explanations of them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product

from companion.engine.record import Entry
from companion.games.jolly_roger.rules.cards import PARROT, SPENDABLE
from companion.games.jolly_roger.rules.moves import Move, Split
from companion.games.jolly_roger.rules.play import foul_of
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Pile, State
from companion.games.jolly_roger.tracking import costs
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES
from companion.games.jolly_roger.tracking.marks import Mark, Marks, Role, Zones, faces, having, recast
from companion.inference.explanation import Explanation

TOGETHER = 170.0  # millimetres of bare table: cards further apart have nothing to do with each other
# The gap between the groups is this many times any within a group, and then a finger's width more.
PLAINLY, FINGER = 1.5, 18.0
BESIDE = 2 * FINGER  # cards that are nearer are of one group
PILES, BY_A_HAND = "piles", "by a hand"  # the facts of these explanations


def explain(state: State, zones: Zones) -> Iterator[Explanation[Entry[Move]]]:
    """Of the split as it was laid, and as it now shows; each as two piles, and as one."""
    laid, lying = having(zones[LOOSE], "new"), having(zones[LOOSE], "new", "seen", "covered")
    if has_begun(zones) or lying == laid:
        ways = {laid: 0.0}
    else:  # with none in sight, it has been gathered up
        ways = {laid: costs.COVERED_SINCE, lying: costs.TAKEN_AWAY} if lying else {(): 0.0}
    # Cards that lie with these by a hand are counted and never named, since they may be in it.
    strays = (it for it in having(zones[LOOSE], "stray", "seen", "unsure") if it.face != PARROT)
    row = {it for heap in _heaps([*lying, *strays], TOGETHER / 2)[: len(lying)] for it in heap}
    if having(row, None, "unsure") and not has_begun(zones):
        yield Explanation((), 0.0, {BY_A_HAND: len(row)})
    unaccounted = _unaccounted(state, zones)
    for card in (it for it in lying if it.face in SPENDABLE and unaccounted[it.face]):
        ways[tuple(it for it in laid if it is not card)] = costs.SPENT_EARLIER
    for cards, cost in ways.items():
        two, fingers = parted(cards)
        for piles, against in (_named(two), max(-fingers, 0)), (_named((sum(two, ()), ())), max(fingers, 0)):
            move: Move = Split(state.turn, piles)
            yield Explanation((Entry(move),), cost + costs.A_FINGER * against, {PILES: piles}, foul_of(state, move))
        if len(cards) != CARDS_A_ROUND:
            yield Explanation((), cost + costs.MISCOUNTED, {PILES: None})


def with_the_split(zones: Zones, state: State) -> Zones:
    """With loose cards that have been put down together taken for this round's split, or else for the next one's."""
    loose, laid = zones[LOOSE], _together(zones[LOOSE], _unaccounted(state, zones))
    five = faces(having(loose, "new")) if state.phase == "split" else state.five
    covered = having(loose, "new", "covered")
    stacked = laid + _beneath(laid, covered, five - faces(laid))
    # A recorded split does not give way to a card that only overlaps another's edge: it may be on its way to a crew.
    if state.phase == "split" or (faces(stacked) == five and any(a.lies_on(b) for a, b in product(laid, covered))):
        laid = stacked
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


def parted(cards: Marks) -> tuple[tuple[Marks, ...], float]:
    """Two groups, parted at the widest gap; and by how many fingers that gap stands out from the others."""
    unparted = 0.0, cards, ()
    *_, next_widest, widest = unparted, unparted, *_joinings(cards)
    within, (between, one, other) = next_widest[0], widest
    return (one, other), (between - PLAINLY * max(within, 0)) / FINGER


def regroupings(
    groups: Sequence[Marks], loose: Marks, played: Marks, unseen: Marks
) -> Iterator[tuple[tuple[Pile, ...], bool]]:
    """The piles if the first of the `unseen` cards to go crossed over before any was played, and if that was seen."""
    gone = [it for it in having(loose, "new", "missing") if all(it.since < new.came for new in played)]
    gone = [it for it in gone if any(map(it.stays, unseen))]
    first = [it for it in gone if it.since == min(it.since for it in gone)]
    for (own, other), card in product(permutations(groups), first):
        if card in own and other and (rest := tuple(it for it in own if it is not card)):
            piles = _named(rest if group is own else (card, *other) for group in groups)
            again = _put_down(card, loose)
            across = tuple(it for it in again if _has_joined(it, other, rest))
            put_back = any(_gap(it, card) < 0 for it in having(again, None, "seen"))
            # Where more of its pile has come with it, it is the pile that was moved.
            if across and not any(_gap(it, *across) < BESIDE for old in rest for it in _put_down(old, loose)):
                yield piles, True
            elif len(first) == 1 and not put_back:
                yield piles, False


def is_whole(cards: Marks) -> bool:
    return len(cards) == CARDS_A_ROUND and parted(cards)[1] >= 1


def _named(groups: Iterable[Marks]) -> tuple[Pile, ...]:
    return tuple(tuple(it.face for it in group) for group in groups)


def _put_down(card: Mark, loose: Marks) -> Marks:
    """Where a card that has left the split may have been put down again."""
    since = card.since if card.state == "missing" else math.inf
    return tuple(it for it in having(loose, "stray") if it.face == card.face and it.came >= since)


def _has_joined(card: Mark, pile: Marks, left: Marks) -> bool:
    """Whether it lies by this pile, and as plainly apart from the one that it has left as a split must be."""
    within, between = _gap(card, *pile), _gap(card, *left)
    apart = max(BESIDE, PLAINLY * within + FINGER)
    return within < (0 if card.face in SPENDABLE else BESIDE) and between > apart


def _beneath(laid: Marks, covered: Marks, lacking: Counter[str]) -> Marks:
    """Those of these faces that lie where a card was put on them. When several move at once, any may have gone."""
    tops = [top for top in laid if sum(it.since == top.since for it in laid) == 1]
    under = [it for it in covered if _gap(it, *(top for top in tops if top.since > it.since)) < FINGER]
    return tuple(it for at, it in enumerate(under) if faces(under[at:])[it.face] <= lacking[it.face])


def _unaccounted(state: State, zones: Zones) -> Counter[str]:
    """The spent cards that were not seen to be put aside."""
    return state.spent - faces(having(zones[LOOSE], "known"))


def _together(loose: Marks, unaccounted: Counter[str]) -> Marks:
    """The cards that lie together and come nearest to five. One that may be spent counts only beside another."""
    loose = tuple(it for it in loose if it.face != PARROT)
    spent = [it for it in loose if it.role == "known" or _is_put_aside(it, loose)]

    def may_be_spent(card: Mark) -> bool:
        """It has been nudged, or first shows on the heap of the others."""
        heap = having(spent, "known") if unaccounted[card.face] else ()
        return _gap(card, *filter(card.is_like, spent), *heap) < 0

    cards = [it for it in having(loose, None, "seen", "unsure") if it not in spent]
    sure = [it for it in cards if not may_be_spent(it)]
    heaps = _heaps(sure) + _heaps([it for it in cards if it in sure or _gap(it, *sure) < BESIDE])
    seen = (having(heap, None, "seen") for heap in heaps)  # one that may be in a hand only holds the others together
    return min(filter(None, seen), key=lambda heap: abs(len(heap) - CARDS_A_ROUND), default=())


def _heaps(cards: Sequence[Mark], within: float = TOGETHER) -> list[Marks]:
    """For each card, all that lie together with it."""
    heaps = {card: one + other for gap, one, other in _joinings(cards) if gap < within for card in one + other}
    return [heaps.get(it, (it,)) for it in cards]


def _is_put_aside(card: Mark, loose: Marks) -> bool:
    """Whether this is no card of a split: it lies by itself, and there are five without it."""
    came_together = [it for it in having(loose, None, "seen") if it.since == card.since]  # such as its prey
    regrouped = {*faces(having(loose, "new"))} - {card.face}  # a stray of such a face may be that card, moved
    lying = (it for it in having(loose, None, "seen", "covered") if it is not card)
    split = (it for it in lying if it.role in ("new", "later") or (it.role == "stray" and it.face in regrouped))
    if len(came_together) > 2 or _gap(card, *split) < BESIDE:
        return False
    spent, stray = having(loose, "known"), card.role == "stray"
    apart = [it for it in having(loose, None, "seen") if _gap(it, card) >= BESIDE and _gap(it, *spent) >= 0]
    others = tuple(it for it in apart if it.since > card.since or (stray and it.role == "new"))
    if stray and len(having(others, "new")) >= CARDS_A_ROUND:
        return True
    return is_whole(others) or (stray and card.face in SPENDABLE and is_whole(having(loose, "new")))


def _joinings(cards: Iterable[Mark]) -> Iterator[tuple[float, Marks, Marks]]:
    """Join the cards into ever larger groups, across the narrowest gap first. Groups are in order along the table."""
    groups: dict[Mark, Marks] = {card: (card,) for card in cards}
    for one, other in sorted(combinations(groups, 2), key=lambda pair: _gap(*pair)):
        if other not in groups[one]:
            first, second = sorted((groups[one], groups[other]), key=lambda group: group[0].centre.real)
            yield _gap(one, other), first, second
            joined = tuple(sorted(first + second, key=lambda card: card.centre.real))
            groups |= dict.fromkeys(joined, joined)


def _gap(card: Mark, *others: Mark) -> float:
    """The bare table between this card and the nearest of the others, on the line that joins their centres."""
    ways = {other: other.centre - card.centre or 1 for other in others}
    return min((abs(way) - card.to_edge(way) - other.to_edge(way) for other, way in ways.items()), default=math.inf)
