"""A blind trade, and the check of the card that was taken."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from companion.errors import Foul
from companion.games.davy_jones.dialog.keying import key_card, key_rank, key_seat
from companion.games.davy_jones.dialog.ruling import Referee, Retry
from companion.games.davy_jones.dialog.screens import KEY_IN
from companion.games.davy_jones.dialog.sight import Moved
from companion.games.davy_jones.rules.cards import face
from companion.games.davy_jones.rules.moves import Trade
from companion.ui.events import Release, Timeout
from companion.ui.flow import Back, Flow, Prompt, Result
from companion.ui.screen import Screen
from companion.ui.widgets import ask, tell

HELD_SECONDS = 2.0  # longer than Back is held for the menu
UNFAIR = Foul("That trade is unfair", "Give the card back")


def pick_partner(referee: Referee, give: str | None = None) -> Flow[int]:
    table = referee.table
    return (yield from key_seat(f"Trade {face(give)} with" if give else "Trade with", table, table.others(table.turn)))


def judge_offer(referee: Referee, give: str) -> Flow[tuple[str | None, bool]]:
    seat = referee.table.turn
    anyone = referee.table.others(seat)[0]

    def fix() -> Flow[Trade]:
        return Trade(seat, anyone, (yield from key_card("Card offered")))

    move, allowed = yield from referee.rule(Trade(seat, anyone, give), fix)
    return move.give, allowed


def trade(referee: Referee, partner: int, give: str | None = None, allowed: bool = False) -> Flow[None]:
    if referee.sight.trail:
        referee.sight.trail.dismiss_shown()
    move = Trade(referee.table.turn, partner, give)
    referee.sight.note_trade(move, allowed)
    yield from blind_pick(referee, move, allowed)


def blind_pick(referee: Referee, move: Trade, allowed: bool) -> Flow[None]:
    """Back calls the trade off. No action key does, since the next player may press theirs without looking."""
    table, sight = referee.table, referee.sight
    trader, partner = table.name(move.seat), table.name(move.partner)
    limit = f"{table.worth(move.give)} or less" if move.give else "the same or less"
    lines = (f"{partner}: offer all of {limit}.", f"{trader}: take one blind", "None? Press Back")
    screen = Screen("Blind trade", lines, ("Done", "Check", ""), focus=0)
    doubt = Screen(
        f"Did {trader} trade?", (f"If {partner} had nothing to offer, press Back",), ("Yes", "", ""), 0, tone="question"
    )
    try:
        try:
            while (yield from _unless_play_goes_on(referee, move.give, ask(screen))) == "Check":
                with suppress(Back, Retry):
                    move, overruled = yield from _check(referee, move)
                    allowed |= overruled
                    break
        except Moved:
            yield from sight.during(ask(doubt))
    except Back:
        # Held, it is the way to the menu, after which the trade goes on.
        while not isinstance((yield Prompt(screen, timeout=HELD_SECONDS)), Release | Timeout):
            pass
        sight.trade = None
        return
    referee.record(move, allowed)
    if sight.trail and move.take:
        sight.trail.dismiss_shown()


def _unless_play_goes_on(referee: Referee, give: str | None, flow: Flow[Result]) -> Flow[Result]:
    """Raises Moved if somebody moves, with no press for the end of the trade."""

    def moved() -> bool:
        if not (trail := referee.sight.trail):
            return False
        # One new card in the show area may be the one that was taken.
        thrown = [card for card in trail.shown if card.sure and card.label != give]
        return len(thrown) > 1 or any(not laid.doubtful for laid in trail.laid)

    return (yield from referee.sight.during(flow, moved))


def _check(referee: Referee, move: Trade) -> Flow[tuple[Trade, bool]]:
    if move.give and referee.sight.works:
        lines = ("Lay it in the show area, or key it in unseen",)
        screen = Screen("The card taken", lines, ("Laid", "", KEY_IN), focus=0)
        while (yield from _unless_play_goes_on(referee, move.give, ask(screen))) != KEY_IN:
            if take := (yield from _laid(referee, move)):
                return (yield from _check_in_public(referee, replace(move, take=take)))
            screen = replace(screen, lines=("I see no new card in the show area",))
    return move, (yield from _unless_play_goes_on(referee, move.give, _check_in_private(referee, move)))


def _laid(referee: Referee, move: Trade) -> Flow[str | None]:
    if not (yield from referee.sight.still()) or not (trail := referee.sight.trail):
        return None
    cards = [card for card in trail.shown if card.label != move.give and card.sure]
    return cards[0].label if len(cards) == 1 else None


def _check_in_public(referee: Referee, move: Trade) -> Flow[tuple[Trade, bool]]:
    def fix() -> Flow[Trade]:
        return replace(move, take=(yield from key_card("Card taken")))

    take = move.take
    if (
        take
        and take not in referee.table.unseen
        and not (yield from referee.confirm(f"I read {face(take)}. Right?", "In the show area"))
    ):
        move = yield from fix()
    return (yield from referee.rule(move, fix))


def _check_in_private(referee: Referee, move: Trade) -> Flow[bool]:
    """Only "fair" or "unfair" is said aloud. Returns whether the table allowed an unfair one."""
    while True:
        give = move.give or (yield from key_rank("Card given"))
        if referee.table.can_buy(give, (yield from key_rank("Card taken"))):
            yield from tell("A fair trade", "The card stays secret")
            return False
        if (yield from referee.refuse(UNFAIR)):
            return True
