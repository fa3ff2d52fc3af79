"""A stage under a watcher."""

import itertools
from dataclasses import replace
from functools import cache

from companion.bench.tables import around, card_height, shown_joker
from companion.simulator.pack import Pack
from companion.simulator.stage import Stage
from vision.scene import Look
from vision.watcher import Watcher

FELT, PALE_WOOD, CHECKED_CLOTH = 1, 2, 4
LEFT, RIGHT, PILE, OUTSIDE = (120, 120), (220, 120), (420, 220), (620, 320)


@cache
def joker_of(style):
    return shown_joker(Pack(style))


class Table:
    def __init__(self, surface=FELT, style=0, joker=None):
        self.stage = stage = Stage(surface, pack=Pack(style))
        pile = around(stage, *PILE, 110)
        self.look = Look(
            "cards", (around(stage, *LEFT, 88), around(stage, *RIGHT, 88), pile), card_height(stage), (pile,)
        )
        self.watcher = Watcher(joker)
        self.clock = itertools.count(step=0.25)

    def lay(self, face, place, dx=0, dy=0, angle=0, under=None):
        return self.stage.lay(face, place[0] + dx, place[1] + dy, angle, under)

    def frame(self):
        return self.watcher.feed(self.stage.frame(), self.look, next(self.clock))

    def press(self):
        self.look = replace(self.look, serial=self.look.serial + 1)
        return self.frame() or self.frame()

    def top(self):
        """Its label, with a question mark if the box would ask."""
        (top,) = self.press().tops
        return top and top.label.rstrip("?") + "?" * (not top.sure)


def labels(scene):
    return sorted(each.label for each in scene.sightings if each.sure)


def pile_of_one(angle=-20):
    table = Table()
    table.bottom = table.lay("4D", PILE, angle=angle)
    assert table.top() == "4D"
    return table
