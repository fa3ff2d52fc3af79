"""What hands do to cards that already lie on the table: tidying, squaring up, sliding and pushing together."""

import cmath
import math

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS, SHOW
from companion.games.davy_jones.rules.moves import Correction
from companion.ui.events import Key
from tests.games.davy_jones.tables import SHOP, TOP, Evening, discard, slide


def test_a_first_discard_that_is_squared_up_is_not_called_as_a_buy(evening):
    slide(evening, "7D", PILE + 5 + 3j, 5)
    discard(evening, "10D", 4 + 3j, 5)
    assert evening.story == []
    evening.press("Discard", "No")
    assert evening.story == ["Anne discarded 10♦"]


def test_a_first_card_that_is_seen_lifted_is_bought_with_no_press_wherever_the_payment_lands(evening):
    evening.take("7D")
    evening.wait()
    discard(evening, "10D", 1, 0)
    assert evening.story == ["Anne bought 7♦ with 10♦"]


@pytest.mark.parametrize(("key", "story"), [("Discard", "Bart discarded 8♥"), ("Trade", "Bart bought 3♣ with 8♥")])
def test_the_key_tells_the_move_on_a_pile_that_is_squared_up_with_it(evening, key, story):
    discard(evening, "3C", 18 + 8j, 25)
    slide(evening, "3C", PILE + 1, 1) if key == "Discard" else evening.take("3C")
    slide(evening, "7D", PILE - 3j)
    discard(evening, "8H", -2j, 0)
    assert evening.story == ["Anne discarded 3♣"]
    evening.press(key)
    assert evening.story == ["Anne discarded 3♣", story]


@pytest.mark.parametrize("hands_free", [False])
def test_a_top_that_is_tucked_under_a_discard_before_the_press_was_not_bought(evening):
    discard(evening, "3C", -16 + 9j, 30)
    evening.press("Discard")
    discard(evening, "8H", 14 - 6j, -25)
    slide(evening, "3C", PILE + 15 - 6j, -24)
    evening.wait(2)
    evening.press("Discard")
    assert evening.story == ["Anne discarded 3♣", "Bart discarded 8♥"]


def test_a_camera_that_is_turned_right_round_is_found_again(evening):
    evening.stage.nudge(turn=180)
    evening.wait(2)
    evening.lay("3C", PILE + 15, 20)
    evening.press("Discard")
    evening.wait(3)
    assert evening.story == ["Anne discarded 3♣"]


def test_a_payment_that_is_refused_does_not_take_its_slot_away(evening):
    evening.take("9C")
    evening.lay("3D", SHOPS[9])
    evening.press("Trade", "Yes")
    evening.key_in("3D")
    evening.take("3D")
    evening.lay("9C", SHOPS[1])
    evening.press("Retry")
    evening.wait(2)
    evening.swap(take="9C", give="10C")
    evening.wait(2)
    assert evening.story == ["Anne bought 9♣ with 10♣"]


def test_a_top_that_is_slid_aside_before_its_payment_is_laid_is_bought(evening):
    discard(evening, "5C", 14 + 4j, -30)
    slide(evening, "5C", PILE - 52 + 41j, -30)
    evening.wait()
    discard(evening, "10H", 2 + 3j, 24)
    assert evening.story == ["Anne discarded 5♣"]
    evening.take("5C")
    evening.wait(2)
    assert evening.story == ["Anne discarded 5♣", "Bart bought 5♣ with 10♥"]


@pytest.mark.parametrize(("shift", "turn"), [(0, 180), (0, -18), (50j, 0)])
def test_a_shop_that_is_tidied_as_one_row_takes_no_other_area_with_it(evening, shift, turn):
    areas = {name: evening.rig.match.layout[name] for name in ("pile", "show")}
    for card, at in zip(SHOP, SHOPS, strict=False):
        slide(evening, card, SHOPS[1] + shift + (at - SHOPS[1]) * cmath.rect(1, math.radians(turn)), turn)
    evening.wait(2)
    discard(evening, "3C", 15, 20)
    assert evening.story == ["Anne discarded 3♣"]
    assert {name: evening.rig.match.layout[name] for name in areas} == areas


def test_spades_that_are_pushed_together_after_a_kill_are_no_new_throw(evening):
    evening.show("6S", "3S", "10S")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    for card, off, angle in ("6S", -12 - 9j, 24), ("3S", -4, 14), ("10S", -23 + 22j, 25):
        slide(evening, card, SHOW + off, angle)
    evening.wait(2)
    discard(evening, "8D", 12, 20)
    assert evening.story[1:] == ["Cora discarded 8♦"]


def test_spent_spades_that_are_out_of_sight_for_a_while_are_no_new_throw(evening):
    evening.show("6S", "10S")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    evening.take("6S", "10S")
    evening.wait(2)
    evening.show("6S", "10S")
    evening.wait()
    slide(evening, "6S", SHOW + 20j, 30)
    discard(evening, "8D", 12, 20)
    assert evening.story[1:] == ["Cora discarded 8♦"]


def test_a_card_of_the_shop_that_is_offered_is_refused(evening):
    slide(evening, "9C", SHOW)
    evening.press("Trade", "No")
    assert evening.screen[:2] == ["Not allowed", "9♣ belongs in the shop"]


def test_a_spent_spade_that_is_shown_again_later_is_refused(evening):
    evening.show("6S", "10S")
    evening.press("Kill", "Bart")
    evening.hold_ok()
    evening.take("6S", "10S")
    evening.wait()
    evening.show("9S", "6S")
    evening.press("Kill")
    assert evening.screen[:2] == ["Not allowed", "6♠ belongs in the pile"]


def test_a_heap_of_spades_that_may_hide_one_is_asked_about_and_not_refused(evening):
    for card, at, angle in ("2S", 510 + 303j, 26), ("AS", 516 + 327j, -82), ("9S", 542 + 265j, 52):
        evening.lay(card, at, angle)
    evening.press("Kill")
    evening.wait(3)
    assert evening.rig.screen.id == "shown"


def test_a_bought_card_that_rests_in_the_show_area_is_no_offer(evening):
    slide(evening, "4H", SHOW + 20, 30)
    evening.lay("9D", SHOPS[0])
    evening.wait(2)
    evening.take("4H")
    evening.wait()
    discard(evening, "3C", 15, 20)
    assert evening.story == ["Anne bought 4♥ with 9♦", "Bart discarded 3♣"]


def test_a_payment_that_had_to_be_keyed_in_is_watched_where_it_lies(evening):
    evening.take("4H")
    evening.lay("9D", SHOPS[9])
    evening.press("Trade", "Yes")
    evening.key_in("9D")
    evening.wait(2)
    evening.swap(take="9D", give="10C")
    evening.wait(2)
    assert evening.story == ["Anne bought 4♥ with 9♦", "Bart bought 9♦ with 10♣"]


@pytest.mark.parametrize("off", [58 + 10j, 45 - 8j])
def test_a_back_that_is_pushed_against_the_pile_is_no_move(evening, off):
    discard(evening, "3C", -6 + 9j, 20)
    evening.lay("BACK", PILE + off, 3)
    evening.wait(4)
    assert evening.rig.screen.id != "turn-doubt"
    evening.take("BACK")
    evening.wait()
    discard(evening, "5H", 5 - 12j, -20)
    assert evening.story == ["Anne discarded 3♣", "Bart discarded 5♥"]


def test_an_offer_that_is_pushed_to_the_partner_is_no_second_trade(evening):
    evening.show("9H")
    evening.press("Trade", "Drake")
    slide(evening, "9H", SHOW + 22 - 14j, 35)
    evening.wait()
    evening.take("9H")
    evening.press("Done")
    discard(evening, "3C", 15, 20)
    assert evening.story == ["Anne traded 9♥ with Drake", "Bart discarded 3♣"]


def test_the_joker_alone_is_the_start_of_a_death_and_no_offer(evening):
    evening.show("JOKER")
    evening.wait()
    evening.rig.tap(Key.OK)
    evening.wait(4)
    assert evening.screen[1] == "Show the Joker and two cards"


def test_the_joker_may_be_left_lying_when_the_game_starts(tmp_path):
    evening = Evening(tmp_path)
    evening.deal_up_to_the_pile()
    evening.lay(TOP, PILE)
    evening.press("OK", "Start")
    evening.wait(2)
    evening.take("JOKER")
    discard(evening, "3C", 15, 20)
    assert evening.story == ["Anne discarded 3♣"]


def test_the_last_games_spades_may_be_left_lying_in_a_rematch(evening):
    evening.show("7S", "5S")
    evening.press("Kill", "Cora")
    evening.hold_ok()
    evening.press("Rematch")
    evening.take_roles()
    evening.press("OK", "Start")
    discard(evening, "3C", 15, 20)
    assert evening.story == ["Anne discarded 3♣"]


@pytest.fixture
def shuffling(evening):
    """Bart's 8♥ has emptied the deck, and Done has been pressed before anybody has touched 7♦ and 3♣ beneath it."""
    evening.rig.match.play(Correction(deck=1))
    evening.rig.menu("Correct")
    evening.rig.tap(Key.BACK)
    discard(evening, "3C", -14 + 6j, 25)
    discard(evening, "8H", 12 - 4j, -20)
    evening.wait(2)
    evening.press("Done")
    return evening


@pytest.mark.parametrize(("card", "at"), [("3C", PILE + 25 + 20j), ("BACK", PILE + 8), ("3C", SHOW)])
def test_cards_that_show_on_their_way_to_the_new_deck_are_no_moves(shuffling, card, at):
    shuffling.take("7D", "3C")
    shuffling.lay(card, at, 40)
    shuffling.wait(3)
    shuffling.take(card)
    shuffling.wait()
    discard(shuffling, "5S", -10, 15)
    assert shuffling.story[-2:] == ["Bart discarded 8♥", "Cora discarded 5♠"]


def test_a_card_of_the_old_pile_can_still_be_played_at_once_if_the_shuffle_came_sooner(shuffling):
    shuffling.take("7D", "3C")
    shuffling.wait()
    discard(shuffling, "3C", -10, 15)
    shuffling.press("Discard", "Yes")
    assert shuffling.story[-1] == "Cora discarded 3♣"


def test_a_card_that_is_drawn_from_the_new_deck_counts_in_a_claim(shuffling):
    shuffling.take("7D", "3C")
    shuffling.wait()
    shuffling.show("10H", "7D", "9H")
    shuffling.wait()
    shuffling.rig.menu("20 hearts")
    shuffling.wait(3)
    assert shuffling.screen[:2] == ["Not allowed", "7♦ is not a heart"]


def test_a_payment_with_a_card_of_the_old_pile_is_seen(shuffling):
    shuffling.take("7D", "3C")
    shuffling.swap(take="4H", give="7D")
    shuffling.wait(2)
    assert shuffling.story[-1] == "Cora bought 4♥ with 7♦"
