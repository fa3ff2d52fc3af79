"""A person's hands at the simulated table."""

from __future__ import annotations

from companion.engine.record import Line
from companion.games.jolly_roger.players.board import APART, MARKET_ROW, SIDE_BY_SIDE, SPENT, Board, Card
from companion.games.jolly_roger.rules.cards import KRAKEN, SHIPS, TORTUGA, other, spoken
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Table
from companion.simulator.bots import Seat, Spot

WAIT = Seat((), (), "Wait for your turn.")
PILES = {"left": -1, "right": 1}


class Visit:
    """One go of the visitor's, from the table as it stood before."""

    def __init__(self, table: Table, board: Board, cards: list[Card]) -> None:
        self._table, self._board, self._cards = table, board, cards
        self._restore = board.snapshot()
        self._hand = list(cards)
        self._piles: dict[str, list[Card]] = {name: [] for name in PILES}

    def seat(self) -> Seat:
        if self._table.phase == "choose":
            return Seat((), (), "Choose a pile: press Take A or Take B.")
        splitting = self._table.phase == "split"
        hint = "Put each card in the left pile or the right" if splitting else "Play each card"
        spots = [Spot(name, label, *self._board.point(at)) for name, (label, at, _) in self._spots().items()]
        return Seat([card.name for card in self._hand], spots, f"{hint}, then press OK." if self._hand else "Press OK.")

    def put(self, index: int, spot: str) -> None:
        spots = self._spots()
        if not 0 <= index < len(self._hand) or spot not in spots:
            raise ValueError("There is no such card or place.")
        card, line = self._hand[index], spots[spot][2]
        if line and line["move"] in ("kraken", "tortuga") and line["move"] != card.name.lower():
            raise ValueError(f"Only a {line['move']} does that.")
        del self._hand[index]
        if line:
            self._board.do(line, card)
        else:
            self._piles[spot].append(card)
            self._board.spread([pile for pile in self._piles.values() if pile])

    def take_back(self) -> None:
        self._restore()
        self._hand, self._piles = list(self._cards), {name: [] for name in PILES}

    def _spots(self) -> dict[str, tuple[str, complex, Line | None]]:
        board, seat = self._board, self._table.turn
        if not self._hand:
            return {}
        if self._table.phase == "split":
            reach = (SIDE_BY_SIDE * CARDS_A_ROUND + APART) / 3
            return {n: (f"{n.capitalize()} pile", complex(way * reach, MARKET_ROW), None) for n, way in PILES.items()}
        spots: dict[str, tuple[str, complex, Line | None]] = {}
        for ship in SHIPS:
            for move in ("crew", "parrot"):
                line = {"move": move, "seat": seat, "ship": ship}
                spots[f"{move}-{ship}"] = f"{move.capitalize()} on {ship}", board.next_place(seat, ship, 90), line
        spots["plunder"] = "Plunder", board.chest(seat), {"move": "plunder", "seat": seat}
        held = {card.name for card in self._hand}
        if TORTUGA in held:
            spots["tortuga"] = "Play the Tortuga", SPENT, {"move": "tortuga", "seat": seat}
        if KRAKEN in held:
            spots["kraken"] = "Spend the kraken", SPENT, {"move": "kraken", "seat": seat}
            for ship in SHIPS:
                crew = board.crews[other(seat), ship]
                for position, prey in enumerate(crew, 1):
                    line = {"move": "kraken", "seat": seat, "ship": ship, "position": position}
                    spots[f"kraken-{ship}-{position}"] = f"Take {spoken(prey.face)}", prey.at, line
        return spots
