"""The public state of a game: the round, the piles, the crews and the chests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from companion.games.jolly_roger.rules.cards import (
    CHEST,
    PARROT,
    PIRATES,
    SEATS,
    SHIPS,
    TREASURE,
    other,
    pack,
    strength,
    worth,
)

ROUNDS = 8
CARDS_A_ROUND = 5

Pile = tuple[str, ...]


@dataclass(frozen=True)
class Mate:
    """One card in a crew."""

    card: str
    up: bool
    serial: int  # tells it from its twins for as long as it lies there
    round: int
    guessed: bool = False  # a parrot that may really be another of the cards laid face down
    or_else: Pile = ()  # those of them that a correction has mixed it up with, of whatever round

    @property
    def face(self) -> str:
        return self.card if self.up else PARROT


class Hidden(NamedTuple):
    """A card that was laid face down, and has not been seen since."""

    seat: int
    round: int
    card: str


@dataclass(frozen=True)
class State:
    """All that the rules know of a game, at one moment."""

    players: tuple[str, ...]
    first: int
    specials: bool = False
    kraken_takes_last: bool = False
    ships_score: bool = True
    chest_totals: bool = False  # whether the box shows them before the end
    round: int = 1
    dealt: Pile = ()  # every card turned up so far
    corrections: tuple[Pile, Pile] = ((), ())  # all the cards that they replaced, and all that they put instead
    piles: tuple[Pile, ...] = ()  # on offer to the taker
    hand: Pile = ()  # what the player whose turn it is has still to play
    waiting: Pile = ()  # the divider's pile, while the taker plays
    player: int = 0  # who holds `hand`
    crews: tuple[tuple[Mate, ...], ...] = ((),) * (len(SEATS) * len(SHIPS))
    chests: tuple[Pile, ...] = ((), ())
    hidden: tuple[Hidden, ...] = ()  # those that a kraken took too: nobody saw which they were
    laid: int = 0

    @property
    def divider(self) -> int:
        return self.first if self.round % 2 else other(self.first)

    @property
    def phase(self) -> Literal["split", "choose", "play", "over"]:
        if self.round > ROUNDS:
            return "over"
        if self.hand:
            return "play"
        return "choose" if self.piles else "split"

    @property
    def turn(self) -> int:
        return {"choose": other(self.divider), "play": self.player}.get(self.phase, self.divider)

    @property
    def withdrawn(self) -> Counter[str]:
        """The cards that corrections took off the table. They were misread, and may be in the deck after all."""
        old, new = map(Counter, self.corrections)
        return (old - new) & Counter(self.dealt)

    @property
    def undealt(self) -> Counter[str]:
        """The deck, together with the cards removed unseen."""
        return pack(self.specials) - (Counter(self.dealt) - self.withdrawn)

    @property
    def five(self) -> Counter[str]:
        """The cards of the latest split."""
        return Counter(self.dealt[-CARDS_A_ROUND:])

    @property
    def spent(self) -> Counter[str]:
        """The cards that have left the game face up."""
        held = (self.hand, self.waiting, *self.piles, *self.chests, [entry.card for entry in self.hidden])
        crews = [mate.card for crew in self.crews for mate in crew if mate.up]
        return Counter(self.dealt) - Counter(card for cards in (*held, crews) for card in cards)

    def name(self, seat: int) -> str:
        return self.players[seat - 1]

    def crew(self, seat: int, ship: str) -> tuple[Mate, ...]:
        return self.crews[_berth(seat, ship)]

    def faces(self, seat: int, ship: str) -> Pile:
        return tuple(mate.face for mate in self.crew(seat, ship))

    def cards_at(self, seat: int, spot: str) -> Pile:
        """The faces in a crew, or the loot in a chest."""
        return self.chest(seat) if spot == CHEST else self.faces(seat, spot)

    def parrots(self, seat: int) -> list[tuple[str, Mate]]:
        return [(ship, mate) for ship in SHIPS for mate in self.crew(seat, ship) if not mate.up]

    def may_show(self, parrot: Mate, shown: Iterable[str] = ()) -> Pile:
        """The faces that a Tortuga could give this parrot of the player's, once others have shown these."""
        if not parrot.guessed:
            return (turned_up(parrot.card),)
        mine = [entry for entry in self.hidden if entry.seat == self.turn]
        left = Counter(turned_up(entry.card) for entry in mine) - Counter(shown)
        fellows = [entry.card for entry in mine if entry.round == parrot.round] + list(parrot.or_else)
        if PARROT in fellows:  # a correction laid it, and it may be any card
            return (PARROT, *PIRATES)
        faces = tuple(dict.fromkeys(map(turned_up, (parrot.card, *fellows))))
        return tuple(face for face in faces if left[face]) or faces

    def strength(self, seat: int, ship: str) -> int:
        return sum(map(strength, self.faces(seat, ship)))

    def captain(self, ship: str) -> int | None:
        lead = self.strength(1, ship) - self.strength(2, ship)
        return None if lead == 0 else 1 if lead > 0 else 2

    def chest(self, seat: int) -> Pile:
        return self.chests[seat - 1]

    def loot(self, seat: int) -> int:
        return sum(map(worth, self.chest(seat)))

    def treasure(self, seat: int) -> int:
        return sum(TREASURE[ship] for ship in SHIPS if self.ships_score and self.captain(ship) == seat)

    def score(self, seat: int) -> int:
        return self.loot(seat) + self.treasure(seat)

    def with_crew(self, seat: int, ship: str, crew: tuple[Mate, ...]) -> State:
        index = _berth(seat, ship)
        return replace(self, crews=(*self.crews[:index], crew, *self.crews[index + 1 :]))

    def with_chest(self, seat: int, chest: Pile) -> State:
        return replace(self, chests=(chest, self.chests[1]) if seat == 1 else (self.chests[0], chest))

    def joined_by(self, seat: int, ship: str, card: str, *, up: bool, guessed: bool = False) -> State:
        crew = (*self.crew(seat, ship), Mate(card, up, self.laid, self.round, guessed))
        hidden = self.hidden if up else (*self.hidden, Hidden(seat, self.round, card))
        return replace(self.with_crew(seat, ship, crew), laid=self.laid + 1, hidden=hidden)

    def holding(self, hand: Pile) -> State:
        """The state with this left to play. An empty hand passes the turn on, or ends the round."""
        if hand:
            return replace(self, hand=hand)
        if self.waiting:
            return replace(self, hand=self.waiting, waiting=(), player=self.divider)
        return replace(self, hand=(), piles=(), player=0, round=self.round + 1)


def _berth(seat: int, ship: str) -> int:
    return (seat - 1) * len(SHIPS) + SHIPS.index(ship)


def turned_up(card: str) -> str:
    return card if card in PIRATES else PARROT
