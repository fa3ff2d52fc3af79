"""Offers that are left lying, nudged, taken back or offered on."""

import pytest

from companion.games.davy_jones.players.cloth import SHOW
from tests.games.davy_jones.tables import discard, slide


def test_an_offer_that_was_left_lying_counts_in_the_partners_kill(evening):
    evening.show("7S")
    evening.press("Trade", "Bart", "Done")
    slide(evening, "7S", SHOW - 40)
    evening.lay("5S", SHOW + 40)
    evening.wait()
    evening.press("Kill")
    assert evening.screen[0] == "Kill whom?"


def test_an_offer_that_was_nudged_in_its_trade_is_no_part_of_the_next_throw(evening):
    evening.show("9H")
    evening.press("Trade", "Drake")
    slide(evening, "9H", SHOW - 80, 15)
    evening.wait()
    evening.press("Done")
    evening.lay("5S", SHOW)
    evening.lay("7S", SHOW + 70)
    evening.press("Kill")
    assert evening.screen[0] == "Kill whom?"


def test_an_offer_that_comes_back_while_its_trade_is_open_is_the_next_players(evening):
    evening.show("9H")
    evening.press("Trade", "Bart")
    evening.take("9H")
    evening.wait()
    evening.lay("9H", SHOW + 22 - 14j, 35)
    evening.wait(2)
    evening.take("9H")
    discard(evening, "3C", 15, 20)
    assert evening.story == ["Anne traded 9♥ with Bart"]


@pytest.fixture
def nudged(evening):
    """Drake has left the 9♥ that he got from Anne in the show area, and it has been pushed aside since Done."""
    evening.show("9H")
    evening.press("Trade", "Drake", "Done")
    slide(evening, "9H", SHOW - 75 - 14j, 15)
    evening.wait(2)
    return evening


@pytest.mark.parametrize("picked_up", [(), ("9H",)])
def test_an_offer_that_is_nudged_after_done_is_not_the_next_players(nudged, picked_up):
    nudged.take(*picked_up)
    nudged.wait()
    discard(nudged, "3C", 15, 20)
    assert (nudged.story[1:], nudged.rig.questions) == (["Bart discarded 3♣"], 0)


def test_an_offer_that_is_pushed_aside_for_a_throw_is_no_part_of_it(nudged):
    nudged.lay("5S", SHOW + 5)
    nudged.lay("7S", SHOW + 75)
    nudged.press("Kill")
    assert nudged.screen[0] == "Kill whom?"


def test_a_claim_with_an_offer_that_never_left_is_asked_about_and_not_refused(nudged):
    nudged.lay("5H", SHOW + 5)
    nudged.lay("7H", SHOW + 75)
    nudged.rig.menu("20 hearts")
    nudged.wait(4)
    assert nudged.rig.screen.id == "shown"


@pytest.fixture
def taken_back(evening):
    """Anne's 9♥ has lain in the show area and gone again, with no press."""
    evening.show("9H")
    evening.wait(2)
    evening.take("9H")
    evening.wait()
    return evening


def test_an_offer_that_comes_back_after_another_move_does_not_hide_its_first_trade(taken_back):
    taken_back.swap(take="4H", give="9D")
    taken_back.wait(2)
    taken_back.show("9H")
    taken_back.press("Trade", "Cora")
    assert taken_back.story == ["Anne traded with Cora", "Bart bought 4♥ with 9♦"]
    assert taken_back.screen[0] == "Trade 9♥ with"


def test_an_offer_can_be_offered_on_at_once(evening):
    evening.show("9H")
    evening.press("Trade", "Bart", "Done")
    evening.take("9H")
    evening.lay("9H", SHOW + 22 - 14j, 35)
    evening.press("Trade")
    assert evening.screen[0] == "Trade 9♥ with"
