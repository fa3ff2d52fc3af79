import itertools
import random

import cv2
import numpy as np
import pytest

from companion.simulator import props
from companion.simulator.pack import STYLES, Pack
from companion.simulator.stage import Light, Stage

NOISE = 16  # the most by which two frames of one table differ


def colour_at(stage, x, y):
    across, down = (round(at) for at in stage.to_pixels(x, y))
    return stage.frame()[down - 3 : down + 4, across - 3 : across + 4].mean(axis=(0, 1))


def is_red(colour):
    return colour[2] > 2 * colour[1] and colour[2] > 140


def test_frames_of_a_still_table_differ_by_noise_alone_and_repeat_with_the_seed():
    stage = Stage(seed=1)
    first, second = stage.frame(), stage.frame()
    assert first.shape == (1296, 2304, 3)
    assert 0 < cv2.absdiff(first, second).max() <= NOISE
    assert np.array_equal(first, Stage(seed=1).frame())


def test_the_last_card_laid_or_moved_is_on_top_and_a_slid_one_stays_beneath():
    stage = Stage()
    heart = stage.lay("AH", 200, 200)
    spade = stage.lay("AS", 200, 200)
    assert not is_red(colour_at(stage, 200, 200))
    stage.slide(heart, 201, 200)
    assert not is_red(colour_at(stage, 200, 200))
    stage.move(heart, 200, 200)
    assert is_red(colour_at(stage, 200, 200))
    stage.slide(heart, 200, 200, under=spade)
    stage.lay("AD", 200, 200, under=heart)
    assert [thing.face for thing in stage.things] == ["AD", "AH", "AS"]
    assert not is_red(colour_at(stage, 200, 200))


def test_redrawing_only_what_changed_gives_the_same_picture_as_drawing_it_all():
    chance, stage = random.Random(4), Stage(seed=2)
    faces = ["10H", "BACK", "JOKER", "QC", props.Hand(1, ("AS", "KD")), props.Glass(), props.Coins(3)]
    for face in faces * 2:
        place = chance.uniform(-60, 770), chance.uniform(-60, 460), chance.uniform(0, 360)
        stage.lay(face, *place)
        stage.frame()
        stage.move(chance.choice(stage.things), chance.uniform(0, 710), chance.uniform(0, 400))
    stage.remove(stage.things[3])
    stage.turn(stage.things[0], "2C")
    stage.lay("3C", -500, 900)
    afresh = Stage(seed=2)
    for thing in stage.things:
        afresh.lay(thing.face, thing.x, thing.y, thing.angle)
    assert cv2.absdiff(stage.frame(), afresh.frame()).max() <= NOISE


def test_a_nudge_moves_the_picture_and_the_coordinates_together():
    stage = Stage(view_mm=(970, 546))
    stage.lay("AH", 300, 200)
    before = stage.to_pixels(300, 200)
    stage.frame()
    stage.nudge(dx=30, dy=-20, turn=2)
    assert stage.to_pixels(300, 200)[0] > before[0] + 50
    assert is_red(colour_at(stage, 300, 200))
    assert stage.to_mm(*stage.to_pixels(300, 200)) == pytest.approx((300, 200))


def test_light_dims_tints_and_glares():
    stage = Stage()
    stage.lay("2S", 355, 200)
    paper = colour_at(stage, 355, 200)
    stage.light = Light(brightness=0.5, tint=(1, 1, 0.5))
    assert colour_at(stage, 355, 200) / paper == pytest.approx((0.25, 0.5, 0.5), abs=0.02)
    stage.light = Light(glare=(355, 173, 60), glare_strength=1)
    assert colour_at(stage, 355, 173).min() > 240  # a black pip, washed out


def test_no_two_jokers_are_alike():
    jokers = [Pack(style).sprite("JOKER", 1).astype(int) for style in range(STYLES)]
    assert len(jokers) >= 24
    for one, other in itertools.combinations(jokers, 2):
        assert (abs(one - other).max(axis=2) > 60).mean() > 0.04


def test_the_pack_has_no_other_cards():
    with pytest.raises(ValueError, match="11H is not a playing card"):
        Pack().sprite("11H", 1)
