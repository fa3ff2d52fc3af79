"""The ways in which people handle cards. Anne has a crew of four at yellow, and Bart is to split."""

import pytest

from companion.games.jolly_roger.players.board import MARKET_ROW, NEAREST, SPENT, Card
from companion.simulator.props import Glass, Hand
from companion.ui.lookout import CONFIRM_SECONDS
from tests.games.jolly_roger.evening import move_of

CALL = 3  # seconds in which a plain move is called
SPLIT = "Y4 G1 Y1 | B3 R2"


@pytest.fixture
def table(evening):
    it = evening("R3 | Y2 Y3 B1 B2", "take 1", "R3 red", hands_free=True)
    it.play("Y2 yellow", "B1 down yellow", "Y3 yellow", "B2 down yellow")
    it.rig.wait(CALL)
    return it


def split(table, piles=SPLIT):
    table.split(piles)
    table.rig.wait(CALL + CONFIRM_SECONDS)


def loose(table, name):
    return next(card for card in table.board.loose if card.name == name)


def is_called(table, *moves):
    """Whether Anne's turn is recorded with no press."""
    table.play(*moves, seat=1)
    table.rig.wait(CALL)
    return table.table.phase == "play" and table.table.turn == 2


def tuck(table, name, under):
    card, top = loose(table, name), loose(table, under)
    table.board.put(card, top.at + 10, 0)
    table.stage.slide(card.thing, card.thing.x, card.thing.y, under=top.thing)
    table.rig.wait(1)


@pytest.mark.parametrize(("order", "step"), [((0, 1, 2, 3), 60), ((2, 0, 1, 3), 45)], ids=["spread out", "sorted"])
def test_a_crew_that_is_laid_out_afresh_gains_no_card(table, order, step):
    split(table)
    crew = table.board.crews[1, "yellow"]
    crew[:] = [crew[at] for at in order]
    for at, card in enumerate(crew):
        table.board.put(card, complex(-NEAREST - 6 - step * at, card.at.imag), 98, card.up)
    table.rig.wait(1)
    assert is_called(table, "Y4 yellow", "G1 green", "Y1 down red")
    assert sorted(table.table.faces(1, "yellow")) == ["PARROT", "PARROT", "Y2", "Y3", "Y4"]


def test_a_crew_that_is_squared_up_under_its_last_card_gains_no_parrot(table):
    split(table)
    table.board.close_up(1, "yellow", 15)
    last = table.board.crews[1, "yellow"][-1]
    table.board.put(last, last.at, 97, up=False)
    table.rig.wait(1)
    assert is_called(table, "Y4 chest", "G1 green", "Y1 down red")


def test_a_parrot_that_is_peeked_at_and_put_back_on_top_is_the_same_parrot(table):
    split(table)
    parrot = table.board.crews[1, "yellow"][-1]
    table.play("Y4 yellow", seat=1)
    table.board.lift(parrot)
    table.rig.wait(1)
    table.board.put(parrot, parrot.at - 9, 96, up=False)
    table.rig.wait(1)
    assert is_called(table, "G1 green", "Y1 down red")
    assert table.table.faces(1, "yellow") == ("Y2", "PARROT", "Y3", "PARROT", "Y4")


def test_a_card_that_is_tried_face_up_and_turned_over_where_it_lies_is_one_parrot(table):
    split(table)
    table.board.flip(table.play("G1 green", seat=1))
    table.rig.wait(1)
    assert is_called(table, "Y4 yellow", "Y1 chest")
    assert table.table.faces(1, "green") == ("PARROT",)


def test_loot_that_is_counted_and_put_back_is_not_plundered_again(table):
    split(table, "Y4 Y1 Y5 | B3 R2")
    assert is_called(table, "Y4 chest", "Y1 chest", "Y5 chest")
    table.play("B3 blue", "R2 red")
    table.rig.wait(CALL)
    split(table, "R1 | G2 G3 G4 Y2")
    table.play("R1 red", seat=2)
    table.rig.wait(CALL)
    table.play("Y2 chest", seat=1)
    *old, new = table.board.chests[1]
    for card in (new, *old):
        table.board.lift(card)
    table.rig.wait(1)
    for at, card in enumerate((new, *old)):
        table.board.put(card, card.at + 6, 20 + 5 * at)
        table.rig.wait(1)
    table.play("G2 green", "G3 green", "G4 green", seat=1)
    table.rig.wait(CALL)
    assert (table.table.round, sorted(table.table.chest(1))) == (4, ["Y1", "Y2", "Y4", "Y5"])


def test_play_goes_on_with_a_captain_on_the_tag_of_every_ship(table):
    for at in table.board.ships.values():
        table.board.lay("CAPTAIN-1", at)
    split(table)
    assert is_called(table, "Y4 chest", "G1 green", "Y1 down red")


def test_cards_that_are_put_one_by_one_on_two_stacks_are_a_split(table):
    cards = table.board.loose = [Card(name) for name in ("Y4", "B3", "G1", "R2", "Y1")]
    for at, card in enumerate(cards):
        table.board.put(card, complex((90 if at % 2 else -90) + 3 * at, MARKET_ROW), 2 * at)
        table.rig.wait(1)
    table.rig.wait(CALL)
    assert sorted(map(sorted, table.table.piles)) == [["B3", "R2"], ["G1", "Y1", "Y4"]]
    assert is_called(table, "Y1 down red", "G1 green", "Y4 yellow")


def test_a_card_that_is_moved_onto_the_other_pile_changes_the_split(table):
    split(table)
    table.board.put(loose(table, "Y1"), loose(table, "B3").at + 10, 0)
    table.rig.wait(CALL)
    assert sorted(map(sorted, table.table.piles)) == [["B3", "R2", "Y1"], ["G1", "Y4"]]


@pytest.mark.parametrize(
    ("key", "hers", "left"),
    [
        ("Take A", ("Y4 chest", "G1 green"), ["B3", "R2", "Y1"]),
        ("Take B", ("R2 red", "Y1 chest", "B3 blue"), ["G1", "Y4"]),
    ],
    ids=["to the pile that is left", "to the pile that is taken"],
)
def test_a_card_that_is_slid_under_the_other_pile_costs_one_question_at_most(table, key, hers, left):
    split(table)
    tuck(table, "Y1", under="B3")
    table.press(key)
    table.play(*hers, seat=1)
    table.rig.wait(CALL)
    if table.table.turn == 1:
        table.ok()
    if table.rig.screen.id == "other-pile":
        assert sorted(table.rig.screen.about) == sorted(move[:2] for move in hers)
        table.press("Yes")
    assert (table.table.turn, sorted(table.table.hand)) == (2, left)


def test_a_card_that_crossed_under_a_hand_is_followed_once_the_hand_lifts(table):
    split(table)
    card = loose(table, "Y1")
    table.board.put(card, loose(table, "R2").at + 68, 0)
    hand = table.board.lay(Hand(2), card.at + 30j)
    table.rig.wait(1)
    table.play("Y4 chest", seat=1)
    table.stage.remove(hand)
    assert is_called(table, "G1 green")
    assert sorted(table.table.hand) == ["B3", "R2", "Y1"]


def test_a_kraken_that_is_spent_first_is_not_thought_to_have_crossed_to_the_other_pile(table):
    split(table, "KRAKEN G1 | B3 R2 Y1")
    table.press("Take A")
    table.play("kraken", "G1 green", seat=1)
    table.ok()
    assert (table.table.hand, table.rig.questions) == (("B3", "R2", "Y1"), 0)


def test_a_kraken_that_is_put_down_beyond_the_end_of_a_crew_is_spent(table):
    split(table, "KRAKEN G1 | B3 R2 Y1")
    kraken = loose(table, "KRAKEN")
    table.board.put(kraken, table.board.crews[1, "yellow"][-1].at - 160, 0)
    table.board.lift(table.board.crews[2, "red"].pop())
    table.rig.wait(1)
    assert is_called(table, "G1 green")
    assert table.table.faces(2, "red") == ()


def test_a_prey_that_lies_near_the_next_five_cards_is_no_part_of_them(evening):
    table = evening("R3 B1 B2 B3 | KRAKEN", "take 1", "R3 red", "B1 blue", "B2 blue", "B3 blue")
    table.play("kraken red 1")
    table.board.put(table.board.spent[0], SPENT - 5, 4)
    table.rig.wait(1)
    table.split(SPLIT)
    table.ok()
    table.ok()
    assert sorted(map(sorted, table.table.piles)) == [["B3", "R2"], ["G1", "Y1", "Y4"]]


def test_a_card_that_is_put_down_near_six_is_not_counted_among_them(table):
    split(table, "Y4 G1 Y1 | B3 R2 R1")
    table.board.lay("B5", 340 + 150j)
    table.ok()
    assert table.rig.screen.title == "I see 6 cards"


def pick_up_and_play(table, card, move):
    table.board.lift(card)
    table.rig.wait(1)
    table.board.do(move_of(table.table, move, 1), card)
    table.rig.wait(1)


def test_a_card_that_is_taken_from_the_other_pile_after_the_key_is_refused(table):
    split(table)
    table.press("Take A")
    pick_up_and_play(table, loose(table, "B3"), "B3 blue")
    table.restart()
    assert not is_called(table, "Y4 yellow", "G1 green", "Y1 yellow")
    table.ok()
    assert "B3 is not in your pile" in table.text


@pytest.mark.parametrize("keyed", [True, False], ids=["after the key", "before it"])
def test_a_twin_that_is_taken_from_the_other_pile_is_asked_about_and_leaves_the_split_alone(table, keyed):
    split(table, "Y4 Y1 | Y1 Y5 R2")
    if keyed:
        table.press("Take A")
    pick_up_and_play(table, table.board.loose[2], "Y1 yellow")
    assert not is_called(table, "Y4 chest", "Y1 yellow")
    if not keyed:
        table.press("Take A")
    table.ok()
    assert (table.rig.screen.tone, sorted(table.table.hand)) == ("question", ["Y1", "Y4"])


def test_an_early_ok_with_the_first_card_still_in_hand_casts_no_doubt_on_the_pile(table):
    split(table)
    table.press("Take A")
    table.board.lift(loose(table, "G1"))
    table.rig.wait(1)
    table.play("Y4 yellow", "Y1 yellow", seat=1)
    table.ok()
    assert table.rig.screen.id != "other-pile"
    assert sorted(table.table.hand) == ["G1", "Y1", "Y4"]


@pytest.mark.parametrize(("off", "keyed"), [(20, False), (35, False), (35, True)])
def test_a_card_that_is_looked_at_and_put_back_between_the_piles_stays_in_its_own(table, off, keyed):
    split(table)
    card = loose(table, "B3")
    table.board.lift(card)
    table.rig.wait(2)
    table.board.put(card, card.at - off, 5)
    table.rig.wait(2)
    if keyed:
        table.press("Take A")
    assert is_called(table, "Y4 yellow", "G1 green", "Y1 yellow")
    assert sorted(table.table.hand) == ["B3", "R2"]


def test_a_pile_that_the_taker_puts_down_over_a_corner_of_the_other_stays_a_pile(table):
    split(table, "B3 R2 G2 | G1 Y1")
    corner = loose(table, "B3").at - 36 - 53j
    for at, name in enumerate(("G1", "Y1")):
        table.board.put(loose(table, name), corner - 22 * at, 5 * at)
        table.rig.wait(CALL)
    assert sorted(map(sorted, table.table.piles)) == [["B3", "G2", "R2"], ["G1", "Y1"]]
    assert is_called(table, "G1 green", "Y1 chest")


def test_a_key_that_comes_after_a_card_was_seen_across_records_the_new_split_with_the_choice(evening):
    table = evening("R3 | Y2 Y3 B1 B2", "take 1", "R3 red", "Y2 yellow", "B1 blue", "Y3 yellow", "B2 blue")
    table.split(SPLIT)
    table.ok()
    card = loose(table, "Y1")
    table.board.put(card, loose(table, "R2").at + 68, 0)
    hand = table.board.lay(Hand(2), card.at + 30j)
    table.rig.wait(1)
    table.play("Y4 chest", seat=1)
    table.stage.remove(hand)
    table.play("G1 green", seat=1)
    table.press("Take A")
    assert (sorted(table.table.hand), sorted(table.table.waiting)) == (["G1", "Y4"], ["B3", "R2", "Y1"])


def test_twins_that_are_plundered_onto_the_very_same_spot_are_two_cards(table):
    split(table, "Y1 Y4 Y1 G1 | R2")
    table.press("Take A")
    for name, off in ("Y1", 0), ("Y4", 8j), ("Y1", 2):
        table.board.loose.remove(card := loose(table, name))
        table.board.put(card, table.board.chest(1) + off, 1)
        table.rig.wait(1)
    assert is_called(table, "G1 green")
    assert sorted(table.table.chest(1)) == ["Y1", "Y1", "Y4"]


def test_a_card_from_outside_the_split_that_covers_its_twin_in_a_crew_is_asked_about(evening):
    table = evening("R3 | Y2 Y3 B1 B2", "take 1", "R3 red", "Y2 yellow", "B1 blue", "Y3 yellow", "B2 blue")
    table.split(SPLIT)
    table.ok()
    table.press("Take A")
    table.play("G1 green", seat=1)
    crew = table.board.crews[1, "yellow"]
    table.board.put(extra := Card("Y3"), crew[-1].at - 18, crew[-1].angle + 5)
    crew.append(extra)
    table.rig.wait(1)
    table.play("Y4 yellow", "Y1 chest", seat=1)
    table.ok()
    assert (table.table.turn, table.rig.screen.tone) == (1, "question")


def test_a_kraken_that_first_shows_on_the_spent_heap_with_the_next_five_is_no_part_of_them(evening):
    table = evening("KRAKEN R3 B1 B2 | KRAKEN", "take 1", hands_free=True)
    table.play("R3 red", "B1 blue", "B2 blue", "kraken")
    table.ok()
    table.board.put(table.play("kraken red 1", at_once=True), SPENT - 8, 12)
    glass = table.board.lay(Glass(), SPENT - 25j)
    table.ok()
    table.stage.remove(glass)
    split(table)
    assert sorted(map(sorted, table.table.piles)) == [["B3", "R2"], ["G1", "Y1", "Y4"]]


def test_a_card_of_six_that_stays_put_while_the_rest_are_laid_again_is_still_one_of_them(table):
    split(table, "Y4 G1 Y1 | B3 R2 R1")
    table.ok()
    for card in table.board.loose:
        table.board.put(card, card.at + 6j, 6)
        table.rig.wait(1)
    table.press("Retry")
    assert table.rig.screen.title == "I see 6 cards"


def test_a_kraken_that_is_turned_up_just_where_a_spent_one_lay_is_one_of_the_five(evening):
    table = evening("R3 B1 B2 B3 | KRAKEN", "take 1", "R3 red", "B1 blue", "B2 blue", "B3 blue", hands_free=True)
    spent = table.play("kraken red 1", at_once=True)
    table.board.put(spent, complex(-158, MARKET_ROW + 8), 0)
    table.ok()
    table.board.lift(spent)
    split(table, "KRAKEN G1 Y1 | B3 R2")
    assert sorted(map(sorted, table.table.piles)) == [["B3", "R2"], ["G1", "KRAKEN", "Y1"]]


def take_up_the_pile(table):
    """Anne holds Y4 and G1, so the split no longer shows which of them has been played."""
    split(table, "Y4 G1 | B3 R2 Y1")
    table.press("Take A")
    for name in ("Y4", "G1"):
        table.board.lift(loose(table, name))
    table.rig.wait(1)


def test_a_card_from_the_hand_that_is_turned_over_where_it_lies_is_not_two_cards(table):
    take_up_the_pile(table)
    table.board.flip(table.play("G1 down green", seat=1))
    table.rig.wait(CALL)
    assert table.table.turn == 1
    assert is_called(table, "Y4 yellow")
    assert table.table.faces(1, "green") == ("G1",)


def test_a_card_at_the_wrong_ship_that_is_then_turned_face_down_is_no_foul(table):
    take_up_the_pile(table)
    table.board.flip(table.play("G1 red", seat=1))
    table.rig.wait(1)
    assert is_called(table, "Y4 yellow")
    assert table.table.faces(1, "red") == ("PARROT",)


def test_a_pile_that_is_dragged_up_against_the_other_keeps_its_cards(table):
    split(table, "Y4 G1 | B3 KRAKEN R2")
    for name in ("B3", "KRAKEN", "R2"):
        table.board.slide(loose(table, name), loose(table, name).at - 62 + 50j)
    table.rig.wait(1)
    assert is_called(table, "kraken red 1", "R2 red", "B3 down green")
    assert sorted(table.table.hand) == ["G1", "Y4"]


def deal_one_by_one(table, names, places):
    for name, x in zip(names.split(), places, strict=True):
        table.board.drop(Card(name), complex(x, MARKET_ROW))
        table.rig.wait(0.6)


def test_a_pile_of_one_that_is_laid_first_stays_in_the_split_when_the_spent_heap_is_nudged(table):
    split(table, "KRAKEN Y4 | R2 G1 B3")
    assert is_called(table, "kraken red 1", "Y4 chest")
    table.play("R2 red", "G1 green", "B3 blue")
    table.rig.wait(CALL)
    deal_one_by_one(table, "R1 R4", (-240, -116))
    for card in table.board.spent:
        table.board.slide(card, card.at + 12)
    table.rig.wait(0.6)
    deal_one_by_one(table, "G2 G3 G4", (-48, 20, 88))
    table.rig.wait(CALL)
    assert table.table.piles == (("R1",), ("R4", "G2", "G3", "G4"))


def test_one_card_and_then_five_are_six(table):
    table.rig.wait(CONFIRM_SECONDS)
    deal_one_by_one(table, "R1 R4 G2 G3 G4 B5", (-230, -106, -38, 30, 98, 166))
    table.ok()
    assert table.rig.screen.title == "I see 6 cards"
