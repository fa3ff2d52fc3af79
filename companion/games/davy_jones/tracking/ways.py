"""What one arrival would have to be, each way with its cost: a move of some kind with some cards, or no move."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from companion.games.davy_jones.rules.cards import JOKER, PACK, rank_of, suit_of
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, NewShop, Play, Trade
from companion.games.davy_jones.rules.state import HAND, State
from companion.games.davy_jones.tracking import costs
from companion.games.davy_jones.tracking.glimpse import Where
from companion.games.davy_jones.tracking.trail import EVEN, SEEN, Arrival, Trail, look_alike
from companion.inference.explanation import LEAST_CHANCE, cost_of
from vision.places import SQUARELY, place, unmoved
from vision.scene import SURE, UNREAD, Sighting

Cards: TypeAlias = tuple[str, ...]
Step: TypeAlias = Play | NewShop
# What the players asked for: by a key, from the menu, or in answer to the box. "any" is a press of OK.
Declared: TypeAlias = Literal["trade", "discard", "kill", "joker-death", "hearts", "dead-hand", "any"]


class Way(NamedTuple):
    """One move that an arrival may be."""

    arrival: Arrival
    cards: Cards  # as they lie
    move: Step
    cost: float

    @property
    def lacks_a_name(self) -> bool:
        """Whether the players must say what a card is before this can be judged."""
        return UNREAD in self.cards and not self.arrival.is_past_offer


def as_no_move(arrival: Arrival, trail: Trail, table: State) -> float:
    if not arrival.cards:
        return 0.0
    card = arrival.cards[0]
    if arrival.is_past_offer:
        return _as_no_trade(arrival, trail, table)
    if arrival.where == "pile" and card.label in trail.being_shuffled(table):
        return costs.BEING_SHUFFLED
    if arrival.where == "pile" and card.label == JOKER and not arrival.lying:
        return costs.THROWN_DOWN
    if _was_replaced(arrival, trail):
        return costs.TAKEN_BACK * (arrival.undone != table.turn)
    if arrival.where == "show" or not arrival.lying:
        return sum(min(_doubt(it), costs.IDLE_CARD if arrival.lying else costs.TAKEN_BACK) for it in arrival.cards)
    return min(_as_misread(card, arrival, trail), _as_buried(card, arrival, trail, table))


def as_moves(arrival: Arrival, trail: Trail, table: State, key: Declared | None, told: Cards | None) -> Iterator[Way]:
    """Each is by the player on turn. A partner, a victim and who declares are left for the players to say."""
    told = told or ((UNREAD,) if arrival in trail.blind else None)
    for cards, cost in [(told, 0.0)] if told else readings(arrival):
        cost += costs.ELSEWHERE * is_gone(table, cards)
        if arrival.where == "show":
            for move, more in _shown_moves(cards, table, key or "any", arrival):
                yield Way(arrival, cards, move, cost + more)
            continue
        cost += costs.BACK_ON_THE_PILE * (arrival.where == "pile" and cards[0] in (*table.buried, *trail.peeped))
        cost += costs.UNDONE * (arrival.undone == table.turn and _was_replaced(arrival, trail))
        cost += sum(_out_of_place(card, arrival, trail) for card in arrival.cards)
        if arrival.where != "pile":
            yield Way(arrival, cards, Buy(table.turn, cards[0], table.shop[arrival.where]), cost)
            continue
        # A card that has left the pile again was bought, and so its payment follows.
        followed = any(later.where == "pile" and later.at > arrival.at for later in trail.arrivals)
        cost += costs.LIFTED * (not arrival.lying and not followed)
        stayed = _top_stayed(arrival, trail, table)
        cheap = key is None and _lies_squarely(arrival, trail, table) and not table.can_buy(cards[0], table.top)
        yield Way(arrival, cards, Buy(table.turn, cards[0], table.top), cost + max(stayed, costs.NO_PAYMENT * cheap, 0))
        # With no deck left, all beneath a discard is shuffled at once.
        shuffled = table.deck == 0 and all(arrival.remains.get(card, 0) <= 0 for card in table.buried)
        yield Way(arrival, cards, Discard(table.turn, cards[0]), cost + max(-stayed, 0) * (not shuffled))


def readings(arrival: Arrival) -> Iterator[tuple[Cards, float]]:
    """What its cards may be, with UNREAD for one that the players would have to name."""
    if not arrival.cards or arrival.is_past_offer:
        yield (UNREAD,), costs.OUT_OF_SIGHT * arrival.lying
        return
    # A full hand leaves no room for another card, so an unsure one beside it is none.
    sure = [card for card in arrival.cards if card.sure]
    cards = (sure if len(sure) >= HAND else arrival.cards)[: HAND + 1]
    for chosen in product(*([*_labels(card, arrival.where), ("", _doubt(card))] for card in cards)):
        if labels := tuple(label for label, _ in chosen if label):
            yield labels, sum(cost for _, cost in chosen)


def nothing_to_offer(table: State, give: str | None, partner: int | None) -> float:
    """The cost of a hand with no card worth as little as this one."""
    if give is None or give not in table.unseen:
        return costs.NOTHING_TO_OFFER
    dear = {card: not table.can_buy(give, card) for card in table.unseen if card != give}
    known = [dear.get(card, True) for card, seat in table.held.items() if seat == partner]
    unknown = [too_dear for card, too_dear in dear.items() if card not in table.held]
    return cost_of(all(known) * (sum(unknown) / max(len(unknown), 1)) ** max(HAND - len(known), 0))


def is_late_offer(shown: Arrival, trail: Trail) -> bool:
    """Whether this may belong to the last trade, whose press came before its card."""
    due = trail.offer_due
    return due is not None and len(shown.cards) == 1 and 0 <= shown.at - due < costs.LATE_SECONDS


def is_gone(table: State, cards: Sequence[str]) -> bool:
    """Whether any of these is known to be in no hand."""
    return not {*cards} <= {*table.unseen, UNREAD}


def _as_no_trade(offer: Arrival, trail: Trail, table: State) -> float:
    fruitless = costs.FORGOTTEN + nothing_to_offer(table, offer.cards[0].label, None)
    idle = costs.LATE_OFFER if is_late_offer(offer, trail) else costs.IDLE_CARD
    return min(_doubt(offer.cards[0]), idle if offer.earlier is None else costs.SHOWN_AGAIN, fruitless)


def _as_misread(card: Sighting, arrival: Arrival, trail: Trail) -> float:
    there = (old for old in _lay_just_so(card, trail) if arrival.remains.get(old, 0) >= -SEEN)
    alike = not card.whole and any(look_alike(card.label, old) for old in there)
    return min(_doubt(card), costs.LOOK_ALIKE) if alike else _doubt(card)


def _as_buried(card: Sighting, arrival: Arrival, trail: Trail, table: State) -> float:
    """It was in the pile already, and peeps out or has been uncovered."""
    known = card.label in table.buried
    if arrival.where != "pile" or not (known or (_holds_strangers(table) and not is_gone(table, [card.label]))):
        return math.inf
    # Only spades and dead hands go under the pile, so any other buried card lies between them and the top.
    may_be_next = known or all(suit_of(other) in ("S", "") for other in table.buried)
    lifted = costs.LIFTED + max(arrival.remains.get(table.top, 0), 0) if may_be_next else math.inf
    if not known:
        lifted += costs.ABOVE_THE_SPADES * any(arrival.remains.get(other, 0) > 0 for other in table.buried)
        lifted += costs.JUST_SO * bool(_lay_just_so(card, trail))
    return costs.PEEPING + min(cost_of(_error(arrival.on_top)), lifted)


def _shown_moves(cards: Cards, table: State, key: Declared, shown: Arrival) -> Iterator[tuple[Step, float]]:
    seat, anyone = table.turn, table.others(table.turn)[0]
    death = JokerDeath(seat, tuple(card for card in cards if card != JOKER))
    asked_for: dict[Declared, Step] = {"joker-death": death, "hearts": Claim(seat, cards), "dead-hand": NewShop(cards)}
    if not shown.lying:
        # The card is not named: it may only have passed through in someone's hand.
        yield Trade(seat, anyone), costs.OFFER
    elif key in asked_for:
        yield asked_for[key], 0.0
    else:
        suits, is_dead_hand = {suit_of(card) for card in cards}, len(cards) == HAND and JOKER in cards
        begins_a_death = cards == (JOKER,) and key == "any"
        if len(cards) == 1 and not begins_a_death:
            yield Trade(seat, anyone, cards[0]), costs.OFFER * (cards[0] == "AS" and table.ace > 1)
        if len(cards) > 1 or key == "kill":
            spadeless = costs.MISSED_CARD if key == "kill" and shown.cluttered else costs.NO_THROW
            yield Kill(seat, anyone, cards), costs.NO_THROW if is_dead_hand else spadeless * ("S" not in suits)
        if len(cards) > 1 and suits == {"H"}:
            yield Claim(seat, cards), 0.0
        if is_dead_hand or begins_a_death:
            yield death, 0.0


def _labels(card: Sighting, where: Where) -> list[tuple[str, float]]:
    if card.label == UNREAD:
        return [(UNREAD, 0.0), (JOKER, costs.JOKER_UNREAD)]
    named = [
        (label, cost_of(chance * _error(card.confidence) / (1 - card.confidence + LEAST_CHANCE)))
        for label, chance in card.others
    ]
    as_jack = costs.JOKER_AS_WHOLE_JACK if card.whole and where != "show" else costs.JOKER_AS_JACK
    joker = [(JOKER, as_jack)] if rank_of(card.label) == "J" else []
    return [
        (card.label, cost_of(1 - _error(card.confidence))),
        *named,
        *joker,
        (UNREAD, _doubt(card) + costs.UNNAMED),
    ]


def _doubt(card: Sighting) -> float:
    """The cost of there being no such card."""
    least = costs.FALSE_JOKER * (card.label == JOKER and card.sure)
    return costs.BARE_OUTLINE if card.label == UNREAD else max(cost_of(_error(card.confidence)), least)


def _error(confidence: float) -> float:
    """The chance that a reading is wrong. The reader is modest: of a thousand sure ones on photographs, none was."""
    return (1 - confidence) ** (2 if confidence >= SURE else 1)


def _top_stayed(arrival: Arrival, trail: Trail, table: State) -> float:
    """The odds. Only the first card laid can have bought it, so what shows beneath the later ones counts too."""
    over = (each for each in trail.arrivals if each.where == "pile" and each.at >= arrival.at)
    odds = [each.remains[table.top] for each in (arrival, *over) if table.top in each.remains] or [0.0]
    return max(odds) if max(odds) > SEEN else odds[0]


def _was_replaced(arrival: Arrival, trail: Trail) -> bool:
    """Whether it was undone, and another card has since come in its place and not over it."""
    since = (it for it in trail.arrivals if it.where == arrival.where and it.cards and it.at > arrival.at)
    in_its_place = (it.on_top > EVEN and it.remains.get(arrival.cards[0].label, 0) <= 0 for it in since)
    return bool(arrival.undone) and any(in_its_place)


def _out_of_place(card: Sighting, arrival: Arrival, trail: Trail) -> float:
    slot = trail.layout.slots[arrival.where] if isinstance(arrival.where, int) else None
    astray = slot is not None and trail.layout.distance(slot, place(card)) > costs.ASTRAY_HEIGHTS
    beneath = any(other.where == "pile" and other.at == arrival.at and other.on_top > EVEN for other in trail.arrivals)
    covered = costs.COVERED_UNSEEN if arrival.at - arrival.since > costs.LAYING_SECONDS else costs.COVERED_AT_ONCE
    buried = min(cost_of(arrival.on_top), covered if beneath else math.inf)
    return costs.ASTRAY * astray + costs.JUST_SO * bool(_lay_just_so(card, trail)) + buried


def _lies_squarely(arrival: Arrival, trail: Trail, table: State) -> bool:
    """Whether it hides so much of the old top that the picture may have nothing to tell."""
    old = trail.poses.get(table.top)
    return old is not None and any(unmoved(old, card, *SQUARELY) for card in arrival.cards)


def _lay_just_so(card: Sighting, trail: Trail) -> list[str]:
    return [label for label, old in trail.poses.items() if unmoved(old, card)]


def _holds_strangers(table: State) -> bool:
    """Whether a dead hand, which nobody has read, lies under the pile."""
    return len(PACK) > table.deck + HAND * len(table.living) + len(table.face_up) + len(table.buried)
