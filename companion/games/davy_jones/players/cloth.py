"""Where the crew lays its cards on the stage, and the arms that lay them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from companion.games.davy_jones.players.deeds import Spread
from companion.simulator.props import Hand
from companion.simulator.rig import FRAME_SECONDS
from companion.simulator.stage import Stage, Thing

# Places are complex numbers, in millimetres.
PILE, DECK, SHOW = 445 + 110j, 580 + 75j, 525 + 295j
SHOPS = (
    *(complex(x, y) for y in (152, 250, 55) for x in (135, 213, 291)),
    *(complex(57, y) for y in (152, 250, 55)),
    *(complex(x, 346) for x in (135, 213, 291, 57)),
    *(complex(665, y) for y in (55, 150)),
)
# The first card that is shown lies in the middle.
SHOWN = (SHOW, SHOW + 70, SHOW - 70, SHOW + 35j)
INDICES = (-25 - 33j, 25 + 33j)  # from a card's centre
TELLING = 0.15  # of a card's rim, 3 mm in from its edge: with less in view, nobody could say that it is there
FINGERS_MM = 70  # from the palm to what the hand holds
ROOM_MM = 85  # a glass or a hand any nearer is lifted to let a card down


@dataclass(frozen=True)
class Aim:
    """How far off its place a card may land, in millimetres and degrees."""

    off: float
    askew: float


@dataclass(frozen=True)
class Aims:
    """An Aim for each kind of place."""

    shop: Aim
    pile: Aim
    show: Aim


class Cloth:
    """The game's cards on the stage."""

    def __init__(self, stage: Stage, seats: int, aims: Aims, chance: Random, wait: Callable[[float], None]) -> None:
        self.stage = stage
        self.spread = Spread()
        self.public: set[str] = set()  # every card that has lain face up
        self._seats = seats
        self._aims = aims
        self._chance = chance
        self._wait = wait
        self._things: dict[tuple[complex, str], Thing] = {}
        self._deck: Thing | None = None
        self._arm: Thing | None = None

    def arrange(self, spread: Spread, by: int | None = None) -> None:
        """Make the table so. Cards that already lie right are not touched; `by` is the seat whose arm is seen."""
        wanted = list(self._places(spread))
        changed = [key[0] for key in (*self._things, *wanted) if (key in wanted) != (key in self._things)]
        arm = self._arm = self._reach(by, changed[-1]) if by and changed else None
        for gone in [key for key in self._things if key not in wanted]:
            self.stage.remove(self._things.pop(gone))
        for index, (home, card) in enumerate(wanted):
            if (home, card) not in self._things:
                above = [self._things[key] for key in wanted[index:] if key[0] == home and key in self._things]
                face = "BACK" if home == PILE and card in spread.face_down else card
                self._things[home, card] = self._drop(face, home, above[0] if above else None)
                self.public.add(face)
        self.spread = spread
        if arm and by:
            self._withdraw(by, arm)

    def top_of_pile(self) -> Thing | None:
        return self._things.get((PILE, self.spread.pile[-1])) if self.spread.pile else None

    def shows_an_index(self, card: str) -> bool:
        thing = next((thing for (_, face), thing in self._things.items() if face == card), None)
        return thing is not None and any(self._clear(thing, corner, thing) for corner in INDICES)

    def shows_where(self, old: Thing, card: str) -> bool:
        """Whether enough of where the old top lay is in view, beside this card and whatever lies over it."""
        laid = self._things.get((PILE, card))
        rim = [
            complex(x * 28, y * 40)
            for x in (-1, -0.5, 0, 0.5, 1)
            for y in (-1, -0.5, 0, 0.5, 1)
            if 1 in (abs(x), abs(y))
        ]
        return laid is not None and sum(self._clear(old, point, laid, True) for point in rim) >= TELLING * len(rim)

    def _clear(self, card: Thing, offset: complex, above: Thing, itself: bool = False) -> bool:
        point = complex(card.x, card.y) + offset * cmath.rect(1, math.radians(card.angle))
        things = self.stage.things
        return not any(
            self.stage.hides(thing, point.real, point.imag) for thing in things[things.index(above) + (not itself) :]
        )

    def spread_out(self, pile_too: bool = False) -> None:
        """Straighten the shops and the show area, so that each card lies clear."""
        for (home, _), thing in self._things.items():
            if home != PILE or pile_too:
                self.stage.slide(thing, home.real, home.imag, 0)

    def stack_deck(self, cards: int) -> None:
        if self._deck and not cards:
            self.stage.remove(self._deck)
            self._deck = None
        elif cards and not self._deck:
            self._deck = self.stage.lay("BACK", DECK.real, DECK.imag, self._chance.uniform(-4, 4))

    def chair(self, seat: int) -> complex:
        """Just out of view, clockwise from the near side."""
        width, height = self.stage.view_mm
        bearing = cmath.rect(1, math.tau * (0.25 + (seat - 1) / self._seats))
        return complex(width / 2 + 0.75 * width * bearing.real, height / 2 + 0.95 * height * bearing.imag)

    def hold_out(self, seat: int, to: complex, fan: tuple[str, ...] = ()) -> Thing:
        """An arm from this seat, with its fingers or its cards at that place."""
        heading = (to - self.chair(seat)) / abs(to - self.chair(seat))
        palm = to - FINGERS_MM * heading
        return self.stage.lay(Hand(seat, fan), palm.real, palm.imag, math.degrees(cmath.phase(heading)) + 90)

    def _places(self, spread: Spread) -> Iterator[tuple[complex, str]]:
        yield from ((PILE, card) for card in spread.pile)
        yield from ((home, card) for home, card in zip(SHOPS, spread.shop, strict=False) if card)
        yield from zip(SHOWN, spread.shown, strict=False)

    def _drop(self, face: str, home: complex, under: Thing | None) -> Thing:
        aim = self._aims.pile if home == PILE else self._aims.show if home in SHOWN else self._aims.shop
        at = home + cmath.rect(self._chance.triangular(0, aim.off, aim.off / 2), self._chance.uniform(0, math.tau))
        for thing in self.stage.things:
            if isinstance(hand := thing.face, Hand) and face in hand.fan:  # no card is in two places
                self.stage.turn(thing, Hand(hand.person, tuple(card for card in hand.fan if card != face)))
            in_the_way = not isinstance(thing.face, str) and abs(complex(thing.x, thing.y) - at) < ROOM_MM
            if in_the_way and thing is not self._arm:
                self.stage.remove(thing)
        arms = [thing for thing in self.stage.things if isinstance(thing.face, Hand)]
        under = min(filter(None, (under, *arms)), key=self.stage.things.index, default=None)
        return self.stage.lay(face, at.real, at.imag, self._chance.triangular(-aim.askew, aim.askew), under)

    def _reach(self, seat: int, to: complex) -> Thing:
        arm = self.hold_out(seat, to)
        self._wait(FRAME_SECONDS)
        return arm

    def _withdraw(self, seat: int, arm: Thing) -> None:
        back = (2 * complex(arm.x, arm.y) + self.chair(seat)) / 3
        self.stage.slide(arm, back.real, back.imag)
        self._wait(FRAME_SECONDS)
        self.stage.remove(arm)
