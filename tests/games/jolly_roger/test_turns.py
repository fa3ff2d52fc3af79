"""Legal turns, through rendered frames and the real tag reader."""

from dataclasses import replace

from companion.games.jolly_roger.players.board import Card
from companion.games.jolly_roger.tracking.marks import Mark, reconciled
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.props import Glass, Hand
from companion.simulator.stage import Light
from companion.ui.events import Key
from tests.games.jolly_roger.evening import undo

FIRST_ROUND = "R1 R2 R3 | B1 B2", "take 1", "R1 red", "R2 red", "R3 red", "B1 blue", "B2 blue"


def tightly(evening):
    evening.board.manner = replace(evening.board.manner, tight=1.0)


def test_one_press_records_a_turn_and_says_which_captains_to_move(evening):
    it = evening("B3 G1 B5 | R1 R2", "take 1")
    it.play("B5 chest", "B3 blue", "G1 down red")
    it.ok()
    assert it.rig.screen.title == "Anne: play, OK\t1/8"
    assert it.rig.screen.lines == (
        "R1 R2",
        "\t Red Blu Yel Grn",
        "Anne\t  0   0   0   0 ",
        "Bart\t [1] [3]  0   0 ",
        "Captain Bart to red, blue",
    )
    assert (it.table.chest(2), it.rig.presses, it.rig.questions) == (("B5",), 1, 0)


def test_a_crew_of_nine_is_read_to_its_end(evening):
    rounds = ["G1 G1 G1 G1 | R1", "take 1", *["G1 green"] * 4, "R1 red", "R1 | G2 G2 G2 G3", "take 1", "R1 red"]
    it = evening(*rounds, *["G2 green"] * 3, "G3 green", "G5 | R2 R2 B1 B1", "take 1")
    it.play("G5 green")
    it.ok()
    assert (len(it.table.crew(2, "green")), it.table.strength(2, "green"), it.rig.questions) == (9, 18, 0)
    assert "[18]" in it.text


def test_two_cards_laid_at_once_on_one_ship(evening):
    it = evening("Y4 G2 | R1 R2 R3", "take 1")
    it.play("Y4 yellow", "G2 down yellow", at_once=True)
    it.ok()
    assert (it.table.faces(2, "yellow"), it.rig.questions) == (("Y4", "PARROT"), 0)


def test_of_two_laid_at_once_the_one_that_was_never_seen_is_asked_about(evening):
    it = evening("Y4 Y2 | R1 R2 R3", "take 1")
    tightly(it)
    it.play("Y4 yellow", "Y2 yellow", at_once=True)
    it.ok()
    assert (it.rig.screen.title, it.rig.screen.lines[0]) == ("Where is Y4 now?", "Face up at yellow: Y4")
    it.ok()
    assert it.table.faces(2, "yellow") == ("Y4", "Y2")


def test_cards_that_are_covered_on_the_way_are_remembered_even_through_a_restart(evening):
    it = evening("Y4 G2 Y1 Y5 | R1", "take 1")
    tightly(it)
    first = it.play("Y4 yellow")
    it.play("G2 down yellow", "Y1 yellow")
    assert not it.board.shows(first)
    it.rig.close()
    it.restart()
    it.play("Y5 chest")
    it.ok()
    assert (it.table.faces(2, "yellow"), it.table.chest(2), it.rig.questions) == (("Y4", "PARROT", "Y1"), ("Y5",), 0)


def test_two_parrots_followed_by_a_tortuga(evening):
    it = evening("G5 R1 TORTUGA | B1 B2", "take 1")
    it.play("G5 down blue", "R1 down yellow", "tortuga")
    it.ok()
    assert (it.table.faces(2, "blue"), it.table.faces(2, "yellow"), it.rig.questions) == (("G5",), ("R1",), 0)


def test_a_parrot_laid_after_two_tortugas_stays_face_down(evening):
    it = evening("TORTUGA TORTUGA G5 | B1 B2", "take 1")
    first = it.play("tortuga")
    it.board.slide(first, first.at - 70j)
    it.play("tortuga", "G5 down blue")
    it.ok()
    assert it.table.faces(2, "blue") == ("PARROT",)


def test_a_tortuga_reads_again_the_parrots_that_were_only_guessed(evening):
    it = evening("B1 B2 B3 | G5 R1", "take 1", "B1 blue", "B2 blue", "B3 blue")
    it.play("R1 down red", "G5 down yellow")
    it.ok()
    assert all(line["guessed"] for line in it.rig.match.lines[-2:])
    it.split("TORTUGA | G1 G1 G2 G2")
    it.ok()
    it.press("Take A")
    it.play("tortuga")
    it.ok()
    assert (it.table.faces(1, "red"), it.table.faces(1, "yellow"), it.rig.questions) == (("R1",), ("G5",), 0)


def test_parrots_that_a_tortuga_turns_out_of_sight_are_named_by_the_players(evening):
    it = evening("B1 | G5 G1 R2 Y3", "take 1", "B1 blue")
    tightly(it)
    it.play("G5 down red", "R2 red", "G1 down yellow", "Y3 yellow")
    it.ok()
    it.split("TORTUGA | G1 G1 G2 G2")
    it.ok()
    it.press("Take A")
    it.play("tortuga")
    it.ok()
    it.rig.pick("Face up at yellow: G1")
    assert (it.table.strength(1, "red"), it.table.strength(1, "yellow")) == (7, 4)


def test_a_kraken_in_mid_crew_with_the_gap_closed(evening):
    it = evening(*FIRST_ROUND, "KRAKEN | G1 G1 G2 G2", "take 1", kraken="any")
    it.play("kraken red 2", at_once=True)
    it.board.close_up(2, "red")
    it.ok()
    assert (it.table.faces(2, "red"), it.rig.questions) == (("R1", "R3"), 0)


def test_a_glass_is_not_taken_for_a_kraken_s_work(evening):
    it = evening(*FIRST_ROUND, "KRAKEN | G1 G1 G2 G2", "take 1")
    it.play("kraken red 3")
    it.board.lay(Glass(), it.board.crews[2, "red"][0].at - 50)
    it.ok()
    assert (it.table.faces(2, "red"), it.rig.questions) == (("R1", "R2"), 0)


def test_a_glass_that_comes_with_the_kraken_is_asked_about(evening):
    it = evening(*FIRST_ROUND, "KRAKEN | G1 G1 G2 G2", "take 1")
    it.board.lay(Glass(), it.board.crews[2, "red"][0].at - 50)
    it.play("kraken red 3")
    it.ok()
    assert it.text.startswith("What of Kraken?")
    it.rig.pick("Red #3: R3")
    assert it.table.faces(2, "red") == ("R1", "R2")


def test_a_parrot_laid_over_a_parrot_is_worked_out_from_the_cards_that_have_left_the_pile(evening):
    it = evening("G1 G2 G3 | R1 R2", "take 1")
    tightly(it)
    it.play("G1 down red", "G2 down red", "G3 down blue")
    it.ok()
    assert (it.table.strength(2, "red"), it.table.turn, it.rig.questions) == (2, 1, 0)


def test_loot_that_was_never_seen_is_worked_out_if_it_can_be_nowhere_else(evening):
    it = evening(*FIRST_ROUND, "B3 B4 | G1 G1 G2", "take 1")
    it.play("B3 chest", "B4 chest", at_once=True)
    it.ok()
    assert (sorted(it.table.chest(1)), it.rig.questions) == (["B3", "B4"], 0)


def test_players_who_deny_every_guess_are_offered_the_next_likeliest(evening):
    it = evening("Y4 Y2 | R1 R2 R3", "take 1")
    tightly(it)
    it.play("Y4 yellow", "Y2 yellow", at_once=True)
    it.ok()
    it.rig.pick("None of these")
    it.rig.pick("Parrot at green")
    assert (it.table.faces(2, "yellow"), it.table.faces(2, "green")) == (("Y2",), ("PARROT",))


def test_a_hand_a_glass_a_knock_and_another_lamp_change_nothing(evening):
    it = evening(*FIRST_ROUND, "G4 | G1 G1 G2 G2", "take 1")
    before = it.table
    it.stage.nudge(12, -9, 1.5)
    it.stage.light = Light(0.55, (1.0, 0.9, 0.72))
    it.board.lay(Glass(), it.board.crews[1, "blue"][0].at)
    it.board.lay(Hand(1, ("R5", "B5")), it.board.crews[2, "red"][2].at + 60, -90)
    it.play("G4 green")
    it.ok()
    assert it.table.crews == before.joined_by(1, "green", "G4", up=True).crews
    assert it.rig.questions == 0


def test_a_card_that_was_pushed_along_does_not_stand_in_for_a_twin_that_was_never_seen(evening):
    it = evening("Y3 | R1 R2 R3 B1", "take 1", "Y3 yellow", "R1 red", "R2 red", "R3 red", "B1 blue")
    it.split("Y3 G2 | B1 B2 B3")
    pushed = it.board.crews[2, "yellow"][0]
    it.board.slide(pushed, pushed.at + 15)
    it.ok()
    it.press("Take B")
    it.play("B1 blue", "B2 blue", "B3 blue")
    it.ok()
    tightly(it)
    it.play("Y3 down green", "G2 green", at_once=True)
    it.ok()
    it.rig.pick("Parrot at green")
    assert (it.table.faces(2, "yellow"), it.table.faces(2, "green")) == (("Y3",), ("PARROT", "G2"))


def test_a_crew_of_parrots_that_is_closed_up_as_a_card_is_laid_gains_no_parrot(evening):
    first = "R1 R2 R3 B1 | G1", "take 1", *(f"{card} down red" for card in ("R1", "R2", "R3", "B1")), "G1 green"
    it = evening(*first, "R4 | G1 G2 G2 G3", "take 2", "G1 green", "G2 green", "G2 green", "G3 green")
    for step in (20, 45):
        it.rig.wait(1)
        it.board.close_up(2, "red", step)
    it.play("R4 red")
    it.ok()
    assert (it.table.faces(2, "red"), it.rig.questions) == (("PARROT",) * 4 + ("R4",), 0)


def test_a_card_that_was_only_ever_seen_beside_a_hand_is_asked_about(evening):
    it = evening("G2 Y4 Y2 | R1 R2", "take 1")
    it.play("G2 green")
    tightly(it)
    card = it.play("Y4 yellow", at_once=True)
    hand = it.board.lay(Hand(2), card.at + 100, -90)
    it.rig.wait(0.4)
    it.stage.remove(hand)
    it.play("Y2 yellow")
    it.ok()
    it.rig.pick("Face up at yellow: Y4")
    assert (it.table.faces(2, "yellow"), it.table.faces(2, "green")) == (("Y4", "Y2"), ("G2",))


def test_a_kraken_that_is_spent_while_the_box_is_behind_is_no_part_of_the_next_split(evening):
    it = evening(*FIRST_ROUND, "G1 G1 G2 G2 | KRAKEN", "take 1", *["G1 green"] * 2, *["G2 green"] * 2)
    it.board.spread([[Card(name) for name in pile] for pile in it.rig.match.moves[-6].piles])
    it.rig.wait(1)
    for card in it.board.loose[:4]:
        it.board.lift(card)
    it.play("kraken blue 2")
    it.split("Y1 Y2 | Y3 Y4 Y5")
    it.ok()
    it.ok()
    assert (it.table.piles, it.rig.questions) == ((("Y1", "Y2"), ("Y3", "Y4", "Y5")), 0)


def test_a_press_just_before_the_last_card_works_too(evening):
    it = evening("Y4 Y2 | R1 R2 R3", "take 1")
    it.play("Y4 yellow")
    it.rig.tap(Key.OK)
    it.rig.wait(1)
    assert it.text == "Bart: play on / I have yet to see / Y2"
    it.play("Y2 yellow")
    assert (it.table.turn, it.rig.presses) == (1, 1)


def test_a_press_with_cards_still_in_the_pile_asks_nothing_and_records_nothing(evening):
    it = evening()
    it.split("Y4 Y2 | R1 R2 R3")
    it.ok()
    it.press("Take A")
    it.play("Y4 yellow")
    it.ok()
    assert (it.rig.screen.title, it.table.hand, it.rig.questions) == ("Bart: play, OK\t1/8", ("Y4", "Y2"), 0)


def test_one_press_catches_up_with_a_whole_round(evening):
    it = evening()
    it.split("Y4 Y2 | R1 R2 R3")
    it.play("Y4 yellow", "Y2 chest", seat=2)
    it.play("R1 red", "R2 red", "R3 down yellow", seat=1)
    it.ok()
    assert (it.table.round, it.table.loot(2), it.table.strength(1, "red"), it.rig.presses) == (2, 2, 3, 1)


def test_players_who_have_run_into_the_next_round_are_not_accused(evening):
    it = evening("Y4 Y2 Y1 Y1 | R1", "take 1", "Y4 yellow", "Y2 yellow", "Y1 yellow", "Y1 yellow")
    it.play("R1 red")
    it.split("B3 B1 | G1 G2 G3")
    it.play("B3 blue", "B1 down green")
    it.ok()
    assert (it.table.round, it.table.phase) == (2, "split")
    it.ok()
    assert (it.table.strength(1, "blue"), it.table.hand, it.rig.questions) == (3, ("G1", "G2", "G3"), 0)


def test_the_wrong_pile_s_key_is_overruled_by_the_cards(evening):
    it = evening("Y4 Y2 | R1 R2 R3", "take 2")
    it.play("Y4 yellow", "Y2 yellow")
    it.ok()
    assert (it.table.turn, it.table.hand, it.rig.questions) == (1, ("R1", "R2", "R3"), 0)


def test_the_wrong_key_is_not_recorded_once_the_taker_has_begun(evening):
    it = evening("Y4 Y2 | R1 R2 R3")
    it.play("Y4 yellow")
    it.press("Take B")
    assert it.table.hand == ("Y4", "Y2")


def test_after_an_undo_the_turn_is_played_another_way(evening):
    it = evening("Y4 Y2 | R1 R2 R3", "take 1")
    take_back = it.board.snapshot()
    it.play("Y4 yellow", "Y2 chest")
    it.ok()
    it.rig.menu("Undo")
    it.press("Yes")
    assert it.text == "Undone / Bart: take back / Y4 Y2"
    take_back()
    it.press("OK")
    assert it.text == "Undone / Captain Bart off yellow"
    it.press("OK")
    it.play("Y2 yellow", "Y4 chest")
    it.ok()
    assert (it.table.faces(2, "yellow"), it.table.chest(2), it.table.turn) == (("Y2",), ("Y4",), 1)


def test_an_undo_does_not_say_which_card_a_parrot_is(evening):
    it = evening("R5 G1 | B1 B2 B3", "take 1", "R5 down red")
    assert undo(it.rig)[:2] == ["Bart: take back", "parrot"]


def test_cards_that_were_put_down_after_an_undo_are_not_missed_from_the_next_split(evening):
    it = evening(*FIRST_ROUND, "G1 G2 | KRAKEN Y1 B1", "take 1", "G1 green", "G2 green")
    it.play("kraken blue 2", "Y1 yellow", "B1 blue")
    it.ok()
    undo(it.rig)
    it.board.arrange(it.table)
    it.rig.wait(1)
    it.play("kraken blue 1", "Y1 yellow", "B1 blue")
    it.ok()
    it.split("R1 KRAKEN | KRAKEN R1 Y1")
    it.ok()
    assert it.table.piles == (("R1", "KRAKEN"), ("KRAKEN", "R1", "Y1"))


def test_the_undo_of_a_split_or_of_an_allowed_card_leaves_no_card_unmentioned(evening):
    it = evening("R1 R2 R3 B1 | B2", "take 1", "R1 red", "R2 red", "R3 red", "B1 blue")
    it.play("B2 blue", "G1 down green")
    it.ok()
    it.rig.pick("Face up at blue: B2")
    it.press("Yes")
    it.press("Allow")
    it.split("G1 G2 | Y1 Y2 Y3")
    it.ok()
    assert undo(it.rig) == ["Bart: take back", "G1 G2 Y1 Y2 Y3"]
    assert undo(it.rig)[:3] == ["Anne: take back", "B2", "Take parrot off Anne's green"]


def test_a_parrot_that_is_nudged_as_a_glass_hides_the_other_pile_is_asked_about_and_not_refused(evening):
    first = "R1 | G1 G1 G2 G2", "take 1", "R1 down blue", *["G1 green"] * 2, *["G2 green"] * 2
    it = evening(*first, "R2 | Y1 Y2 Y3 Y4", "take 2", "Y1 yellow", "Y2 yellow", "Y3 yellow", "Y4 yellow", "R2 red")
    it.split("B1 B2 | R3 R4 G4")
    it.ok()
    it.press("Take A")
    it.play("B1 down red", "B2 down red")
    parrot = it.board.crews[2, "blue"][0]
    it.board.slide(parrot, parrot.at + 5)
    it.board.lay(Glass(), it.board.loose[0].at - 25j)
    it.ok()
    it.press("No")
    assert (it.table.faces(2, "blue"), it.table.turn) == (("PARROT",), 1)


def test_a_back_under_a_hand_is_sooner_a_card_of_the_record_than_one_that_was_turned_over():
    turned, laid = Mark("PARROT", 142, state="covered", role="known"), Mark("PARROT", 313, state="hidden")
    marks = Mark("PARROT", 88, role="known"), turned, Mark("PARROT", 184, state="covered", role="known"), laid
    assert [mark.place for mark in reconciled(marks, ["PARROT", "PARROT"])] == [88, 313]


def test_a_parrot_laid_after_a_tortuga_has_turned_up_many_cards_is_no_parrot_left_unturned(tmp_path):
    cast = Cast(headless.NAMES[:2], 1082545, {"specials": True}, sloppy=True)
    assert headless.play("jolly-roger", cast, tmp_path)["misjudged"] == 0
