"""A hunter draws the Joker: where it is thrown, how the hand is shown, and the shop that it leaves."""

import pytest

from companion.games.davy_jones.players.cloth import SHOPS, SHOW
from companion.ui.events import Key
from tests.games.davy_jones.tables import SHOP, discard, slide


@pytest.mark.parametrize("hands_free", [False])
def test_a_drawn_joker_that_was_thrown_on_the_pile_for_a_while_is_not_the_next_players_discard(evening):
    discard(evening, "3C", -14 + 6j, 25)
    evening.press("Discard")
    discard(evening, "JOKER", 12 - 4j, -20)
    evening.wait(4)
    evening.take("JOKER")
    evening.show("5D", "JOKER", "8C")
    evening.wait()
    evening.rig.tap(Key.OK)
    evening.wait(3)
    assert (evening.story, evening.screen[0]) == (["Anne discarded 3♣"], "Whose Joker?")


def declare_a_death(evening):
    evening.take("JOKER")
    evening.show("5D", "JOKER", "8C")
    evening.wait()
    evening.rig.tap(Key.OK)
    evening.wait(3)


@pytest.fixture
def joker_called(evening):
    """The Joker has landed on Drake's discard."""
    for card, off, angle in ("6C", 15, 20), ("5C", -15, -20), ("4C", 12j, 50), ("2C", -12j, 80), ("JOKER", 12, -20):
        discard(evening, card, off, angle)
    return evening


def test_the_joker_is_discarded_with_no_press(joker_called):
    assert (joker_called.story[4:], joker_called.rig.presses) == (["Anne discarded Joker"], 0)


def test_a_death_undoes_the_discard_that_its_thrown_joker_was_taken_for(joker_called):
    declare_a_death(joker_called)
    assert joker_called.screen[0] == "Did Anne play it?"
    joker_called.press("No", "Drake")
    joker_called.hold_ok()
    assert joker_called.story[3:] == ["Drake discarded 2♣", "Drake died of the Joker"]
    assert (joker_called.table.turn, joker_called.table.top) == (1, "2C")


def test_nobody_dies_of_a_joker_that_really_was_discarded(joker_called):
    declare_a_death(joker_called)
    joker_called.press("Yes")
    assert joker_called.screen[:2] == ["Not allowed", "Joker belongs in the pile"]


def fan(evening, *cards):
    for index, card in enumerate(cards):
        evening.lay(card, SHOW + 24 * (index - 1), 10 * (index - 1))
    evening.wait()


def test_a_joker_that_is_covered_in_a_fan_costs_one_press(evening):
    fan(evening, "JOKER", "5D", "8C")
    evening.rig.tap(Key.OK)
    evening.wait(3)
    assert evening.screen == ["Is the Joker there?", "In the show area I read only", "5♦ 8♣"]
    evening.press("Yes", "Drake")
    evening.hold_ok()
    assert evening.table.shop == (*SHOP, "5D", "8C")


def test_a_claim_is_not_held_against_the_hand_of_the_player_on_turn(evening):
    evening.swap(take="4H", give="9D")
    evening.wait(2)
    fan(evening, "4H", "10H")
    evening.rig.menu("20 hearts")
    evening.wait(3)
    assert evening.screen == ["Is this right?", "In the show area:", "4♥ 10♥"]


@pytest.fixture
def death(evening):
    """Drake has died of the Joker, and his cards still lie in the show area."""
    evening.show("5D", "JOKER", "8C")
    evening.wait()
    evening.rig.tap(Key.OK)
    evening.wait(3)
    evening.press("Drake")
    evening.hold_ok()
    evening.wait()
    return evening


def lay_out(evening):
    for card, at in zip(("5D", "8C"), SHOPS[3:], strict=False):
        slide(evening, card, at)
    evening.wait(2)


def test_a_new_shop_can_be_bought_from_with_no_press(death):
    lay_out(death)
    assert death.rig.screen.id == "new-shop"
    death.swap(take="8C", give="10C")
    death.wait(3)
    assert death.story[-1] == "Anne bought 8♣ with 10♣"


def test_a_new_shop_is_where_its_cards_end_up_and_not_where_they_first_rested(death):
    death.take("JOKER")
    slide(death, "5D", 330 + 330j)
    slide(death, "8C", 250 + 340j)
    death.wait(2)
    lay_out(death)
    discard(death, "3C", 15, 20)
    death.swap(take="8C", give="10C")
    death.wait(2)
    assert death.story[-2:] == ["Anne discarded 3♣", "Bart bought 8♣ with 10♣"]
