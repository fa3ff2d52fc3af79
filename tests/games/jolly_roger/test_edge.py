"""A crew that has grown to the picture's edge. Bart's red one has, and the next card's tag would lie beyond it."""

import pytest

from companion.games.jolly_roger.rules.cards import PARROT

ORDER = "Push in Bart's red crew"
FIRST = "R1 R2 R3 R4 | G1", "take 1", "R1 red", "R2 red", "R3 red", "R4 red", "G1 green"


@pytest.fixture
def sprawling(evening):
    def make(*moves):
        it = evening(*FIRST, *moves)
        it.board.close_up(2, "red", 100)
        it.rig.close()
        it.restart()
        return it

    return make


def lay_beyond(it, name, up):
    card = next(card for card in it.board.loose if card.name == name)
    it.board.put(card, 455 + it.board.ships["red"], 90, up)
    it.rig.wait(1)


def test_the_players_are_told_to_push_it_in_until_they_have(sprawling):
    it = sprawling("B1 | G2 G2 G3 G3", "take 1")
    it.play("B1 blue")
    it.ok()
    assert it.rig.screen.lines[-1] == ORDER
    it.board.close_up(2, "red")
    it.play("G2 green", "G2 green", "G3 green", "G3 green")
    it.ok()
    assert it.rig.screen.id == "split" and ORDER not in it.text


def test_a_parrot_beyond_it_is_not_taken_for_covered_loot(sprawling):
    it = sprawling("B1 B2 B3 | R1 R5", "take 1", "B1 blue", "B2 blue", "B3 blue")
    lay_beyond(it, "R1", up=False)
    it.play("R5 chest")
    it.ok()
    assert ORDER in [screen for screen in it.rig.shown if screen.id == "play-on"][-1].lines
    it.rig.pick("Parrot at red")
    assert (it.table.chest(2), it.table.faces(2, "red")[-1]) == (("R5",), PARROT)


def test_a_card_that_is_played_beyond_it_out_of_turn_is_asked_about_and_refused(sprawling):
    it = sprawling("B1 B2 B3 | R1 R5", "take 1")
    it.play("B1 blue", "B2 blue")
    lay_beyond(it, "R5", up=True)
    it.ok()
    assert it.text == "Anne: right? / Both have played"
    it.press("Yes")
    assert it.rig.screen.lines[0] == "Anne plays first"
