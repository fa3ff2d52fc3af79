from functools import reduce

import pytest

from companion.engine.lines import read_entry
from companion.errors import Foul, Malformed
from companion.games.jolly_roger import GAME
from companion.games.jolly_roger.rules.moves import Kraken, Skip, read, write
from companion.games.jolly_roger.rules.play import apply, legal_moves, outcome, start
from companion.games.jolly_roger.rules.telling import public
from tests.evenings import header_of
from tests.games.jolly_roger.evening import move_of


def after(*moves, **options):
    table = start(header_of("jolly-roger", **{"specials": True, **options}))
    return then(table, *moves)


def then(table, *moves):
    return reduce(lambda table, move: apply(table, move_of(table, move)), moves, table)


def to_the_end(table):
    while table.phase != "over":
        table = apply(table, Skip(table.turn))
    return table


def test_the_taker_plays_first_and_divides_next():
    table = after("R1 R2 | B1 B2 B3")
    assert (table.phase, table.turn) == ("choose", 2)
    table = then(table, "take 1", "R1 red", "R2 red")
    assert (table.phase, table.turn, table.hand) == ("play", 1, ("B1", "B2", "B3"))
    table = then(table, "B1 blue", "B2 blue", "B3 blue")
    assert (table.round, table.phase, table.turn) == (2, "split", 2)


def test_a_captain_leaves_on_a_tie_and_boards_on_a_lead():
    table = after("B4 | R1 R1 R1 R2", "take 1", "B4 blue", "R1 red", "R1 red", "R1 red", "R2 red")
    table = then(table, "B3 G1 B1 B5 | G2", "take 1", "B3 blue")
    assert table.captain("blue") == 2
    table = then(table, "G1 down blue")
    assert table.captain("blue") is None
    with pytest.raises(Foul, match="B5 needs your captain on blue"):
        then(table, "B5 chest")
    assert then(table, "B1 blue", "B5 chest").loot(1) == 5


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["R1 R2 | B1 B2"], "five cards, not 4"),
        (["R1 R2 B1 B2 B3 |"], "two piles"),
        (["R5 R5 | B1 B2 B3"], "only 1 R5"),
        (["R1 R2 | B1 B2 B3", "take 3"], "only two piles"),
        (["R1 R2 | B1 B2 B3", "take 1", "B1 blue"], "B1 is not in your pile"),
        (["R1 R2 | B1 B2 B3", "take 1", "R1 blue"], "R1 cannot crew blue"),
        (["R1 SKELETON | B1 B2 B3", "take 1", "R1 red", "SKELETON chest"], "Skeleton is no loot"),
        (["R1 KRAKEN | B1 B2 B3", "take 1", "KRAKEN red"], "Kraken is no crew"),
        (["SKELETON | KRAKEN B1 B2 B3", "take 1", "SKELETON red", "kraken red 1"], "cannot take a skeleton"),
        (["R1 | KRAKEN B1 B2 B3", "take 1", "R1 red", "kraken red 2"], "no such card"),
        (["R1 R2 | B1 B2 B3", "R1 red"], "Bart must choose first"),
    ],
)
def test_a_foul_names_its_rule(moves, rule):
    with pytest.raises(Foul, match=rule):
        after(*moves)


def test_a_line_that_makes_no_sense_is_not_a_foul():
    with pytest.raises(Malformed, match="no card such as R1"):
        after("R1 R9 | B1 B2 B3")


LINES = [
    {"move": "split", "seat": 1, "piles": [["R1"], ["B1", "B2", "B3", "KRAKEN"]]},
    {"move": "choose", "seat": 2, "pile": 1},
    {"move": "crew", "seat": 2, "card": "R1", "ship": "red"},
    {"move": "parrot", "seat": 2, "card": "R1", "ship": "red", "guessed": True},
    {"move": "plunder", "seat": 2, "card": "R1"},
    {"move": "kraken", "seat": 2},
    {"move": "kraken", "seat": 2, "ship": "red", "position": 1},
    {"move": "tortuga", "seat": 2, "turned": {"red": ["R1", "PARROT"]}},
    {"move": "skip", "seat": 2},
    {"move": "correct", "seat": 2, "ship": "red", "crew": ["R1", "PARROT"]},
    {"move": "correct", "seat": 2, "chest": []},
]


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_read_in_any_letter_case_and_written_back_as_it_was(line):
    typed = {key: f"{value.swapcase()} " if isinstance(value, str) else value for key, value in line.items()}
    assert write(read_entry(GAME, typed).move) == line
    assert len({read(line), read(line)}) == 1


@pytest.mark.parametrize("line", LINES)
def test_a_mistyped_key_is_named(line):
    with pytest.raises(Malformed, match="Ship"):
        read(line | {"Ship": "red"})


def test_a_kraken_with_half_of_its_prey_is_not_spent_for_nothing():
    with pytest.raises(Malformed, match='"position"'):
        read({"move": "kraken", "seat": 2, "ship": "red"})


def test_a_kraken_takes_a_skeleton_that_is_a_parrot_and_may_be_spent_for_nothing():
    table = after("SKELETON | KRAKEN KRAKEN B2 B3", "take 1", "SKELETON down red", "kraken red 1", "kraken")
    assert (table.faces(2, "red"), table.hand) == ((), ("B2", "B3"))


def test_a_tortuga_turns_pirates_of_any_colour_and_leaves_specials_down():
    table = after("G5 SKELETON TORTUGA | B2 B3", "take 1", "G5 down red", "SKELETON down red", "tortuga")
    assert (table.faces(2, "red"), table.strength(2, "red")) == (("G5", "PARROT"), 6)


def test_what_a_tortuga_really_turned_up_stands_over_a_guess():
    table = after("G5 R1 TORTUGA | B2 B3", "take 1", "G5 down red", "R1 down blue")
    line = {"move": "tortuga", "seat": 2, "turned": {"red": ["R1"], "blue": ["G5"]}}
    assert apply(table, read(line)).strength(2, "blue") == 5
    with pytest.raises(Foul, match="Y4 was never your parrot"):
        apply(table, read(line | {"turned": {"red": ["Y4"], "blue": ["G5"]}}))


def test_specials_are_only_in_the_skilled_game():
    with pytest.raises(Foul, match="No Kraken in a basic game"):
        after("KRAKEN | R1 B1 B2 B3", specials=False)
    assert after(specials=False).undealt.total() == 43
    assert after().undealt.total() == 50


@pytest.mark.parametrize(("rule", "positions"), [("any", {1, 2, 3}), ("last", {3})])
def test_the_kraken_house_rule_says_which_cards_it_may_take(rule, positions):
    table = after("R1 R2 R3 | KRAKEN B3", "take 1", "R1 red", "R2 red", "R3 red", kraken=rule)
    assert {move.position for move in legal_moves(table) if isinstance(move, Kraken) and move.ship} == positions


@pytest.mark.parametrize(("ships_score", "scores", "winner"), [(True, (4, 9), 2), (False, (1, 0), 1)])
def test_ships_score_only_under_their_house_rule(ships_score, scores, winner):
    moves = "R1 R2 R3 | G2 G1", "take 1", "R1 red", "R2 red", "R3 red", "G2 green", "G1 chest"
    result = outcome(to_the_end(after(*moves, ships_score=ships_score)))
    assert (result.scores, result.winner) == (scores, winner)


@pytest.mark.parametrize(("shown", "cards"), [(True, ("G4",)), (False, ("BACK",))])
def test_a_chest_is_public_before_the_end_only_under_its_house_rule(shown, cards):
    table = after("G2 G4 | R1 R2 R3", "take 1", "G2 green", "G4 chest", chest_totals=shown)
    assert public(table).rows[-1].cards == cards
    assert public(to_the_end(table)).rows[-1].cards == ("G4",)


def test_equal_totals_are_a_draw():
    assert outcome(to_the_end(after())).winner == "draw"


def test_a_foul_that_the_table_allowed_stands():
    table = after("R1 R2 | B1 B2 B3", "take 1")
    assert apply(table, move_of(table, "R2 blue"), allowed=True).strength(2, "blue") == 2
