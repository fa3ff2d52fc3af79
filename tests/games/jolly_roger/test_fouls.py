"""Fouls through rendered frames: the rule, the remedy, and Retry, Fix and Allow."""

import pytest

from companion.games.jolly_roger.players.board import MARKET_ROW, Card
from companion.simulator.props import Glass, Hand
from companion.ui.events import Key

LAID = "R1 R2 SKELETON | G4 B2", "take 1", "R1 red", "R2 red", "SKELETON blue", "G4 down yellow", "B2 blue"


@pytest.mark.parametrize(
    ("pile", "moves", "says"),
    [
        ("Y3", ["Y3 green"], "Y3 cannot crew green / Move it to yellow, or turn it face down"),
        ("R5", ["R5 chest"], "R5 needs your captain on red / Take it off the chest"),
        ("SKELETON", ["SKELETON chest"], "A Skeleton is no loot / Take it off the chest"),
        ("KRAKEN", ["KRAKEN green"], "A Kraken is no crew / Spend it, or lay it face down"),
        ("Y3", ["Y3 yellow", "G1 green"], "G1 is not in your pile / Put it back"),
        ("Y3", ["Y3 yellow", "G5 green"], "A card at green is not from your pile / Put it back"),
        ("Y3", ["Y3 yellow", "G1 down green"], "One parrot too many / Put it back"),
    ],
)
def test_a_foul_gets_its_rule_and_remedy(evening, pile, moves, says):
    it = evening(*LAID, f"{pile} | G1 G1 G2 G2", "take 1")
    before = it.table
    it.play(*moves)
    it.ok()
    if "not from your pile" in says:  # it could be in somebody's hand
        assert it.text == "Anne: right? / A new card at green"
        it.press("Yes")
    assert (it.text, it.rig.screen.keys, it.table) == (f"Not allowed / {says}", ("Retry", "Fix", "Allow"), before)


@pytest.mark.parametrize(("prey", "rule"), [("blue 1", "cannot take a skeleton"), ("red 1", "last card")])
def test_a_kraken_that_is_seen_to_take_forbidden_prey_is_refused(evening, prey, rule):
    it = evening(*LAID, "KRAKEN | G1 G1 G2 G2", "take 1", kraken="last")
    it.play(f"kraken {prey}")
    it.ok()
    assert rule in it.text


def test_a_skeleton_under_a_glass_brings_a_question_and_no_refusal(evening):
    it = evening(*LAID, "KRAKEN | G1 G1 G2 G2", "take 1")
    it.play("kraken")
    it.board.lay(Glass(), it.board.crews[2, "blue"][0].at - 25)
    it.ok()
    it.rig.pick("Spent for nothing")
    assert (it.table.faces(2, "blue"), it.table.turn) == (("SKELETON",), 2)


def test_a_parrot_too_many_is_not_lost_under_a_glass(evening):
    it = evening("R3 | G1 G1 G2 G2", "take 1")
    extra = it.play("R3 red", "G1 down yellow")
    it.board.lay(Glass(), extra.at - 25)
    it.ok()
    it.press("Yes")
    assert "One parrot too many" in it.text


def test_a_parrot_is_turned_by_a_tortuga_and_by_nothing_else(evening):
    it = evening(*LAID, "Y3 | G1 G1 G2 G2", "take 1")
    it.board.flip(it.board.parrots(1)[0])
    it.play("Y3 yellow")
    it.ok()
    assert "Only a Tortuga turns a parrot / Turn it back at yellow" in it.text


@pytest.mark.parametrize(
    ("card", "rule"), [("G4", "A Tortuga turns all your parrots"), ("KRAKEN", "Specials stay face down")]
)
def test_a_tortuga_turns_every_pirate_and_no_special(evening, card, rule):
    first = f"R1 | Y5 {card} B1 B1", "take 1", "R1 red", "Y5 down red", f"{card} down green", "B1 blue", "B1 blue"
    it = evening(*first, "TORTUGA | G1 G1 G2 G2", "take 1")
    it.play("tortuga")
    it.board.flip(it.board.crews[1, "green"][0])
    it.ok()
    assert rule in it.text


def test_the_divider_does_not_play_before_the_taker(evening):
    it = evening()
    it.split("Y4 Y2 | R1 R2 R3")
    it.ok()
    it.press("Take A")
    it.play("R1 red", seat=1)
    it.ok()
    assert it.rig.screen.id == "other-pile"
    it.press("No")
    assert it.text == "Not allowed / Bart plays first / Take the others back"


def test_a_card_that_is_only_held_over_a_crew_is_neither_named_nor_refused(evening):
    it = evening("Y3 | G1 G1 G2 G2", "take 1")
    it.play("Y3 yellow")
    it.board.lay("B5", it.board.next_place(2, "yellow", 120), -90)
    it.ok()
    assert it.text == "Bart: right? / A new card at yellow"
    it.press("No")
    assert (it.table.faces(2, "yellow"), it.table.turn) == (("Y3",), 1)


def test_a_card_that_is_held_over_its_twin_s_back_is_not_refused_as_a_turned_parrot(evening):
    it = evening(*LAID, "Y3 | G1 G1 G2 G2", "take 1")
    it.play("Y3 chest")
    it.board.lay("G4", it.board.parrots(1)[0].at - 20, 100)
    it.ok()
    assert it.rig.screen.tone == "question"
    it.rig.pick("None of these")
    assert (it.table.faces(1, "yellow"), it.table.turn) == (("PARROT",), 2)


def test_a_parrot_too_many_is_not_blamed_on_a_card_that_is_face_up(evening):
    it = evening("R3 | G1 G1 G2 G2", "take 1")
    it.play("R3 red", "G1 down yellow")
    it.ok()
    assert "One parrot too many" in it.text


def test_a_card_on_the_rival_s_side_is_moved_and_retried(evening):
    it = evening("Y3 | G1 G1 G2 G2", "take 1")
    take_back = it.board.snapshot()
    it.play("Y3 yellow", seat=1)
    it.ok()
    assert "Y3 is on Anne's side" in it.text
    take_back()
    it.play("Y3 yellow")
    it.press("Retry")
    assert (it.table.faces(2, "yellow"), it.table.faces(1, "yellow")) == (("Y3",), ())


def test_allow_records_the_foul_and_says_so(evening):
    it = evening("Y3 R1 | G1 G2 G2", "take 1")
    it.play("R1 red", "Y3 green", "G1 green")
    it.ok()
    for answer in ("Allow", "Allow"):
        it.press(answer)
    allowed = [line["card"] for line in it.rig.match.lines if line.get("allowed")]
    assert (allowed, it.table.strength(2, "green"), it.table.hand) == (["G1", "Y3"], 4, ("G2", "G2"))


def test_fix_keys_the_turn_in_and_the_card_is_not_objected_to_again(evening):
    it = evening("G1 G1 G2 G2 | Y3", "take 1", *["G1 green"] * 2, *["G2 green"] * 2)
    it.play("Y3 red")
    it.ok()
    it.press("Fix")
    it.rig.pick("Parrot at red")
    it.split("B4 | B1 B1 B2 B2")
    it.ok()
    it.press("Take A")
    it.play("B4 blue")
    it.ok()
    assert (it.table.faces(1, "red"), it.table.faces(1, "blue"), it.table.turn) == (("PARROT",), ("B4",), 2)


@pytest.mark.parametrize(
    ("piles", "title"),
    [("R1 R2 | B1 B2", "I see 4 cards"), ("R1 R2 R3 | B1 B2 B3", "I see 6 cards"), ("R1 R2 R3 B1 B2", "I see no two")],
)
def test_a_split_that_is_not_five_cards_in_two_groups_is_queried_without_naming_them(evening, piles, title):
    it = evening()
    it.split(piles)
    it.ok()
    assert it.text.startswith(title)
    assert "R1" not in it.text
    it.split("R1 R2 | R3 B1 B2")
    it.press("Retry")
    assert it.table.piles == (("R1", "R2"), ("R3", "B1", "B2"))


def test_a_spent_kraken_does_not_make_up_a_split_that_a_glass_has_cut_short(evening):
    it = evening("G1 G1 G2 G2 | KRAKEN", "take 1", *["G1 green"] * 2, *["G2 green"] * 2)
    kraken = it.play("kraken green 4")
    it.ok()
    it.board.spread([[Card(name) for name in pile.split()] for pile in ("R1 R2", "B1 B2 B3")])
    it.board.slide(kraken, kraken.at - 8)
    it.board.lay(Glass(), it.board.loose[3].at - 25j)
    it.ok()
    assert it.text.startswith("I see ")
    assert it.table.phase == "split"


def test_a_card_that_is_put_down_near_the_five_is_no_pile_of_the_split(evening):
    it = evening()
    it.split("R1 R2 R3 B1 B2")
    it.rig.wait(1)
    it.board.lay("G1", min((card.at for card in it.board.loose), key=lambda at: at.real) - 170)
    it.ok()
    assert it.text.startswith("I see no two")


@pytest.mark.parametrize(
    ("piles", "says"), [("R1 R2 | B1 B2 B3", "B: B1 B2 B3"), ("R1 R2 | B1 B2 B3 B4", "I see 6 cards")]
)
def test_a_split_is_judged_as_it_lay_before_a_glass_came(evening, piles, says):
    it = evening()
    it.split(piles)
    it.board.lay(Glass(), it.board.loose[-1].at - 25j)
    it.ok()
    assert says in it.text


def test_playing_out_of_turn_is_caught_though_the_takers_card_has_a_twin_in_the_other_pile(evening):
    it = evening()
    it.split("Y2 Y3 | R1 Y2 B1")
    it.ok()
    it.press("Take A")
    it.play("Y2 down blue")
    it.play("B1 blue", seat=1)
    it.ok()
    assert it.table.hand == ("Y2", "Y3")
    assert "Bart plays first" in it.text


def test_a_card_that_was_put_right_is_not_refused_again_while_a_hand_covers_its_old_place(evening):
    it = evening(*LAID, "Y3 | G1 G1 G2 G2", "take 1")
    card = it.play("Y3 green")
    it.ok()
    wrong_place = card.at
    it.board.drop(card, it.board.next_place(it.table.turn, "yellow"), card.angle)
    it.board.lay(Hand(1), wrong_place + 30j, 0)
    it.press("Retry")
    assert it.text.startswith("Where is Y3 now?")


def test_pressing_ok_again_and_again_does_not_put_the_ruling_off(evening):
    it = evening(*LAID, "Y3 | G1 G1 G2 G2", "take 1")
    it.play("Y3 green")
    for _ in range(4):
        it.rig.tap(Key.OK)
        it.rig.wait(0.9)
        if it.rig.screen.id != "looking":
            break
    assert it.rig.screen.id == "refusal"


def test_a_strange_card_that_comes_as_a_glass_hides_another_in_the_split_is_asked_about(evening):
    it = evening(*LAID, "Y3 | G1 G1 G2 G2", "take 1")
    it.play("Y3 yellow")
    it.board.lay(Glass(), next(card for card in it.board.loose if card.name == "G2").at - 20j)
    it.play("G5 green")
    it.ok()
    assert it.text == "Anne: right? / A new card at green"


def test_a_special_that_is_laid_on_a_crew_with_the_card_that_it_hides_is_not_taken_for_put_aside(evening):
    it = evening("B1 TORTUGA | G1 G1 G2", "take 1")
    for card, out in zip(it.board.loose, (101, 124), strict=False):
        it.board.put(card, out + it.board.ships["blue"], -90)
    it.ok()
    while it.rig.screen.id == "claims":
        it.rig.pick(next(line for line in it.rig.screen.lines if line.startswith("Face up at blue")))
    assert it.rig.screen.lines[0] == "A Tortuga is no crew"


@pytest.mark.parametrize(("piles", "count"), [("R1 R2 | B1 B2", 4), ("R1 R2 | B1 B2 B3 B4", 6)])
def test_the_cards_of_a_split_that_lie_by_a_hand_are_counted_and_not_named(evening, piles, count):
    it = evening()
    it.board.spread([[Card(name) for name in pile.split()] for pile in piles.split("|")])
    it.board.lay(Hand(2), it.board.loose[-1].at + 125 - 25j, -90)
    it.ok()
    assert it.text == f"I see {count} cards / A split is 5 cards. / Lift your hands"
    assert it.rig.screen.keys == ("Retry", "Fix", "")


def test_cards_by_a_hand_hold_the_two_ends_of_a_split_together(evening):
    it = evening()
    it.board.spread([[Card("R1"), Card("R2")], [Card("B1"), Card("B2")]])
    it.board.lay(Hand(2), complex(0, MARKET_ROW - 125), 180)
    it.ok()
    assert it.rig.screen.title == "I see 4 cards"
