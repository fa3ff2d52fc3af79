"""Hands in the simulator's art, which the network never trained on."""

import numpy as np
import pytest

from companion.bench.tables import around, card_height
from companion.simulator.props import Coins, Glass, Hand
from companion.simulator.stage import Stage
from companion.simulator.tabletop import SURFACES
from tests.vision.tables import FELT, PALE_WOOD
from vision.areas import masked
from vision.hands import PATIENCE, Hands

PALM = 350, 260


def found(stage, hands=None, at=0.0, areas=(), scale=1.0):
    return (hands or Hands()).find(stage.frame(), areas, card_height(stage) * scale, at)


def on_the_palm(stage, regions):
    return [region.holds(*stage.to_pixels(*PALM)) for region in regions] == [True]


@pytest.mark.parametrize("surface", range(len(SURFACES)))
def test_one_picture_tells_a_hand_from_courts_a_glass_and_coins_on_every_table(surface):
    stage = Stage(surface)
    for place, thing in enumerate(("KH", "QD", "JS", Glass(), Coins())):
        stage.lay(thing, 40 + 150 * place, 50, 20 * place)
    assert found(stage) == ()
    stage.lay(Hand(surface), *PALM, 15)
    assert on_the_palm(stage, found(stage))


def test_a_hand_is_found_on_wood_of_its_own_colour():
    stage = Stage(PALE_WOOD)
    stage.lay("4C", 100, 100), stage.lay(Hand(4), *PALM)
    assert on_the_palm(stage, found(stage))


def test_a_hand_that_is_lifted_halfway_to_the_camera_is_found():
    stage = Stage(FELT)
    stage.lay(Hand(), *PALM)
    assert on_the_palm(stage, found(stage, scale=0.5))


def test_what_lies_outside_the_areas_makes_no_difference():
    stage = Stage(FELT)
    stage.lay(Hand(), *PALM), stage.lay(Hand(1), 560, 260)
    frame, areas = stage.frame(), (around(stage, *PALM, 110),)
    whole, blanked = (Hands().find(each, areas, card_height(stage), 0) for each in (frame, masked(frame, areas)))
    assert whole == blanked and on_the_palm(stage, whole)


def test_what_was_taken_for_furniture_stays_so_under_a_dimmer_lamp_until_it_moves():
    stage, hands = Stage(FELT), Hands()
    hand = stage.lay(Hand(), *PALM)
    assert found(stage, hands)
    assert found(stage, hands, PATIENCE, scale=1.03) == ()
    assert hands.find((stage.frame() * 0.9).astype(np.uint8), (), card_height(stage), PATIENCE + 1) == ()
    stage.slide(hand, 200, 240)
    assert found(stage, hands, PATIENCE + 2)


def test_a_hand_is_not_taken_for_furniture_because_another_lay_there_before_a_pause():
    stage, hands = Stage(FELT), Hands()
    hand = stage.lay(Hand(), *PALM)
    assert found(stage, hands)
    stage.slide(hand, PALM[0] + 15, PALM[1])
    assert found(stage, hands, 4 * PATIENCE)
    assert not found(stage, hands, 8 * PATIENCE)


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 3), (481, 643)])
@pytest.mark.parametrize("height", [0.1, 30, 5000])
def test_a_blank_picture_of_any_size_has_no_hand_at_any_scale(size, height):
    assert Hands().find(np.full((*size, 3), 150, np.uint8), (), height, 0) == ()


def test_a_hand_that_has_not_stirred_is_kept_though_the_network_wavers(monkeypatch):
    stage, hands = Stage(FELT), Hands()
    hand = stage.lay(Hand(), *PALM)
    assert on_the_palm(stage, found(stage, hands))
    monkeypatch.setattr("vision.hands._odds", lambda _, wanted: np.zeros(wanted.shape))
    assert on_the_palm(stage, found(stage, hands, at=1))
    stage.remove(hand)
    assert found(stage, hands, at=2) == ()
