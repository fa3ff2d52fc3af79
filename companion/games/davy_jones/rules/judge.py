"""Whether a move is legal, for all that the referee can know."""

from __future__ import annotations

from collections.abc import Sequence

from companion.errors import Foul
from companion.games.davy_jones.rules.cards import JOKER, PACK, face, rank_of, suit_of
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Correction,
    Deal,
    Discard,
    JokerDeath,
    Kill,
    Move,
    NewShop,
    Reveal,
    Skip,
    Trade,
)
from companion.games.davy_jones.rules.state import DAVY, HAND, State

SHOP_CARDS = 3
TO_KILL = 11
TO_WIN = 20
SWAP_BACK = "Swap them back"
PICK_UP = "Pick them up"
NO_JOKER = Foul("I see no Joker", "Lay the whole hand")
# Not for `judge`, which reads records too: a saved game may hold such a correction, and must still open.
JOKER_IN_A_SHOP = Foul("The Joker is never for sale", "Take it out of the shop")


def judge(table: State, move: Move, allowed: bool = False) -> None:
    """Raise Foul for an illegal move. The table can allow any cards, but not a move that could not be carried out."""
    _possible(table, move)
    if not allowed:
        _in_turn(table, move)
        _fair(table, move)


def foul_in(table: State, move: Move, allowed: bool = False) -> Foul | None:
    try:
        judge(table, move, allowed)
    except Foul as foul:
        return foul
    return None


def judge_deal(deal: Deal) -> None:
    if len(deal.shop) != SHOP_CARDS:
        raise Foul(f"The shop starts with {SHOP_CARDS} cards", "Deal it again")
    _of_the_pack((*deal.shop, deal.pile), "Deal another card")
    if JOKER in (*deal.shop, deal.pile):
        raise Foul("The Joker starts in the deck", "Deal another card")


def judge_role(table: State, seat: int, role: str) -> None:
    name = table.name(seat)
    if table.roles.get(seat, role) != role:
        raise Foul(f"{name} has already shown another role", "Show the right card")
    others = [shown for other, shown in table.roles.items() if other != seat]
    if role == DAVY and DAVY in others:
        raise Foul("There is only one Davy Jones", "Show the right card")
    if role != DAVY and DAVY not in others and len(others) == len(table.players) - 1:
        raise Foul(f"All but {name} are hunters", "Show the right card")


def sum_of(table: State, cards: Sequence[str]) -> str:
    """Such as 7+5=12."""
    values = "+".join(str(table.worth(card)) for card in cards)
    return f"{values}={table.worth(*cards)}" if len(cards) > 1 else values or "0"


def _possible(table: State, move: Move) -> None:
    if table.winner:
        raise Foul("The game is over", "Start another")
    for key in ("seat", "partner", "victim", "turn"):
        if (seat := getattr(move, key, None)) is None:
            continue
        if seat not in table.seats:
            raise Foul("There is no such seat", "Pick another player")
        if seat in table.dead and not isinstance(move, Reveal):
            raise Foul(f"{table.name(seat)} is dead", "Pick another player")
    match move:
        case Buy(take=take) if take not in table.face_up:
            raise Foul(f"{face(take)} is not for sale", "Put it back")
        case Trade(seat, other) | Kill(seat, other) if seat == other:
            raise Foul("That takes another player", "Pick another player")
        case NewShop() if table.unlaid is None:
            raise Foul("No hand is due to become a shop", PICK_UP)


def _in_turn(table: State, move: Move) -> None:
    if isinstance(move, Buy | Trade | Discard | Kill | Skip) and move.seat != table.turn:
        raise Foul(f"It is {table.name(table.turn)}'s turn")


def _fair(table: State, move: Move) -> None:
    match move:
        case Buy():
            _buy(table, move)
        case Trade():
            _trade(table, move)
        case Discard(card=card) if card in (table.top, *table.buried):
            raise Foul(f"{face(card)} is already in the pile", "Take it back")
        case Discard(card=card):
            _from_a_hand(table, [card], "Take it back")
        case Kill(spades=spades):
            _of_one_suit(table, spades, "S", "spade", TO_KILL)
        case Claim(hearts=hearts):
            _of_one_suit(table, hearts, "H", "heart", TO_WIN)
        case JokerDeath(shop=shop):
            _laid_out(table, (JOKER, *shop), "Show the Joker and two cards")
        case NewShop(shop=shop):
            _laid_out(table, shop, f"A hand has {HAND} cards")
        case Correction(shop=shop, pile=pile) if shop is not None or pile:
            _of_the_pack((*(table.shop if shop is None else shop), pile or table.top), "Take it off the table")


def _buy(table: State, move: Buy) -> None:
    if move.take == JOKER:
        raise Foul("The Joker is never bought", SWAP_BACK)
    if move.give == JOKER:
        raise Foul("The Joker cannot pay", SWAP_BACK)
    _from_a_hand(table, [move.give], SWAP_BACK)
    if table.worth(move.give) < table.worth(move.take):
        raise Foul(f"{face(move.give)} cannot buy {face(move.take)}", SWAP_BACK)


def _trade(table: State, move: Trade) -> None:
    shown = [card for card in (move.give, move.take) if card]
    if JOKER in shown:
        raise Foul("The Joker is never traded")
    _from_a_hand(table, shown, "Take it back")
    if move.give and move.take and table.worth(move.take) > table.worth(move.give):
        raise Foul(f"{face(move.take)} is worth more than {face(move.give)}", "Give it back")


def _of_one_suit(table: State, cards: Sequence[str], suit: str, noun: str, needed: int) -> None:
    _from_a_hand(table, cards, PICK_UP)
    for card in cards:
        if suit_of(card) != suit:
            raise Foul(f"{face(card)} is not a {noun}", PICK_UP)
    if len(cards) > HAND:
        raise Foul(f"A hand has only {HAND} cards", PICK_UP)
    if table.worth(*cards) < needed:
        raise Foul(f"{sum_of(table, cards)} is less than {needed}", PICK_UP)


def _laid_out(table: State, hand: Sequence[str], rule: str) -> None:
    _from_a_hand(table, hand, PICK_UP)
    if len(hand) != HAND:
        raise Foul(rule, "Lay the whole hand")


def _from_a_hand(table: State, cards: Sequence[str], remedy: str) -> None:
    _of_the_pack(cards, remedy)
    for card in cards:
        if card in table.shop:
            raise Foul(f"{face(card)} belongs in the shop", remedy)
        if card == table.top or card in table.buried:
            raise Foul(f"{face(card)} belongs in the pile", remedy)


def _of_the_pack(cards: Sequence[str], remedy: str) -> None:
    for index, card in enumerate(cards):
        if card not in PACK:
            raise Foul(f"{face(card)}: no {_COURT[rank_of(card)]} in this game", remedy)
        if card in cards[:index]:
            raise Foul(f"There is only one {face(card)}", remedy)


_COURT = {"J": "jacks", "Q": "queens", "K": "kings"}
