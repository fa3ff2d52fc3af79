"""Cards in the show area: what they are, and which move they are meant for."""

from __future__ import annotations

from collections.abc import Callable

from companion.games.davy_jones.dialog.keying import key_cards
from companion.games.davy_jones.dialog.revealing import Cards, claim, joker_death, kill, while_shown
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import KEY_IN, KILL, TRADE
from companion.games.davy_jones.dialog.shops import find_new_shop
from companion.games.davy_jones.dialog.sight import LOOKING, Moved
from companion.games.davy_jones.dialog.trading import judge_offer, pick_partner, trade
from companion.games.davy_jones.rules.cards import JOKER, faces, suit_of
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Claim, Kill, NewShop
from companion.games.davy_jones.rules.state import HAND, Table
from companion.ui.flow import Back, Flow
from companion.ui.screen import Screen
from companion.ui.widgets import ask, tell
from vision.scene import UNREAD

# Spades are thrown one after another, and the press may fall between them.
NEXT_CARD_SECONDS = 2.0


def shown_move(referee: Referee, key: str | None) -> Flow[None]:
    """The cards say more than the key, which may be the wrong one."""
    table = referee.table

    def plain(cards: Cards) -> bool:
        if is_dead_hand(cards) or wins(table, cards):
            return True
        offer = len(cards) == 1 and key != KILL
        return (offer or _kills(table, cards) or is_whole(cards)) and not table.surprises(table.turn, cards)

    if key == KILL and len(cards := _sure(referee)) == 1 and not _kills(table, cards):
        yield from _await_more(referee)
    else:
        cards = yield from read_shown(referee, plain)
    if key == KILL and len(cards) == 1 and not _kills(table, cards):
        key, cards = yield from _lone_card(referee, cards)
    if len(cards) == 1 and key != KILL:
        give, allowed = yield from judge_offer(referee, cards[0])
        yield from trade(referee, (yield from while_shown(referee, pick_partner(referee, give))), give, allowed)
    elif is_dead_hand(cards) and (key != KILL or not any(suit_of(card) == "S" for card in cards)):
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


def lay_out_hand(referee: Referee, victim: int) -> Flow[None]:
    def keyed() -> Flow[NewShop]:
        return NewShop((yield from key_cards("Their cards", least=HAND)))

    before, title = len(referee.table.shop), f"{referee.table.name(victim)} was a hunter"
    thrown = next(move for move in reversed(referee.match.moves) if isinstance(move, Kill))
    chores = f"Spades under the pile. {referee.table.name(thrown.seat)} draws {len(thrown.spades)}."
    where = "in the show area" if referee.sight.works else "out as a shop"
    yield from referee.sight.during(tell(title, f"{chores} Lay the dead hand {where}"))
    cards = yield from declared(referee, "The dead hand", "its three cards", lambda cards: len(cards) == HAND)
    move, allowed = yield from referee.rule(NewShop(cards) if cards else (yield from keyed()), keyed)
    referee.record(move, allowed, joined=True)
    yield from find_new_shop(referee, len(referee.table.shop) - before, JOKER in move.shop)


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
    yield from _await_more(referee)
    lines = ("In the show area:", faces(cards[: 2 * HAND]) or "no card that I can read")
    keys = ("Yes" if cards else "", "Fix", "No move")
    answer = yield from while_shown(
        referee, ask(Screen("Is this right?", lines, keys, int(not cards), tone="question"))
    )
    if answer == "No move":
        if trail:
            trail.dismiss_shown()
        raise Back
    return cards if answer == "Yes" else (yield from key_cards("Cards shown", courts=True))


def wins(table: Table, cards: Cards) -> bool:
    return foul_in(table, Claim(table.turn, cards)) is None


def is_dead_hand(cards: Cards) -> bool:
    return JOKER in cards and len(cards) == HAND


def is_whole(cards: Cards) -> bool:
    """Whether no further card, missed by the camera, could change the verdict on these."""
    return len(cards) == HAND or (len(set(map(suit_of, cards))) > 1 and JOKER not in cards)


def _sure(referee: Referee) -> Cards:
    """The cards in the show area, if there is no doubt about any."""
    shown = referee.sight.trail.shown if referee.sight.trail else ()
    return tuple(card.label for card in shown) if all(card.sure for card in shown) else ()


def _await_more(referee: Referee) -> Flow[None]:
    def labels() -> list[str]:
        return [card.label for card in referee.sight.trail.shown] if referee.sight.trail else []

    before = labels()
    if (yield from referee.sight.until(lambda: labels() != before, LOOKING, NEXT_CARD_SECONDS)):
        raise Moved


def _lone_card(referee: Referee, cards: Cards) -> Flow[tuple[str, Cards]]:
    """Kill was pressed for one card: a trade on the wrong key, a spade that was missed, or a foul."""
    screen = Screen(
        f"I see only {faces(cards)}", ("Is it an offer, or a kill?",), (TRADE, "Fix", KILL), 0, tone="question"
    )
    answer = yield from while_shown(referee, ask(screen))
    return (KILL, (yield from key_cards("Cards shown", courts=True))) if answer == "Fix" else (answer, cards)


def _kills(table: Table, cards: Cards) -> bool:
    return foul_in(table, Kill(table.turn, table.others(table.turn)[0], cards)) is None
