"""Things that are moved or hidden for no move leave the record true. Bart has split, and Anne is to choose and play."""

import numpy as np
import pytest

from companion.games.jolly_roger.players.board import DECK
from companion.simulator.props import Glass
from companion.ui.lookout import CONFIRM_SECONDS

SPLIT, WITH_A_KRAKEN = "Y4 G1 Y1 | B3 R2", "KRAKEN G1 | B3 R2 Y1"
CALL = 3  # seconds in which a plain move is called


@pytest.fixture
def anne(evening):
    def after_one_round(split=SPLIT, hers=("Y2 yellow", "G2 green", "Y3 yellow")):
        first = "R3 B2 | " + " ".join(play[:2] for play in hers)
        table = evening(first, "take 1", "R3 red", "B2 blue", hands_free=True)
        table.play(*hers)
        table.rig.wait(CALL)
        if split:
            table.split(split)
            table.rig.wait(CALL + CONFIRM_SECONDS)
        return table

    return after_one_round


def slide(table, face, by):
    thing = next(thing for thing in table.stage.things if thing.face == face)
    table.stage.slide(thing, thing.x + by.real, thing.y + by.imag)


def thinks_and_crews_y1(table):
    """She holds her last card for as long as a call takes."""
    for card in (card for card in table.board.loose if card.name == "Y1"):
        table.board.lift(card)
    table.rig.wait(CALL)
    assert table.table.turn == 1
    table.play("Y1 yellow", seat=1)
    table.rig.wait(CALL)
    assert (table.table.turn, table.rig.questions) == (2, 0)
    assert table.table.faces(1, "yellow")[-1] == "Y1" and table.table.faces(1, "green") == ("G2", "G1")


@pytest.mark.parametrize("last_card", ["Y3 chest", "Y3 yellow"], ids=["older loot shows", "the chest shows"])
def test_loot_that_is_taken_back_is_not_plundered(anne, last_card):
    table = anne(hers=("Y2 yellow", "G2 green", last_card))
    loot = table.table.chest(1)
    table.play("Y1 chest", seat=1)
    table.board.lift(table.board.chests[1].pop())
    table.rig.wait(1)
    table.play("G1 green", "Y4 yellow", seat=1)
    thinks_and_crews_y1(table)
    assert table.table.chest(1) == loot


def test_loot_that_is_turned_over_at_once_needs_a_press_and_no_question(anne):
    table = anne()
    table.board.flip(table.play("G1 green", "Y4 yellow", "Y1 chest", seat=1))
    table.ok()
    assert (table.table.chest(1), table.rig.questions) == (("Y1",), 0)


def test_old_loot_that_is_brought_to_the_top_is_not_plundered_again(anne):
    table = anne(hers=("Y2 yellow", "Y1 chest", "Y3 chest"))
    old = table.board.chests[1][0]
    table.board.put(old, old.at + 3, 5)
    table.rig.wait(1)
    table.play("Y4 yellow", "G1 green", seat=1)
    table.board.lift(table.board.loose[0])
    table.rig.wait(CALL)
    assert (table.table.turn, sorted(table.table.chest(1))) == (1, ["Y1", "Y3"])


@pytest.mark.parametrize(
    "nudges", [{"YELLOW": 6, "GREEN": 12}, {"RED": -20, "BLUE": -10}, {"RED": -8, "BLUE": -3, "YELLOW": 3, "GREEN": 8}]
)
def test_ships_that_are_nudged_alike_are_no_knock_to_the_camera(anne, nudges):
    table = anne()
    unit = table.rig.match.layout["chart"]["unit"]
    for ship, by in nudges.items():
        slide(table, f"SHIP-{ship}", by)
    table.rig.wait(1)
    assert table.rig.match.layout["chart"]["unit"] == unit
    table.play("Y4 chest", "G1 green", seat=1)
    thinks_and_crews_y1(table)


def test_a_crew_that_grows_towards_the_deck_gains_no_parrot(anne):
    table = anne(split=None)
    slide(table, "PARROT", complex(DECK.real, 110) - DECK)
    table.rig.wait(1)
    table.split(SPLIT)
    table.rig.wait(CALL)
    table.play("Y4 chest", "G1 green", seat=1)
    thinks_and_crews_y1(table)
    table.play("B3 blue", "R2 red", seat=2)
    table.rig.wait(CALL)
    assert table.table.round == 3
    assert [mark["face"] for mark in table.rig.match.layout["zones"]["1 green"]] == ["G2", "G1"]


def test_the_deck_pushed_into_a_crew_s_line_does_not_stand_in_for_a_card_in_hand(anne):
    table = anne(split=None)
    slide(table, "PARROT", -250 + 100j - DECK)
    table.rig.wait(1)
    table.split(SPLIT)
    table.rig.wait(CALL)
    table.play("Y4 chest", "G1 green", seat=1)
    table.board.lift(table.board.loose[0])
    table.rig.wait(CALL)
    assert table.table.turn == 1


def test_a_split_is_followed_when_it_is_regrouped_with_a_glass_on_one_card(anne):
    table = anne()
    cards = table.board.loose
    table.board.spread([cards[:2], cards[2:]])
    table.board.lay(Glass(), cards[4].at - 25j)
    table.rig.wait(CALL)
    table.play("Y4 chest", "G1 green", seat=1)
    table.rig.wait(CALL)
    assert (table.table.turn, table.table.hand) == (2, ("Y1", "B3", "R2"))


def test_a_pile_that_is_drawn_aside_with_one_card_in_hand_is_not_regrouped(anne):
    table = anne()
    first, second, third, *_ = table.board.loose
    table.board.lift(third)
    for card in (first, second):
        table.board.slide(card, card.at - 120)
    table.rig.wait(1)
    table.play("Y1 yellow", seat=1)
    table.rig.wait(CALL)
    assert table.table.hand == ("Y4", "G1", "Y1")


@pytest.mark.parametrize("played", [True, False], ids=["one is played", "one is in her hand"])
def test_a_pile_that_is_slid_up_to_the_other_is_not_regrouped(anne, played):
    table = anne()
    first, *rest = table.board.loose[:3]
    table.play("Y4 yellow", seat=1) if played else table.board.lift(first)
    for card in rest:
        table.board.slide(card, card.at + 48)
    table.rig.wait(CALL)
    table.play(*["Y4 yellow"] * (not played), "G1 green", seat=1)
    thinks_and_crews_y1(table)


def test_a_parrot_that_is_laid_far_out_is_not_taken_for_the_deck(anne):
    table = anne("R1 Y1 | B3 R2 G1")
    table.board.put(table.board.loose.pop(1), -190 + table.board.ships["red"], 90, up=False)
    table.rig.wait(1)
    table.play("R1 red", seat=1)
    table.rig.wait(CALL)
    assert table.table.faces(1, "red") == ("R1", "PARROT")


def test_a_parrot_that_is_turned_over_where_it_lies_and_then_laid_is_not_doubted(anne):
    table = anne()
    table.board.flip(table.board.loose[2])
    table.rig.wait(1)
    table.play("Y1 down red", "Y4 yellow", "G1 green", seat=1)
    table.rig.wait(CALL)
    assert table.table.faces(1, "red") == ("PARROT",)


def test_a_card_that_was_under_a_glass_all_along_is_not_taken_for_a_kraken_s_prey(anne):
    table = anne(split=None)
    table.board.lay(Glass(), table.board.crews[2, "red"][0].at - 25)
    table.rig.wait(1)
    table.split(WITH_A_KRAKEN)
    table.rig.wait(CALL + CONFIRM_SECONDS)
    table.play("G1 green", "kraken", seat=1)
    table.ok()
    assert table.rig.screen.title == "What of Kraken?"


def test_a_prey_that_is_lifted_before_its_kraken_needs_no_question(anne):
    table = anne("KRAKEN | G1 B3 R2 Y1")
    table.press("Take A")
    table.board.lift(table.board.crews[2, "red"].pop())
    table.rig.wait(1)
    table.play("kraken", seat=1)
    table.ok()
    assert (table.table.faces(2, "red"), table.rig.questions) == ((), 0)


def test_a_prey_is_missed_from_a_deep_shadow(anne):
    table = anne(WITH_A_KRAKEN)
    lit, (x, y) = table.stage.frame, map(round, table.stage.to_pixels(*table.board.point(50 - 168j)))
    light = np.ones(lit().shape)
    light[:y, x:] = 0.04
    table.stage.frame = lambda: (lit() * light).astype(np.uint8)
    table.rig.close()
    table.restart()
    table.play("G1 green", "kraken red 1", seat=1)
    table.rig.wait(CALL)
    table.ok()
    assert table.table.faces(2, "red") == ()
