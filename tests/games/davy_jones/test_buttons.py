"""The game with no camera."""

import re

import pytest

from companion.games.davy_jones.rules.moves import Correction
from companion.shell.coach import TIP_SECONDS
from companion.storage import journal
from companion.ui.events import Key
from companion.ui.layout import lay_out
from tests.games.davy_jones.tables import Buttons


def test_a_game_with_every_kind_of_move_is_finished_by_buttons_alone(buttons):
    buttons.press("Trade", "Buy 4♥")
    buttons.key_in("9D")
    buttons.press("Trade", "Trade with Drake", "Done")
    buttons.discard("3C")
    buttons.rig.menu("Joker death")
    buttons.key_in("5D", "8C")
    buttons.press("Anne")
    buttons.hold_ok()
    assert buttons.screen == ["A new shop", "Joker under the pile.", "Lay 5♦ 8♣ as a shop"]
    buttons.press("OK")
    buttons.kill("Bart", "7S", "5S")
    buttons.rig.menu("20 hearts")
    buttons.key_in("10H", "9H", "2H")
    buttons.press("Cora")
    buttons.hold_ok()
    assert buttons.screen[:3] == ["Davy Jones wins", "Cora was Davy Jones", "10♥ 9♥ 2♥ make 21"]
    judged = journal.judge(buttons.rig.record)
    assert (judged.foul, judged.history.outcome.winner) == (None, "davy")
    assert [line["move"] for line in judged.history.lines] == ["buy", "trade", "discard", "joker", "kill", "claim"]


def test_previous_next_ok_and_back_are_enough(buttons):
    for key in (Key.PREVIOUS, Key.OK):
        buttons.rig.tap(key)
    buttons.key_in("7S", "5S")
    buttons.press("Cora")
    buttons.hold_ok()
    assert buttons.screen[:3] == ["The hunters win", "Cora was Davy Jones", "Killed by Anne"]


def test_the_killer_starts_the_rematch(buttons):
    buttons.discard("3C")
    buttons.kill("Cora", "7S", "5S")
    buttons.press("Rematch")
    assert buttons.screen[0] == "Pass to Anne"
    assert buttons.rig.match.header.first == 2


def test_a_discard_of_the_piles_own_card_is_not_told_to_go_there(buttons):
    buttons.discard("7D")
    assert buttons.screen == ["Not allowed", "7♦ is already in the pile", "Take it back"]


def test_a_refusal_names_the_rule_and_can_be_fixed_or_overruled(buttons):
    buttons.press("Trade", "Buy 9♣")
    buttons.key_in("6D")
    assert buttons.screen == ["Not allowed", "6♦ cannot buy 9♣", "Swap them back"]
    buttons.press("Fix", "9♣")
    buttons.key_in("8D")
    buttons.press("Allow")
    assert buttons.story == ["Anne bought 9♣ with 8♦ (allowed)"]
    assert journal.judge(buttons.rig.record).foul is None


def test_a_doubt_can_be_settled_while_a_card_lies_twice_by_the_tables_leave(buttons):
    buttons.discard("9C")
    buttons.press("Allow")
    buttons.discard("7D")
    assert buttons.screen[0] == "Was 7♦ bought?"
    buttons.press("Yes")
    assert buttons.story[-1] == "Bart discarded 7♦"


def test_a_tap_reveals_nothing(buttons):
    buttons.press("Kill")
    buttons.key_in("7S", "5S")
    buttons.press("Cora")
    buttons.rig.tap(Key.OK)
    assert buttons.screen == ["Reveal Cora?", "Anne throws", "7♠ 5♠", "7+5=12", "Hold OK to reveal"]
    buttons.rig.tap(Key.BACK)
    assert buttons.story == []


def test_a_partner_with_nothing_to_offer_costs_no_turn(buttons):
    buttons.press("Trade", "Trade with Bart")
    buttons.rig.tap(Key.BACK)
    assert (buttons.screen[0], buttons.story) == ("Anne's turn", [])


def test_a_pick_that_is_keyed_in_is_only_called_fair_or_unfair(buttons):
    buttons.press("Trade", "Trade with Bart", "Check", "6", "8")
    assert buttons.screen[1] == "That trade is unfair"
    buttons.press("Retry", "Check", "6", "5")
    assert buttons.screen[0] == "A fair trade"
    buttons.press("OK")
    assert buttons.rig.match.lines == [{"move": "trade", "seat": 1, "partner": 2}]
    assert not any(screen.title.startswith("Card") for screen in buttons.rig.shown)


@pytest.mark.parametrize(("side", "said"), [("Up to it", "A fair trade"), ("Over it", "Not allowed")])
def test_a_pick_is_checked_with_one_key_a_card_so_that_no_clicks_can_be_counted(buttons, side, said):
    buttons.press("Trade", "Trade with Bart", "Check")
    before = buttons.rig.presses
    buttons.press("9", side)
    assert (buttons.screen[0], buttons.rig.presses - before) == (said, 2)


def test_a_role_that_does_not_fit_stays_revealed_and_play_goes_on(buttons):
    buttons.rig.menu("Joker death")
    buttons.key_in("5D", "8C")
    buttons.press("Cora")
    buttons.hold_ok()
    assert buttons.screen[0] == "Anne's turn"
    assert (buttons.table.roles, buttons.table.dead) == ({3: "davy"}, set())


def test_undoing_a_kill_leaves_the_role_public_and_offers_new_ones(buttons):
    buttons.kill("Bart", "7S", "5S")
    buttons.rig.menu("Undo")
    buttons.press("Yes", "Yes")
    assert buttons.screen == ["Undone", "Anne takes 7♠ 5♠ back, and Bart their hand", "Put the 2 drawn on the deck"]
    buttons.press("OK")
    assert (buttons.table.roles, buttons.table.dead) == ({2: "hunter"}, set())
    buttons.press("Yes")
    buttons.take_roles()
    assert (buttons.screen[0], buttons.table.roles) == ("Anne's turn", {})


def test_new_roles_are_handed_out_in_full_whatever_interrupts_them(buttons, tmp_path):
    buttons.kill("Bart", "7S", "5S")
    buttons.rig.menu("Undo")
    buttons.press("Yes", "Yes")
    buttons.rig.tap(Key.BACK)
    buttons.press("Yes")
    buttons.rig.look_at_role()
    buttons.press("Next")
    for _ in range(2):
        buttons.rig.tap(Key.BACK)
    assert buttons.screen[0] == "Pass to Bart"
    assert Buttons(tmp_path).screen[0] == "Pass to Anne"


def test_the_set_up_goes_on_with_the_roles_that_were_dealt(tmp_path):
    buttons = Buttons(tmp_path)
    buttons.rig.start("davy-jones", ["Anne", "Bart", "Cora"])
    buttons.rig.look_at_role()
    buttons.press("Next")
    buttons.rig.tap(Key.BACK)
    buttons.press("Go on")
    assert buttons.screen[0] == "Pass to Bart"


def test_neither_the_menu_nor_a_power_cut_loses_a_trade(buttons, tmp_path):
    buttons.press("Trade", "Trade with Bart")
    buttons.rig.menu("Peek")
    buttons.press("Bart")
    buttons.take_roles()
    assert buttons.screen[0] == "Blind trade"
    again = Buttons(tmp_path)
    again.press("Done")
    assert (again.screen[0], again.story[-1]) == ("Bart's turn", "Anne traded with Bart")


def test_a_later_peek_is_announced(buttons):
    buttons.rig.menu("Peek")
    buttons.press("Bart")
    buttons.take_roles()
    assert buttons.screen[:2] == ["Anne's turn", "Bart's role was looked at"]


def test_a_turn_can_be_skipped_and_the_table_corrected(buttons):
    buttons.rig.menu("Skip")
    buttons.press("Yes")
    buttons.rig.menu("Correct")
    buttons.press("9♣")
    buttons.key_in("9S")
    assert (buttons.screen[0], buttons.table.shop) == ("Bart's turn", ("4H", "9S", "2D"))


def test_the_box_calls_the_reshuffle_and_then_lets_buried_cards_be_played(tmp_path):
    buttons = Buttons(tmp_path).deal(players=7)
    cards = [card for card in buttons.table.unseen if card != "JOKER"][:17]
    for card in cards:
        buttons.discard(card)
    assert buttons.screen[0] == "The deck is empty"
    buttons.press("Done")
    buttons.discard(cards[0])
    assert (buttons.table.top, buttons.table.deck) == (cards[0], 15)


@pytest.mark.parametrize(("hand", "burial"), [("pile", "Spades and hand"), ("shop", "Spades")])
def test_a_kill_that_empties_the_deck_buries_then_shuffles_then_draws_once(tmp_path, hand, burial):
    buttons = Buttons(tmp_path).deal(players=7, victims_hand=hand)
    buttons.rig.match.play(Correction(deck=1))
    buttons.kill("Bart", "7S", "5S")
    assert buttons.screen[1] == f"{burial} under the pile. Shuffle all but 7♦. Then draw 2"
    assert not lay_out(buttons.rig.screen).clipped
    buttons.press("Done")
    assert "Bart was a hunter" in buttons.rig.text and not re.search("draw|under the pile", buttons.rig.text)


@pytest.mark.parametrize("answer", ["Done", "Not yet"])
def test_the_shuffle_is_called_again_after_the_menu_until_it_is_answered(tmp_path, answer):
    buttons = Buttons(tmp_path).deal()
    buttons.rig.match.play(Correction(deck=0))
    buttons.discard("3C")
    buttons.rig.menu("Correct")
    buttons.rig.tap(Key.BACK)
    assert buttons.rig.screen.id == Buttons(tmp_path).rig.screen.id == "reshuffle"
    buttons.press(answer)
    assert buttons.rig.screen.id == Buttons(tmp_path).rig.screen.id == "turn"


def test_a_restart_calls_the_shuffle_again_until_it_is_done(tmp_path):
    buttons = Buttons(tmp_path).deal()
    buttons.rig.match.play(Correction(deck=0))
    buttons.discard("3C")
    again = Buttons(tmp_path)
    assert again.screen == buttons.screen and again.rig.screen.id == "reshuffle"
    again.press("Done")
    assert again.rig.screen.id == Buttons(tmp_path).rig.screen.id == "turn"


def test_a_restart_calls_for_a_new_shop_again(tmp_path):
    buttons = Buttons(tmp_path).deal()
    buttons.rig.menu("Joker")
    buttons.key_in("5D", "8C")
    buttons.press("Bart")
    buttons.hold_ok()
    assert Buttons(tmp_path).screen == buttons.screen == ["A new shop", "Joker under the pile.", "Lay 5♦ 8♣ as a shop"]


def test_real_role_cards_are_pressed_in(tmp_path):
    buttons = Buttons(tmp_path).deal(roles="cards")
    buttons.kill("Drake", "7S", "5S")
    buttons.press("Davy")
    assert buttons.screen[:2] == ["The hunters win", "Drake was Davy Jones"]
    assert not list(tmp_path.glob("vault/*"))


def test_a_dead_hand_can_become_a_shop(tmp_path):
    buttons = Buttons(tmp_path).deal(victims_hand="shop")
    buttons.kill("Bart", "7S", "5S")
    assert "Anne draws 2" in buttons.screen[1]
    buttons.press("OK")
    buttons.key_in("AH", "3D", "6C")
    buttons.press("OK")
    assert (buttons.screen[0], buttons.table.shop[3:]) == ("Cora's turn", ("AH", "3D", "6C"))


def peek(buttons, name):
    buttons.rig.menu("Peek")
    buttons.press(name)
    buttons.take_roles()


def test_a_peek_leaves_the_order_to_draw_on_the_screen(buttons, tmp_path):
    buttons.kill("Bart", "7S", "5S")
    peek(buttons, "Drake")
    told = ["Drake's role was looked at", "Bart was a hunter", "Spades and hand under the pile. Anne draws 2"]
    assert buttons.screen[1:] == Buttons(tmp_path).screen[1:] == told


def test_no_tip_hides_the_order_to_draw_after_a_peek(buttons):
    buttons.rig.box.evening.start_coaching()
    buttons.kill("Bart", "7S", "5S")
    peek(buttons, "Drake")
    buttons.rig.wait(TIP_SECONDS + 1)
    assert "Anne draws 2" in buttons.rig.text


def test_a_peek_leaves_the_last_move_on_the_screen(buttons):
    buttons.discard("3C")
    peek(buttons, "Drake")
    assert buttons.screen[1:3] == ["Drake's role was looked at", "Anne discarded 3♣"]


def test_a_peek_does_not_bring_back_an_order_to_draw_that_was_carried_out_before_an_undo(buttons):
    buttons.kill("Bart", "7S", "5S")
    buttons.discard("3C")
    buttons.rig.menu("Undo")
    buttons.press("Yes", "OK")
    peek(buttons, "Drake")
    assert "draws" not in buttons.rig.text


def correct(buttons, wrong, really):
    buttons.rig.menu("Correct")
    buttons.press(wrong)
    buttons.key_in(really)


def test_no_correction_puts_the_joker_in_a_shop_unless_the_table_allows_it(buttons):
    correct(buttons, "9♣", "JOKER")
    assert buttons.screen[:2] == ["Not allowed", "The Joker is never for sale"]
    buttons.press("Retry")
    assert buttons.story == []
    correct(buttons, "9♣", "JOKER")
    buttons.press("Allow")
    correct(buttons, "4♥", "5H")
    correct(buttons, "7♦", "8D")
    assert buttons.table.face_up == ("5H", "JOKER", "2D", "8D")
    assert [line.get("allowed", False) for line in buttons.rig.match.lines] == [True, False, False]


def test_a_correction_may_put_the_joker_on_the_pile(buttons):
    correct(buttons, "7♦", "JOKER")
    assert buttons.table.top == "JOKER"


def test_a_saved_game_that_was_corrected_to_have_the_joker_in_a_shop_is_resumed(buttons, tmp_path):
    with buttons.rig.record.open("a") as record:
        record.write('{"move":"correct","shop":["4H","JOKER","2D"]}\n')
    assert Buttons(tmp_path).table.shop == ("4H", "JOKER", "2D")
