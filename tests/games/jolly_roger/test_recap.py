"""The story of a finished game."""

from dataclasses import replace
from random import Random

from companion.engine.history import History
from companion.games.jolly_roger import GAME
from companion.ui.layout import flaw
from companion.ui.screen import Screen
from tests.evenings import header_of, some_move
from tests.games.jolly_roger.finished import TWO_ROUNDS, crew, played


def test_the_recap_tells_the_lead_and_the_split_and_the_battle_that_decided_it():
    recap = played(*TWO_ROUNDS).recap
    assert recap.leads == (-2, 5, 5, 5, 5, 5, 5, 5)
    assert recap.sentences == (
        "Anne is the pirate king by 5 points, 17 to 12.",
        "Anne's chest held 5, and the red and green ships brought 12.",
        "Bart's chest held 5, and the blue ship brought 7.",
        "Bart was 2 ahead after round 1, but Anne led from round 2 to the end.",
        "Round 2 did most for Anne, with a swing of 7 points.",
        "Bart made that split. Anne took R3, and left B1 B2 B3 B4.",
        "The red ship fell to Anne in round 2, and its battle ended 3 to 2.",
        "With that one ship, Bart would have won.",
        "The richest plunder was Anne's: 5 into the chest in round 1.",
    )


def test_a_king_who_was_never_behind_snatches_nothing():
    skips = [{"move": "skip"}] * 7
    last = {"move": "split", "piles": [["R1"], ["G1", "G1", "G2", "G3"]]}, {"move": "choose", "pile": 1}
    assert "Anne broke the tie in the last round." in played(*skips, *last, crew("R1", "red")).recap.sentences


def test_where_ships_do_not_score_none_decides_and_a_draw_has_no_king():
    sentences = played(*TWO_ROUNDS, ships_score=False).recap.sentences
    assert sentences[0] == "Eight rounds, and nothing in it: Anne and Bart drew with 5 each."
    assert not any(word in sentence for sentence in sentences for word in ("ship", "king", "led"))


def split(first, second):
    return {"move": "split", "piles": [first.split(), second.split()]}, {"move": "choose", "pile": 1}


def test_a_ship_that_was_level_for_a_while_fell_when_it_was_taken_again():
    skip = {"move": "skip"}
    taken = *split("R2", "G1 G1 G2 G2"), crew("R2", "red"), skip
    level = *split("R2", "B1 B1 B2 B2"), crew("R2", "red"), skip
    again = *split("R1", "Y1 Y1 Y2 Y2"), crew("R1", "red"), skip
    assert "The red ship fell to Bart in round 3" in " ".join(played(*taken, *level, *again).recap.sentences)


def test_nobody_has_the_richest_plunder_where_both_had_as_much():
    bart = crew("R2", "red"), {"move": "plunder", "card": "R3"}
    anne = crew("G1", "green"), {"move": "plunder", "card": "G3"}, crew("G2", "green")
    sentences = played(*split("R2 R3", "G1 G2 G3"), *bart, *anne).recap.sentences
    assert sentences[-1] == "Each player's richest round put 3 into the chest."


def test_a_draw_tells_the_best_round_of_either_player():
    skip, loot = {"move": "skip"}, lambda card: {"move": "plunder", "card": card}
    bart = *split("R1 R4", "B1 B1 B2"), crew("R1", "red"), loot("R4"), skip
    anne = *split("G1 G2", "Y1 Y1 Y2"), crew("G1", "green"), loot("G2"), skip
    more = *split("R2", "G2 R1 B3 Y3"), skip, loot("G2"), skip
    sentences = played(*bart, *anne, *more, ships_score=False).recap.sentences
    assert "Round 1 did most for Bart, with a swing of 4 points." in sentences


def test_a_correction_after_the_end_is_in_the_recap():
    history = played()
    history.follow({"move": "correct", "seat": 2, "chest": ["G1"]})
    assert history.recap.sentences[0] == "Bart is the pirate king by a single point, 1 to 0."
    assert history.recap.leads == (0, 0, 0, 0, 0, 0, 0, -1)


def test_every_recap_fits_the_screen_with_the_longest_names():
    for seed in range(6):
        header = replace(header_of("jolly-roger", specials=True), players=("Blackbeard", "Wilhelmina"))
        history, random = History(GAME, header), Random(seed)
        while not history.outcome.over:
            history.follow(some_move(history, random))
        one, other = history.outcome.scores
        assert history.recap.leads[-1] == one - other
        assert not any(flaw(Screen("The story", (each,), ("A", "B", "C"))) for each in history.recap.sentences)
