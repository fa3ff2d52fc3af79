"""The table's plane, from the cards that lie on it."""

import itertools

import cv2
import numpy as np
import pytest

from companion.simulator.pack import HEIGHT_MM, Pack
from companion.simulator.stage import Stage
from tests.vision.tables import labels
from vision import plan
from vision.areas import sampled
from vision.plane import CARD, Plane
from vision.scene import Area, Look
from vision.watcher import Watcher

CARDS = {"4H": 135 + 150j, "9C": 213 + 150j, "2D": 291 + 150j, "7D": 445 + 110j}


def dealt(seed, lean, pack=None):
    stage = Stage(seed, pack=pack or Pack(seed), lean=lean)
    for number, (card, at) in enumerate(CARDS.items()):
        stage.lay(card, at.real, at.imag, 5 * number - 7)
    return stage


@pytest.mark.parametrize(("seed", "lean", "roll"), [(0, 15, 0), (2, 30, 180), (4, 40, 0), (3, 50, 0), (1, 35, 25)])
def test_distances_in_the_plan_are_those_on_the_table(seed, lean, roll):
    stage = dealt(seed, lean)
    stage.nudge(turn=roll)
    scene = Watcher().read(stage.frame(), Look(survey=True), 0)
    assert labels(scene) == sorted(CARDS)
    ends = [scene.plane.in_plan(complex(*stage.to_pixels(x, y))) for x in (100, 600) for y in (60, 340)]
    lengths = [abs(one - other) * HEIGHT_MM / CARD for one, other in itertools.combinations(ends, 2)]
    assert lengths == pytest.approx([280, 500, 573, 573, 500, 280], rel=0.04)


@pytest.mark.parametrize("lean", [0, 5])
def test_a_nearly_upright_view_is_read_as_it_is(lean):
    frame = dealt(1, lean).frame()
    assert Watcher().read(frame, Look(survey=True), 0) == Watcher().read(frame, Look(), 0)


@pytest.mark.parametrize("below", [0.3, 0.4])
def test_cards_that_their_areas_cut_short_do_not_spoil_the_plane(below):
    frame = dealt(1, 30).frame()
    scene = Watcher().read(frame, Look(survey=True), 0)
    areas = tuple(Area(-0.43, -0.7, 0.43, below).scaled(CARD).moved(card.x, card.y) for card in scene.sightings)
    look = Look(areas=areas, card_height=CARD, plane=scene.plane, survey=True)
    assert Watcher().read(frame, look, 0).plane == scene.plane


def test_a_bare_table_shows_no_plane():
    assert Watcher().read(Stage(4, lean=40).frame(), Look("joker", survey=True), 0).plane is None


def test_a_plane_that_fits_is_kept_and_an_unchanged_table_gets_no_second_answer():
    stage, watcher = dealt(1, 40), Watcher()
    look = Look(survey=True, plane=watcher.read(stage.frame(), Look(survey=True), 0).plane)
    answers = [watcher.feed(stage.frame(), look, at / 4) for at in range(1, 5)]
    assert [scene.plane for scene in answers if scene] == [look.plane]


def test_the_glance_is_of_the_plan_that_would_be_drawn():
    frame = dealt(4, 40).frame()
    look = Look(areas=(Area(600, 300, 1500, 900),), plane=Watcher().read(frame, Look(survey=True), 0).plane)
    frame = cv2.blur(frame, (15, 15))
    cells, drawn = plan.glance_at(frame, look).cells, sampled(plan.of(frame, look)[:, :][..., 1], look.areas, plan.STEP)
    drawn = cv2.resize(drawn[: 2 * cells.shape[0], : 2 * cells.shape[1]], cells.shape[::-1])
    assert cells.any() and np.abs(cells.astype(int) - drawn).max() < 12


@pytest.mark.parametrize(("matrix", "side"), [((0,) * 9, 900), ((1, 0, 0, 0, 1, 0, 0, 0, 1), 10**6)])
def test_rubbish_is_no_plane(matrix, side):
    with pytest.raises(ValueError, match="not a plane"):
        Plane(matrix, side, side)


def test_nothing_that_was_read_in_a_plan_outlasts_it():
    stage, watcher = dealt(1, 45), Watcher()
    assert watcher.read(stage.frame(), Look(survey=True), 0).plane
    assert watcher.read(Stage(1).frame()[:400, :600], Look(), 1).sightings == ()
