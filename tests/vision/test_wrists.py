"""A tag that has come with something from beyond the frame's edge may be in a hand."""

import pytest

from companion.games.jolly_roger.players import PLAYERS
from companion.simulator.props import Glass, Hand
from companion.simulator.stage import Stage
from vision.hands import PATIENCE
from vision.scene import Look
from vision.watcher import Watcher

WIDTH, HEIGHT = PLAYERS.view_mm


@pytest.fixture
def table():
    stage, watcher = Stage(2, PLAYERS.view_mm, PLAYERS.pack), Watcher()
    stage.lay("SHIP-RED", WIDTH / 2, HEIGHT / 2)

    def read(at, serial=0):
        scene = watcher.read(stage.frame(), Look("tags", serial=serial), at)
        return {tag.label for tag in scene.sightings} - {"SHIP-RED"}, {tag.label for tag in scene.held}

    read(0)
    return stage, read


@pytest.mark.parametrize(("x", "y", "angle"), [(15, 200, 90), (WIDTH - 20, 300, -70), (300, HEIGHT - 15, 10)])
def test_a_fan_whose_hand_is_mostly_out_of_view_is_held_for_as_long_as_it_stays(table, x, y, angle):
    stage, read = table
    stage.lay(Hand(1, ("G1", "R2", "B3")), x, y, angle)
    assert read(1) == read(2 + PATIENCE) == ({"B3"}, {"B3"})


def test_a_card_is_no_longer_held_once_the_hand_has_left_it(table):
    stage, read = table
    stage.lay("B3", 90, 200, 90)
    hand = stage.lay(Hand(1), -20, 200, 90)
    assert read(1) == ({"B3"}, {"B3"})
    stage.remove(hand)
    assert read(2) == ({"B3"}, set())


def test_cards_that_hang_over_the_edge_are_not_held(table):
    stage, read = table
    stage.lay("B3", 300, HEIGHT - 30)
    stage.lay("G1", 368, HEIGHT - 30)
    assert read(1) == ({"B3", "G1"}, set())


def test_a_glass_at_the_edge_holds_no_card_that_lies_apart_from_it(table):
    stage, read = table
    stage.lay("B3", 140, 200, 90)
    stage.lay(Glass(), 15, 200)
    assert read(1) == ({"B3"}, set())


def test_a_glass_that_seems_to_hold_a_card_is_overruled_when_the_players_ask_again(table):
    stage, read = table
    stage.lay("B3", 95, 200, 90)
    stage.lay(Glass(), 20, 200)
    assert [read(1 + serial, serial)[1] for serial in range(4)] == [{"B3"}, {"B3"}, set(), set()]
