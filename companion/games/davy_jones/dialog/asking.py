"""Putting the chooser's doubts to the table, one question at a time, until the first move is plain."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from companion.games.davy_jones.dialog.keying import CARD_LAID, CARD_PAID, CARDS_SHOWN, key_card, key_cards
from companion.games.davy_jones.dialog.revealing import while_shown
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import KILL, NO_MOVE, TRADE
from companion.games.davy_jones.dialog.shops import locate
from companion.games.davy_jones.dialog.watching import HANDS_OFF
from companion.games.davy_jones.rules.cards import JOKER, face, faces
from companion.games.davy_jones.rules.clashes import clash_in_hand
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.evidence import Cards, Step
from companion.games.davy_jones.tracking.explain import CARDS, FIRST, KIND, Call
from companion.games.davy_jones.tracking.trail import Arrival, Trail
from companion.inference.chooser import Accept, Ask, Refuse, decide
from companion.inference.explanation import Explanation
from companion.ui.flow import Flow
from companion.ui.lookout import LOOKING, Moved
from companion.ui.screen import Option, Screen
from companion.ui.widgets import FIX, YES, ask, choose
from vision.scene import UNREAD

# Spades are thrown one after another, and a card is taken a moment before its payment is laid.
NEXT_CARD_SECONDS = 2.0
KINDS = {"trade": TRADE, "claim": Option("hearts", "Hearts"), "joker": Option("joker-death", "Joker")}

# What an answer settles about the first move. An arrival with no cards was no move.
Facts: TypeAlias = dict[Hashable, Hashable]


def first_move(referee: Referee, trail: Trail, call: Call) -> Flow[Explanation[Step]]:
    """The account to go by. If it is a foul, judging its move will refuse it."""
    told: Facts = {}
    denied: list[Hashable] = []
    # Another picture can add a card to a throw, or show what is hidden.
    can_wait = explain.likely(trail, referee.table) == [trail.shown] or not all(each.cards for each in trail.arrivals)
    while True:
        accounts = [each for each in explain.since_last_move(trail, referee.table, call) if _fits(each, told, denied)]
        if not accounts:
            raise Moved
        # What the players have said is no longer an assumption.
        paid = min(each.cost for each in accounts) if told else 0
        verdict = decide([replace(each, cost=each.cost - paid) for each in accounts], pressed=True, can_wait=can_wait)
        if isinstance(verdict, Accept | Refuse):
            return verdict.best
        if not isinstance(verdict, Ask):
            yield from _wait(referee, trail)
            can_wait = False
        elif (answer := (yield from _question(referee, trail, verdict, call))).get(CARDS) == ():
            denied.append(answer[FIRST])
            trail.dismiss(cast(Arrival, answer[FIRST]))
        else:
            told |= answer
            if CARDS in told:
                call = replace(call, told={cast(Arrival, told[FIRST]): cast(Cards, told[CARDS])})


def _fits(account: Explanation[Step], told: Facts, denied: Sequence[Hashable]) -> bool:
    return account.facts[FIRST] not in denied and all(account.facts.get(topic) == told[topic] for topic in told)


def _wait(referee: Referee, trail: Trail) -> Flow[None]:
    def changes() -> list[object]:
        return [(arrival, [card.label for card in arrival.cards]) for arrival in trail.arrivals]

    before = changes()
    if (
        yield from referee.lookout.until(
            lambda: changes() != before, HANDS_OFF if referee.lookout.busy() else LOOKING, NEXT_CARD_SECONDS
        )
    ):
        raise Moved


def _question(referee: Referee, trail: Trail, doubt: Ask[Step], call: Call) -> Flow[Facts]:
    facts = doubt.best.facts if doubt.best else {}
    if doubt.topic == FIRST or facts.get(FIRST) is None:
        rivals = [each for each in doubt.answers if isinstance(each, Arrival)] or trail.arrivals
        return (yield from _ask_which(referee, trail, rivals))
    arrival, cards = cast(Arrival, facts[FIRST]), cast(Cards, facts[CARDS])
    if (
        arrival.where == "show"
        and UNREAD not in cards
        and (doubt.topic == KIND or (facts[KIND], len(cards)) == ("kill", 1))
    ):
        return {FIRST: arrival, **(yield from _ask_what_for(referee, cards, doubt.answers))}
    if doubt.topic != KIND or UNREAD in cards:
        return (yield from _ask_whether(referee, trail, arrival))
    table = referee.table
    lines = (f"{table.name(table.turn)} laid {faces(cards)} on the pile.", "No means a discard")
    about: tuple[str | int, ...] = (table.turn, table.top, *cards)
    taken = yield from referee.confirm(f"Was {face(table.top)} taken?", *lines, id="was-taken", about=about)
    return {FIRST: arrival, CARDS: cards, KIND: "buy" if taken else "discard"}


def _ask_which(referee: Referee, trail: Trail, rivals: Sequence[Arrival]) -> Flow[Facts]:
    """Of the arrivals that may be the first move, the earliest is asked about, unless they came at one time."""
    likely = explain.likely(trail, referee.table)
    first = min(rivals, key=lambda arrival: (bool(arrival.cards), arrival.at, arrival in likely))
    both = [each for each in rivals if each in likely and each.lying and each.since <= first.at]
    if first not in both or len({arrival.where for arrival in both}) == 1:
        return (yield from _ask_whether(referee, trail, first, unsure_of_move=True))
    items = [_in_a_list(referee.table, arrival) for arrival in both]
    return {
        FIRST: both[(yield from referee.lookout.during(choose("Which came first?", items, doubt=True, id="order")))]
    }


def _ask_whether(referee: Referee, trail: Trail, arrival: Arrival, unsure_of_move: bool = False) -> Flow[Facts]:
    if arrival.is_past_offer:
        cards = yield from _ask_if_traded(referee, trail, arrival)
    elif not arrival.cards:
        cards = yield from _ask_what_is_hidden(referee, arrival)
    elif arrival is trail.shown:
        cards = yield from _ask_what_is_shown(referee, arrival)
    else:
        cards = yield from _ask_what_was_laid(referee, arrival, unsure_of_move)
    return {FIRST: arrival, CARDS: cards}


def _ask_if_traded(referee: Referee, trail: Trail, arrival: Arrival) -> Flow[Cards]:
    table = referee.table
    laid = [card.label for each in trail.arrivals for card in each.cards if card.label in table.unseen]
    why = "A card was shown and taken away" if arrival.cards else clash_in_hand(table, table.turn, laid[:1])
    why = why or "This may be the next player's card"
    traded = yield from referee.confirm(f"Did {table.name(table.turn)} trade?", why, id="traded", about=(table.turn,))
    return (UNREAD,) if traded else ()


def _ask_what_is_hidden(referee: Referee, arrival: Arrival) -> Flow[Cards]:
    table, card = referee.table, _taken(referee.table, arrival)
    if arrival.where == "pile":
        words, prompt = (f"Did {table.name(table.turn)} move?", "I cannot see the top of the pile"), CARD_LAID
    elif (yield from locate(referee, (card,))):
        words, prompt = (
            (f"Was {face(card)} bought?", "I cannot see it. If not, lay it in view by the others"),
            CARD_PAID,
        )
    else:
        return ()
    moved = yield from referee.confirm(*words, id="hidden", about=(table.turn, card), moved=referee.lookout.news())
    return ((yield from key_card(prompt, courts=True)),) if moved else ()


def _ask_what_is_shown(referee: Referee, arrival: Arrival) -> Flow[Cards]:
    cards = tuple(card.label for card in arrival.cards if card.label != UNREAD)
    lines = ("In the show area:", faces(cards[:6]) or "no card that I can read", *_memory(referee.table, cards))
    keys = (YES if cards else "", FIX, NO_MOVE)
    screen = Screen("Is this right?", lines, keys, int(not cards), tone="question", id="shown", about=cards)
    answer = yield from while_shown(referee, ask(screen))
    return cards if answer == YES else (yield from key_cards(CARDS_SHOWN, courts=True)) if answer == FIX else ()


def _ask_what_was_laid(referee: Referee, arrival: Arrival, unsure_of_move: bool) -> Flow[Cards]:
    table, (seen,), take = referee.table, arrival.cards, _taken(referee.table, arrival)
    card = JOKER if seen.label == UNREAD else seen.label
    place = "on the pile" if arrival.where == "pile" else f"in place of {face(take)}"
    where = f"{table.name(table.turn)} laid it {place}"
    played = unsure_of_move and seen.sure and arrival.where == "pile"
    title = f"Was {face(card)} played?" if played else f"I read {face(card)}. Right?"
    screen = Screen(
        title,
        (where, *_memory(table, (card,))),
        (YES, FIX, NO_MOVE),
        0,
        tone="question",
        id="laid",
        about=(table.turn, take, card),
    )
    if seen.label == UNREAD:
        screen = replace(screen, title="Is it the Joker?", lines=(where, "I cannot read it"), focus=1)
    answer = yield from referee.lookout.during(ask(screen))
    return (card,) if answer == YES else ((yield from key_card(CARD_LAID, courts=True)),) if answer == FIX else ()


def _ask_what_for(referee: Referee, cards: Cards, kinds: Sequence[Hashable]) -> Flow[Facts]:
    """Cards in the show area that may be a kill: or a move on the wrong key, or a throw of which one was missed."""
    other = "trade" if len(cards) == 1 else next(kind for kind in KINDS if kind in kinds)
    words = (
        (f"I see only {faces(cards)}", "Is it an offer, or a kill?")
        if other == "trade"
        else ("Which move?", faces(cards))
    )
    screen = Screen(words[0], words[1:], (KINDS[other], FIX, KILL), 0, tone="question", id="what-for", about=cards)
    if (answer := (yield from while_shown(referee, ask(screen)))) == FIX:
        return {CARDS: (yield from key_cards(CARDS_SHOWN, courts=True))}
    return {CARDS: cards, KIND: "kill" if answer == KILL else other}


def _memory(table: State, cards: Cards) -> tuple[str, ...]:
    """What all saw that speaks against the player on turn having these."""
    why = clash_in_hand(table, table.turn, [card for card in cards if card in table.unseen])
    return (f"But {why.partition(', ')[0]}",) if why else ()


def _taken(table: State, arrival: Arrival) -> str:
    return table.shop[arrival.where] if isinstance(arrival.where, int) else table.top


def _in_a_list(table: State, arrival: Arrival) -> Option:
    name = "A card" if (label := arrival.cards[0].label) == UNREAD else face(label)
    if arrival.where == "show":
        return Option("show", f"{name} shown")
    take = _taken(table, arrival)
    return (
        Option("pile", f"{name} on the pile") if arrival.where == "pile" else Option(take, f"{name} for {face(take)}")
    )
