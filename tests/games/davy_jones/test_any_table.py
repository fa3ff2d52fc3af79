"""The dialogs under presses and pictures that follow no plan. The pictures are made up, so that there can be many."""

from random import Random
from types import SimpleNamespace

import pytest

from companion.engine.history import History
from companion.engine.match import Match
from companion.engine.record import Header
from companion.games import GAMES
from companion.games.davy_jones.rules.cards import NUMBERED, PACK, REAL
from companion.games.davy_jones.tracking import saving
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Trail
from companion.shell import playing
from companion.ui.events import Key, Press, Release
from companion.ui.layout import flaw
from companion.ui.screen import Screen
from companion.ui.stepper import Stepper
from tests.games.davy_jones.tables import SHOP, TOP
from vision.scene import UNREAD, Area, Heap, Scene, Sighting

GAME = GAMES["davy-jones"]
NAMES = ("Wilhelmina", "Maximilian", "Bartholdus", "Montgomery", "Evangeline")
HEIGHT, PILE, SHOW = 100, 300 + 500j, 800 + 500j
SLOTS = [complex(100 + 120 * slot, 150) for slot in range(40)]
KEYS = (*[Key.A, Key.OK] * 4, *[Key.B, Key.C, Key.NEXT] * 2, Key.PREVIOUS, Key.BACK)


def a_match(random, stepper):
    options = {rule.key: random.choice(list(rule.choices)) for rule in GAME.house_rules}
    header = Header(GAME.name, NAMES[: random.randint(3, 5)], 1, options, {"shop": list(SHOP), "pile": TOP})
    roles = SimpleNamespace(deal=lambda seats: None, role=lambda seat: "davy" if seat == 3 else "hunter")
    layout = saving.save(Trail(Layout(HEIGHT, tuple(SLOTS[:3]), PILE, SHOW)))
    history, hands_free = History(GAME, header), random.random() < 0.7
    return Match(GAME, header, stepper, roles, lambda lines: None, layout, history=history, hands_free=hands_free)


class Cards:
    """The cards of the record, and others that come and go."""

    def __init__(self, random):
        self.random, self.strays, self.shown, self.hands = random, {}, [], ()

    def card(self, label, at, careless=True):
        random = self.random
        if not careless:
            return Sighting(label, at.real, at.imag, 0.99, HEIGHT)
        sure, others = random.choice((0.999, 0.99, 0.99, 0.85, 0.6, 0.3)), ((random.choice(NUMBERED), 0.001),)
        return Sighting(label, at.real + random.uniform(-20, 20), at.imag, sure, HEIGHT, random.uniform(0, 40), others)

    def stir(self, table):
        random = self.random
        label = random.choice(random.choice((table.unseen, table.unseen, PACK, sorted(REAL))))
        slot = random.randrange(len(table.shop))
        match random.choice(("shop", "pile", "pile", "unread", "cover", "show", "show", "hand", "tidy", "tidy")):
            case "shop":
                self.strays[table.shop[slot]] = self.card(label, SLOTS[slot])
            case "pile":
                self.strays[table.top] = self.card(label, PILE)
            case "unread":
                self.strays[table.top] = self.card(UNREAD, PILE)
            case "cover":
                self.strays[random.choice(table.face_up)] = None
            case "show":
                suit = [card for card in table.unseen if card[-1] == random.choice("SSH")]
                labels = random.choice(([label], suit[-2:], suit[-3:], ["JOKER", *suit[:2]], [label, *suit[-3:]]))
                self.shown = [self.card(card, SHOW + 60 * (at - 1.5)) for at, card in enumerate(labels)]
            case "hand":
                at = random.choice((PILE, SHOW, SLOTS[slot]))
                self.hands = (Area.around(at.real, at.imag, 60),)
            case "tidy":
                self.strays, self.shown, self.hands = {}, [], ()

    def scene(self, table, look, at):
        places = zip(table.face_up, (*SLOTS[: len(table.shop)], PILE), strict=True)
        *shop, top = (self.strays.get(card, self.card(card, at, careless=False)) for card, at in places)
        seen = tuple(card for card in (*shop, top, *self.shown) if card and card.label != UNREAD)
        heap = Heap(((top, 0.99),) if top else (), ((table.top, self.random.choice((-6, 0, 8))),))
        return Scene(seen, at, look.serial, heaps=(heap,), hands=self.hands, clutter=self.random.choice((0, 1)))


def screens(seed, steps):
    """Of one game, which is also cut off and resumed now and then."""
    random, stepper = Random(seed), Stepper()
    match, cards = a_match(random, stepper), Cards(random)
    for step, key in enumerate(random.choices(KEYS, k=steps)):
        if step == 0 or stepper.finished or random.random() < 0.005:
            stepper.start(playing.play(match, playing.Surroundings()))
        if match.table.winner:
            return
        luck = random.random()
        if luck < 0.04 or (not stepper.camera and luck < 0.2):
            stepper.signal(random.choice(("menu", "camera off")) if stepper.camera else "camera on")
        elif luck < 0.3:
            cards.stir(match.table)
        else:
            stepper.send(Press(key, stepper.now + 1))
            stepper.send(Release(key, stepper.now + random.choice((0.1, 1))))
        yield stepper.prompt.screen
        if stepper.camera and (look := stepper.prompt.look):
            stepper.send(cards.scene(match.table, look, stepper.now + 0.2))
            yield stepper.prompt.screen


@pytest.mark.parametrize("seed", range(8))
def test_no_presses_and_no_pictures_break_a_dialog_or_overflow_a_screen(seed):
    shown = {screen for screen in screens(seed, 300) if isinstance(screen, Screen)}
    assert len({screen.id for screen in shown}) > 3
    assert [screen for screen in shown if flaw(screen)] == []
