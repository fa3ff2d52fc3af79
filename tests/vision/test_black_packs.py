"""A black pack in play. Its red is deep, and so has no more green in it than the paper has."""

import cmath
import math
import random
from dataclasses import replace

import numpy as np
import pytest

from companion.bench.tables import CARDS, card_height
from companion.simulator.pack import HEIGHT_MM, Pack
from companion.simulator.props import Hand
from companion.simulator.stage import Light, Stage
from hardware.cameras.exposure import CLIPPED, DULL, card_white
from tests.vision.cloths import white
from tests.vision.tables import FELT, LEFT, PALE_WOOD, PILE, RIGHT, Table, labels
from tests.vision.test_survey import dealt
from vision.glance import Change, Glance
from vision.plane import CARD
from vision.scene import Look, Spoilt
from vision.shapes import black_shade, shade
from vision.tables import CardTable
from vision.watcher import Watcher

WALNUT, MAHOGANY, RED_FELT = 0, 5, 6


class BlackPack(Pack):
    def sprite(self, face, px_per_mm):
        _, green, red, alpha = np.split(super().sprite(face, px_per_mm).astype(float), 4, axis=2)
        reddish = ((red - green) / 130).clip(0, 1)
        colours = (240 - 0.9 * red) * (1 - reddish) + np.array((35, 22, 200)) * reddish
        return np.dstack([colours, alpha]).astype(np.uint8)


def black_table(surface):
    table = Table(surface)
    table.stage.pack = BlackPack()
    table.shop = table.lay("5S", LEFT), table.lay("7H", RIGHT)
    return table


@pytest.mark.parametrize(("surface", "cloth"), [(WALNUT, white), (MAHOGANY, None), (RED_FELT, None)])
def test_it_shows_the_plane_on_a_pale_table_and_on_a_dark_red_one(surface, cloth):
    stage = dealt(surface, 35, BlackPack())
    if cloth:
        stage.spread(cloth)
    plane = Watcher().read(stage.frame(), Look(survey=True), 0).plane
    near, far = (plane.in_plan(complex(*stage.to_pixels(300, y))) for y in (340, 60))
    assert abs(near - far) * HEIGHT_MM / CARD == pytest.approx(280, rel=0.05)


@pytest.mark.parametrize(("surface", "lean", "lamp"), [(WALNUT, 0, 1), (RED_FELT, 45, 1), (MAHOGANY, 30, 0.5)])
def test_its_joker_is_learnt_on_a_dark_table(surface, lean, lamp):
    stage = Stage(surface, pack=BlackPack(), lean=lean)
    stage.light = Light(lamp)
    stage.lay("JOKER", 330, 220, 20)
    assert labels(Watcher().read(stage.frame(), Look("joker", survey=True), 0)) == ["JOKER"]


def test_a_red_card_that_is_swapped_for_another_in_its_very_place_is_read_anew():
    table = black_table(RED_FELT)
    assert labels(table.press()) == ["5S", "7H"]
    table.stage.turn(table.shop[1], "4D")
    assert labels(table.press()) == ["4D", "5S"]


@pytest.mark.parametrize("surface", [FELT, PALE_WOOD, MAHOGANY])
def test_each_red_top_is_told_and_so_is_whether_it_bought_the_last(surface):
    table, chance = black_table(surface), random.Random(surface)
    first, *cards = chance.sample([card for card in CARDS if card[-1] in "HD" and card != "7H"], 7)
    top = table.lay(first, PILE)
    table.press()
    for turn, card in enumerate(cards):
        if bought := turn % 3 == 2:
            table.stage.remove(top)
        old, top = top.face, table.lay(card, PILE, chance.gauss(0, 7), chance.gauss(0, 7), 25 * (turn + 1))
        (heap,) = table.press().heaps
        assert (heap.top.label, heap.top.sure) == (card, True)
        assert dict(heap.remains)[old] < -2 if bought else dict(heap.remains)[old] > 2


def test_a_fan_at_the_edge_of_an_area_counts_as_held():
    table = black_table(FELT)
    palm = complex(*PILE) + 95j - 73 * cmath.rect(1, math.radians(-80))
    table.stage.lay(Hand(2, ("10S", "8H", "6C")), palm.real, palm.imag, 10)
    scene = table.press()
    fan = {card.label for card in scene.sightings} - {"5S", "7H"}
    assert fan and fan == {card.label for card in scene.held}


def test_each_pack_is_judged_in_its_own_shade_and_a_bare_table_changes_nothing():
    cards, shades = CardTable(None), []
    for stage in dealt(1, 0, BlackPack()), Stage(1), dealt(1, 0):
        frame = stage.frame()
        cards.read(frame, Look(), Change.total(Glance.of(frame, ())), again=False)
        shades.append(cards.shade)
    assert shades == [black_shade, black_shade, shade]


@pytest.mark.parametrize(("lamp", "spoilt"), [(0.8, ()), (0.2, (Spoilt("dark", "the shop"),))])
def test_red_cards_on_a_dark_table_are_too_dark_only_under_a_dim_lamp(lamp, spoilt):
    table = black_table(RED_FELT)
    table.stage.turn(table.shop[0], "5D")
    table.stage.light, table.look = Light(lamp), replace(table.look, names=("the shop", "the shop"))
    assert table.press().spoilt == spoilt


@pytest.mark.parametrize("card", ["AS", "2H", "7D", "10C"])
def test_the_camera_exposes_for_its_ink_whatever_the_card(card):
    stage = Stage(pack=BlackPack())
    stage.lay(card, *PILE)
    assert DULL < card_white(stage.frame(), [(*stage.to_pixels(*PILE), card_height(stage))]) < CLIPPED
