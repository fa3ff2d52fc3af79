"""Cards that are held in view are never named."""

import cmath
import math

import pytest

from companion.games.davy_jones.players.cloth import FINGERS_MM, PILE, SHOPS, SHOW
from companion.games.davy_jones.players.handset import cards_in
from companion.simulator.props import Hand

FAN = ("4S", "7S", "5S")


def hold(evening, at, heading):
    palm = at - FINGERS_MM * cmath.rect(1, math.radians(heading))
    return evening.stage.lay(Hand(2, FAN), palm.real, palm.imag, heading + 90)


def named(evening):
    return {card for screen in evening.rig.shown for card in cards_in(screen.text)} & {*FAN}


def test_a_hand_held_in_view_is_never_read_out(evening):
    evening.stage.lay(Hand(1, ("10S", "AH", "6C")), 170, 390)
    evening.lay("3C", PILE)
    evening.press("Discard")
    assert evening.story == ["Anne discarded 3♣"]
    assert {card.label for card in evening.rig.box.scene.sightings} <= {"4H", "9C", "2D", "7D", "3C"}


def test_a_card_held_at_the_edge_of_the_pile_is_not_named_for_want_of_a_move(evening):
    evening.lay("10S", PILE + 78 - 30j, angle=60)
    evening.press("Discard")
    assert not any("10♠" in screen.text for screen in evening.rig.shown)


@pytest.mark.parametrize("offer", [(), ("8C",)])
@pytest.mark.parametrize(
    ("off", "heading"), [(-125 + 35j, -90), (-122 + 10j, -85), (125 - 20j, 95), (15 + 80j, -80), (-20 - 88j, 20)]
)
def test_a_fan_at_the_edge_of_the_show_area_is_not_named(evening, offer, off, heading):
    evening.show(*offer)
    hold(evening, SHOW + off, heading)
    evening.press("Trade")
    evening.wait(8)
    assert not named(evening)


@pytest.mark.parametrize(("off", "heading"), [(-62j, 0), (-60, -90), (-45 + 45j, -135)])
def test_a_fan_beside_an_emptied_place_is_no_payment(evening, off, heading):
    evening.take("4H")
    hold(evening, SHOPS[0] + off, heading)
    evening.wait(4)
    assert not named(evening) and not evening.story


def test_a_card_that_is_checked_too_far_out_is_asked_for_nearer_the_middle(evening):
    evening.show("6D")
    evening.press("Trade", "Bart", "Check")
    evening.lay("5H", SHOW + 112)
    evening.press("Laid")
    assert "middle" in evening.screen[1] and "5♥" not in evening.rig.screen.text
    evening.take("5H")
    evening.lay("5H", SHOW + 96 - 20j, angle=44)
    evening.press("Laid")
    assert evening.story == ["Anne traded 6♦ for 5♥ with Bart"]


def test_the_far_end_of_a_throw_is_left_for_the_players_to_name(evening):
    evening.show("7S")
    evening.lay("5S", SHOW + 112)
    evening.press("Kill")
    evening.wait(3)
    assert evening.screen == ["Is this right?", "In the show area:", "7♠"]
    evening.press("Fix")
    evening.key_in("7S", "5S")
    evening.press("Cora")
    assert evening.screen[2] == "7♠ 5♠"
