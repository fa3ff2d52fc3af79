"""Plain moves with no press, through rendered frames and the real recogniser."""

import pytest

from companion.games.davy_jones.players.cloth import PILE
from companion.replay.replaying import replay
from companion.simulator.props import Hand
from companion.storage.store import Store
from companion.ui.events import Key
from tests.games.davy_jones.tables import SHOP, TOP, Evening

PROMPTLY = 1.5


def test_a_buy_a_discard_and_a_buy_from_the_pile_are_each_called_promptly(evening):
    evening.swap(take="4H", give="9D")
    evening.wait(PROMPTLY)
    assert evening.story == ["Anne bought 4♥ with 9♦"]
    evening.lay("8C", PILE + 7 - 5j, angle=12)
    evening.wait(PROMPTLY)
    assert evening.story[1:] == ["Bart discarded 8♣"]
    evening.take("8C")
    evening.lay("10H", PILE - 6 + 4j, angle=-8)
    evening.wait(PROMPTLY)
    assert evening.story[2:] == ["Cora bought 8♣ with 10♥"]
    assert (evening.rig.presses, evening.rig.questions) == (0, 0)


def test_a_press_after_the_call_only_confirms_it_and_the_next_one_is_a_trade(evening):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.press("Trade")
    assert (evening.rig.screen.id, len(evening.story)) == ("turn", 1)
    evening.press("Trade")
    assert evening.rig.screen.id == "partner"


def test_a_foul_with_no_press_is_asked_about_and_refused_only_after_one(evening):
    evening.swap(take="9C", give="6D")
    evening.wait(20)
    assert (evening.rig.screen.id, evening.story) == ("turn-doubt", [])
    assert not any(screen.tone == "refusal" for screen in evening.rig.shown)
    evening.press("Trade")
    assert evening.screen[1] == "6♦ cannot buy 9♣"


@pytest.mark.parametrize(("key", "story"), [("Trade", "Anne bought 7♦ with 9♥"), ("Discard", "Anne discarded 9♥")])
def test_a_card_laid_squarely_that_could_buy_the_top_waits_for_a_key(evening, key, story):
    evening.lay("9H", PILE)
    evening.wait(4)
    assert (evening.rig.screen.id, evening.story) == ("turn-doubt", [])
    evening.press(key)
    assert evening.story == [story]


def test_nothing_is_called_while_a_hand_is_on_the_card(evening):
    evening.lay("3C", PILE + 10, angle=20)
    hand = evening.stage.lay(Hand(1), PILE.real + 30, PILE.imag + 95)
    evening.wait(3)
    assert (evening.rig.screen.id, evening.story) == ("turn-hand", [])
    evening.stage.remove(hand)
    evening.wait(PROMPTLY)
    assert evening.story == ["Anne discarded 3♣"]


def test_an_undone_move_is_not_called_again_while_its_cards_lie_there(evening):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.rig.menu("Undo")
    evening.press("Yes", "OK")
    evening.wait(10)
    assert (evening.story, evening.rig.questions) == ([], 0)
    evening.swap(take="9D", give="4H")
    evening.wait()
    evening.swap(take="2D", give="9D")
    evening.wait()
    assert evening.story == ["Anne bought 2♦ with 9♦"]


def test_cards_in_the_show_area_wait_for_their_declaration(evening):
    evening.show("7S", "5S")
    evening.wait(10)
    assert (evening.rig.screen.id, evening.story) == ("turn", [])


def test_a_neighbour_is_picked_by_one_key(evening):
    evening.show("10C")
    evening.press("Trade")
    assert evening.rig.screen.keys == ("Bart", "Cora", "Drake")
    evening.rig.tap(Key.C)
    assert evening.rig.screen.about[:2] == (1, 4)


def test_a_clash_with_the_hand_memory_is_a_question_that_cites_what_all_saw(evening):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.lay("4H", PILE + 9, angle=25)
    evening.wait(4)
    evening.press("Discard")
    assert (evening.screen[0], evening.screen[-1]) == ("I read 4♥. Right?", "But Anne bought 4♥")
    evening.press("Yes")
    assert evening.story[-1] == "Bart discarded 4♥"


def test_the_menu_turns_it_off_for_good(tmp_path):
    evening = Evening(tmp_path)
    evening.press("Hands-free", "Wait for a press")
    evening.deal()
    evening.swap(take="4H", give="9D")
    evening.wait(10)
    assert (evening.story, evening.rig.questions) == ([], 0)
    evening.press("Trade")
    assert len(evening.story) == 1
    assert not Store(tmp_path).hands_free


def test_a_saved_misread_holds_the_move_that_was_called_though_pictures_have_come_since(evening):
    evening.swap(take="4H", give="9D")
    evening.wait()
    evening.stage.lay(Hand(1), PILE.real, PILE.imag + 150)
    evening.wait()
    folder = evening.rig.box.recorder.save_last_move(evening.rig.now)
    assert "from 1" in (folder / "presses.txt").read_text()
    assert replay(folder).story == ("Anne bought 4♥ with 9♦",)


def test_a_late_press_for_an_offer_picks_no_partner(evening):
    evening.show("10D")
    evening.wait()
    evening.take("10D")
    evening.wait()
    evening.press("Discard")
    evening.wait()
    assert evening.rig.screen.title == "Anne's trade"
    evening.rig.tap(Key.A)
    assert evening.rig.screen.id == "partner"


def test_a_card_that_lies_there_as_a_trade_is_called_off_is_not_called_for_the_trader(evening):
    evening.press("Trade")
    evening.wait()
    evening.press("Bart")
    evening.lay("3C", PILE + 10, angle=20)
    evening.rig.tap(Key.BACK)
    evening.wait(3)
    assert evening.story == []
    evening.press("Discard")
    assert evening.story == ["Anne discarded 3♣"]


def test_the_move_after_a_trade_that_came_to_nothing_needs_no_press(evening):
    evening.press("Trade")
    evening.wait()
    evening.press("Bart")
    evening.rig.tap(Key.BACK)
    evening.wait()
    evening.lay("3C", PILE + 10, angle=20)
    evening.wait(PROMPTLY)
    assert evening.story == ["Anne discarded 3♣"]


@pytest.mark.parametrize(("card", "words"), [("4H", "I cannot see 4♥"), ("7D", "I cannot see 7♦")])
def test_a_card_that_is_moved_out_of_its_area_is_missed_until_it_comes_back(evening, card, words):
    thing = evening.cards[card]
    home = thing.x, thing.y
    evening.stage.slide(thing, 650, 40)
    evening.wait(4)
    assert words in evening.screen and evening.rig.questions == 0
    evening.stage.slide(thing, *home)
    evening.wait()
    assert words not in evening.screen and evening.story == []


def test_ok_finds_a_card_of_the_shop_that_was_moved_away_and_its_next_buy_is_called(evening):
    evening.stage.slide(evening.cards["4H"], 640, 70)
    evening.wait(4)
    evening.rig.tap(Key.OK)
    evening.wait(12)
    evening.swap(take="4H", give="9D")
    evening.wait(PROMPTLY)
    assert evening.story == ["Anne bought 4♥ with 9♦"]


@pytest.mark.parametrize(("answer", "last"), [("Yes", "Cora discarded 3♣"), ("No", "Bart discarded 3♣")])
def test_an_offer_that_comes_and_goes_twice_may_have_been_offered_on(evening, answer, last):
    for _ in range(2):
        evening.show("10C")
        evening.wait()
        evening.take("10C")
        evening.wait()
    evening.lay("3C", PILE + 7 - 5j, angle=12)
    evening.wait()
    evening.press("Discard", "Bart")
    assert evening.screen[0] == "Did Bart trade?"
    evening.wait()
    evening.press(answer, *["Cora"] * (answer == "Yes"))
    assert evening.story[-1] == last


def test_with_no_show_area_the_box_does_not_promise_to_call_the_move(tmp_path):
    it = Evening(tmp_path)
    it.sit_down()
    it.press("Skip")
    it.lay_shop(*SHOP)
    it.press("OK")
    it.lay(TOP, PILE)
    it.press("OK")
    assert "key in every move" in it.rig.screen.text
    it.press("Skip", "Start")
    assert "Move, then press" in it.rig.screen.text
