"""A turn that is changed after the box has called it. Anne holds yellow, Bart holds red, and Anne plays first."""

import pytest

from companion.games.jolly_roger.players.board import SPENT, Card
from companion.simulator.props import Glass
from tests.games.jolly_roger.evening import move_of

CALL = 3  # seconds in which a plain move is called
EARLIER = "R3 | Y2 Y3 B1 B2", "take 1", "R3 red", "Y2 yellow", "B1 blue", "Y3 yellow", "B2 blue"


@pytest.fixture
def table(evening):
    return evening(*EARLIER, "Y4 KRAKEN | B3 R2 G1", "take 1", hands_free=True)


def called(table, *moves, seat=None):
    card = table.play(*moves, seat=seat)
    table.rig.wait(CALL)
    return card


def replay(table, card, move, seat):
    """Picks a card up from the end of its crew, and plays it another way."""
    next(crew for crew in table.board.crews.values() if card in crew).remove(card)
    table.board.lift(card)
    table.rig.wait(1)
    table.board.do(move_of(table.table, move, seat), card)
    table.rig.wait(CALL)


@pytest.mark.parametrize(
    ("move", "spot", "face"), [("Y4 chest", "chest", "Y4"), ("Y4 down green", "green", "PARROT")], ids=str
)
def test_a_card_that_is_moved_after_the_call_is_recorded_where_it_lies(table, move, spot, face):
    card = called(table, "kraken red 1", "Y4 yellow")
    assert table.table.turn == 2
    replay(table, card, move, 1)
    state = table.table
    assert (state.cards_at(1, spot), state.faces(1, "yellow"), state.faces(2, "red")) == ((face,), ("Y2", "Y3"), ())
    assert (state.turn, table.rig.questions) == (2, 0)
    called(table, "B3 blue", "R2 red", "G1 green")
    assert table.table.round == 3


def test_the_last_turn_of_a_round_may_be_changed_until_the_next_split(table):
    called(table, "kraken red 1", "Y4 yellow")
    card = called(table, "B3 blue", "R2 red", "G1 green")
    table.board.flip(card)
    table.rig.wait(CALL)
    assert (table.table.round, table.table.faces(2, "green")) == (3, ("PARROT",))
    table.split("R1 R4 | G2 G3 G4")
    table.rig.wait(CALL)
    table.board.flip(card)
    table.rig.wait(CALL)
    assert (table.table.phase, table.table.faces(2, "green")) == ("choose", ("PARROT",))


def test_a_change_is_followed_though_the_divider_has_begun(table):
    card = called(table, "kraken red 1", "Y4 yellow")
    table.play("B3 blue")
    replay(table, card, "Y4 chest", 1)
    called(table, "R2 red", "G1 green")
    assert (table.table.round, table.table.chest(1), table.table.faces(2, "blue")) == (3, ("Y4",), ("B3",))


def test_the_table_is_told_to_move_the_captain_back(table):
    card = called(table, "kraken red 1", "Y4 down green")
    table.rig.wait(CALL)
    assert "Captain Anne to green" in table.text
    table.rig.spoken.clear()
    replay(table, card, "Y4 yellow", 1)
    assert "Captain Anne off green" in table.text
    assert [call for call in table.rig.spoken if "green" in call] == ["No captain on green."]


def test_the_voice_does_not_call_a_captain_who_stays_through_the_change(table):
    called(table, "Y4 yellow", "kraken red 1")
    assert "No captain on red." in table.rig.spoken
    table.rig.spoken.clear()
    replay(table, table.board.crews[1, "yellow"][-1], "Y4 chest", 1)
    assert table.table.chest(1) and not [call for call in table.rig.spoken if "No captain" in call]


def test_one_undo_takes_back_the_turn_as_it_was_changed(table):
    replay(table, called(table, "kraken red 1", "Y4 yellow"), "Y4 chest", 1)
    table.restart()
    assert table.table.chest(1) == ("Y4",)
    table.rig.match.undo()
    assert sorted(table.table.hand) == ["KRAKEN", "Y4"]


def test_a_change_that_breaks_a_rule_is_refused_at_the_next_press_and_play_goes_on_once_it_is_put_right(table):
    card = called(table, "kraken red 1", "Y4 yellow")
    replay(table, card, "Y4 blue", 1)
    called(table, "B3 blue", "R2 red", "G1 green", seat=2)
    assert (table.rig.screen.title, table.table.round) == ("Anne: done? OK\t2/8", 2)
    table.ok()
    assert "Y4 cannot crew blue" in table.text
    replay(table, card, "Y4 yellow", 1)
    table.press("Retry")
    table.rig.wait(CALL)
    assert (table.table.round, table.table.faces(1, "yellow")) == (3, ("Y2", "Y3", "Y4"))


def test_the_table_may_allow_a_change_to_the_last_turn_of_a_round(table):
    called(table, "kraken red 1", "Y4 yellow")
    replay(table, called(table, "B3 blue", "R2 red", "G1 green"), "G1 chest", 2)
    table.ok()
    table.press("Allow")
    assert (table.table.phase, table.table.chest(2), table.table.faces(2, "green")) == ("split", ("G1",), ())


def test_a_glass_on_the_last_card_and_a_stray_back_change_nothing(table):
    card = called(table, "kraken red 1", "Y4 yellow")
    assert table.table.turn == 2
    moves = table.rig.match.moves
    table.board.do(move_of(table.table, "G5 down green", 1), Card("G5"))
    table.rig.wait(1)
    table.board.lay(Glass(), card.at - 25)
    table.rig.wait(CALL)
    assert table.rig.match.moves == moves


def test_loot_that_is_turned_over_after_the_call_stays_loot(table):
    table.board.flip(called(table, "kraken red 1", "Y4 chest"))
    table.rig.wait(CALL)
    assert (table.table.chest(1), table.rig.screen.title.startswith("Bart: play")) == (("Y4",), True)


def test_a_parrot_that_is_looked_at_and_turned_back_is_a_parrot_still(table):
    card = called(table, "kraken red 1", "Y4 down yellow")
    for _ in range(2):
        table.board.flip(card)
        table.rig.wait(CALL)
    called(table, "B3 blue", "R2 red", "G1 green")
    assert (table.table.round, table.table.faces(1, "yellow")) == (3, ("Y2", "Y3", "PARROT"))


def test_a_card_that_is_tried_elsewhere_and_put_back_is_back(table):
    card = called(table, "kraken red 1", "Y4 yellow")
    replay(table, card, "Y4 down green", 1)
    replay(table, card, "Y4 yellow", 1)
    assert (table.table.faces(1, "yellow"), table.table.faces(1, "green")) == (("Y2", "Y3", "Y4"), ())


def test_fix_keys_in_the_turn_that_was_changed(table):
    replay(table, called(table, "kraken red 1", "Y4 yellow"), "Y4 blue", 1)
    table.ok()
    table.press("Fix")
    assert "Y4" in table.text and "B3" not in table.text


def test_with_hands_free_moves_off_the_next_press_records_the_change_and_the_next_turn(evening):
    table = evening(*EARLIER, "Y4 B4 | B3 R2 G1", "take 1")
    card = table.play("B4 blue", "Y4 yellow")
    table.ok()
    replay(table, card, "Y4 chest", 1)
    table.play("B3 blue", "R2 red", "G1 green")
    table.ok()
    assert (table.table.round, table.table.chest(1)) == (3, ("Y4",))


@pytest.mark.parametrize("ship", ["blue", "green"])
def test_a_parrot_that_the_next_rounds_tortuga_turns_does_not_change_the_last_turn(evening, ship):
    table = evening(*EARLIER, "Y4 B4 Y1 | R2 G1", "take 1", "B4 blue", "Y4 yellow", "Y1 yellow")
    card = table.play("R2 red", f"G1 down {ship}")
    table.ok()
    table.split("TORTUGA R1 | G2 G3 G4")
    table.board.flip(card)
    table.rig.wait(0.6)
    table.play("tortuga", "R1 red", seat=2)
    table.ok()
    assert (table.rig.screen.id, table.table.round, table.table.turn) == ("play", 3, 1)


def test_a_krakens_prey_that_is_put_down_on_its_owners_side_is_not_her_foul(evening):
    table = evening(*EARLIER, "Y4 B4 | KRAKEN R2 G1", "take 1", hands_free=True)
    prey = called(table, "B4 blue", "Y4 yellow")
    table.board.put(prey, -160 + 64j, 0)
    table.rig.wait(0.6)
    table.board.put(table.board.loose[0], SPENT, 0)
    table.rig.wait(0.6)
    called(table, "R2 red", "G1 green")
    table.ok()
    assert (table.table.round, table.table.faces(1, "yellow")) == (3, ("Y2", "Y3"))
