"""The real cards, hands and deck included. The referee never sees this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from companion.games.davy_jones.rules.cards import JOKER, NUMBERED, suit_of, worth
from companion.games.davy_jones.rules.judge import SHOP_CARDS
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, Play, Trade
from companion.games.davy_jones.rules.state import DAVY, HAND, HUNTER


class Dealer:
    """Every card of the game, wherever it really is."""

    def __init__(self, players: int, chance: Random, ace: int, victims_hand: str) -> None:
        self.seats = players
        self._chance = chance
        self._ace = ace
        self._victims_hand = victims_hand
        self.deck = chance.sample(NUMBERED, len(NUMBERED))
        self.shop = [self.deck.pop() for _ in range(SHOP_CARDS)]
        self.pile = [self.deck.pop()]  # from the bottom up
        self.hands = {seat: [self.deck.pop() for _ in range(HAND)] for seat in range(1, players + 1)}  # of the living
        self.deck.insert(chance.randint(0, len(self.deck)), JOKER)
        self.face_down: set[str] = set()  # in the pile
        self.turn = self.davy = 0
        self.spared = 0  # who drew the Joker as Davy Jones, and does not die of it after new roles
        self.shuffles = 0
        self.over = False
        self.played: list[Play] = []

    def worth(self, *cards: str) -> int:
        return sum(worth(card, self._ace) for card in cards)

    def role(self, seat: int) -> str:
        return DAVY if seat == self.davy else HUNTER

    def of_suit(self, seat: int, suit: str) -> tuple[str, ...]:
        return tuple(card for card in self.hands[seat] if suit_of(card) == suit)

    def others(self, seat: int) -> list[int]:
        """The other living seats, clockwise."""
        return sorted((other for other in self.hands if other != seat), key=lambda other: other < seat)

    def blind_pick(self, partner: int, give: str) -> str | None:
        offer = [card for card in self.hands[partner] if card != JOKER and self.worth(card) <= self.worth(give)]
        return self._chance.choice(offer) if offer else None

    def apply(self, move: Play) -> None:
        self.played.append(move)
        match move:
            case Buy(seat, give, take):
                for cards in (self.shop, self.pile, self.hands[seat]):
                    _swap(cards, give, take)
            case Trade(seat, partner, str(give), str(take)):
                for cards in (self.hands[seat], self.hands[partner]):
                    _swap(cards, give, take)
            case Discard(seat, card):
                self.hands[seat].remove(card)
                self.pile.append(card)
                self._draw(seat)
            case Kill():
                self._kill(move)
            case JokerDeath(seat) if seat != self.davy:
                self._lay_out(self.hands.pop(seat))
            case Claim(seat):
                self.over = seat == self.davy
        self.over |= len(self.hands) == 1
        if not self.over and (self.turn not in self.hands or not isinstance(move, JokerDeath | Claim)):
            self.turn = self.others(self.turn)[0]

    def bring(self, cards: Sequence[str], to: list[str]) -> None:
        """Make a hand or a shop hold these cards, by swaps. A visitor may key in cards that they do not have."""
        for card in cards:
            spare = [other for other in to if other not in cards]
            if card not in to and spare:
                self.exchange(card, spare[0])

    def exchange(self, one: str, other: str) -> None:
        for cards in (self.deck, self.shop, self.pile, *self.hands.values()):
            _swap(cards, one, other)

    def _kill(self, move: Kill) -> None:
        hand = self.hands.pop(move.victim)
        self.hands[move.seat] = [card for card in self.hands[move.seat] if card not in move.spades]
        self.pile[:0] = move.spades
        self.over = move.victim == self.davy or len(self.hands) == 1
        if self.over:
            return
        if self._victims_hand == "shop":
            self._lay_out(hand)
        else:
            self.pile[:0] = hand
            self.face_down.update(hand)
        self._draw(move.seat)

    def _lay_out(self, hand: Iterable[str]) -> None:
        for card in hand:
            if card == JOKER:
                self.pile.insert(0, card)
            else:
                self.shop.append(card)

    def _draw(self, seat: int) -> None:
        while len(self.hands[seat]) < HAND:
            if not self.deck:
                *self.deck, top = self.pile
                self._chance.shuffle(self.deck)
                self.pile, self.face_down = [top], set()
                self.shuffles += 1
            self.hands[seat].append(card := self.deck.pop())
            if card == JOKER:
                self.spared = seat if seat == self.davy else 0


def _swap(cards: list[str], one: str, other: str) -> None:
    cards[:] = [other if card == one else one if card == other else card for card in cards]
