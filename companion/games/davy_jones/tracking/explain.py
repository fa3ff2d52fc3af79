"""The accounts of what the players did, for the chooser to decide between.

An explanation is a run of moves, but its facts are those of the first alone. So doubts are settled in the order of
play, and what is left is explained afresh once that move is in the record.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, cycle, pairwise, product

from companion.games.davy_jones.rules.cards import JOKER, suit_of
from companion.games.davy_jones.rules.clashes import clash
from companion.games.davy_jones.rules.judge import NO_JOKER, foul_in
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Correction,
    Discard,
    JokerDeath,
    Kill,
    Move,
    NewShop,
    Trade,
    cards_played,
    kind_of,
)
from companion.games.davy_jones.rules.state import HAND, State
from companion.games.davy_jones.tracking import costs
from companion.games.davy_jones.tracking.trail import Arrival, Trail
from companion.games.davy_jones.tracking.ways import (
    Cards,
    Declared,
    Way,
    as_moves,
    as_no_move,
    is_gone,
    nothing_to_offer,
    readings,
)
from companion.inference.explanation import Explanation
from vision.scene import UNREAD

# The facts, in the order in which they are asked about: which arrival was the first move, its cards, and its kind.
FIRST, CARDS, KIND = "first", "cards", "kind"
IN_PRIVATE = Arrival("show", (), -math.inf, -math.inf, lying=False)  # a trade that the camera had no part in
MOST_WEIGHED, MOST_WAYS = 4, 8  # of arrivals, each of which doubles the runs; and of the moves that one may be
KEY_FOR: dict[type, Declared] = {
    Buy: "trade",
    Trade: "trade",
    Discard: "discard",
    Kill: "kill",
    JokerDeath: "joker-death",
    Claim: "hearts",
    NewShop: "dead-hand",
}


@dataclass(frozen=True)
class Request:
    """A request for a ruling."""

    key: Declared | None  # None where the box looks by itself
    at: float
    hands_free: bool = False
    made: tuple[Move, ...] = ()  # the moves that have been recorded on it so far
    told: Mapping[Arrival, Cards] = field(default_factory=dict)  # the cards, where the players have named them


def since_last_move(trail: Trail, table: State, request: Request) -> Iterator[Explanation[Way]]:
    ways, idle = _weighed(trail, table, request)
    yield Explanation((), sum(idle.values()) + _press(request, (), request.at), {FIRST: None})
    # Of a later move only the kind matters yet.
    later = {arrival: {type(way.move): way for way in reversed(ways[arrival])}.values() for arrival in ways}
    private = Way(IN_PRIVATE, (UNREAD,), Trade(table.turn, table.others(table.turn)[0]), costs.PRIVATE_TRADE)
    for first, *rest in _runs(list(ways)):
        others = sum(cost for arrival, cost in idle.items() if arrival is not first and arrival not in rest)
        for run in product(ways.get(first, [private]), *(later[arrival] for arrival in rest)):
            if _lays_a_card_twice(run):
                continue
            moves = tuple(way.move for way in run)
            cost = others + sum(way.cost for way in run) + _memory(table, run)
            yield from _judged(table, request, run, cost + _press(request, moves, run[-1].arrival.at))


def likely(trail: Trail, table: State) -> list[Arrival]:
    """The arrivals that are sooner moves than not."""
    ways, idle = _weighed(trail, table, Request("any", 0.0))
    return [arrival for arrival in ways if idle[arrival] > 0]


def card_checked(trail: Trail, table: State, move: Trade) -> Iterator[Explanation[Trade]]:
    """The card that was taken in a trade has been laid in the show area, perhaps beside the offer."""
    if not trail.shown:
        return
    for cards, cost in readings(trail.shown):
        if len(new := [card for card in cards if card != move.give]) == 1:
            checked = replace(move, take=new[0])
            foul = None if UNREAD in new else foul_in(table, checked)
            yield Explanation((checked,), cost + costs.ELSEWHERE * is_gone(table, new), {CARDS: new[0]}, foul)
            if not (foul or UNREAD in new) and clash(table, checked):
                yield Explanation((checked,), cost + costs.CLASH, {CARDS: UNREAD})


def against_the_record(trail: Trail | None, table: State, move: Move) -> Iterator[Explanation[Move]]:
    """A move that plays a buried card is a foul, unless it is the record that is wrong."""
    yield Explanation((move,), 0.0, {FIRST: None}, foul_in(table, move))
    for card in cards_played(move):
        if card in table.outbid and not (trail and card in trail.stayed):
            yield Explanation((Correction(bought=card), move), costs.BOUGHT_UNSEEN, {FIRST: Correction(bought=card)})
        if card in table.buried and table.deck < costs.MISCOUNT_CARDS:
            yield Explanation((Correction(shuffled=True), move), costs.MISCOUNTED, {FIRST: Correction(shuffled=True)})


def trade_left_open(table: State, move: Trade) -> Iterator[Explanation[Trade]]:
    """Play has gone on with no press to end a trade. It was made, unless the partner had nothing to offer."""
    yield Explanation((move,), 0.0, {FIRST: move})
    yield Explanation((), nothing_to_offer(table, move.give, move.partner) + costs.FORGOT_BACK, {FIRST: None})


def _weighed(trail: Trail, table: State, request: Request) -> tuple[dict[Arrival, list[Way]], dict[Arrival, float]]:
    """For the likeliest arrivals, their moves from the cheapest, and their cost as no move. The better is 0."""
    ways, idle = {}, {}
    blind = [each for each in trail.blind if each in request.told] or trail.blind[:1]  # one stands for them all
    for arrival in (*blind, *trail.arrivals):
        if request.key == "dead-hand" and arrival is not trail.shown:
            continue
        told = request.told.get(arrival)
        found = sorted(as_moves(arrival, trail, table, request.key, told), key=lambda way: way.cost)
        least = min(found[0].cost, none := as_no_move(arrival, trail, table))
        ways[arrival] = [way._replace(cost=way.cost - least) for way in found[:MOST_WAYS]]
        idle[arrival] = none - least
    # Of those that are sooner moves than not, the oldest: none may be passed over for a later one.
    kept = sorted(ways, key=lambda arrival: (arrival not in request.told, ways[arrival][0].cost))[:MOST_WEIGHED]
    return {each: ways[each] for each in ways if each in kept}, {each: idle[each] for each in kept}


def _runs(arrivals: Sequence[Arrival]) -> Iterator[tuple[Arrival, ...]]:
    """Each choice of arrivals as the moves, led by each that can have come first."""
    for count in range(1, len(arrivals) + 1):
        for run in combinations(arrivals, count):
            for index, first in enumerate(run):
                if all(first.since <= other.at and first.where != other.where for other in run[:index]):
                    yield first, *run[:index], *run[index + 1 :]
            yield IN_PRIVATE, *run


def _lays_a_card_twice(run: Sequence[Way]) -> bool:
    """With nobody buying it between. Two arrivals may be readings of one card, but then only one is a move."""
    laid = (way.cards for way in run if isinstance(way.move, Buy | Discard))
    return any(one == other and UNREAD not in one for one, other in pairwise(laid))


def _no_press(moves: Sequence[Move]) -> float:
    """Only a card in plain view needs none."""
    unseen = sum(not isinstance(move, Buy | Discard) or UNREAD in cards_played(move) for move in moves)
    return (costs.FORGOTTEN + costs.UNHEARD) * unseen


def _press(request: Request, moves: Sequence[Move], laid: float) -> float:
    """One of the moves had the press, and the others had none."""
    if request.key is None:
        return _no_press(moves)
    if not (keys := [KEY_FOR[type(move)] for move in (*request.made, *moves)]):
        return costs.EARLY
    stale = request.at - laid > costs.STALE_SECONDS and isinstance(moves[-1], Buy | Discard)
    wrong = costs.STALE_KEY if stale else costs.WRONG_KEY
    # A press that a recorded move accounts for says nothing of the next.
    earlier = range(len(request.made), len(keys) - 1)
    belated = costs.BELATED_HANDS_FREE if request.hands_free else costs.BELATED
    own = (wrong * (request.key not in (key, "any")) + belated * (at in earlier) for at, key in enumerate(keys))
    return min(own) + costs.FORGOTTEN * (len(keys) - max(len(request.made), 1))


def _memory(table: State, run: Sequence[Way]) -> float:
    """Cards that all saw go elsewhere than to the player whose turn it would be."""
    cost = 0.0
    for seat, (arrival, _, move, _) in zip(cycle((table.turn, *table.others(table.turn))), run):
        cards = [card for card in cards_played(move) if card != UNREAD]
        if not isinstance(move, Claim | JokerDeath | NewShop) and not is_gone(table, cards):
            cost += costs.ELSEWHERE * bool(table.surprises(seat, cards))
        if isinstance(move, Trade) and arrival is not IN_PRIVATE:
            break  # a trade that showed may have handed any of them on
    return cost


def _judged(table: State, request: Request, run: tuple[Way, ...], cost: float) -> Iterator[Explanation[Way]]:
    """The run with the ruling on its first move, and beside it the misreadings that would put that move right."""
    first, cards, move, _ = run[0]
    foul = NO_JOKER if isinstance(move, JokerDeath) and JOKER not in cards else None
    foul = None if UNREAD in cards else foul or foul_in(table, move)
    facts: dict[Hashable, Hashable] = {FIRST: first, CARDS: cards, KIND: kind_of(move)}
    yield Explanation(run, cost, facts, foul, final=isinstance(move, Kill | Claim | JokerDeath))
    if not (foul or UNREAD in cards or isinstance(move, Claim | JokerDeath)) and clash(table, move):
        yield Explanation(run, cost + costs.CLASH, {**facts, CARDS: (UNREAD,)})
    # No hidden card would mend a declared kill or claim that has a card of another suit.
    declared = isinstance(move, Kill | Claim) and request.key == KEY_FOR[type(move)]
    beyond_help = declared and len({*map(suit_of, cards)}) > 1
    if foul and len(cards) < HAND and not (beyond_help or isinstance(move, Buy | Discard | Trade)):
        missed = costs.MISSED_CARD if first.cluttered else costs.SQUARELY_UNDER
        yield Explanation(run, cost + missed, {**facts, CARDS: (*cards, UNREAD)})
    elif foul and isinstance(move, Kill | Claim) and not (beyond_help or all(card.whole for card in first.cards)):
        yield Explanation(run, cost + costs.CLIPPED, {**facts, CARDS: (UNREAD,)})
