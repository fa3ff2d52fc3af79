"""Moves that nobody presses for."""

import pytest

from companion.games.jolly_roger.players.board import MARKET_ROW
from companion.simulator.props import Glass, Hand
from companion.ui.events import Key
from tests.games.jolly_roger.evening import undo

SPLIT = "R1 R2 | B1 B2 B3"
CALLED_SECONDS = 1.5
STILL = 0.4  # of which this much has passed when the evening has moved a card


@pytest.fixture
def table(evening):
    return lambda *moves: evening(*moves, hands_free=True)


def leave(it):
    it.rig.wait(CALLED_SECONDS - STILL)


def test_a_whole_round_takes_no_press(table):
    it = table()
    it.split(SPLIT)
    leave(it)
    assert it.rig.screen.title == "Bart: choose\t1/8"
    it.play("R1 red", "R2 down green")
    leave(it)
    assert it.rig.screen.title == "Anne: play\t1/8"
    it.play("B1 blue", "B2 blue", "B3 chest")
    leave(it)
    assert (it.table.round, it.table.chest(1), it.table.strength(2, "green"), it.rig.presses) == (2, ("B3",), 1, 0)


def test_a_divider_may_regroup_and_a_player_think_again(table):
    it = table()
    it.split(SPLIT)
    leave(it)
    cards = sorted(it.board.loose, key=lambda card: card.name)
    it.board.spread([cards[:4], cards[4:]])
    it.rig.wait(CALLED_SECONDS)
    assert sorted(map(len, it.table.piles)) == [1, 4]
    restore = it.board.snapshot()
    it.play("R2 down green", seat=2)
    restore()
    it.play("R2 red", seat=2)
    leave(it)
    assert (it.table.turn, it.table.strength(2, "red"), it.table.strength(2, "green")) == (1, 2, 0)


def test_a_late_press_only_confirms(table):
    it = table()
    it.split(SPLIT)
    leave(it)
    it.rig.tap(Key.B)
    assert it.table.phase == "choose"
    it.play("R1 red")
    leave(it)
    for key in (Key.B, Key.OK):
        it.rig.tap(key)
    it.play("R2 red")
    leave(it)
    it.play("B1 green")
    it.ok()
    assert (it.table.strength(2, "red"), it.rig.screen.id) == (3, "play")
    assert {screen.id for screen in it.rig.shown} <= {"", "split", "choose", "play"}


def test_a_foul_is_refused_only_after_the_press_that_the_box_asks_for(table):
    it = table(SPLIT, "take 1")
    it.play("R1 red", "R2 green")
    it.rig.wait(30)
    assert (it.rig.screen.title, it.table.hand) == ("Bart: done? OK\t1/8", ("R1", "R2"))
    it.ok()
    assert it.rig.screen.id == "refusal"


def test_a_split_that_may_hold_a_spent_card_waits_for_a_press(table):
    it = table("KRAKEN | R1 R2 R3 B1", "take 1", "kraken", "R1 red", "R2 red", "R3 red", "B1 blue")
    it.split("G1 G2 Y1 Y2 | KRAKEN")
    it.rig.wait(5)
    assert it.rig.screen.title == "Bart: done? OK\t2/8"
    it.ok()
    assert it.table.phase == "choose"


def test_nothing_is_called_until_the_hand_has_gone(table):
    it = table(SPLIT, "take 1")
    hand = it.board.lay(Hand(2), 300 + MARKET_ROW * 0.5j, -90)
    it.play("R1 red", "R2 red")
    it.rig.wait(2)
    assert it.table.turn == 2
    it.stage.remove(hand)
    it.rig.wait(CALLED_SECONDS)
    assert it.table.turn == 1


@pytest.mark.parametrize("restart", [False, True])
def test_an_undone_turn_is_not_called_again_until_its_cards_have_moved(table, restart):
    it = table(SPLIT, "take 1")
    it.play("R1 red")
    restore = it.board.snapshot()
    it.play("R2 red")
    leave(it)
    undo(it.rig)
    if restart:
        it.rig.close()
        it.restart()
    it.rig.wait(10)
    assert it.table.hand == ("R1", "R2")
    restore()
    it.rig.wait(STILL)
    it.play("R2 chest")
    leave(it)
    assert (it.table.turn, it.table.chest(2)) == (1, ("R2",))


def test_with_the_setting_off_the_box_waits_for_a_press(evening):
    it = evening(SPLIT, "take 1", hands_free=False)
    it.play("R1 red", "R2 red")
    it.rig.wait(10)
    assert it.rig.screen.title == "Bart: play, OK\t1/8"


def test_a_card_that_is_held_at_the_picture_s_edge_does_not_make_up_a_split_of_four(table):
    it = table()
    it.split("R1 R2 B1 B2")
    it.board.lay(Hand(2, ("G1", "Y2", "B3")), complex(250, 260), -16)
    it.rig.wait(15)
    it.ok()
    assert it.table.phase == "split" and not any("B3" in screen.text for screen in it.rig.shown)


def test_a_pile_that_the_divider_picks_up_first_is_not_taken_for_the_taker_s(table):
    it = table("R1 R2 R3 G1 | B5")
    it.board.lift(it.board.loose[-1])
    it.rig.wait(STILL)
    it.play("R1 down red")
    it.rig.wait(2)
    it.play("R2 red", "R3 red", "G1 green", seat=2)
    it.rig.wait(6)
    assert it.table.faces(2, "red") == ("PARROT", "R2", "R3") and it.table.hand == ("B5",)


def test_a_glass_at_the_picture_s_edge_does_not_hold_up_the_split_that_it_touches(table):
    it = table()
    it.board.lay(Glass(), complex(-235, 250))
    it.split(SPLIT)
    leave(it)
    assert it.table.phase == "choose"


def test_a_keyed_turn_that_is_undone_card_by_card_is_not_called_again(table):
    it = table(SPLIT, "take 1")
    it.rig.menu("Key in")
    it.play("R1 red", "R2 red")
    for item in ("R1", "Face up at red", "Face up at red"):
        it.rig.pick(item)
    undo(it.rig), undo(it.rig)
    it.rig.wait(2 * CALLED_SECONDS)
    assert it.table.hand == ("R1", "R2")


def test_a_parrot_that_is_turned_back_after_an_undone_tortuga_is_no_new_one(table):
    earlier = "R1 R2 | B1 B2 B3", "take 1", "R1 red", "R2 down green", "B1 blue", "B2 blue", "B3 blue"
    it = table(*earlier, "G1 G2 Y1 Y2 | TORTUGA", "take 1", "G1 green", "G2 green", "Y1 yellow", "Y2 yellow")
    tortuga = it.play("tortuga")
    leave(it)
    assert it.table.round == 3
    undo(it.rig)
    it.board.spent.remove(tortuga)
    it.board.lift(tortuga)
    it.board.flip(it.board.crews[2, "green"][0])
    it.rig.wait(2 * CALLED_SECONDS)
    assert (it.table.hand, it.table.faces(2, "green")) == (("TORTUGA",), ("PARROT",))
