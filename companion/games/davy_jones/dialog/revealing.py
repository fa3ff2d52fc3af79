"""Kills, Joker deaths and claims: the cards are judged, the table confirms, and only then is a role looked at."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from companion.errors import Foul
from companion.games.davy_jones.dialog.keying import CardList, key_seat
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import after_a_kill
from companion.games.davy_jones.dialog.shops import find_new_shop
from companion.games.davy_jones.rules.cards import JOKER, ROLE_CARDS, faces
from companion.games.davy_jones.rules.judge import NO_JOKER, judge_role, sum_of
from companion.games.davy_jones.rules.moves import Claim, Discard, JokerDeath, Kill, NewShop, cards_played
from companion.games.davy_jones.rules.state import DAVY, HAND, HUNTER, State
from companion.games.davy_jones.tracking.ways import Cards
from companion.ui.flow import Back, Flow, Result
from companion.ui.lookout import Moved
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, hold_ok, tell
from vision.scene import Sighting

ROLES: dict[str, str] = {Option(HUNTER, "Hunter"): HUNTER, Option(DAVY, "Davy"): DAVY}
Declaration = TypeVar("Declaration", Kill, Claim, JokerDeath)


def kill(referee: Referee, spades: Cards | None = None) -> Flow[None]:
    table = referee.table
    victims = table.others(table.turn)

    def whom(move: Kill) -> Flow[Kill]:
        victim = key_seat(Option("victim", "Kill whom?"), table, victims, quick=referee.match.hands_free)
        return replace(move, victim=(yield from while_shown(referee, victim)))

    keyed = CardList(Option("spades", "Spades thrown"), "S")
    move, allowed = yield from _declare(referee, partial(Kill, table.turn, victims[0]), spades, keyed, whom)
    yield from _reveal(referee, move, allowed)


def claim(referee: Referee, hearts: Cards | None = None) -> Flow[None]:
    whose = partial(_who_declares, referee, Option("whose-hearts", "Whose hearts?"))
    keyed = CardList(Option("hearts", "Hearts shown"), "H")
    move, allowed = yield from _declare(referee, partial(Claim, referee.table.turn), hearts, keyed, whose)
    yield from _reveal(referee, move, allowed)


def joker_death(referee: Referee, hand: Cards | None = None) -> Flow[None]:
    if not hand or JOKER in hand:
        yield from _undo_a_thrown_joker(referee)
    if hand and JOKER not in hand and not (yield from referee.refuse(NO_JOKER)):
        hand = None
    others = tuple(card for card in hand if card != JOKER)[:HAND] if hand else None
    whose = partial(_who_declares, referee, Option("whose-joker", "Whose Joker?"))
    keyed = CardList(Option("other-two", "Other two cards"), least=HAND - 1, most=HAND - 1)
    move, allowed = yield from _declare(referee, partial(JokerDeath, referee.table.turn), others, keyed, whose)
    yield from _reveal(referee, move, allowed or (hand is not None and JOKER not in hand))


def _declare(
    referee: Referee,
    made_with: Callable[[Cards], Declaration],
    cards: Cards | None,
    keyed: CardList,
    naming: Callable[[Declaration], Flow[Declaration]],
) -> Flow[tuple[Declaration, bool]]:
    """The cards, the player and the hold of OK. Returns the move, and whether the table allowed it.

    Back drops cards that the camera will read again. Any others are on the list, and it steps back to that.
    """

    def key_in() -> Flow[Declaration]:
        return made_with((yield from keyed.key()))

    if cards and not {card.label for card in _shown(referee)}.issuperset(cards):
        keyed.cards += cards
    move = (yield from key_in()) if cards is None else made_with(cards)
    while True:
        move, allowed = yield from referee.rule(move, key_in)
        with suppress(Back) if keyed.cards else nullcontext():
            while True:
                move = yield from naming(move)
                with suppress(Back) if keyed.cards else nullcontext():
                    yield from hold_ok(_before_the_reveal(referee.table, move))
                    return move, allowed
        move = yield from key_in()


def _undo_a_thrown_joker(referee: Referee) -> Flow[None]:
    """One that a hunter threw on the pile may have been called as the next player's discard."""
    match = referee.match
    last = next(iter(match.history.last_step), None) if match.history else None
    if isinstance(last, Discard) and last.card == JOKER:
        title = f"Did {match.name(last.seat)} play it?"
        lines = "I have the Joker as a discard.", "If a hunter only threw it down: No"
        if not (yield from referee.confirm(title, *lines, id="thrown-down", about=(last.seat,))):
            match.undo()


def call_for_dead_hand(referee: Referee, victim: int) -> Flow[None]:
    table, chores = referee.table, after_a_kill(referee.match)
    where = "in the show area" if referee.lookout.works else "out as a shop"
    told = tell(
        f"{table.name(victim)} was a hunter", ". ".join([*chores, f"Lay the dead hand {where}"]), id="dead-hand"
    )
    yield from referee.lookout.during(told)


def dead_hand(referee: Referee, cards: Cards | None = None) -> Flow[None]:
    keyed = CardList(Option("their-cards", "Their cards"), least=HAND)

    def key_in() -> Flow[NewShop]:
        return NewShop((yield from keyed.key()))

    move, allowed = yield from referee.rule(NewShop(cards) if cards else (yield from key_in()), key_in)
    referee.record(move, allowed, joined=True)
    yield from call_chores(referee, referee.newest)


def call_chores(referee: Referee, at: int) -> Flow[None]:
    """What that move leaves the table to do: a shuffle, or a further shop."""
    yield from referee.call_reshuffle(at)
    it = referee.moment(at)
    if (added := len(it.after.shop) - len(it.before.shop)) and not referee.table.winner:
        yield from referee.lookout.chore(at, find_new_shop(referee, added, joker=JOKER in cards_played(it.move)))


def while_shown(referee: Referee, flow: Flow[Result]) -> Flow[Result]:
    """Raises Moved if another card lands in the show area."""
    count = len(_shown(referee))
    return referee.lookout.during(flow, lambda: 0 < count < len(_shown(referee)))


def _shown(referee: Referee) -> tuple[Sighting, ...]:
    trail = referee.lookout.trail
    return trail.shown.cards if trail and trail.shown else ()


def _who_declares(referee: Referee, title: Option, move: Declaration) -> Flow[Declaration]:
    """Lists the living, from the one who has just had their turn: it is mostly they who declare."""
    table = referee.table
    *between, last = table.others(table.turn)
    return replace(move, seat=(yield from key_seat(title, table, (last, table.turn, *between))))


def _revealed_by(move: Kill | Claim | JokerDeath) -> int:
    return move.victim if isinstance(move, Kill) else move.seat


def _before_the_reveal(table: State, move: Kill | Claim | JokerDeath) -> Screen:
    seat, cards = _revealed_by(move), cards_played(move)
    deed = f"{table.name(move.seat)} {'throws' if isinstance(move, Kill) else 'shows'}"
    total = () if isinstance(move, JokerDeath) else (sum_of(table, cards),)
    lines = (deed, faces(cards), *total, "Hold OK to reveal")
    return Screen(f"Reveal {table.name(seat)}?", lines, id="reveal", about=(seat, move.seat, *cards))


def _reveal(referee: Referee, move: Kill | Claim | JokerDeath, allowed: bool) -> Flow[None]:
    match, seat = referee.match, _revealed_by(move)
    if match.header.options["roles"] == "box":
        match.play_revealing(lambda role: replace(move, role=role), seat, allowed=allowed)
    else:
        referee.record(replace(move, role=(yield from _role_card(referee, seat))), allowed)
    referee.lookout.settle_shown()
    yield from call_chores(referee, referee.newest)


def _role_card(referee: Referee, seat: int) -> Flow[str]:
    """One that lay in the show area already may be another player's, so it needs a press."""
    trail, earlier = referee.lookout.trail, set[str]()

    def roles() -> set[str]:
        lying = trail.loose & referee.table.role_cards if trail else set()
        earlier.intersection_update(lying)
        return {ROLE_CARDS[card] for card in lying - earlier}

    how = "Lay it in the show area, or press it" if referee.lookout.works else "Turn it up, and press what it is"
    hunter, davy = ROLES
    screen = Screen(
        f"{referee.table.name(seat)}'s role", ("Show the role card.", how), (hunter, "", davy), id="role-card"
    )
    while True:
        earlier.update(trail.loose if trail else ())
        try:
            answer = yield from referee.lookout.during(ask(screen), lambda: len(roles()) == 1)
            role = ROLES.get(answer)
        except Moved:
            (role,) = roles()
        try:
            if role:
                judge_role(referee.table, seat, role)
                return role
        except Foul as foul:
            yield from tell("That cannot be", foul.rule, foul.remedy, id="no-such-role")
