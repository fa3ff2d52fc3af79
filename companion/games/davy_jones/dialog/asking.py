"""Putting the chooser's doubts to the table, one question at a time, until the first move is plain."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.games.davy_jones.dialog.keying import CARD_LAID, CARD_PAID, CARDS_SHOWN, CardList, key_card
from companion.games.davy_jones.dialog.places import card_at
from companion.games.davy_jones.dialog.revealing import while_shown
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import KILL, NO_MOVE, TRADE, objection
from companion.games.davy_jones.dialog.shops import lying_clear, move_slots
from companion.games.davy_jones.dialog.watching import AWAITING_A_HAND
from companion.games.davy_jones.rules.cards import JOKER, face, faces, suit_of
from companion.games.davy_jones.rules.clashes import clash_in_hand
from companion.games.davy_jones.rules.moves import Kill
from companion.games.davy_jones.rules.state import HAND, State
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.explain import CARDS, FIRST, KIND, Request
from companion.games.davy_jones.tracking.glimpse import Where
from companion.games.davy_jones.tracking.trail import Arrival, Trail
from companion.games.davy_jones.tracking.ways import Cards, Declared, Way
from companion.inference.chooser import Accept, Ask, Refuse, decide
from companion.inference.explanation import Explanation
from companion.ui.flow import Flow
from companion.ui.lookout import LOOKING, Moved
from companion.ui.screen import Option, Screen
from companion.ui.widgets import FIX, YES, ask, choose
from vision.scene import UNREAD

# Spades are thrown one after another, and a card is taken a moment before its payment is laid.
NEXT_CARD_SECONDS = 2.0
MOST_LISTED = 7  # cards that fit on two lines
KINDS = {"trade": TRADE, "claim": Option("hearts", "Hearts"), "joker": Option("joker-death", "Joker")}


class Said(NamedTuple):
    """What the players have said of the first move. None is what they have not been asked yet."""

    arrival: Arrival
    cards: Cards | None = None  # with no cards, it was no move
    kind: str | None = None

    def fits(self, account: Explanation[Way]) -> bool:
        said = zip((FIRST, CARDS, KIND), self, strict=True)
        return all(answer is None or account.facts.get(topic) == answer for topic, answer in said)


def first_move(referee: Referee, trail: Trail, request: Request) -> Flow[Sequence[Way]]:
    """The moves to go by, of which only the first is settled. If that is a foul, judging it will refuse it."""
    told: Said | None = None
    denied: list[Arrival] = []
    whether = partial(_ask_whether, referee, trail, request.key)
    # Another picture can add a card to a throw, or show what is hidden.
    can_wait = explain.likely(trail, referee.table) == [trail.shown] or not all(each.cards for each in trail.arrivals)
    while True:
        accounts = [
            each
            for each in explain.since_last_move(trail, referee.table, request)
            if each.facts[FIRST] not in denied and (told is None or told.fits(each))
        ]
        if not accounts:
            raise Moved
        # What the players have said is no longer an assumption.
        paid = min(each.cost for each in accounts) if told else 0
        match decide([replace(each, cost=each.cost - paid) for each in accounts], pressed=True, can_wait=can_wait):
            case Accept(best) if best.moves and best.moves[0].lacks_a_name:
                answer = yield from whether(best.moves[0].arrival)
            case Accept(best) | Refuse(best):
                return best.moves
            case Ask(Explanation(moves=(way, *_)), topic, kinds) if topic != FIRST:
                answer = yield from _ask_kind(referee, way, kinds) if _is_of_kind(topic, way) else whether(way.arrival)
            case Ask(answers=rivals):
                first, *tied = _earliest(trail, referee.table, rivals)
                answer = yield from _ask_order(referee, [first, *tied]) if tied else whether(first, unsure_of_move=True)
            case _:
                yield from _wait(referee, trail)
                can_wait = False
                continue
        if answer.cards == ():
            denied.append(answer.arrival)
            trail.dismiss(answer.arrival)
        else:
            told, request = answer, replace(request, told={answer.arrival: answer.cards} if answer.cards else {})


def _wait(referee: Referee, trail: Trail) -> Flow[None]:
    def changes() -> list[object]:
        return [(arrival, [card.label for card in arrival.cards]) for arrival in trail.arrivals]

    before, screen = changes(), AWAITING_A_HAND if referee.lookout.busy() else LOOKING
    if (yield from referee.lookout.until(lambda: changes() != before, screen, NEXT_CARD_SECONDS)):
        raise Moved


def _is_of_kind(topic: Hashable, way: Way) -> bool:
    """Whether the doubt is what these cards were laid for, and not which they are."""
    lone_spade = isinstance(way.move, Kill) and len(way.cards) == 1
    return UNREAD not in way.cards and (topic == KIND or lone_spade)


def _ask_kind(referee: Referee, way: Way, kinds: Sequence[Hashable]) -> Flow[Said]:
    arrival, cards, *_ = way
    if arrival.where == "show":
        return (yield from _ask_what_for(referee, arrival, cards, kinds))
    table = referee.table
    lines = (f"{table.name(table.turn)} laid {faces(cards)} on the pile.", "No means a discard")
    about: tuple[str | int, ...] = (table.turn, table.top, *cards)
    taken = yield from referee.confirm(f"Was {face(table.top)} taken?", *lines, id="was-taken", about=about)
    return Said(arrival, cards, "buy" if taken else "discard")


def _earliest(trail: Trail, table: State, answers: Sequence[Hashable]) -> list[Arrival]:
    """Of the arrivals that may be the first move, the earliest; or those that came at one time to several places."""
    rivals = [each for each in answers if isinstance(each, Arrival)] or trail.arrivals
    likely = explain.likely(trail, table)
    first = min(rivals, key=lambda arrival: (bool(arrival.cards), arrival.at, arrival in likely))
    tied = [each for each in rivals if each in likely and each.lying and each.since <= first.at]
    return tied if first in tied and len({arrival.where for arrival in tied}) > 1 else [first]


def _ask_order(referee: Referee, tied: Sequence[Arrival]) -> Flow[Said]:
    items = [_in_a_list(referee.table, arrival) for arrival in tied]
    return Said(tied[(yield from referee.lookout.during(choose("Which came first?", items, doubt=True, id="order")))])


def _ask_whether(
    referee: Referee, trail: Trail, key: Declared | None, arrival: Arrival, unsure_of_move: bool = False
) -> Flow[Said]:
    if arrival in trail.blind and len(trail.blind) > 1:
        return (yield from _ask_where_blind(referee, tuple(trail.blind)))
    if arrival.is_past_offer:
        cards = yield from _ask_if_traded(referee, trail, arrival)
    elif not arrival.cards or (arrival.handled and not arrival.lying):
        slot = arrival.where
        cards = (
            yield from _ask_of_a_slot(referee, slot) if isinstance(slot, int) else _ask_of_the_pile(referee, arrival)
        )
    elif arrival is trail.shown:
        cards = yield from _ask_what_is_shown(referee, arrival, key)
    else:
        cards = yield from _ask_what_was_laid(referee, arrival, unsure_of_move)
        # Fixed to a card that was read there as well, this one was no move, and that one is.
        read = (card for each in trail.arrivals if each.where == arrival.where for card in each.cards if card.sure)
        if cards != (arrival.cards[0].label,) and any(cards == (card.label,) for card in read):
            cards = ()
    return Said(arrival, cards)


def _ask_if_traded(referee: Referee, trail: Trail, arrival: Arrival) -> Flow[Cards]:
    table = referee.table
    laid = [card.label for each in trail.arrivals for card in each.cards if card.label in table.unseen]
    why = "A card was shown and taken away" if arrival.cards else clash_in_hand(table, table.turn, laid[:1])
    why = why or "This may be the next player's card"
    traded = yield from referee.confirm(f"Did {table.name(table.turn)} trade?", why, id="traded", about=(table.turn,))
    return (UNREAD,) if traded else ()


def _ask_of_the_pile(referee: Referee, arrival: Arrival) -> Flow[Cards]:
    """Its top is hidden; or a card has come and gone that may have been in a hand, and so is not named."""
    name = referee.table.name(referee.table.turn)
    gone = f"Did {name} play it?", "A card was on the pile for a while, and has gone"
    words = gone if arrival.cards else (f"Did {name} move?", "I cannot see the top of the pile")
    return ((yield from key_card(CARD_LAID, courts=True)),) if (yield from _has_moved(referee, "pile", *words)) else ()


def _ask_of_a_slot(referee: Referee, slot: int) -> Flow[Cards]:
    """Its card is hidden. That card, or else its payment, is followed if it lies somewhere else."""
    card, lying = referee.table.shop[slot], (yield from lying_clear(referee))
    words = f"Was {face(card)} bought?", "I cannot see it. If not, lay it in view by the others"
    bought = card not in lying and (yield from _has_moved(referee, slot, *words))
    now = (yield from key_card(CARD_PAID, courts=True)) if bought else card
    if now in lying and (not bought or referee.table.can_buy(now, card)):  # one that is refused will be swapped back
        move_slots(referee, {slot: lying[now]})
    return (now,) if bought else ()


def _has_moved(referee: Referee, where: Where, *words: str) -> Flow[bool]:
    about = referee.table.turn, card_at(where, referee.table)
    return referee.confirm(*words, id="hidden", about=about, moved=referee.lookout.news())


def _ask_where_blind(referee: Referee, spots: Sequence[Arrival]) -> Flow[Said]:
    table = referee.table
    cards = [card_at(spot.where, table) for spot in spots]
    line = f"I cannot see {faces(cards[:MOST_LISTED])}. Did {table.name(table.turn)} play there?"
    words = "Was a move hidden?", line
    if not (yield from referee.confirm(*words, id="hidden", about=(table.turn, *cards), moved=referee.lookout.news())):
        return Said(spots[0], ())
    items = [Option(card, "On the pile" if card == table.top else f"In place of {face(card)}") for card in cards]
    spot = spots[(yield from choose("Where is the card?", items, id="where-unseen", about=tuple(cards)))]
    return Said(spot, ((yield from key_card(CARD_LAID, courts=True)),))


def _ask_what_is_shown(referee: Referee, arrival: Arrival, key: Declared | None) -> Flow[Cards]:
    # An unsure corner may be that of a card held at the area's edge, so it is not named.
    cards = tuple(card.label for card in arrival.cards if card.sure)
    title, lines = "Is this right?", ["In the show area:", faces(cards[:6]) or "no card that I can read"]
    if _may_cover_the_joker(referee.table, arrival, cards, key):
        title, lines, cards = "Is the Joker there?", ["In the show area I read only", faces(cards)], (JOKER, *cards)
    elif len(cards) == 1 or {*map(suit_of, cards)} == {"S"}:  # any others may be laid out of turn
        lines += _memory(referee.table, cards)
    keys = (YES if cards else "", FIX, NO_MOVE)
    screen = Screen(title, tuple(lines), keys, int(not cards), tone="question", id="shown", about=cards)
    answer = yield from while_shown(referee, ask(screen))
    return cards if answer == YES else (yield from CardList(CARDS_SHOWN, courts=True).key()) if answer == FIX else ()


def _may_cover_the_joker(table: State, shown: Arrival, cards: Cards, key: Declared | None) -> bool:
    """It is known by most of its face, so in a fan only the other two are read."""
    is_death = key == "joker-death" or (key == "any" and {*map(suit_of, cards)} not in ({"S"}, {"H"}))
    return is_death and shown.cluttered and len(cards) == HAND - 1 and JOKER in table.unseen and JOKER not in cards


def _ask_what_was_laid(referee: Referee, arrival: Arrival, unsure_of_move: bool) -> Flow[Cards]:
    table, (seen,), take = referee.table, arrival.cards, card_at(arrival.where, referee.table)
    card = JOKER if seen.label == UNREAD else seen.label
    place = "on the pile" if arrival.where == "pile" else f"in place of {face(take)}"
    where = f"{table.name(table.turn)} laid it {place}"
    if seen.label == UNREAD:
        title, more, focus = "Is it the Joker?", ["I cannot read it"], 1
    else:
        played = unsure_of_move and seen.sure and arrival.where == "pile"
        title = f"Was {face(card)} played?" if played else f"I read {face(card)}. Right?"
        more, focus = _memory(table, (card,)), 0
    about = (table.turn, take, card)
    screen = Screen(title, (where, *more), (YES, FIX, NO_MOVE), focus, tone="question", id="laid", about=about)
    answer = yield from referee.lookout.during(ask(screen))
    return (card,) if answer == YES else ((yield from key_card(CARD_LAID, courts=True)),) if answer == FIX else ()


def _ask_what_for(referee: Referee, arrival: Arrival, cards: Cards, kinds: Sequence[Hashable]) -> Flow[Said]:
    """Cards in the show area that may be a kill: or a move on the wrong key, or a throw of which one was missed."""
    if len(cards) == 1:
        other, title, line = "trade", f"I see only {faces(cards)}", "Is it an offer, or a kill?"
    else:
        other, title, line = "claim" if "claim" in kinds else "joker", "Which move?", faces(cards)
    screen = Screen(title, (line,), (KINDS[other], FIX, KILL), 0, tone="question", id="what-for", about=cards)
    if (answer := (yield from while_shown(referee, ask(screen)))) == FIX:
        return Said(arrival, (yield from CardList(CARDS_SHOWN, courts=True).key()))
    return Said(arrival, cards, "kill" if answer == KILL else other)


def _memory(table: State, cards: Cards) -> list[str]:
    """What all saw that speaks against the player on turn having these."""
    why = clash_in_hand(table, table.turn, [card for card in cards if card in table.unseen])
    return [objection(why)] if why else []


def _in_a_list(table: State, arrival: Arrival) -> Option:
    name = "A card" if (label := arrival.cards[0].label) == UNREAD else face(label)
    if arrival.where == "show":
        return Option("show", f"{name} shown")
    take = card_at(arrival.where, table)
    return (
        Option("pile", f"{name} on the pile") if arrival.where == "pile" else Option(take, f"{name} for {face(take)}")
    )
