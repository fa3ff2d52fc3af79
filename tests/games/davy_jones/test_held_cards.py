"""Cards that are held in view are never named."""

import cmath
import math

import pytest

from companion.games.davy_jones.players.cloth import FINGERS_MM, PILE, SHOPS, SHOW
from companion.games.davy_jones.players.handset import cards_in
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.pen import polar
from companion.simulator.props import Arm, Hand
from tests.games.davy_jones.tables import FAN, hold, named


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


@pytest.mark.parametrize(
    ("fan", "off", "heading"),
    [
        (("4S", "10H", "JOKER"), 88 + 60j, 163),
        (("JOKER", "8H", "7S"), -56 + 42j, 261),
        (("10H", "JOKER", "7S"), 70 + 40j, 254),
    ],
)
def test_no_card_of_a_fan_is_named_though_only_some_of_it_is_read(evening, fan, off, heading):
    palm = SHOW + off - FINGERS_MM * cmath.rect(1, math.radians(heading))
    evening.stage.lay(Hand(2, fan), palm.real, palm.imag, heading + 90)
    evening.rig.shown.clear()
    evening.press("Kill")
    evening.wait(4)
    assert not {card for screen in evening.rig.shown for card in cards_in(screen.text)} & {*fan}


class TightHand(Hand):
    def pieces(self):
        cards = ((card, *polar(0, -15, 58, angle), angle) for card, angle in zip(self.fan, (-4, 4), strict=True))
        return [*cards, (Arm(self.person, True), 0, 0, 0)]


@pytest.mark.parametrize("heading", [-70, -58, -100])
def test_two_cards_that_are_hardly_fanned_at_the_edge_are_not_named(evening, heading):
    palm = SHOW + 20 + 82j - FINGERS_MM * cmath.rect(1, math.radians(heading))
    evening.stage.lay(TightHand(2, FAN[:2]), palm.real, palm.imag, heading + 90)
    evening.press("Trade")
    evening.wait(4)
    assert not named(evening)


@pytest.mark.parametrize(("off", "heading"), [(-62j, 0), (-60, -90), (-45 + 45j, -135)])
def test_a_fan_beside_an_emptied_place_is_no_payment(evening, off, heading):
    evening.take("4H")
    hold(evening, SHOPS[0] + off, heading)
    evening.wait(4)
    assert not named(evening) and not evening.story


@pytest.mark.parametrize(("at", "turned"), [(365 + 30j, 180), (383 + 40j, 180), (515 + 180j, 270)])
def test_a_fan_beside_the_pile_is_no_discard_however_long_it_is_held(evening, at, turned):
    evening.stage.lay(Hand(2, FAN), at.real, at.imag, turned)
    evening.wait(15)
    assert not named(evening) and not evening.story


@pytest.mark.parametrize("places", [(0, 112), (55 + 15j, 75 + 25j), (-35 + 50j, 35 + 50j)])
def test_spades_that_lie_as_far_out_with_no_hand_on_them_are_read(evening, places):
    for card, off, angle in zip(("7S", "5S"), places, (-10, 15), strict=True):
        evening.lay(card, SHOW + off, angle)
    evening.press("Kill", "Cora")
    assert evening.screen[2] == "7♠ 5♠"


def test_the_end_of_a_row_is_no_fan_for_lying_over_a_card_that_shows_no_index(evening):
    for card, off, angle in (("5S", 8 - 12j, -23), ("AS", 74 - 17j, 41), ("7C", -39 - 19j, -24)):
        evening.lay(card, SHOW + off, angle)
    evening.press("Kill")
    assert evening.screen[:2] == ["Not allowed", "7♣ is not a spade"]


def test_a_fan_that_is_laid_down_near_the_middle_is_read_whole(evening):
    for at, card in enumerate(FAN):
        evening.lay(card, SHOW + 14 + 16 * at, 16 * at - 16)
    evening.press("Kill", "Cora")
    assert evening.screen[2] == "4♠ 7♠ 5♠"


def test_a_payment_and_a_discard_that_lie_as_far_out_are_called(evening):
    evening.take("4H")
    evening.lay("8S", SHOPS[0] + 45j)
    evening.wait()
    evening.lay("3C", PILE + 72)
    evening.wait()
    assert evening.story == ["Anne bought 4♥ with 8♠", "Bart discarded 3♣"]


def test_a_card_that_a_hand_held_over_the_pile_and_took_away_is_not_named(evening):
    hand = evening.stage.lay(Hand(1, FAN[:1]), PILE.real + 15, PILE.imag + 85)
    evening.wait(2)
    evening.stage.remove(hand)
    evening.wait(2)
    evening.lay("8C", PILE - 14, -18)
    evening.press("Discard")
    evening.wait(3)
    assert evening.screen[0] == "Did Anne play it?"
    evening.press("No")
    assert evening.story == ["Anne discarded 8♣"] and not named(evening)


def test_two_corners_of_a_fan_that_are_read_as_one_small_card_are_not_named(tmp_path):
    assert headless.play("davy-jones", Cast(headless.NAMES[:3], 1083008, sloppy=True), tmp_path)["leaks"] == 0
