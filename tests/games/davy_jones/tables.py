"""A box with players in front of it, who do just what a test tells them."""

import cmath
import math
from random import Random

from companion.games.davy_jones.players.cloth import FINGERS_MM, PILE, SHOPS, SHOW
from companion.games.davy_jones.players.handset import CardKeys, cards_in
from companion.simulator.headless import NAMES
from companion.simulator.props import Hand
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.events import Key

SHOP, TOP = ("4H", "9C", "2D"), "7D"
ANNE, BART, CORA, DRAKE = 1, 2, 3, 4
FAN = ("4S", "7S", "5S")


class Lots(Random):
    """Anne starts, and Cora is Davy Jones."""

    def choice(self, seats):
        return 3 if 3 in seats else seats[-1]

    def randint(self, least, most):
        return least


class Buttons:
    """A game with no camera."""

    def __init__(self, folder, camera=None):
        self.rig = Rig(folder, camera, lots=Lots())
        self.handset = CardKeys(self.rig)

    @property
    def screen(self):
        return [self.rig.screen.title, *self.rig.screen.lines]

    @property
    def table(self):
        return self.rig.match.table

    @property
    def story(self):
        return self.rig.match.history.story

    def sit_down(self, players=4, **options):
        self.rig.start("davy-jones", NAMES[:players], options)
        self.take_roles()

    def take_roles(self):
        self.rig.take_roles()
        if self.screen[0] == "Deal the roles":
            self.press("OK")

    def deal(self, players=4, **options):
        self.sit_down(players, **options)
        self.press("OK")
        self.key_in(*SHOP, TOP)
        self.press("Start")
        return self

    def press(self, *labels):
        """Keys, or items of a list."""
        for label in labels:
            (self.rig.press if label in self.rig.screen.keys else self.rig.pick)(label)

    def key_in(self, *cards):
        self.handset.key_in(*cards)

    def hold_ok(self):
        self.rig.hold(Key.OK, 1)

    def discard(self, card):
        self.press("Discard")
        self.key_in(card)

    def kill(self, name, *spades):
        self.press("Kill")
        self.key_in(*spades)
        self.press(name)
        self.hold_ok()


class Evening(Buttons):
    """A game under the camera."""

    def __init__(self, folder, pack=None, lean=0):
        self.stage, self.cards, self.blind = Stage(pack=pack, lean=lean), {}, False
        super().__init__(folder, self._frame)

    def _frame(self):
        if self.blind:
            raise OSError("unplugged")
        return self.stage.frame()

    def deal(self, players=4, shop=SHOP, top=TOP, **options):
        self.deal_up_to_the_pile(players, shop, **options)
        self.lay(top, PILE)
        self.press("OK")
        self.take("JOKER")
        self.press("Start")
        return self

    def deal_up_to_the_pile(self, players=4, shop=SHOP, **options):
        self.sit_down(players, **options)
        self.show("JOKER")
        self.press("OK")
        self.lay_shop(*shop)
        self.press("OK")

    def learn_the_areas(self):
        self.rig.menu("Learn the areas")
        self.press("OK")
        self.show("KS")
        self.press("OK")
        self.take("KS")
        self.press("OK")

    def lay(self, card, at, angle=0):
        self.cards[card] = self.stage.lay(card, at.real, at.imag, angle)

    def lay_shop(self, *cards, first=0):
        for card, at in zip(cards, SHOPS[first:], strict=False):
            self.lay(card, at)

    def show(self, *cards):
        for index, card in enumerate(cards):
            self.lay(card, SHOW + 70 * (index - (len(cards) - 1) / 2))

    def take(self, *cards):
        for card in cards:
            self.stage.remove(self.cards.pop(card))

    def swap(self, take, give):
        place = complex(self.cards[take].x, self.cards[take].y)
        self.take(take)
        self.lay(give, place)

    def wait(self, seconds=1):
        self.rig.wait(seconds)

    def press(self, *labels):
        for label in labels:
            super().press(label)
            self.handset.await_look()
            self.wait()


def slide(evening, card, to, angle=0):
    evening.stage.slide(evening.cards[card], to.real, to.imag, angle)


def discard(evening, card, off, angle):
    evening.lay(card, PILE + off, angle)
    evening.wait(2)


def hold(evening, at, heading):
    palm = at - FINGERS_MM * cmath.rect(1, math.radians(heading))
    return evening.stage.lay(Hand(2, FAN), palm.real, palm.imag, heading + 90)


def named(evening):
    return {card for screen in evening.rig.shown for card in cards_in(screen.text)} & {*FAN}
