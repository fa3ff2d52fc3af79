"""The real cards on the stage, and all that hands can do with them. It knows no rule.

Places are millimetres from the middle of the view, as x + iy. The ships lie along y, with seat 1 at negative x.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from companion.games.jolly_roger.pieces import BAND_MM, BERTH_MM, CARD, TAG_MM
from companion.games.jolly_roger.rules.cards import CHEST_TAGS, PARROT, PIRATES, SEATS, SHIP_TAGS, SHIPS, other
from companion.games.jolly_roger.rules.moves import Enlist, Kraken, Parrot, Play, Plunder, Tortuga
from companion.games.jolly_roger.rules.state import State
from companion.simulator.stage import Face, Stage, Thing

SHIP_ROWS = -212, -120, -28, 64
MARKET_ROW = 188
CHEST, DECK, SPENT = 405 + 185j, -298 + 200j, 298 + 205j
NEAREST, FARTHEST = 95, 432  # from the ships' line to the centre of a card in a crew
SHOWING_TAG, SHOWING_NUMBER = BAND_MM + 4, 17  # how far along the next card is laid
SIDE_BY_SIDE, APART = 68, 56  # between the centres in a group, and the further gap between two groups


@dataclass(frozen=True)
class Manner:
    """How neatly cards are laid."""

    off: float = 1.0  # the standard deviation of a place
    askew: float = 1.0  # and of an angle
    tight: float = 0.0  # the share of cards that cover the tag before them
    wide: float = 0.0  # the most by which the others are laid further along than they need be
    upside_down: float = 0.0


@dataclass(eq=False)
class Card:
    """A real card, wherever it lies."""

    name: str
    thing: Thing | None = None  # none while it is in a hand
    at: complex = 0j
    angle: float = 0.0
    up: bool = True

    @property
    def face(self) -> str:
        return self.name if self.up else PARROT


class Board:
    """The ships, chests and cards of one game."""

    def __init__(self, stage: Stage, chance: Random, manner: Manner, turn: float = 0.0) -> None:
        """The whole table is turned by so many degrees under the camera."""
        self.stage, self.manner = stage, manner
        self._chance, self._turn = chance, turn
        self.ships = {ship: complex(0, row) + self._off(0.4) for ship, row in zip(SHIPS, SHIP_ROWS, strict=True)}
        self.crews: dict[tuple[int, str], list[Card]] = {(seat, ship): [] for seat in SEATS for ship in SHIPS}
        self.chests: dict[int, list[Card]] = {seat: [] for seat in SEATS}
        self.loose: list[Card] = []  # turned up this round, and not yet played
        self.spent: list[Card] = []
        self._captains: dict[str, tuple[int, Thing]] = {}
        for ship, at in self.ships.items():
            self.lay(SHIP_TAGS[ship], at, chance.gauss(0, manner.askew / 3))
        for seat in SEATS:
            self.lay(CHEST_TAGS[seat - 1], self.chest(seat))
        self.lay(PARROT, DECK)

    def point(self, at: complex) -> tuple[float, float]:
        """On the stage."""
        on_stage = complex(*self.stage.view_mm) / 2 + at * cmath.rect(1, math.radians(self._turn))
        return on_stage.real, on_stage.imag

    def lay(self, face: Face, at: complex, angle: float = 0.0) -> Thing:
        return self.stage.lay(face, *self.point(at), angle + self._turn)

    def chest(self, seat: int) -> complex:
        return complex(side(seat) * CHEST.real, CHEST.imag)

    def next_place(self, seat: int, ship: str, step: float = SHOWING_TAG) -> complex:
        crew = self.crews[seat, ship]
        out = min(abs(crew[-1].at.real) + step, FARTHEST) if crew else NEAREST
        return complex(side(seat) * out, self.ships[ship].imag)

    def cards(self) -> Iterator[Card]:
        for cards in (*self.crews.values(), *self.chests.values(), self.loose, self.spent):
            yield from cards

    def put(self, card: Card, at: complex, angle: float, up: bool = True) -> None:
        self.lift(card)
        card.at, card.angle, card.up = at, angle, up
        card.thing = self.lay(card.face, at, angle)

    def drop(self, card: Card, at: complex, angle: float = 0.0, up: bool = True, care: float = 1.0) -> None:
        """Put it about there."""
        angle += self._chance.gauss(0, self.manner.askew / care) + 180 * (
            self._chance.random() < self.manner.upside_down
        )
        self.put(card, at + self._off(1 / care), angle, up)

    def lift(self, card: Card) -> None:
        if card.thing:
            self.stage.remove(card.thing)
            card.thing = None

    def slide(self, card: Card, at: complex) -> None:
        card.at = at
        if card.thing:
            self.stage.slide(card.thing, *self.point(at))

    def flip(self, card: Card) -> None:
        card.up = not card.up
        self.slide(card, card.at + self._off(0.4))
        if card.thing:
            self.stage.turn(card.thing, card.face)

    def spread(self, groups: Sequence[Sequence[Card]], care: float = 2.0) -> None:
        """Lay cards in a row, with a gap between the groups."""
        for card in self.loose:
            self.lift(card)
        self.loose = [card for group in groups for card in group]
        x = -(SIDE_BY_SIDE * (len(self.loose) - 1) + APART * (len(groups) - 1)) / 2
        for group in groups:
            for card in group:
                self.drop(card, complex(x, MARKET_ROW), care=care)
                x += SIDE_BY_SIDE
            x += APART

    def do(self, play: Play, card: Card) -> None:
        """Play this card so, whether or not that is legal."""
        if card in self.loose:
            self.loose.remove(card)
        if isinstance(play, Enlist | Parrot):
            self._enlist(card, play.seat, play.ship, up=isinstance(play, Enlist))
        elif isinstance(play, Plunder):
            self.drop(card, self.chest(play.seat), care=0.8)
            self.chests[play.seat].append(card)
        else:
            if prey := self.prey_of(play):
                next(crew for crew in self.crews.values() if prey in crew).remove(prey)
                self._discard(prey)
            for parrot in self.parrots(play.seat) if isinstance(play, Tortuga) else ():
                if parrot.name in PIRATES:
                    self.flip(parrot)
            card.up = True
            self._discard(card)

    def prey_of(self, play: Play) -> Card | None:
        if isinstance(play, Kraken) and play.ship and play.position:
            return self.crews[other(play.seat), play.ship][play.position - 1]
        return None

    def place_of(self, play: Play) -> complex:
        """Where a hand goes to make it."""
        if prey := self.prey_of(play):
            return prey.at
        return self.next_place(play.seat, play.ship) if isinstance(play, Enlist | Parrot) else self.chest(play.seat)

    def parrots(self, seat: int) -> list[Card]:
        return [card for ship in SHIPS for card in self.crews[seat, ship] if not card.up]

    def close_up(self, seat: int, ship: str, step: float = SHOWING_TAG) -> None:
        """Push a crew together, and into line."""
        for index, card in enumerate(self.crews[seat, ship]):
            self.slide(card, complex(side(seat) * min(NEAREST + step * index, FARTHEST), self.ships[ship].imag))

    def board_captains(self, state: State) -> None:
        for ship, at in self.ships.items():
            seat, (old, thing) = state.captain(ship), self._captains.get(ship, (None, None))
            if seat != old and thing:
                self.stage.remove(self._captains.pop(ship)[1])
            if seat != old and seat:
                self._captains[ship] = seat, self.lay(f"CAPTAIN-{seat}", at + side(seat) * BERTH_MM)

    def shows(self, card: Card) -> bool:
        """Whether no other card lies on its tag."""
        if card.thing is None:
            return False
        tag = card.at + complex(*(CARD.tag or ())) * cmath.rect(1, math.radians(card.angle))
        above = self.stage.things[self.stage.things.index(card.thing) + 1 :]
        offsets = ((tag - it.at) / cmath.rect(1, math.radians(it.angle)) for it in self.cards() if it.thing in above)
        return not any(
            2 * abs(o.real) < CARD.width + TAG_MM and 2 * abs(o.imag) < CARD.height + TAG_MM for o in offsets
        )

    def arrange(self, state: State) -> None:
        """Make the cards lie as in that table, touching only those that do not."""
        for (seat, ship), crew in self.crews.items():
            if tuple(card.face for card in crew) != state.faces(seat, ship):
                self._clear(crew)
                for mate in state.crew(seat, ship):
                    self._enlist(Card(mate.card), seat, ship, mate.up)
        for seat, chest in self.chests.items():
            if sorted(card.name for card in chest) != sorted(state.chest(seat)):
                self._clear(chest)
                for name in state.chest(seat):
                    self.do(Plunder(seat, name), Card(name))
        piles = [pile for pile in state.piles or (state.hand, state.waiting) if pile]
        if sorted(card.name for card in self.loose) != sorted(name for pile in piles for name in pile):
            self.spread([[Card(name) for name in pile] for pile in piles])
        self.board_captains(state)

    def snapshot(self) -> Callable[[], None]:
        """Returns what puts the cards back as they lie now."""
        heaps = [(heap, list(heap)) for heap in (*self.crews.values(), *self.chests.values(), self.spent)]
        loose, places = list(self.loose), {card: dict(vars(card)) for card in self.cards()}

        def restore() -> None:
            for card in list(self.cards()):
                if card not in places:
                    self.lift(card)
            for heap, cards in heaps:
                heap[:] = cards
            self.loose = list(loose)
            for card, was in places.items():
                if was["thing"] is None:
                    self.lift(card)
                    card.up = was["up"]
                elif card.thing is not was["thing"] and vars(card) | {"thing": was["thing"]} != was:
                    self._put_back(card, was["at"], was["angle"], was["up"])
                elif card.up != was["up"]:
                    self.flip(card)

        return restore

    def _put_back(self, card: Card, at: complex, angle: float, up: bool) -> None:
        self.put(card, at, angle, up)
        crew = next((crew for crew in self.crews.values() if card in crew[:-1]), None)
        if crew and card.thing:
            self.stage.slide(card.thing, *self.point(at), under=crew[crew.index(card) + 1].thing)

    def _enlist(self, card: Card, seat: int, ship: str, up: bool) -> None:
        crew, chance = self.crews[seat, ship], self._chance
        if crew and abs(crew[-1].at.real) + SHOWING_TAG > FARTHEST + 10:
            self.close_up(seat, ship, min(SHOWING_TAG, (FARTHEST - NEAREST) / (len(crew) + 1)))
        tight = chance.random() < self.manner.tight
        step = SHOWING_NUMBER if tight else SHOWING_TAG + chance.uniform(0, self.manner.wide)
        self.drop(card, self.next_place(seat, ship, step), -90 * side(seat), up)
        crew.append(card)

    def _discard(self, card: Card) -> None:
        self.drop(card, SPENT, up=card.up, care=2)
        self.spent.append(card)

    def _clear(self, cards: list[Card]) -> None:
        while cards:
            self.lift(cards.pop())

    def _off(self, share: float) -> complex:
        off = complex(self._chance.gauss(0, 1), self._chance.gauss(0, 1))
        return off / max(abs(off) / 2.5, 1) * self.manner.off * share


def side(seat: int) -> int:
    return -1 if seat == 1 else 1
