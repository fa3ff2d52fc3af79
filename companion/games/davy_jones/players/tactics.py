"""Playing to win, from one's own hand and role and what all have seen."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.rules.cards import JOKER, suit_of
from companion.games.davy_jones.rules.judge import TO_KILL, TO_WIN
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, Play, Trade

# A high card of the wrong suit is good only for paying with.
PURSE = 0.2
TRADES = 0.3  # of the turns on which nothing is worth buying
BLIND_KILLS = 0.35  # of the turns on which there are spades enough, but no suspect
# Only Davy Jones lives to discard the Joker.
GIVEN_AWAY = 100


def choose(dealer: Dealer, chance: Random, may_trade: bool = True) -> Buy | Trade | Discard | Kill:
    seat = dealer.turn
    hand, suit = dealer.hands[seat], "H" if seat == dealer.davy else "S"

    def value(cards: Sequence[str]) -> float:
        return sum(dealer.worth(card) * (1 if suit_of(card) == suit else PURSE) for card in cards)

    spades, others = dealer.of_suit(seat, "S"), dealer.others(seat)
    if dealer.worth(*spades) >= TO_KILL:
        victim = max(chance.sample(others, len(others)), key=lambda other: _suspicion(dealer, other))
        if _suspicion(dealer, victim) > 0 or len(others) == 1 or chance.random() < BLIND_KILLS:
            return Kill(seat, victim, spades, dealer.role(victim))
    cards = [card for card in hand if card != JOKER]
    buys = [
        Buy(seat, give, take)
        for give in cards
        for take in (*dealer.shop, dealer.pile[-1])
        if take != JOKER and dealer.worth(give) >= dealer.worth(take) and value([take]) > value([give])
    ]
    if buys:
        return max(buys, key=lambda buy: value([buy.take]) - value([buy.give]))
    spare = [card for card in cards if suit_of(card) != suit]
    if spare and may_trade and chance.random() < TRADES:
        give, partner = max(spare, key=dealer.worth), chance.choice(others)
        return Trade(seat, partner, give, dealer.blind_pick(partner, give))
    # He keeps the Joker while he has anything else to be rid of.
    return Discard(seat, min(spare or hand, key=lambda card: value([card])))


def declaration(dealer: Dealer, seat: int) -> JokerDeath | Claim | None:
    """What this player must own up to, or can win with."""
    hand, hearts = dealer.hands[seat], dealer.of_suit(seat, "H")
    if seat == dealer.davy:
        return Claim(seat, hearts, dealer.role(seat)) if dealer.worth(*hearts) >= TO_WIN else None
    others = tuple(card for card in hand if card != JOKER)
    return JokerDeath(seat, others, dealer.role(seat)) if JOKER in hand and seat != dealer.spared else None


def _suspicion(dealer: Dealer, seat: int) -> int:
    def hearts(card: str) -> int:
        return dealer.worth(card) * (suit_of(card) == "H")

    def tell(move: Play) -> int:
        match move:
            case Buy(give=give, take=take):
                return hearts(take) - hearts(give)
            case Discard(card=card):
                return GIVEN_AWAY if card == JOKER else -hearts(card)
        return 0

    return sum(tell(move) for move in dealer.played if move.seat == seat)
