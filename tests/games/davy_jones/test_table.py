"""Moves made with cards, through rendered frames and the real recogniser."""

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS, SHOW
from companion.simulator.props import Glass, Hand
from companion.simulator.stage import Light
from companion.ui.events import Key
from tests.games.davy_jones.tables import Evening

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


@pytest.mark.parametrize("key", ["Trade", "Discard", "Kill"])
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


def test_a_card_that_all_saw_the_next_player_take_brings_a_question_about_a_trade_in_private(evening):
    for take, give in (("2D", "3D"), ("4H", "9D")):
        evening.swap(take=take, give=give)
        evening.press("Trade")
    for card in ("3C", "5C"):
        evening.lay(card, PILE + 9 * int(card[0]) - 36, angle=20 * int(card[0]))
        evening.press("Discard")
    evening.lay("4H", PILE + 5j, angle=-20)
    evening.press("Discard")
    assert evening.screen[0] == "Did Anne trade?"
    evening.press("Yes", "Cora")
    assert evening.story[-2:] == ["Anne traded with Cora", "Bart discarded 4♥"]


def test_a_trade_with_a_high_offer_needs_no_press_at_its_end(evening):
    evening.show("10C")
    evening.press("Trade", "Cora")
    evening.take("10C")
    evening.lay("3C", PILE + 10, angle=30)
    evening.wait()
    evening.press("Discard")
    assert (evening.story, evening.rig.questions) == (["Anne traded 10♣ with Cora", "Bart discarded 3♣"], 0)


def test_an_offer_is_read_and_the_card_taken_can_be_checked(evening):
    evening.show("6D")
    evening.press("Trade", "Bart")
    assert evening.screen[1] == "Bart: offer all of 6 or less."
    evening.take("6D")
    evening.press("Check")
    evening.show("8H")
    evening.press("Laid")
    assert evening.screen[1] == "8♥ is worth more than 6♦"
    evening.swap(take="8H", give="5H")
    evening.press("Retry", "Check", "Laid")
    assert evening.story == ["Anne traded 6♦ for 5♥ with Bart"]


@pytest.mark.parametrize(
    ("key", "story"), [(Key.A, ["Anne traded with Cora", "Bart discarded 3♣"]), (Key.BACK, ["Anne discarded 3♣"])]
)
def test_a_move_in_the_middle_of_a_trade_brings_a_question(evening, key, story):
    evening.press("Trade", "Cora")
    evening.lay("3C", PILE)
    evening.wait()
    assert evening.screen[0] == "Did Anne trade?"
    evening.rig.tap(key)
    evening.press("Discard")
    assert evening.story == story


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


def test_a_kill_is_echoed_before_the_reveal(evening):
    evening.show("7S", "5S")
    evening.press("Kill", "Cora")
    assert evening.screen == ["Reveal Cora?", "Anne throws", "7♠ 5♠", "7+5=12", "Hold OK to reveal"]
    evening.hold_ok()
    assert evening.screen[0] == "The hunters win"


def test_too_few_spades_are_refused_at_once_if_nothing_else_lies_there(evening):
    evening.show("3S", "5S")
    evening.press("Kill")
    assert evening.screen[1] == "3+5=8 is less than 11"


@pytest.mark.parametrize("other", ["BACK", Glass()])
def test_too_few_spades_are_doubted_if_something_beside_them_may_hide_another(evening, other):
    evening.show("3S", "5S", other)
    evening.press("Kill")
    assert evening.screen == ["Is this right?", "In the show area:", "3♠ 5♠"]
    evening.press("Yes")
    assert evening.screen[1] == "3+5=8 is less than 11"


def test_a_heart_among_the_spades_is_refused_whatever_may_lie_hidden_beside_them(evening):
    evening.show("8H", "5S", Glass())
    evening.press("Kill")
    assert (evening.rig.screen.id, evening.rig.questions) == ("refusal", 0)


def test_a_joker_death_opens_a_shop_that_sells(evening):
    evening.show("5D", "JOKER", "8C")
    evening.rig.menu("Joker death")
    evening.wait()
    evening.press("Drake")
    evening.hold_ok()
    evening.take("5D", "JOKER", "8C")
    evening.lay_shop("5D", "8C", first=3)
    evening.press("OK")
    evening.swap(take="8C", give="10H")
    evening.press("Trade")
    assert evening.story == ["Drake died of the Joker", "Anne bought 8♣ with 10♥"]


def test_a_press_may_come_before_its_move(evening):
    evening.press("Discard")
    evening.lay("3C", PILE)
    evening.wait()
    assert evening.story == ["Anne discarded 3♣"]


@pytest.mark.parametrize(("answer", "then"), [("No", "Trade A♦ with"), ("Yes", "Bart's trade")])
def test_a_card_shown_just_after_an_early_press_may_be_that_offer_or_the_next(evening, answer, then):
    evening.press("Trade")
    evening.wait(3)
    evening.press("Cora")
    evening.lay("8C", SHOW)
    evening.wait()
    evening.take("8C")
    evening.wait()
    evening.press("Done")
    evening.lay("AD", SHOW)
    evening.press("Trade")
    assert evening.screen[0] == "Did Bart trade?"
    evening.press(answer)
    assert evening.screen[0] == then and evening.story == ["Anne traded with Cora"]


def test_a_double_press_does_not_overrule_a_refusal(evening):
    evening.show("7S", "5H")
    evening.wait()
    for _ in range(2):
        evening.rig.tap(Key.C)
        evening.wait(0.6)
    assert evening.screen[:2] == ["Not allowed", "5♥ is not a spade"]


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


def test_a_real_role_card_is_read_and_a_dead_hand_laid_out(tmp_path):
    evening = Evening(tmp_path).deal(roles="cards", victims_hand="shop")
    evening.show("7S", "5S")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    evening.take("7S", "5S")
    evening.show("QC")
    evening.wait()
    assert evening.screen[0] == "Bart was a hunter"
    evening.take("QC")
    evening.show("AH", "3D", "6C")
    evening.press("OK")
    evening.take("AH", "3D", "6C")
    evening.lay_shop("AH", "3D", "6C", first=3)
    evening.press("OK")
    evening.swap(take="3D", give="8H")
    evening.press("Trade")
    assert evening.story[-1] == "Cora bought 3♦ with 8♥"


def test_a_throw_that_a_sleeve_partly_hides_is_doubted_before_it_is_refused(evening):
    evening.stage.lay(Hand(1), SHOW.real - 20, SHOW.imag - 215)
    evening.wait()
    evening.stage.lay("6S", SHOW.real + 25, SHOW.imag, under=evening.stage.things[-1])
    evening.press("Kill")
    evening.wait(6)
    assert evening.rig.screen.tone == "question"


def test_one_spade_on_the_kill_key_may_be_an_offer_and_is_not_refused_unasked(evening):
    evening.show("5S")
    evening.press("Kill")
    assert evening.screen == ["I see only 5♠", "Is it an offer, or a kill?"]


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


def test_an_offer_under_a_resting_hand_is_not_taken_for_a_private_one(evening):
    evening.show("JOKER")
    hand = evening.stage.lay(Hand(1), SHOW.real, SHOW.imag)
    evening.rig.press("Trade")
    evening.wait(5)
    assert evening.rig.screen.id == "hands-off"
    evening.stage.remove(hand)
    evening.wait(3)
    assert evening.screen[:2] == ["Not allowed", "The Joker is never traded"]


def test_a_buy_that_comes_while_a_hand_rests_on_the_show_area_answers_its_press(evening):
    evening.stage.lay(Hand(1), SHOW.real, SHOW.imag)
    evening.rig.press("Trade")
    evening.wait(4)
    evening.swap(take="4H", give="9D")
    evening.wait(5)
    assert evening.story == ["Anne bought 4♥ with 9♦"]


def test_a_late_offer_that_still_lies_there_at_done_is_not_the_next_players(evening):
    evening.press("Trade", "Cora")
    evening.lay("8C", SHOW)
    evening.wait()
    evening.press("Done", "Trade")
    assert evening.screen[0] == "Trade with" and evening.story == ["Anne traded with Cora"]
