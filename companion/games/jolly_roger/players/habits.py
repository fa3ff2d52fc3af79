"""What players do besides playing. Tidy ones do none of it."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Literal

from companion.games.jolly_roger.players.board import MARKET_ROW, SHOWING_TAG, Board, Manner, side
from companion.games.jolly_roger.rules.cards import SEATS, SHIPS
from companion.games.jolly_roger.rules.state import State
from companion.simulator.props import Glass, Hand
from companion.simulator.stage import Light, Thing

TIDY = Manner()
SLOPPY = Manner(off=6.5, askew=9.0, tight=0.25, wide=25.0, upside_down=0.08)

Timing = Literal["prompt", "early", "late", "twice", "wrong key", "forgotten", "unpressed"]
TIMINGS: dict[Timing, int] = {"prompt": 60, "early": 10, "late": 7, "twice": 8, "wrong key": 7, "forgotten": 8}
# The chance of each in a go; of the last two, for each card.
CHANCES = {
    "hand": 0.12,
    "fan": 0.12,
    "glass": 0.1,
    "nudge": 0.06,
    "light": 0.08,
    "shove": 0.1,
    "picks up the pile": 0.4,
    "leaves the gap": 0.5,
    "hides loot": 0.15,
    "two at once": 0.25,
    "thinks again": 0.05,
}
TINTS = (1.0, 1.0, 1.0), (1.0, 0.9, 0.72), (0.88, 0.95, 1.0)
GLASS_CLEARANCE = 85  # between the centres of a glass and of a card that is laid beside it


class Habits:
    """The hands, glasses, knocks and lamps of one table."""

    def __init__(self, board: Board, chance: Random, sloppy: bool) -> None:
        self._board, self._chance, self._sloppy = board, chance, sloppy
        self._hands: list[Thing] = []
        self._glass: tuple[Thing, complex] | None = None
        self._knocks = 0j, 0.0
        self.fanned: set[str] = set()  # cards that have been held in view

    def does(self, habit: str) -> bool:
        return self._sloppy and self._chance.random() < CHANCES[habit]

    def timing(self, presses: bool) -> Timing:
        """One who never `presses` waits for the box's call, or forgets to."""
        timing = self._chance.choices(list(TIMINGS), list(TIMINGS.values()))[0] if self._sloppy else "prompt"
        return timing if presses or timing == "forgotten" else "unpressed"

    def reach(self, seat: int, at: complex) -> Thing:
        """A hand with its fingers there."""
        return self._board.lay(Hand(seat), at + side(seat) * 55, -90 * side(seat) + self._chance.gauss(0, 12))

    def between_goes(self) -> None:
        self.hands_off()
        chance, board = self._chance, self._board
        if self._glass and chance.random() < 0.3:
            self._drink()
        if self.does("nudge"):
            # Each knock takes the picture to somewhere near where it began, as a mast springs back.
            shift, turn = complex(chance.uniform(-14, 14), chance.uniform(-10, 10)), chance.uniform(-1.5, 1.5)
            by = shift - self._knocks[0]
            board.stage.nudge(by.real, by.imag, turn - self._knocks[1])
            self._knocks = shift, turn
        if self.does("light"):
            gradient = chance.uniform(-0.25, 0.25), chance.uniform(-0.2, 0.2)
            glare = (*board.point(self._anywhere()), chance.uniform(50, 110)) if chance.random() < 0.3 else None
            board.stage.light = Light(chance.uniform(0.45, 1.15), chance.choice(TINTS), gradient, glare)

    def fidget(self, seat: int, state: State) -> None:
        """Just before a press."""
        chance, board = self._chance, self._board
        if self.does("shove"):
            whose, ship = chance.choice(SEATS), chance.choice(SHIPS)
            board.close_up(whose, ship, chance.uniform(0.5, 1.3) * SHOWING_TAG)
        if self.does("glass"):
            self._drink()
            cards = [card.at for card in board.cards() if card.thing]
            at = chance.choice(cards) + chance.gauss(0, 25) if cards and chance.random() < 0.7 else self._anywhere()
            self._glass = board.lay(Glass(), at), at
        if self.does("hand"):
            self._hands.append(self.reach(seat, complex(side(seat) * chance.uniform(60, 380), self._anywhere().imag)))
        if self.does("fan") and len(unseen := sorted(state.undealt - _loose(board))) >= 3:
            holder, fan = chance.choice(SEATS), tuple(chance.sample(unseen, 3))
            self.fanned.update(fan)
            at = complex(side(holder) * chance.uniform(400, 470), chance.uniform(-220, 90))
            self._hands.append(board.lay(Hand(holder, fan), at, -90 * side(holder) + chance.gauss(0, 20)))

    def make_room(self, at: complex) -> None:
        """Nobody lays a card on a glass."""
        if self._glass and abs(self._glass[1] - at) < GLASS_CLEARANCE:
            self._drink()

    def hands_off(self) -> None:
        while self._hands:
            self._board.stage.remove(self._hands.pop())

    def clear_the_view(self) -> None:
        self.hands_off()
        self._drink()

    def _drink(self) -> None:
        if self._glass:
            self._board.stage.remove(self._glass[0])
            self._glass = None

    def _anywhere(self) -> complex:
        return complex(self._chance.uniform(-400, 400), self._chance.uniform(-230, MARKET_ROW))


def _loose(board: Board) -> Counter[str]:
    return Counter(card.name for card in board.loose)
