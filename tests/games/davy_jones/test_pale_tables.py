"""Games on a white table or a patterned cloth, whose white is not that of cards."""

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOW
from companion.simulator.props import Hand
from tests.games.davy_jones.tables import Evening, hold, named
from tests.vision.cloths import PALE, gingham, stripes, white


def dealt_on(cloth, folder, lean=0):
    evening = Evening(folder, lean=lean)
    evening.stage.spread(cloth)
    evening.deal().wait()
    return evening


@pytest.mark.parametrize("cloth", PALE)
@pytest.mark.parametrize("lean", [0, 35])
def test_the_deal_learns_the_joker_and_the_lean(tmp_path, cloth, lean):
    evening = dealt_on(cloth, tmp_path, lean)
    evening.lay("JOKER", PILE + 15, 20)
    evening.wait(2)
    assert evening.story == ["Anne discarded Joker"]
    assert bool(evening.rig.match.layout["plane"]) == bool(lean)


@pytest.mark.parametrize("cloth", [white, gingham])
def test_a_discard_that_is_squared_up_is_not_called_as_a_buy(tmp_path, cloth):
    evening = dealt_on(cloth, tmp_path)
    evening.stage.slide(evening.cards["7D"], PILE.real + 5, PILE.imag + 3, 5)
    evening.lay("10D", PILE + 4 + 3j, 5)
    evening.wait(4)
    assert evening.story == []


@pytest.mark.parametrize("cloth", [gingham, stripes])
def test_the_white_beside_a_hand_in_the_show_area_is_no_offer(tmp_path, cloth):
    evening = dealt_on(cloth, tmp_path)
    hand = evening.stage.lay(Hand(1), SHOW.real + 20, SHOW.imag + 60)
    evening.wait(3)
    evening.stage.remove(hand)
    evening.wait()
    evening.lay("3C", PILE + 15, 20)
    evening.wait(2)
    assert evening.story == ["Anne discarded 3♣"]


def test_the_white_of_a_checked_cloth_is_no_fan_and_hides_none(tmp_path):
    evening = dealt_on(gingham, tmp_path)
    fan = hold(evening, SHOW - 125 + 35j, -90)
    evening.wait(2)
    evening.stage.remove(fan)
    for card, off, angle in ("3S", -98 + 8j, 40), ("2S", 0, 0), ("10S", 96, 35):
        evening.lay(card, SHOW + off, angle)
    evening.press("Kill", "Cora")
    assert evening.screen[2] == "3♠ 2♠ 10♠" and not named(evening)
