"""Tables that leave the beaten track: cards that cannot be read, and the menu in the middle of things."""

import shutil

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.simulator.props import Hand
from companion.ui.events import Key
from tests.games.davy_jones.tables import SHOP, TOP, Buttons, Evening


def test_a_card_with_no_index_is_asked_about_even_where_it_cannot_be_the_joker(evening):
    evening.rig.menu("Key in")
    evening.press("Discard")
    evening.key_in("JOKER")
    evening.lay("JOKER", PILE + 8, angle=20)
    evening.wait()
    evening.lay("BACK", PILE - 6, angle=-15)
    evening.press("Discard")
    assert evening.rig.screen.id == "laid"
    evening.press("Fix")
    evening.key_in("3C")
    assert evening.story[-1] == "Bart discarded 3♣"


def test_an_undone_move_is_not_called_again_because_a_hand_hid_it(evening):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.rig.menu("Undo")
    evening.press("Yes")
    hand = evening.stage.lay(Hand(1), SHOPS[0].real, SHOPS[0].imag + 20)
    evening.press("OK")
    evening.stage.remove(hand)
    evening.wait(3)
    assert evening.story == []


def test_a_trade_outlasts_a_correction_from_the_menu(buttons):
    buttons.press("Trade", "Trade with Bart")
    buttons.rig.menu("Correct the table")
    buttons.press("4♥")
    buttons.key_in("5H")
    buttons.press("Done")
    assert buttons.story[-1] == "Anne traded with Bart"


def test_names_that_a_key_cannot_tell_apart_are_only_listed(tmp_path):
    table = Buttons(tmp_path)
    table.rig.start("davy-jones", ["Anne", "Christina", "Christine"])
    table.take_roles()
    table.press("OK")
    table.key_in(*SHOP, TOP)
    table.press("Start", "Kill")
    table.key_in("7S", "5S")
    assert (table.screen[1:], table.rig.screen.keys) == (["Christina", "Christine"], ())


@pytest.mark.parametrize("off", [0, 9])
def test_a_move_in_doubt_is_not_passed_over_for_the_next(evening, off):
    evening.lay("9H", PILE)
    evening.wait(4)
    evening.lay("3C", PILE + off, angle=3 * off)
    evening.wait(4)
    assert evening.story == []
    evening.press("Discard")
    assert evening.screen[0] == "Was 7♦ taken?"


def test_the_audit_passes_over_the_role_card_that_ended_the_game(tmp_path):
    evening = Evening(tmp_path).deal(roles="cards")
    evening.show("7S", "5S")
    evening.press("Kill", "Cora")
    evening.hold_ok()
    evening.take("7S", "5S")
    evening.show("JH", "3D")
    evening.wait()
    evening.rig.menu("Audit")
    evening.press("Laid")
    assert evening.screen == ["Anne has", "3♦"]


def test_an_undone_move_is_not_called_again_after_a_power_cut(evening, tmp_path):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.rig.menu("Undo")
    evening.press("Yes")
    resumed = Evening(shutil.copytree(tmp_path / "box", tmp_path / "cut"))
    resumed.stage = evening.stage
    assert resumed.screen == evening.screen
    resumed.press("OK")
    resumed.wait(3)
    assert (resumed.rig.screen.id, resumed.story) == ("turn", [])


def test_backing_out_of_a_trade_that_had_no_press_gives_the_trader_no_other_move(evening):
    evening.show("10C")
    evening.wait()
    evening.take("10C")
    evening.lay("3C", PILE + 9, angle=25)
    evening.press("Discard")
    assert evening.screen[0] == "Anne's trade"
    evening.rig.tap(Key.BACK)
    evening.wait(3)
    assert evening.story == []


def test_a_card_that_is_fixed_to_the_one_laid_after_it_is_no_move(evening):
    evening.rig.menu("Key in a move")
    evening.kill("Bart", "7S", "5S")
    evening.lay("5S", PILE + 35j, angle=80)
    evening.wait(2)
    evening.take("7D")
    evening.lay("10D", PILE - 15j)
    evening.press("Trade")
    assert evening.screen[0] == "Was 5♠ played?"
    evening.press("Fix")
    evening.key_in("10D")
    evening.wait(3)
    assert (evening.story[1:], evening.rig.screen.id) == (["Cora bought 7♦ with 10♦"], "turn")
