"""Every kind of foul that a camera above the table could see."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Deed
from companion.games.davy_jones.rules.cards import COURTS, JOKER, SUITS
from companion.games.davy_jones.rules.judge import TO_KILL, TO_WIN
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, Trade


def some_foul(dealer: Dealer, chance: Random) -> Deed:
    """Each kind that is open to the player is as likely as another, but the Joker seldom gives its chance."""
    kinds: dict[str, list[Deed]] = {}
    for deed in (*_buys(dealer), *_strays(dealer, chance), *_throws(dealer, chance), *_trades(dealer)):
        kinds.setdefault(deed.foul, []).append(deed)
    rare = [kind for kind in kinds if kind.startswith("the Joker")]
    return chance.choice(kinds[chance.choice(rare or list(kinds))])


def _buys(dealer: Dealer) -> Iterator[Deed]:
    for give in dealer.hands[dealer.turn]:
        for take in (*dealer.shop, dealer.pile[-1]):
            move = Buy(dealer.turn, give, take)
            if JOKER in (give, take):
                yield Deed(move, "the Joker as payment" if give == JOKER else "the Joker bought")
            elif dealer.worth(give) < dealer.worth(take):
                yield Deed(move, "too little for the shop" if take in dealer.shop else "too little for the pile")


def _strays(dealer: Dealer, chance: Random) -> Iterator[Deed]:
    seat = dealer.turn
    yield Deed(Discard(seat, chance.choice(COURTS) + chance.choice(list(SUITS))), "a court card")
    for card in dealer.pile[:-1]:
        if card not in dealer.face_down and card != JOKER:
            yield Deed(Buy(seat, card, min(dealer.shop, key=dealer.worth)), "a card filched from the pile")


def _throws(dealer: Dealer, chance: Random) -> Iterator[Deed]:
    seat = dealer.turn
    victim, hand = chance.choice(dealer.others(seat)), tuple(dealer.hands[seat])
    spades, hearts = dealer.of_suit(seat, "S"), dealer.of_suit(seat, "H")
    if 0 < dealer.worth(*spades) < TO_KILL:
        yield Deed(Kill(seat, victim, spades), "too few spades")
    if 0 < dealer.worth(*hearts) < TO_WIN:
        yield Deed(Claim(seat, hearts), "too few hearts")
    if JOKER in hand:
        return
    yield Deed(JokerDeath(seat, hand), "a death with no Joker")
    for card in hand:
        if spades and card not in spades:
            yield Deed(Kill(seat, victim, (*spades, card)), "another suit among the spades")
        if hearts and card not in hearts:
            yield Deed(Claim(seat, (*hearts, card)), "another suit among the hearts")


def _trades(dealer: Dealer) -> Iterator[Deed]:
    seat = dealer.turn
    for partner in dealer.others(seat):
        for give in dealer.hands[seat]:
            if give == JOKER:
                yield Deed(Trade(seat, partner, give), "the Joker offered")
                continue
            for take in dealer.hands[partner]:
                if dealer.worth(take) > dealer.worth(give):
                    yield Deed(Trade(seat, partner, give, take), "an unfair trade", check="laid")
