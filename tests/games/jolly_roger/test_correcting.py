"""Undo, corrections, and reading the table again."""

import re

import pytest

from companion.games.jolly_roger.rules.cards import home
from companion.games.jolly_roger.rules.moves import CorrectCrew, Tortuga
from companion.games.jolly_roger.rules.play import LEFT_UNTURNED, apply, foul_of
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.ui.events import Key
from tests.games.jolly_roger.evening import move_of, save, undo


def test_an_undo_says_all_that_must_be_put_back(tmp_path):
    first = "R2 R1 | G5 B1 B2", "take 1", "R2 red", "R1 red", "G5 green", "B1 down blue", "B2 blue"
    save(tmp_path, *first, "KRAKEN TORTUGA | G1 G1 G2", "take 1")
    rig = Rig(tmp_path)
    rig.match.play(*(move_of(rig.match.table, move) for move in ("kraken red 1", "tortuga")))
    effects = "Turn parrots back: B1 at blue", "Return R2 to red, as card 1"
    assert undo(rig) == ["Anne: take back", "Kraken Tortuga", *effects]
    assert "Captain" not in rig.text


def test_a_misread_card_that_is_corrected_may_be_dealt_again_and_its_captain_follows(tmp_path):
    save(tmp_path, "R5 | G2 G1 G1 B1", "take 1", "R5 red")
    rig = Rig(tmp_path)
    for items, order in ((("Take off R5",), "off red"), (("Add", "Red", "R4"), "to red")):
        rig.menu("Correct")
        for item in ("Bart", "Red", *items, "Done"):
            rig.pick(item)
        assert rig.screen.lines[-1] == f"Captain Bart {order}"
    assert rig.match.table.undealt["R5"] == 1
    assert undo(rig) == ["Take R4 off Bart's red", "Captain Bart off red"]
    assert undo(rig) == ["Return R5 to Bart's red", "Captain Bart to red"]
    assert rig.match.table.undealt["R5"] == 0


def test_a_card_that_a_correction_adds_and_takes_off_again_is_not_dealt_twice(tmp_path):
    save(tmp_path, "R5 | G2 G1 G1 B1", "take 1", "R5 red")
    match = Rig(tmp_path).match
    match.play(CorrectCrew(1, "red", ("R5",)))
    match.play(CorrectCrew(1, "red", ()))
    assert match.table.undealt["R5"] == 0


@pytest.mark.parametrize("corrected", [True, False])
def test_a_card_that_the_record_has_as_dealt_can_still_be_keyed_in(tmp_path, corrected):
    save(tmp_path, "R5 | G2 G1 G1 B1", "take 1", "R5 red", "G2 green", "G1 green", "G1 green", "B1 blue")
    rig = Rig(tmp_path)
    if corrected:
        rig.match.play(CorrectCrew(2, "red", ("R4",)))
    rig.menu("Key in")
    for item in ("1 in A", "Red"):
        rig.pick(item)
    rig.press("All")
    rig.tap(Key.BACK)
    rig.press("All")
    for item in ("Red", "R5", "Yellow", "Y1", "Yellow", "Y2", "Yellow", "Y3", "Yellow", "Y4"):
        rig.pick(item)
    assert rig.screen.id == ("choose" if corrected else "refusal")


def test_captains_that_the_screen_of_the_choice_had_no_room_for_are_called_after_an_undo(evening):
    it = evening("R5 B1 | G1 G2 Y1", "take 1", "R5 red", "B1 blue", hands_free=True)
    it.play("G1 green", "G2 green", "Y1 yellow", seat=1, at_once=True)
    it.split("G3 G4 | Y2 Y3 Y4")
    it.rig.wait(8)
    assert it.rig.screen.id == "choose"
    undo(it.rig)
    assert re.search("Anne to (Y G|yellow, green)", it.text)


def test_an_undo_in_the_middle_of_a_keyed_turn_loses_no_captain_of_its_earlier_cards(tmp_path):
    save(tmp_path, "R5 B1 Y2 Y3 | G1", "take 1")
    rig = Rig(tmp_path)
    rig.tap(Key.OK)
    for item in ("R5", "Face up at red", "B1", "Face up at blue", "Y2"):
        rig.pick(item)
    undo(rig)
    assert rig.screen.lines[-1] == "Captain Bart to red"


def test_the_captains_of_two_turns_that_one_press_records_are_all_called(evening):
    it = evening("R5 B1 | G1 G2 Y1", "take 1")
    it.play("R5 red", "B1 blue")
    it.play("G1 green", "G2 green", "Y1 yellow", seat=1)
    it.ok()
    assert it.rig.screen.id == "split"
    assert re.search("Bart to (R B|red, blue)", it.text) and re.search("Anne to (Y G|yellow, green)", it.text)


def test_a_crew_is_corrected_by_hand(tmp_path):
    save(tmp_path, "R1 R5 | G2 G1 G1", "take 1", "R1 red", "R5 red")
    rig = Rig(tmp_path)
    rig.menu("Correct")
    for item in ("Bart", "Red", "Take off R5", "Add", "Parrot", "Done"):
        rig.pick(item)
    assert rig.match.table.faces(2, "red") == ("R1", "PARROT")


@pytest.mark.parametrize("held", [False, True], ids=["Back", "Back held"])
@pytest.mark.parametrize(("key", "crew"), [("Keep", ("R1",)), ("Drop", ("R1", "R5"))])
def test_back_drops_no_correction_without_a_word(tmp_path, held, key, crew):
    save(tmp_path, "R1 R5 | G2 G1 G1", "take 1", "R1 red", "R5 red")
    rig = Rig(tmp_path)
    rig.menu("Correct")
    for item in ("Bart", "Red", "Take off R5", "Add"):
        rig.pick(item)
    rig.tap(Key.BACK)
    assert rig.screen.id == "correct"
    rig.hold(Key.BACK, 2 if held else 0.05)
    assert rig.screen.text == "Bart's red / R1 / Keep this change?"
    rig.press(key)
    assert rig.match.table.faces(2, "red") == crew


def test_back_keeps_the_crews_that_were_read_again_before_it(evening):
    it = evening("Y3 | G1 G1 G2 G2", "take 1", "Y3 yellow")
    it.play("Y5 yellow", "G5 green", seat=2)
    it.rig.menu("Re-read")
    it.wait()
    it.press("Yes")
    it.rig.tap(Key.BACK)
    it.press("Keep")
    assert (it.table.strength(2, "yellow"), it.table.strength(2, "green")) == (8, 0)


def keyed(folder, *moves, **options):
    save(folder, *moves, **options)
    return Rig(folder)


def correct(rig, *items):
    rig.menu("Correct the table")
    for item in (*items, "Done"):
        rig.pick(item)


BLUES = "B1 blue", "B2 blue", "B3 blue"


def test_a_card_that_replaces_a_misread_one_keeps_its_place_in_the_crew(tmp_path):
    rig = keyed(tmp_path, "R1 R2 | B1 B2 B3", "take 1", "R1 red", "R2 red", *BLUES)
    correct(rig, "Bart", "Red", "Take off R1", "Add", "Red", "R3")
    assert rig.match.table.faces(2, "red") == ("R3", "R2")


def test_once_one_of_two_parrots_is_taken_off_a_tortuga_asks_what_the_other_is(tmp_path):
    parrots = "R5 G1 | B1 B2 B3", "take 1", "R5 down blue", "G1 down blue", *BLUES
    rig = keyed(tmp_path, *parrots, "G2 | TORTUGA Y1 Y2 Y3", "take 1", "G2 green")
    correct(rig, "Bart", "Blue", "Take off parrot")
    rig.tap(Key.OK)
    for item in ("Tortuga", "Turn", "G1"):
        rig.pick(item)
    assert rig.match.table.faces(2, "blue") == ("G1",)


def test_parrots_of_two_rounds_may_be_mixed_up_and_one_at_another_ship_must_still_be_turned(tmp_path):
    first = "R5 Y4 | B1 B2 B3", "take 1", "R5 down blue", "Y4 down red", *BLUES
    second = "G2 | G1 Y1 Y2 Y3", "take 1", "G2 green", "G1 down blue", "Y1 yellow", "Y2 yellow", "Y3 yellow"
    table = save(tmp_path, *first, *second, "TORTUGA | R1 R1 R2 R2", "take 1")
    table = apply(table, CorrectCrew(2, "blue", ("PARROT",)))
    assert "G1" in table.may_show(table.crew(2, "blue")[0])
    assert foul_of(table, Tortuga(2, (("red", ("PARROT",)),))).rule == LEFT_UNTURNED


def test_a_parrot_that_a_correction_adds_hides_nothing_of_the_pile(tmp_path):
    rig = keyed(tmp_path, "R5 G1 | B1 B2 B3", "take 1")
    correct(rig, "Bart", "Blue", "Add", "Parrot")
    assert (rig.screen.lines[0], rig.match.history.sealed) == ("R5 G1", False)


def test_a_keyed_parrot_seals_the_record_through_an_undo_and_one_that_the_camera_saw_does_not(tmp_path, evening):
    rig = keyed(tmp_path / "keyed", "R5 G1 | B1 B2 B3", "take 1", "R5 down blue")
    undo(rig)
    assert journal.judge(rig.record).history.sealed
    it = evening()
    it.split("R5 G1 | B1 B2 B3")
    it.ok()
    it.press("Take A")
    it.play("R5 down blue", "G1 green")
    it.ok()
    assert it.table.faces(2, "blue") == ("PARROT",) and not journal.judge(it.rig.record).history.sealed


def test_reading_the_table_again_leaves_the_cards_of_a_turn_to_that_turn(evening):
    it = evening()
    it.split("G1 G2 | Y1 Y2 Y3")
    it.ok()
    it.press("Take A")
    it.play("G1 green", "G2 green")
    it.rig.menu("Re-read")
    it.wait()
    it.press("OK")
    it.ok()
    assert (it.table.faces(2, "green"), it.rig.questions) == (("G1", "G2"), 0)


def test_an_undone_tortuga_says_at_which_ship_to_turn_a_twin_back(tmp_path):
    twins = "R2 R2 | B1 B2 B3", "take 1", "R2 red", "R2 down green", *BLUES
    rig = keyed(tmp_path, *twins, "G1 | TORTUGA Y1 Y2 Y3", "take 1", "G1 green", "tortuga")
    assert "Turn parrots back: R2 at green" in str(undo(rig))


def test_neither_back_nor_a_hold_of_it_loses_an_order_of_an_undo(tmp_path):
    crews = "R1 R2 | B1 B2 B3", "take 1", "R1 red", "R2 red", *BLUES
    rig = keyed(tmp_path, *crews, "KRAKEN G1 | Y1 Y2 Y3", "take 1", "G1 green", "kraken red 2")
    rig.menu("Undo")
    rig.press("Yes")
    rig.menu("Undo")
    rig.tap(Key.BACK)
    assert rig.screen.text == "Undone / Return R2 to red"


def test_what_is_left_of_a_pile_is_not_shown_once_a_card_of_it_has_gone_face_down(tmp_path):
    rig = keyed(tmp_path, "R5 G1 | B1 B2 B3", "take 1", "R5 down blue")
    assert rig.screen.lines[0] == "1 card to play"


def test_an_order_that_is_read_aloud_cuts_no_name_short(tmp_path):
    save(tmp_path, "R1 R2 | B1 B2 B3", "take 1", "R1 red")
    record = tmp_path / "games/000001.jsonl"
    record.write_text(record.read_text().replace("Bart", "Bartolomeo"))
    assert "Captain Bartolomeo off red" in str(undo(Rig(tmp_path)))


def test_an_undone_correction_says_where_in_its_crew_a_card_goes_back(tmp_path):
    rig = keyed(tmp_path, "R1 R2 | B1 B2 B3", "take 1", "R1 red", "R2 red")
    correct(rig, "Bart", "Red", "Take off R1")
    assert undo(rig) == ["Return R1 to Bart's red, as card 1"]


def test_a_parrot_that_its_own_turns_tortuga_turned_up_is_taken_back_by_its_face(evening):
    it = evening(specials=True)
    it.split("Y4 TORTUGA | R3 R4 B4")
    it.ok()
    it.press("Take A")
    it.play("Y4 down green", "tortuga")
    it.ok()
    assert undo(it.rig) == ["Bart: take back", "Y4 Tortuga", "Captain Bart off green"]


def test_captains_whose_orders_showed_only_while_back_was_held_are_called_again(tmp_path):
    rig = keyed(tmp_path, "B2 G3 R1 | Y1 Y2", "take 1")
    rig.tap(Key.OK)
    for item in ("B2", "Face up at blue", "G3", "Face up at green"):
        rig.pick(item)
    undo(rig)
    assert "Captain Bart to blue" in rig.screen.lines


def keyed_split(folder, *cards):
    rig = keyed(folder)
    rig.tap(Key.OK)
    rig.pick("2 in A")
    for card in cards:
        rig.pick(home(card).capitalize())
        rig.pick(card)
    return rig


def test_a_hold_of_back_drops_no_card_of_a_keyed_split(tmp_path):
    rig = keyed_split(tmp_path, "R1", "R2", "B1")
    rig.menu("Key in")
    assert rig.screen.title.startswith("B: B1 ?")
    rig.tap(Key.BACK)
    assert rig.screen.title.startswith("B: ?")


@pytest.mark.parametrize("key", [Key.BACK, Key.A, Key.B], ids=["Back", "Retry", "Fix"])
def test_a_keyed_split_that_is_refused_loses_only_its_last_card(tmp_path, key):
    rig = keyed_split(tmp_path, "R5", "R2", "B1", "B2")
    rig.press("All")
    for item in ("Red", "R5"):
        rig.pick(item)
    assert rig.screen.id == "refusal"
    rig.tap(key)
    for item in ("Red", "R4"):
        rig.pick(item)
    assert rig.match.table.piles == (("R5", "R2"), ("B1", "B2", "R4"))
