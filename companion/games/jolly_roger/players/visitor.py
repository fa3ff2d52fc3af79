"""A person's hands at the simulated table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from companion.games.jolly_roger.players.board import APART, MARKET_ROW, SIDE_BY_SIDE, SPENT, Board, Card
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
from companion.simulator.bots import Seat, Spot
from companion.ui.events import Key

WAIT = Seat((), (), "Wait for your turn.")
PILES = {"left": -1, "right": 1}

Place = tuple[
    str, complex, Callable[[str], Play | None]
]  # its label, where it is, and the play that a card makes there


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
        spots = [Spot(name, label, *self._board.point(at)) for name, (label, at, _) in self._spots().items()]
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
        play = spots[spot][2](card.name)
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
                n: (f"{n.capitalize()} pile", complex(way * reach, MARKET_ROW), _only(None)) for n, way in PILES.items()
            }
        spots: dict[str, Place] = {}
        for ship in SHIPS:
            at = board.next_place(seat, ship, 90)
            spots[f"crew-{ship}"] = f"Crew on {ship}", at, partial(Enlist, seat, ship=ship)
            spots[f"parrot-{ship}"] = f"Parrot on {ship}", at, partial(Parrot, seat, ship=ship)
        spots["plunder"] = "Plunder", board.chest(seat), partial(Plunder, seat)
        held = {card.name for card in self._hand}
        if TORTUGA in held:
            spots["tortuga"] = "Play the Tortuga", SPENT, _only(Tortuga(seat))
        if KRAKEN in held:
            spots["kraken"] = "Spend the kraken", SPENT, _only(Kraken(seat))
            for ship in SHIPS:
                for position, prey in enumerate(board.crews[other(seat), ship], 1):
                    play = Kraken(seat, ship, position)
                    spots[f"kraken-{ship}-{position}"] = f"Take {spoken(prey.face)}", prey.at, _only(play)
        return spots


def _only(play: Play | None) -> Callable[[str], Play | None]:
    return lambda card: play
