"""Trials of an untidy table: hands that come and go, glasses, knocks to the camera and changes of light."""

from __future__ import annotations

import itertools
import random
from dataclasses import replace

from companion.bench.tables import CARDS, around, card_height, lamp
from companion.measuring.outcomes import Outcomes
from companion.simulator import props
from companion.simulator.pack import Pack
from companion.simulator.stage import Stage, Thing
from vision.scene import Look, Scene
from vision.watcher import Watcher

PLACES = ((130, 110), (220, 110), (310, 110), (520, 120), (330, 300))
OUT_OF_PLAY = 600, 330  # where a player holds cards in view
REACH = 88  # of an area, in millimetres
MOVES = 12


class _UntidyTable:
    """Five cards under a watcher, and all that may happen round them."""

    def __init__(self, pack: Pack, seed: int) -> None:
        self.chance, self.stage = random.Random(f"untidy {seed}"), Stage(seed, pack=pack)
        self.stage.light = lamp(self.chance)
        self.deck = self.chance.sample(CARDS, len(CARDS))
        self.cards = [self.stage.lay(self.deck.pop(), *place, self.chance.gauss(0, 8)) for place in PLACES]
        self.stage.lay(self.deck.pop(), *OUT_OF_PLAY)
        areas = tuple(around(self.stage, *place, REACH) for place in PLACES)
        self._look, self._watcher = Look("cards", areas, card_height(self.stage)), Watcher()
        self._clock = itertools.count(step=0.5)

    def seen(self) -> Scene:
        self._look = replace(self._look, serial=self._look.serial + 1)
        scenes = (self._watcher.feed(self.stage.frame(), self._look, at) for at in self._clock)
        return next(filter(None, scenes))

    def reach_for(self, card: Thing) -> Thing:
        hand = props.Hand(self.chance.randrange(35))
        x, y = self.chance.gauss(card.x, 12), self.chance.gauss(card.y, 12)
        return self.stage.lay(hand, x, y, self.chance.uniform(0, 360))

    def swap(self, number: int) -> None:
        self.stage.remove(self.cards[number])
        x, y = (self.chance.gauss(middle, 4) for middle in PLACES[number])
        self.cards[number] = self.stage.lay(self.deck.pop(), x, y, self.chance.gauss(0, 8))

    def disturb(self) -> None:
        luck = self.chance.random()
        if luck < 0.2:
            self.stage.nudge(self.chance.uniform(-6, 6), self.chance.uniform(-6, 6), self.chance.uniform(-1, 1))
        elif luck < 0.4:
            self.stage.light = lamp(self.chance)
        elif luck < 0.5:
            thing = self.chance.choice((props.Glass(), props.Coins(self.chance.randrange(9))))
            self.stage.lay(thing, self.chance.uniform(100, 320), 208, under=self.stage.things[0])


def untidy(pack: Pack, seed: int) -> Outcomes:
    table = _UntidyTable(pack, seed)
    table.seen()
    for _ in range(MOVES):
        number = table.chance.randrange(len(PLACES))
        hand = table.reach_for(table.cards[number])
        palm = table.stage.to_pixels(hand.x, hand.y)
        yield "a hand on a card", "seen" if any(area.holds(*palm) for area in table.seen().hands) else "missed"
        table.swap(number)
        table.stage.remove(hand)
        table.disturb()
        scene = table.seen()
        yield "a table with no hand", "a false hand" if scene.hands else "none"
        read, true = {card.label for card in scene.sightings if card.sure}, {card.face for card in table.cards}
        yield "the cards after a move", "wrong" if read - true else "right" if read == true else "one missed"
