"""The orders to shuffle and to lay a new shop, under the camera, with whatever comes between them and their answer."""

from companion.games.davy_jones.players.cloth import PILE
from companion.games.davy_jones.rules.moves import Correction
from companion.ui.events import Key
from tests.games.davy_jones.tables import Evening


def lay_a_dead_hand(folder):
    it = Evening(folder).deal(5, victims_hand="shop")
    it.show("7S", "5S")
    it.wait()
    it.press("Kill", "Bart")
    it.hold_ok()
    it.take("7S", "5S")
    it.wait()
    it.show("2C", "3C", "4C")
    it.wait()
    it.press("OK")
    it.take("2C", "3C", "4C")
    it.lay_shop("2C", "3C", "4C", first=3)
    it.wait()
    assert it.rig.screen.id == "new-shop"
    return it


def discard_on_an_empty_deck(it):
    it.rig.match.play(Correction(deck=0))
    it.rig.menu("Correct")  # so that the dialog catches up
    it.rig.tap(Key.BACK)
    it.wait()
    it.lay("3C", PILE + 8, 15)
    for _ in range(50):
        it.wait(0.2)
        if it.rig.screen.id == "called":
            return
    raise AssertionError(it.screen)


def test_a_dead_hand_that_is_moved_in_one_piece_is_no_knock_though_the_next_move_is_made(tmp_path):
    it = lay_a_dead_hand(tmp_path)
    it.swap("4H", "8H")
    it.wait(3)
    assert it.story[-1] == "Cora bought 4♥ with 8♥"


def test_a_new_shop_is_still_sought_after_a_skipped_turn(tmp_path):
    it = lay_a_dead_hand(tmp_path)
    it.rig.menu("Skip")
    it.press("Yes", "OK")
    it.swap("3C", "8H")
    it.wait(3)
    assert it.story[-1] == "Drake bought 3♣ with 8♥"


def test_the_menu_in_the_second_after_a_call_does_not_lose_the_shuffle(evening):
    discard_on_an_empty_deck(evening)
    evening.rig.menu("Correct")
    evening.rig.tap(Key.BACK)
    assert evening.rig.screen.id == "reshuffle"


def test_an_old_top_that_peeps_out_through_a_power_cut_at_the_shuffle_is_no_discard(evening, tmp_path):
    discard_on_an_empty_deck(evening)
    evening.wait(2)
    again = Evening(tmp_path / "box")
    again.stage, again.cards = evening.stage, evening.cards
    again.wait(2)
    again.take("7D")
    again.wait(3)
    again.press("Done")
    again.swap("4H", "8H")
    again.wait(3)
    assert again.story[-2:] == ["Anne discarded 3♣", "Bart bought 4♥ with 8♥"]
