"""Cards in the show area: what they are, and which move they are meant for."""

from __future__ import annotations

from collections.abc import Callable

from companion.flow import Back, Flow
from companion.games.davy_jones.dialog.keying import key_cards
from companion.games.davy_jones.dialog.revealing import Cards, claim, joker_death, kill, while_shown
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import KEY_IN, KILL
from companion.games.davy_jones.dialog.sight import LOOKING, Moved
from companion.games.davy_jones.dialog.trading import judge_offer, pick_partner, trade
from companion.games.davy_jones.rules.cards import JOKER, faces, suit_of
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Claim, Kill
from companion.games.davy_jones.rules.state import HAND, Table
from companion.screen import Screen
from companion.widgets import ask
from vision.scene import UNREAD

# Spades are thrown one after another, and the press may fall between them.
NEXT_CARD_SECONDS = 2.0


def shown_move(referee: Referee, key: str | None) -> Flow[None]:
    """The cards say more than the key, which may be the wrong one."""
    table = referee.table

    def plain(cards: Cards) -> bool:
        offer = len(cards) == 1 and key != KILL and not table.surprises(table.turn, cards)
        kills = _kills(table, cards) and not table.surprises(table.turn, cards)
        return offer or kills or wins(table, cards) or is_dead_hand(cards)

    cards = yield from read_shown(referee, plain)
    if len(cards) == 1 and (key != KILL or not _kills(table, cards)):
        if key != KILL or (yield from referee.confirm("Is this a trade?", "No means a kill")):
            give, allowed = yield from judge_offer(referee, cards[0])
            yield from trade(referee, (yield from while_shown(referee, pick_partner(referee, give))), give, allowed)
            return
    if is_dead_hand(cards) and (key != KILL or not any(suit_of(card) == "S" for card in cards)):
        yield from joker_death(referee, cards)
    elif len(cards) > 1 and all(suit_of(card) == "H" for card in cards):
        yield from claim(referee, cards)
    else:
        yield from kill(referee, cards)


def declared(referee: Referee, title: str, what: str, plain: Callable[[Cards], bool]) -> Flow[Cards | None]:
    """The cards of a move chosen from the menu, or None to key them in."""
    screen = Screen(title, (f"Lay {what} in the show area",), ("Laid", "", KEY_IN), focus=0)
    while (yield from referee.sight.still()):
        try:
            if referee.sight.trail and referee.sight.trail.shown:
                return (yield from read_shown(referee, plain))
        except Moved:
            continue
        if (yield from referee.sight.during(ask(screen))) == KEY_IN:
            break
    return None


def read_shown(referee: Referee, plain: Callable[[Cards], bool]) -> Flow[Cards]:
    """A card may have been missed, so what is not `plain` is put to the table before anyone is blamed."""
    trail = referee.sight.trail
    shown = trail.shown if trail else ()
    cards = tuple(card.label for card in shown if card.label != UNREAD)
    sure = tuple(card.label for card in shown if card.sure)
    possible = len(set(sure)) == len(sure) and set(sure) <= set(referee.table.unseen)
    # A full hand leaves no room for another card, so an unsure one beside it is none.
    if possible and (len(sure) == len(shown) or len(sure) == HAND) and plain(sure):
        return sure

    def changed() -> bool:
        return bool(trail and [card.label for card in trail.shown] != [card.label for card in shown])

    if (yield from referee.sight.until(changed, LOOKING, NEXT_CARD_SECONDS)):
        raise Moved
    lines = ("In the show area:", faces(cards[: 2 * HAND]) or "no card that I can read")
    keys = ("Yes" if cards else "", "Fix", "No move")
    answer = yield from while_shown(
        referee, ask(Screen("Is this right?", lines, keys, int(not cards), tone="question"))
    )
    if answer == "No move":
        if trail:
            trail.dismiss_shown()
        raise Back
    return cards if answer == "Yes" else (yield from key_cards("Cards shown"))


def wins(table: Table, cards: Cards) -> bool:
    return foul_in(table, Claim(table.turn, cards)) is None


def is_dead_hand(cards: Cards) -> bool:
    return JOKER in cards and len(cards) == HAND


def _kills(table: Table, cards: Cards) -> bool:
    return foul_in(table, Kill(table.turn, table.others(table.turn)[0], cards)) is None
