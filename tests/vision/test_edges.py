"""Cards are found by their edges where no threshold parts them from the table."""

import tracemalloc
from random import Random

import cv2
import numpy as np
import pytest

from companion.games.davy_jones.players import PLAYERS
from companion.games.davy_jones.teachable import TEACHABLE
from companion.simulator.stage import Stage
from companion.simulator.teacher import lay_row
from tests.vision.cloths import PALE, stripes, white
from vision.edges import edged_in
from vision.faces.rows import read_row
from vision.scene import Area
from vision.shapes import sides

CARDS = {"JOKER": (200, 130, 20), "AD": (380, 270, 75), "KC": (540, 140, 140)}


def laid_on(cloth, pack=None):
    stage = Stage(pack=pack)
    stage.spread(cloth)
    for card, pose in CARDS.items():
        stage.lay(card, *pose)
    return stage


@pytest.mark.parametrize("cloth", PALE)
def test_each_card_is_outlined_to_its_own_edge_and_nothing_else_is(cloth):
    stage = laid_on(cloth)
    shapes = sorted(edged_in(stage.frame(), ()), key=lambda shape: shape[:, 0].mean())
    places = [stage.to_mm(*shape.mean(axis=0)) for shape in shapes]
    np.testing.assert_allclose(places, [pose[:2] for pose in CARDS.values()], atol=1.5)
    np.testing.assert_allclose([sides(shape)[1] / stage.px_per_mm for shape in shapes], 88, rtol=0.04)


@pytest.mark.parametrize("cloth", PALE)
def test_a_bare_cloth_has_no_card(cloth):
    stage = Stage()
    stage.spread(cloth)
    assert edged_in(stage.frame(), ()) == []


def test_nothing_outside_the_areas_is_found():
    stage = laid_on(white)
    (shape,) = edged_in(stage.frame(), [Area.around(*stage.to_pixels(*CARDS["AD"][:2]), 260)])
    assert stage.to_mm(*shape.mean(axis=0)) == pytest.approx(CARDS["AD"][:2], abs=1.5)


def test_a_tiled_table_takes_little_memory():
    x, y = np.meshgrid(np.arange(2304), np.arange(1296))
    tiles = cv2.merge([np.where((x % 110 > 6) & (y % 110 > 6), 240, 40).astype(np.uint8)] * 3)
    tracemalloc.start()
    edged_in(tiles, (), (0.3, 1.0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 35e6


@pytest.mark.parametrize("style", range(4))
def test_a_lesson_finds_every_card_of_a_row_on_a_striped_cloth(style):
    stage, names = Stage(pack=PLAYERS.odd_pack(style)), (TEACHABLE.back, *next(iter(TEACHABLE.rows.values())))
    stage.spread(stripes)
    lay_row(stage, names, Random(style))
    _, seen = read_row(stage.frame(), names, ())
    places = sorted(stage.to_mm(card.x, card.y) for card in seen)
    np.testing.assert_allclose(places, sorted((card.x, card.y) for card in stage.things), atol=4)
