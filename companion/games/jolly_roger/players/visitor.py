"""A person's hands at the simulated table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from companion.games.jolly_roger.players.board import (
    APART,
    FARTHEST,
    MARKET_ROW,
    NEAREST,
    SIDE_BY_SIDE,
    SPENT,
    Board,
    Card,
    side,
)
from companion.games.jolly_roger.rules.cards import KRAKEN, SHIPS, TORTUGA, other, spoken
from companion.games.jolly_roger.rules.moves import (
    Enlist,
    Kraken,
    Parrot,
    Play,
    Plunder,
    Tortuga,
    played_card,
)
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, State
from companion.simulator.bots import WAIT, Seat, Spot
from companion.ui.events import Key

WAITING = Seat((), (), WAIT)
PILES = {"left": -1, "right": 1}


class Place(NamedTuple):
    """Somewhere to put a card."""

    label: str
    at: complex
    play: Callable[[str], Play | None]  # that a card makes there
    short: str = ""


class Visit:
    """One go of the visitor's, from the table as it stood before."""

    def __init__(self, state: State, board: Board, cards: list[Card], hands_free: bool) -> None:
        self._hands_free = hands_free
        self._state, self._board, self._cards = state, board, cards
        self._restore = board.snapshot()
        self._hand = list(cards)
        self._piles: dict[str, list[Card]] = {name: [] for name in PILES}

    def seat(self) -> Seat:
        if self._state.phase == "choose":
            return Seat((), (), "Choose a pile: press Take A or Take B.", (Key.A, Key.B))
        splitting = self._state.phase == "split"
        hint = "Put each card in the left pile or the right" if splitting else "Play each card"
        spots = [Spot(name, it.label, *self._board.point(it.at), it.short) for name, it in self._spots().items()]
        if self._hand:
            hint += "." if self._hands_free else ", then press OK."
            return Seat([card.name for card in self._hand], spots, hint)
        hint = "The box calls a fair move by itself. If it does not, press OK." if self._hands_free else "Press OK."
        return Seat((), (), hint, (Key.OK,))

    def put(self, index: int, spot: str) -> None:
        spots = self._spots()
        if not 0 <= index < len(self._hand) or spot not in spots:
            raise ValueError("There is no such card or place.")
        card = self._hand[index]
        play = spots[spot].play(card.name)
        if play and played_card(play) != card.name:
            raise ValueError(f"Only a {spot.partition('-')[0]} does that.")
        del self._hand[index]
        if play:
            self._board.do(play, card)
        else:
            self._piles[spot].append(card)
            self._board.spread([pile for pile in self._piles.values() if pile])

    def take_back(self) -> None:
        self._restore()
        self._hand, self._piles = list(self._cards), {name: [] for name in PILES}

    def undo(self, state: State) -> None:
        """The record has gone back to this state. Spent cards that it has in play again must not be seen twice."""
        self.take_back()
        self._board.arrange(state)
        while self._board.spent:
            self._board.lift(self._board.spent.pop())
        self._restore, self._cards, self._hand = self._board.snapshot(), [], []

    def _spots(self) -> dict[str, Place]:
        board, seat = self._board, self._state.turn
        if not self._hand:
            return {}
        if self._state.phase == "split":
            reach = (SIDE_BY_SIDE * CARDS_A_ROUND + APART) / 3
            return {
                n: Place(f"{n.capitalize()} pile", complex(way * reach, MARKET_ROW), _only(None))
                for n, way in PILES.items()
            }
        spots: dict[str, Place] = {}
        for ship in SHIPS:
            at = board.next_place(seat, ship, 90)
            spots[f"crew-{ship}"] = Place(f"Crew on {ship}", at, partial(Enlist, seat, ship=ship))
            spots[f"parrot-{ship}"] = Place(f"Parrot on {ship}", at, partial(Parrot, seat, ship=ship))
        spots["plunder"] = Place("Plunder", board.chest(seat), partial(Plunder, seat))
        held = {card.name for card in self._hand}
        if TORTUGA in held:
            spots["tortuga"] = Place("Play the Tortuga", SPENT, _only(Tortuga(seat)))
        if KRAKEN in held:
            spots |= self._prey()
            spots["kraken"] = Place("Spend the kraken", SPENT, _only(Kraken(seat)))
        return spots

    def _prey(self) -> dict[str, Place]:
        """A crew's cards overlap, so their places stand in one row over it."""
        board, seat, spots = self._board, self._state.turn, {}
        for ship in SHIPS:
            row = complex(side(other(seat)) * (NEAREST + FARTHEST) / 2, board.ships[ship].imag)
            for position, prey in sorted(enumerate(board.crews[other(seat), ship], 1), key=lambda it: it[1].at.real):
                name, play = spoken(prey.face), _only(Kraken(seat, ship, position))
                spots[f"kraken-{ship}-{position}"] = Place(f"Take {name} off {ship}", row, play, name)
        return spots


def _only(play: Play | None) -> Callable[[str], Play | None]:
    return lambda card: play
