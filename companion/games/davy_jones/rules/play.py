"""What each move does to the table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from companion.engine.record import Header, HouseRule, Outcome
from companion.errors import Foul, Malformed
from companion.games.davy_jones.rules.cards import JOKER, PACK, ROLE_CARDS, suit_of
from companion.games.davy_jones.rules.judge import foul_in, judge, judge_deal, judge_role
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Correction,
    Discard,
    JokerDeath,
    Kill,
    Move,
    NewShop,
    Peek,
    Redeal,
    Reveal,
    Skip,
    Trade,
    read_deal,
)
from companion.games.davy_jones.rules.state import DAVY, HAND, HUNTER, State

HOUSE_RULES = (
    HouseRule("ace", "Ace is worth", {1: "1", 11: "11"}),
    HouseRule("roles", "Roles from", {"box": "box", "cards": "cards"}),
    HouseRule("victims_hand", "Dead hand to", {"pile": "pile", "shop": "shop"}),
)
HUNTERS = "hunters"


def start(header: Header) -> State:
    deal = read_deal(header.deal)
    judge_deal(deal)
    return State(
        header.players,
        header.first,
        deal.shop,
        deal.pile,
        deck=len(PACK) - len(deal.shop) - 1 - HAND * len(header.players),
        ace=int(header.options["ace"]),
        victims_hand=str(header.options["victims_hand"]),
        role_cards=frozenset(ROLE_CARDS if header.options["roles"] == "cards" else ()),
    )


def play(table: State, move: Move, allowed: bool = False) -> State:
    judge(table, move, allowed)
    if isinstance(move, Buy | Trade | Discard | Kill):
        table = replace(table, reshuffled=frozenset())
    match move:
        case Buy():
            return _buy(table, move)
        case Trade():
            return _trade(table, move, allowed)
        case Discard():
            return _discard(table, move)
        case Kill():
            return _kill(table, move, allowed)
        case JokerDeath():
            return _joker_death(table, move)
        case Claim(seat, hearts, role):
            table = _revealed(table, seat, role).playing(seat, *hearts).holding(seat, "showed", *hearts)
            return replace(table, winner=DAVY, victor=seat) if role == DAVY else table
        case NewShop(shop):
            return replace(_laid_out(table.playing(table.unlaid or 0, *shop), shop), unlaid=None)
        case _:
            return _after_ruling(table, move)


def _after_ruling(table: State, move: Skip | Correction | Reveal | Redeal | Peek) -> State:
    """These are no moves of the rule book: they keep the box true to the real table."""
    match move:
        case Skip(seat):
            return table.turn_after(seat)
        case Correction():
            return _corrected(table, move)
        case Reveal(seat, role):
            return _revealed(table, seat, role)
        case Redeal(done):
            roles = {seat: role for seat, role in table.roles.items() if seat in table.dead}
            return replace(table, roles=roles, redealing=not done)
        case Peek():
            return table


def outcome(table: State) -> Outcome:
    if table.winner is None or table.victor is None:
        return Outcome()
    hunters = tuple(seat for seat in table.seats if table.roles.get(seat) != DAVY)
    winners = (table.victor,) if table.winner == DAVY else hunters
    roles = tuple(HUNTER if seat in hunters else DAVY for seat in table.seats)
    return Outcome(over=True, winner=table.winner, winners=winners, starts_next=table.victor, roles=roles)


def legal_moves(table: State) -> Iterator[Move]:
    """Every buy, discard and blind trade, and a few of each move that reveals a role."""
    for move in _likely_moves(table):
        if foul_in(table, move) is None and _role_fits(table, move):
            yield move


def _buy(table: State, move: Buy) -> State:
    table = table.playing(move.seat, move.give).holding(move.seat, "bought", move.take).turn_after(move.seat)
    if move.take not in table.shop:
        return replace(table, top=move.give)
    place = table.shop.index(move.take)
    return replace(table, shop=(*table.shop[:place], move.give, *table.shop[place + 1 :]))


def _discard(table: State, move: Discard) -> State:
    if table.can_buy(move.card, table.top):
        table = replace(table, outbid=table.outbid | {table.top})
    covered = replace(table.burying(table.top).playing(move.seat, move.card), top=move.card)
    return covered.drawing(1).turn_after(move.seat)


def _trade(table: State, move: Trade, allowed: bool) -> State:
    seat, partner = move.seat, move.partner
    give, take = ([card] if card else [] for card in (move.give, move.take))
    before = table.memory.playing(seat, give).playing(partner, take)
    after = table.traded(seat, partner, move.give, move.take, before, unfair=allowed)
    table = table.remembering(after or before.forgetting_hands((seat, partner)))
    return table.holding(partner, "got", *give).holding(seat, "got", *take).turn_after(seat)


def _kill(table: State, move: Kill, allowed: bool) -> State:
    table = _revealed(table, move.victim, move.role).playing(move.seat, *move.spades).burying(*move.spades)
    if move.role == DAVY:
        return replace(table, dead=table.dead | {move.victim}, winner=HUNTERS, victor=move.seat)
    table = _died(table, move.victim)
    if table.winner:
        return table
    table = replace(table, unlaid=move.victim if table.victims_hand == "shop" else None)
    if move.shop is not None:
        table = play(table, NewShop(move.shop), allowed)
    return table.drawing(len(move.spades)).turn_after(move.seat)


def _joker_death(table: State, move: JokerDeath) -> State:
    table = _revealed(table, move.seat, move.role)
    hand = (JOKER, *move.shop)
    if move.role == DAVY:
        return table.playing(move.seat, *hand).holding(move.seat, "showed", *hand)
    return _died(_laid_out(table.playing(move.seat, *hand), hand), move.seat)


def _laid_out(table: State, hand: tuple[str, ...]) -> State:
    """A dead hunter's hand becomes a further shop, all but the Joker."""
    table = replace(table, shop=(*table.shop, *(card for card in hand if card != JOKER)))
    return table.burying(JOKER) if JOKER in hand else table


def _died(table: State, seat: int) -> State:
    table = replace(table, dead=table.dead | {seat})
    if len(table.living) == 1:
        (davy,) = table.living
        return replace(_revealed(table, davy, DAVY), winner=DAVY, victor=davy)
    return table.turn_after(seat) if table.turn == seat else table


def _revealed(table: State, seat: int, role: str | None) -> State:
    if role is None:
        raise Malformed('has no "role"')
    judge_role(table, seat, role)
    return replace(table, roles={**table.roles, seat: role})


def _corrected(table: State, move: Correction) -> State:
    shop = table.shop if move.shop is None else move.shop
    table = replace(table, shop=shop, top=move.pile or table.top, turn=move.turn or table.turn)
    table = table.forgetting(*table.face_up)
    if move.bought:
        table = replace(table.forgetting(move.bought), deck=table.deck + 1)
    if move.deck is not None:
        table = replace(table, deck=move.deck, reshuffled=frozenset())
    return table.shuffled() if move.shuffled else table


def _likely_moves(table: State) -> Iterator[Move]:
    seat, unseen = table.turn, table.unseen
    numbered = sorted((card for card in unseen if card != JOKER), key=table.worth, reverse=True)
    if table.unlaid is not None and not table.winner:
        yield NewShop(tuple(numbered[:HAND]))
        return
    yield from (Discard(seat, card) for card in unseen)
    yield from (Buy(seat, give, take) for give in numbered for take in table.for_sale)
    yield from (Trade(seat, partner) for partner in table.others(seat))
    spades, hearts = ([card for card in numbered if suit_of(card) == suit][:HAND] for suit in "SH")
    for role in (HUNTER, DAVY):
        yield from (Kill(seat, victim, pair, role) for victim in table.others(seat) for pair in combinations(spades, 2))
        yield JokerDeath(seat, tuple(numbered[: HAND - 1]), role)
        yield Claim(seat, tuple(hearts), role)


def _role_fits(table: State, move: Move) -> bool:
    if not isinstance(move, Kill | JokerDeath | Claim):
        return True
    try:
        play(table, move)
    except Foul:
        return False
    return True
