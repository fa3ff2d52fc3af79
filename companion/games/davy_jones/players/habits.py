"""How a crew behaves between and round its moves: with care, or as people do."""

from __future__ import annotations

from enum import Enum
from random import Random

from companion.games.davy_jones.players.cloth import PILE, SHOPS, SHOW, Aim, Aims, Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.simulator.props import Coins, Glass, Hand
from companion.simulator.stage import Light

TIDY = Aims(shop=Aim(3, 4), pile=Aim(8, 14), show=Aim(4, 6))
SLOPPY = Aims(shop=Aim(24, 40), pile=Aim(42, 90), show=Aim(28, 50))


class Slip(Enum):
    """How a player gets the press for a move wrong, in the words of the narration."""

    NONE = ""
    EARLY = "presses first"
    LATE = "presses late"
    BELATED = "presses only once the next player has moved"
    TWICE = "presses twice"
    WRONG = "presses the wrong key"
    FORGOT = "forgets to press"


# Out of a hundred moves.
SLIPS = {Slip.NONE: 52, Slip.EARLY: 10, Slip.LATE: 6, Slip.BELATED: 4, Slip.TWICE: 10, Slip.WRONG: 8, Slip.FORGOT: 10}
# The chance of each at every opportunity, of which a move gives two.
FAN, HAND, GLASS, COINS, NUDGE, LAMP = 0.2, 0.1, 0.08, 0.02, 0.04, 0.04
LINGERS = 0.6  # that a hand in view is still there at the next one
NUDGE_MM, NUDGE_DEGREES = 20.0, 3.0  # from where the camera first looked
# From the middle of a fan: it is held clear of the cards on the table, but not of the areas round them.
FAN_ROOM_MM, SHOW_ROOM_MM = 125, complex(160, 120)


class Mess:
    """All that a sloppy crew leaves in view, and does to the camera and the lamp."""

    def __init__(self, cloth: Cloth, chance: Random) -> None:
        self._flashed: set[str] = set()
        self._cloth = cloth
        self._stage = cloth.stage
        self._chance = chance
        self._askew = (0.0, 0.0, 0.0)

    def make(self, dealer: Dealer, busy: int) -> list[str]:
        """Returns what is worth telling. The `busy` player is in the middle of a move."""
        chance, told = self._chance, []
        if chance.random() > LINGERS:
            self.take_away(Hand)
        idle = dealer.others(busy)
        if chance.random() < FAN:
            self._show_fan(seat := chance.choice(idle), tuple(dealer.hands[seat]))
        if chance.random() < HAND:
            self._cloth.hold_out(chance.choice(idle), self._anywhere())
        for odds, prop in ((GLASS, Glass()), (COINS, Coins(chance.randrange(9)))):
            if chance.random() < odds:
                self.take_away(type(prop))
                self._stage.lay(prop, (at := self._anywhere()).real, at.imag)
        if chance.random() < NUDGE:
            self._nudge()
            told.append("Someone knocks the camera")
        if chance.random() < LAMP:
            self._stage.light = self._some_light()
            told.append("The light changes")
        return told

    def flashed(self) -> set[str]:
        """The cards that have been held in view since this was last asked."""
        hands = (thing.face for thing in self._stage.things if isinstance(thing.face, Hand))
        flashed, self._flashed = self._flashed, {card for hand in hands for card in hand.fan}
        return flashed

    def take_away(self, *kinds: type) -> None:
        for thing in self._stage.things:
            if isinstance(thing.face, kinds):
                self._stage.remove(thing)

    def _anywhere(self) -> complex:
        width, height = self._stage.view_mm
        return complex(self._chance.uniform(30, width - 30), self._chance.uniform(30, height - 30))

    def _show_fan(self, seat: int, hand: tuple[str, ...]) -> None:
        taken = (PILE, *SHOPS[: len(self._cloth.spread.shop)])
        places = (self._anywhere() for _ in range(40))
        free = [at for at in places if all(abs(at - home) > FAN_ROOM_MM for home in taken) and _clear_of_show(at)]
        if free:
            self._cloth.hold_out(seat, min(free, key=lambda at: abs(at - self._cloth.chair(seat))), hand)
            self._flashed.update(hand)

    def _nudge(self) -> None:
        x, y, turn = (self._chance.uniform(-most, most) for most in (NUDGE_MM, NUDGE_MM, NUDGE_DEGREES))
        self._stage.nudge(x - self._askew[0], y - self._askew[1], turn - self._askew[2])
        self._askew = x, y, turn

    def _some_light(self) -> Light:
        between, lamp = self._chance.uniform, self._anywhere()
        warmth = between(-0.12, 0.22)
        glare = (lamp.real, lamp.imag, between(50, 110)) if self._chance.random() < 0.4 else None
        gradient = between(-0.25, 0.25), between(-0.2, 0.2)
        return Light(between(0.45, 1.1), (1 + warmth / 3, 1, 1 - warmth), gradient, glare, between(0.2, 0.5))


def some_slip(chance: Random) -> Slip:
    return chance.choices(list(SLIPS), list(SLIPS.values()))[0]


def _clear_of_show(at: complex) -> bool:
    return abs((at - SHOW).real) > SHOW_ROOM_MM.real or abs((at - SHOW).imag) > SHOW_ROOM_MM.imag
