"""Where the players can see a card and the camera cannot, no later move is given to the wrong player."""

import numpy as np
import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.simulator.stage import Light


def shade(evening, up_to, light=0.04):
    """A hard shadow over the table's left, up to so many millimetres. Returns what lifts it."""
    lit, edge = evening.stage.frame, up_to * evening.stage.px_per_mm
    share = np.interp(np.arange(lit().shape[1]), [edge - 10, edge + 10], [light, 1])[None, :, None]
    evening.stage.frame = lambda: (lit() * share).astype(np.uint8)
    evening.wait(4)
    return lambda: setattr(evening.stage, "frame", lit)


@pytest.mark.parametrize("cards", [1, 3])
def test_a_buy_in_a_shadow_is_asked_about_before_the_next_discard(evening, cards):
    shade(evening, SHOPS[cards - 1].real + 39)
    assert evening.rig.screen.notice == "Too dark: the shop"
    evening.swap(take="4H", give="10D")
    evening.wait(2)
    evening.lay("3C", PILE + 9, angle=25)
    evening.wait(4)
    assert evening.story == []
    evening.press("Discard")
    evening.wait(3)
    assert evening.rig.screen.title == "Was 4♥ bought?"
    evening.press("Yes")
    evening.key_in("10D")
    evening.wait(4)
    while evening.rig.screen.id == "hidden":
        evening.press("No")
    assert evening.story == ["Anne bought 4♥ with 10♦", "Bart discarded 3♣"]


def test_a_shadow_that_stays_is_asked_about_once_in_each_turn(evening):
    shade(evening, SHOPS[0].real + 39)
    for card, angle in (("3C", 25), ("5S", -30)):
        evening.lay(card, PILE + angle / 3, angle)
        evening.press("Discard")
        evening.wait(3)
        assert evening.rig.screen.title == "Was 4♥ bought?"
        evening.press("No")
    assert evening.story == ["Anne discarded 3♣", "Bart discarded 5♠"]


def test_moves_are_called_again_once_the_shadow_is_lifted(evening):
    shade(evening, SHOPS[2].real + 39)()
    evening.wait(2)
    evening.lay("3C", PILE + 9, angle=25)
    evening.wait(2)
    assert (evening.story, evening.rig.questions) == (["Anne discarded 3♣"], 0)


def test_a_swap_too_dim_to_stir_the_picture_is_read_with_the_next_move(evening):
    evening.stage.light = Light(0.5, gradient=(1.3, 0))
    evening.wait(2)
    evening.swap(take="4H", give="10D")
    evening.wait(2)
    evening.lay("3C", PILE + 9, angle=25)
    evening.press("Discard")
    evening.press("10♦ for 4♥")
    assert evening.story == ["Anne bought 4♥ with 10♦", "Bart discarded 3♣"]


def test_a_box_that_has_lost_the_table_says_so_aloud(evening):
    evening.stage.nudge(0, 150)
    evening.wait(5)
    assert evening.rig.screen.id == "turn-blind"
    assert "If the camera has moved, press OK" in " ".join(evening.rig.spoken)


def test_the_areas_are_not_learnt_without_a_card_of_the_shop_unless_the_table_agrees(evening):
    evening.take("4H")
    evening.rig.menu("Learn the areas")
    evening.press("OK")
    assert evening.screen[:2] == ["Go on without?", "I cannot see 4♥."]
    evening.press("No")
    assert None not in evening.rig.match.layout["slots"]
