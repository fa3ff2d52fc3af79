"""Moves made with cards, through rendered frames and the real recogniser."""

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.games.davy_jones.rules.cards import face
from companion.simulator.props import Glass, Hand
from companion.simulator.stage import Light

by_press = pytest.mark.parametrize("hands_free", [False])


def test_a_buy_and_a_discard_take_one_press_each(evening):
    evening.swap(take="4H", give="9D")
    evening.press("Trade")
    evening.lay("3C", PILE + 20 - 15j, angle=35)
    evening.press("Discard")
    assert evening.story == ["Anne bought 4♥ with 9♦", "Bart discarded 3♣"]
    assert (evening.rig.presses, evening.rig.questions) == (2, 0)


def test_a_six_cannot_buy_a_nine(evening):
    evening.swap(take="9C", give="6D")
    evening.press("Trade")
    assert evening.screen == ["Not allowed", "6♦ cannot buy 9♣", "Swap them back"]
    evening.swap(take="6D", give="9C")
    evening.press("Retry")
    assert (evening.screen[0], evening.story) == ("Anne's turn", [])


def test_half_a_card_one_symbol_from_the_one_it_replaced_is_doubted_before_it_is_blamed(evening):
    evening.swap(take="9C", give="6C")
    evening.stage.lay(Glass(), SHOPS[1].real + 24, SHOPS[1].imag + 40)
    evening.press("Trade")
    assert evening.screen == ["I read 6♣. Right?", "Anne laid it in place of 9♣"]


def test_the_key_tells_a_buy_from_the_pile_from_a_discard(evening):
    evening.swap(take="7D", give="8C")
    evening.press("Trade")
    evening.lay("9H", PILE)
    evening.press("Discard")
    assert evening.story == ["Anne bought 7♦ with 8♣", "Bart discarded 9♥"]


def test_a_buy_that_was_taken_for_a_discard_brings_a_question_and_no_blame(evening):
    evening.swap(take="7D", give="8C")
    evening.press("Discard")
    evening.swap(take="4H", give="7D")
    evening.press("Trade")
    assert evening.screen[0] == "Was 7♦ bought?"
    evening.press("Yes")
    assert evening.story[-1] == "Bart bought 4♥ with 7♦"


def test_trade_pressed_before_a_discard_is_called_asks_whether_a_trade_came_first(evening):
    evening.lay("9H", PILE + 6 + 4j, angle=12)
    evening.press("Trade")
    assert evening.screen[0] == "Did Anne trade?"
    evening.press("No")
    assert evening.story == ["Anne discarded 9♥"]


@pytest.mark.parametrize(("key", "hands_free"), [("Trade", False), ("Discard", True), ("Kill", True), ("Kill", False)])
def test_the_picture_tells_a_discard_whatever_the_key_if_a_sliver_of_the_old_top_shows(evening, key):
    evening.lay("9H", PILE + 6 + 4j, angle=12)
    evening.press(key)
    assert (evening.story, evening.rig.questions) == (["Anne discarded 9♥"], 0)


def test_a_key_that_the_picture_contradicts_brings_a_question(evening):
    evening.take("7D")
    evening.lay("9H", PILE + 6 + 4j, angle=12)
    evening.press("Discard")
    assert evening.screen[0] == "Was 7♦ taken?"
    evening.press("Yes")
    assert evening.story == ["Anne bought 7♦ with 9♥"]


def test_cards_pushed_under_the_pile_face_up_are_no_discards(evening):
    evening.show("7S", "5S")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    evening.take("7S", "5S")
    for card, off, angle in (("7S", 20, 30), ("5S", -18j, -35), ("2C", -20 + 15j, 25), ("9H", 17 + 19j, -30)):
        evening.stage.lay(card, (PILE + off).real, (PILE + off).imag, angle, under=evening.cards["7D"])
    evening.wait()
    evening.lay("3C", PILE + 5, angle=20)
    evening.press("Discard")
    assert (evening.story[1:], evening.rig.questions) == (["Cora discarded 3♣"], 0)


@pytest.mark.parametrize(("bought", "killer"), [(True, "Bart"), (False, "Anne")])
def test_a_place_covered_since_the_last_move_is_asked_about_before_a_kill_is_credited(evening, bought, killer):
    if bought:
        evening.swap(take="4H", give="9D")
    for corner in (-24 - 33j, 24 + 33j):
        evening.stage.lay(Glass(), (SHOPS[0] + corner).real, (SHOPS[0] + corner).imag)
    evening.wait(2)
    evening.show("7S", "5S")
    evening.press("Kill")
    assert evening.screen[0] == "Was 4♥ bought?"
    evening.press("Yes" if bought else "No")
    if bought:
        evening.key_in("9D")
    evening.press("Drake")
    assert evening.screen[:2] == ["Reveal Drake?", f"{killer} throws"]


def test_a_payment_laid_beyond_the_row_is_found_and_not_asked_about_again(evening):
    evening.take("4H")
    evening.lay("9D", SHOPS[13])
    evening.press("Trade", "Yes")
    evening.key_in("9D")
    evening.press("Trade")
    assert evening.screen[0] == "Trade with"
    evening.swap(take="9D", give="10C")
    evening.wait()
    assert evening.story == ["Anne bought 4♥ with 9♦", "Bart bought 9♦ with 10♣"]


def test_a_press_may_come_before_its_move(evening):
    evening.press("Discard")
    evening.lay("3C", PILE)
    evening.wait()
    assert evening.story == ["Anne discarded 3♣"]


@by_press
def test_a_forgotten_press_is_made_good(evening):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.lay("3C", PILE)
    evening.wait()
    evening.press("Discard")
    assert evening.story == ["Anne bought 4♥ with 9♦", "Bart discarded 3♣"]


@by_press
def test_a_card_that_was_taken_back_is_no_move(evening):
    evening.lay("3C", PILE)
    evening.wait()
    evening.take("3C")
    evening.swap(take="4H", give="9D")
    evening.press("Trade")
    assert (evening.story, evening.rig.questions) == (["Anne bought 4♥ with 9♦"], 0)


@by_press
def test_a_card_that_was_taken_back_or_else_bought_is_asked_about(evening):
    evening.lay("3C", PILE)
    evening.wait()
    evening.take("3C")
    evening.wait()
    evening.lay("9H", PILE + 8, angle=20)
    evening.press("Discard")
    assert evening.screen == ["Was 3♣ played?", "Anne laid it on the pile"]
    evening.press("No move")
    assert evening.story == ["Anne discarded 9♥"]


def test_a_glass_a_knock_and_a_dim_lamp_move_no_card(evening):
    for corner in (-24 - 33j, 24 + 33j):
        evening.stage.lay(Glass(), (SHOPS[1] + corner).real, (SHOPS[1] + corner).imag)
    evening.stage.nudge(15, -12, 2)
    evening.stage.light = Light(0.5, (1.05, 1, 0.85))
    evening.lay("3C", PILE)
    evening.press("Discard")
    assert (evening.story, evening.table.shop) == (["Anne discarded 3♣"], ("4H", "9C", "2D"))


def test_an_undone_move_is_put_back_and_leaves_no_trace(evening):
    evening.swap(take="4H", give="9D")
    evening.press("Trade")
    evening.rig.menu("Undo")
    evening.press("Yes")
    assert evening.screen[1] == "Anne takes 9♦ back and returns 4♥"
    evening.swap(take="9D", give="4H")
    evening.press("OK")
    evening.lay("3C", PILE)
    evening.press("Discard")
    assert (evening.story, evening.rig.questions) == (["Anne discarded 3♣"], 0)


@pytest.mark.parametrize(("take", "give"), [("3C", "5S"), ("9D", "10S")])
def test_an_undone_card_is_not_passed_over_when_play_has_gone_on_from_it(evening, take, give):
    """Anne traded in private, so the card that the box took for hers was Bart's. Cora has bought it since."""
    evening.lay("3C", PILE + 15, angle=25) if take == "3C" else evening.swap(take="4H", give="9D")
    evening.wait()
    evening.rig.menu("Undo")
    evening.swap(take=take, give=give)
    evening.press("Yes", "OK")
    evening.rig.menu("Key in a move")
    evening.press("Buy or trade", "Trade with Drake", "Done")
    assert evening.story == ["Anne traded with Drake"]
    evening.press("Trade")
    while evening.rig.screen.tone == "question":
        evening.press("No" if evening.rig.screen.about[1:] == ("7D", "3C") and "taken" in evening.screen[0] else "Yes")
    first = "Bart discarded 3♣" if take == "3C" else "Bart bought 4♥ with 9♦"
    assert evening.story[1:] == [first, f"Cora bought {face(take)} with {face(give)}"]


def test_an_undone_discard_that_was_taken_back_is_not_asked_about(evening):
    evening.lay("3C", PILE + 15, angle=25)
    evening.wait()
    evening.rig.menu("Undo")
    evening.press("Yes")
    evening.take("3C")
    evening.press("OK")
    evening.lay("5C", PILE - 15, angle=-25)
    evening.wait()
    assert (evening.story, evening.rig.questions) == (["Anne discarded 5♣"], 0)


@pytest.mark.parametrize("at_once", [False, True])
def test_a_card_that_takes_the_place_of_an_undone_one_is_that_players_move(evening, at_once):
    evening.swap(take="4H", give="6S")
    evening.wait()
    evening.rig.menu("Undo")
    evening.press(*["Yes"] if at_once else ["Yes", "OK"])
    evening.swap(take="6S", give="8C")
    evening.press(*["OK", "Trade"] if at_once else ["Trade"])
    assert (evening.story, evening.rig.questions) == (["Anne bought 4♥ with 8♣"], 0)


@pytest.mark.parametrize(("take", "left"), [("9C", ("4H", "2D")), ("4H", ("9C", "2D"))])
def test_a_gap_in_the_shop_may_be_closed_before_the_payment_is_laid(evening, take, left):
    evening.take(take)
    for card, at in zip(left, SHOPS, strict=False):
        evening.stage.slide(evening.cards[card], at.real, at.imag)
    evening.lay("10C", SHOPS[2])
    evening.wait(2)
    assert evening.story == [f"Anne bought {face(take)} with 10♣"]


def test_a_pile_of_one_card_is_not_taken_for_a_squared_one_however_often_it_is_bought(evening):
    for take, give, off in (("7D", "8C", 20), ("8C", "9H", -15j), ("9H", "10S", -20)):
        evening.take(take)
        evening.lay(give, PILE + off, angle=off.real)
        evening.wait(1.5)
    assert evening.story == ["Anne bought 7♦ with 8♣", "Bart bought 8♣ with 9♥", "Cora bought 9♥ with 10♠"]


def test_a_top_that_is_drawn_out_after_its_payment_brings_a_question_and_no_blame(evening):
    evening.lay("8C", PILE + 35, angle=10)
    evening.wait()
    evening.take("7D")
    evening.wait()
    evening.swap(take="2D", give="7D")
    evening.press("Trade")
    assert evening.screen[0] == "Was 7♦ bought?"


def test_the_table_can_be_read_afresh(evening):
    evening.swap(take="9C", give="6D")
    evening.rig.menu("Re-read")
    evening.wait()
    assert evening.screen == ["Take it as it lies?", "9♣→6♦"]
    evening.press("Yes")
    assert (evening.screen[0], evening.table.shop) == ("Anne's turn", ("4H", "6D", "2D"))


def test_a_move_is_keyed_in_while_the_camera_is_away(evening):
    evening.blind = True
    evening.lay("3C", PILE)
    evening.wait()
    evening.discard("3C")
    evening.blind = False
    evening.wait(5)
    evening.swap(take="4H", give="9D")
    evening.press("Trade")
    assert evening.story == ["Anne discarded 3♣", "Bart bought 4♥ with 9♦"]


def test_a_rematch_reuses_the_areas(evening):
    evening.show("7S", "5S")
    evening.press("Kill", "Cora")
    evening.hold_ok()
    evening.take("7S", "5S")
    evening.swap(take="4H", give="AC")
    evening.press("Rematch")
    evening.take_roles()
    evening.press("OK", "Start")
    assert evening.table.face_up == ("AC", "9C", "2D", "7D")


@by_press
def test_a_card_that_comes_to_light_under_the_next_was_laid_first(evening):
    hand = evening.stage.lay(Hand(1), PILE.real, PILE.imag)
    evening.wait()
    evening.cards["2C"] = evening.stage.lay("2C", PILE.real + 25, PILE.imag + 12, under=hand)
    evening.cards["4C"] = evening.stage.lay("4C", PILE.real - 15, PILE.imag - 15, under=hand)
    evening.stage.slide(hand, PILE.real + 65, PILE.imag + 85)
    evening.wait()
    evening.stage.remove(hand)
    evening.wait()
    evening.press("Discard")
    assert evening.screen[1].startswith("Anne laid") and "2♣" in " ".join(evening.screen) and not evening.story
