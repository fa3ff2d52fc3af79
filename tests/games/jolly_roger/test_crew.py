"""Whole games by the simulated players, through frames, pins and the OLED."""

import pytest

from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.ui.events import Key

PLAYERS = "Anne", "Bart"


def test_a_tidy_game_takes_hardly_a_press(tmp_path):
    game = headless.play("jolly-roger", Cast(PLAYERS, 1), tmp_path)
    assert (game["over"], game["moves"], game["misjudged"]) == (True, 56, 0)
    assert game["presses"] <= 0.3 * game["moves"]
    assert game["questions"] <= game["moves"] / 10


def test_a_sloppy_skilled_game_is_judged_rightly(tmp_path):
    game = headless.play(
        "jolly-roger", Cast(("Anne Bonny", "Anne Marie"), 2, {"specials": True}, sloppy=True), tmp_path
    )
    assert (game["over"], game["misjudged"], game["leaks"]) == (True, 0, 0)
    assert game["fouls_caught"] == game["fouls"] > 0
    assert game["presses"] <= 1.5 * game["moves"]


@pytest.mark.parametrize(
    ("seed", "skilled"), [(5620, True), (7104, False)], ids=["beyond a covered card", "a parrot's twin"]
)
def test_a_card_from_the_other_pile_is_caught_where_it_is_hard_to_place(tmp_path, seed, skilled):
    game = headless.play("jolly-roger", Cast(headless.NAMES[:2], seed, {"specials": skilled}, sloppy=True), tmp_path)
    assert (game["over"], game["misjudged"], game["fouls_caught"]) == (True, 0, game["fouls"])


def test_a_visitor_splits_cheats_takes_it_back_and_plays(tmp_path):
    rig, _, crew = headless.seat_bots("jolly-roger", Cast(PLAYERS, 1), tmp_path)
    crew.visitor = rig.match.header.first
    story = crew.play()

    def press_ok():
        rig.wait(1)
        rig.tap(Key.OK)
        rig.wait(2.4)

    while next(story):
        assert not crew.seat().spots
    for spot in ("left", "left", "right", "right", "right"):
        crew.put(0, spot)
    rig.wait(1.5)
    while next(story):
        pass
    hand = crew.seat().hand
    assert sorted(hand) == sorted(rig.match.table.hand)
    with pytest.raises(ValueError, match="no such card or place"):
        crew.put(0, "overboard")
    for left in reversed(range(len(hand))):
        crew.put(0, "parrot-red" if left else "plunder")
        rig.wait(0.4)
    press_ok()
    assert "needs your captain" in rig.text
    crew.take_back()
    for _ in hand:
        crew.put(0, "parrot-red")
        rig.wait(0.4)
    press_ok()
    assert next(story).endswith("lays a parrot at red")
    assert (rig.match.table.round, rig.match.table.strength(crew.visitor, "red")) == (2, len(hand))
    rig.close()


def test_a_turn_that_a_visitor_has_half_keyed_in_is_finished_by_the_crew_and_not_called_misjudged(tmp_path):
    rig, _, crew = headless.seat_bots("jolly-roger", Cast(PLAYERS, 1), tmp_path)
    crew.visitor = 3 - rig.match.header.first
    story = crew.play()
    while next(story):
        pass
    rig.wait(2)
    rig.press("Take A" if len(rig.match.table.piles[0]) > 1 else "Take B")
    while next(story):
        pass
    rig.menu("Key in")
    for _ in range(1 + (rig.screen.id == "key-next")):
        rig.tap(Key.OK)
    assert len(rig.match.moves) == 3 and rig.match.table.hand
    crew.visitor = None
    while rig.match.table.round == 1:
        next(story)
    assert crew.tally.misjudged == 0
    rig.close()
