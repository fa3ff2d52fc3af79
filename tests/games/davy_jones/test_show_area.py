"""Trades, kills and deaths, through rendered frames and the real recogniser."""

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOW
from companion.simulator.props import Glass, Hand
from companion.ui.events import Key
from tests.games.davy_jones.tables import Evening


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
    assert evening.screen[1] == "Bart: offer all cards worth 6 or less."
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
