"""Where the players can see a card and the camera cannot, no later move is given to the wrong player."""

import cv2
import numpy as np
import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.shell.coach import TIP_SECONDS
from companion.simulator.stage import Light


def shade(evening, end, start=0):
    """A hard shadow across the table, between so many millimetres from its left. Returns what lifts it."""
    lit = evening.stage.frame
    across = np.arange(lit().shape[1]) / evening.stage.px_per_mm
    share = np.interp(across, [start - 3, start + 3, end - 3, end + 3], [1, 0.04, 0.04, 1])[None, :, None]
    evening.stage.frame = lambda: (lit() * share).astype(np.uint8)
    evening.wait(4)
    return lambda: setattr(evening.stage, "frame", lit)


def buy_and_discard(evening):
    """By two players, with no press. Returns the moves that the box has called."""
    before = len(evening.story)
    evening.swap(take="4H", give="10D")
    evening.wait(2)
    evening.lay("3C", PILE + 9, angle=25)
    evening.wait(4)
    return evening.story[before:]


@pytest.mark.parametrize(
    ("cards", "question", "answers"),
    [(1, "Was 4♥ bought?", ["Yes"]), (3, "Was a move hidden?", ["Yes", "In place of 4♥"])],
)
def test_a_buy_in_a_shadow_is_asked_about_before_the_next_discard(evening, cards, question, answers):
    shade(evening, SHOPS[cards - 1].real + 39)
    assert evening.rig.screen.notice == "Too dark: the shop"
    assert buy_and_discard(evening) == []
    evening.press("Discard")
    evening.wait(3)
    assert evening.rig.screen.title == question
    evening.press(*answers)
    evening.key_in("10D")
    evening.wait(4)
    assert evening.rig.screen.about[0] == 2  # Bart may have bought there too
    evening.press("No")
    assert evening.story == ["Anne bought 4♥ with 10♦", "Bart discarded 3♣"]


def early_press(evening):
    evening.press("Discard")
    evening.wait(3)
    evening.press("No")
    evening.wait(10)


def discard(evening):
    evening.lay("5C", PILE - 9, angle=-30)
    early_press(evening)


def undone_discard(evening):
    discard(evening)
    evening.rig.menu("Undo")
    evening.press("Yes")
    evening.take("5C")
    evening.press("OK")


def kill(evening):
    evening.rig.menu("Key in a move")
    evening.kill("Bart", "7S", "5S")
    evening.wait(2)


@pytest.mark.parametrize("before", [early_press, discard, undone_discard, kill])
def test_no_answer_or_move_leaves_a_shadow_unguarded(evening, before):
    shade(evening, SHOPS[0].real + 39)
    before(evening)
    screen = "turn-covered" if before is discard else "turn"
    assert (evening.rig.screen.id, evening.rig.questions) == (screen, 1 - (before is kill))
    assert buy_and_discard(evening) == []


def test_a_buy_that_comes_to_light_may_have_come_before_the_discard(evening):
    lift = shade(evening, SHOPS[0].real + 39)
    discard(evening)
    buy_and_discard(evening)
    lift()
    evening.wait(2)
    evening.press("Discard", "10♦ for 4♥")
    assert evening.story[1:] == ["Bart bought 4♥ with 10♦", "Cora discarded 3♣"]


def test_a_discard_on_a_pile_in_shadow_is_not_passed_over(evening):
    shade(evening, PILE.real + 70, start=PILE.real - 70)
    assert evening.rig.screen.notice == "Too dark: the pile"
    early_press(evening)
    assert buy_and_discard(evening) == []


def test_a_dark_thing_on_a_card_is_no_shadow(evening):
    lit, at = evening.stage.frame, SHOPS[0] * evening.stage.px_per_mm
    corners = [(round(at.real + side * 125), round(at.imag + side * 250)) for side in (-1, 1)]
    evening.stage.frame = lambda: cv2.rectangle(lit().copy(), *corners, (12, 12, 12), cv2.FILLED)
    evening.wait(2)
    assert not evening.rig.screen.notice
    evening.lay("3C", PILE + 9, angle=25)
    evening.wait(2)
    assert (evening.story, evening.rig.questions) == (["Anne discarded 3♣"], 0)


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


def test_no_tip_of_a_first_game_hides_that_a_card_is_out_of_sight(evening):
    evening.rig.box.evening.start_coaching()
    shade(evening, SHOPS[0].real + 39)
    evening.wait(TIP_SECONDS + 2)
    assert "I cannot see 4♥" in evening.screen


def test_no_peek_hides_that_a_card_is_out_of_sight(evening):
    evening.rig.menu("Peek")
    evening.press("Bart")
    evening.take_roles()
    shade(evening, SHOPS[0].real + 39)
    evening.wait(5)
    assert {"Bart's role was looked at", "I cannot see 4♥"} <= {*evening.screen}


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
