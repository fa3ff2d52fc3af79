"""Real role cards, which players turn up whenever it suits them and then leave lying."""

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOW
from companion.ui.events import Key
from tests.games.davy_jones.tables import Evening

BESIDE = SHOW + 100


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path).deal(roles="cards")
    evening.wait()
    yield evening
    evening.rig.close()


@pytest.fixture
def after_a_kill(evening):
    """Bart is dead, and his Q♠ is all that still lies in the show area."""
    evening.show("7S", "5S")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    evening.lay("QS", BESIDE, 10)
    evening.wait()
    evening.take("7S", "5S")
    evening.wait()
    assert evening.story == ["Anne killed Bart, a hunter"]
    return evening


def test_one_that_is_turned_up_before_the_press_is_no_part_of_the_throw(evening):
    evening.show("7S", "5S", "KC")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    evening.press("Hunter")
    assert evening.story == ["Anne killed Bart, a hunter"]


def test_one_that_is_turned_up_while_the_victim_is_picked_does_not_stop_the_kill(evening):
    evening.show("7S", "5S")
    evening.press("Kill")
    evening.lay("QS", BESIDE, 10)
    evening.wait(3)
    assert evening.screen[0] == "Kill whom?"


def test_one_that_is_laid_with_the_hearts_is_no_part_of_the_claim(evening):
    evening.show("10H", "8H", "2H")
    evening.lay("JH", SHOW + 50j, 80)
    evening.rig.tap(Key.OK)
    evening.wait(3)
    assert evening.screen[0] == "Whose hearts?"


def test_one_that_is_pushed_about_afterwards_is_no_offer(after_a_kill):
    after_a_kill.stage.slide(after_a_kill.cards["QS"], SHOW.real, SHOW.imag, 40)
    after_a_kill.wait()
    after_a_kill.lay("3C", PILE + 15, 20)
    after_a_kill.wait(2)
    assert after_a_kill.story[1:] == ["Cora discarded 3♣"]


def test_one_that_the_next_throw_covers_is_not_taken_for_the_next_victims(after_a_kill):
    after_a_kill.lay("8S", BESIDE, 10)
    after_a_kill.lay("6S", SHOW)
    after_a_kill.press("Kill", "Anne")
    after_a_kill.hold_ok()
    after_a_kill.take("8S")
    after_a_kill.wait(2)
    assert after_a_kill.rig.screen.id == "role-card"
    after_a_kill.lay("JH", SHOW - 75)
    after_a_kill.wait(2)
    assert after_a_kill.table.winner == "hunters"


def test_a_court_card_in_a_throw_is_still_refused_where_the_box_deals_the_roles(tmp_path):
    evening = Evening(tmp_path).deal()
    evening.show("7S", "5S", "KS")
    evening.press("Kill")
    evening.wait(3)
    assert evening.screen[:2] == ["Not allowed", "K♠: no kings in this game"]
