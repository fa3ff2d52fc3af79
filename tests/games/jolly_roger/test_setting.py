"""Setting the table, what the box remembers of it, and mending that."""

import json
from contextlib import closing
from random import Random

import pytest

from companion.games.jolly_roger.players.art import PiratePack
from companion.games.jolly_roger.players.board import Board, Manner
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES
from companion.games.jolly_roger.tracking.tracker import Tracker
from companion.replay.replaying import replay
from companion.simulator.rig import Rig
from companion.simulator.stage import Light, Stage
from companion.ui.events import Key
from tests.games.jolly_roger.evening import VIEW, save, stored


@pytest.mark.parametrize("turn", [37, 90, 180, 250])
def test_the_ships_give_the_geometry_at_any_rotation(evening, monkeypatch, turn):
    monkeypatch.setattr("companion.games.jolly_roger.players.board.CHEST", 250 + 120j)  # or it would turn out of view
    it = evening(turn=turn, view=(1150, 647))
    it.split("Y4 Y2 G1 | R1 R2")
    it.ok()
    it.press("Take A")
    it.play("Y4 yellow", "Y2 chest", "G1 down blue")
    it.ok()
    assert (it.table.faces(2, "yellow"), it.table.faces(2, "blue"), it.table.chest(2)) == (
        ("Y4",),
        ("PARROT",),
        ("Y2",),
    )


def test_set_up_says_what_is_missing_and_goes_on_when_it_is_there(tmp_path):
    stage = Stage(1, VIEW, PiratePack())
    Board(stage, Random(1), Manner())
    chest = next(thing for thing in stage.things if thing.face == "CHEST-2")
    stage.remove(chest)
    rig = Rig(tmp_path, stage.frame)
    rig.start("jolly-roger", ["Anne", "Bart"])
    rig.press("Ready")
    rig.settle()
    assert rig.screen.lines == ("I see no chest 2", "Chest 1: Anne's side", "Chest 2: Bart's side")
    stage.lay(chest.face, chest.x, chest.y)
    rig.press("Ready")
    rig.settle()
    assert rig.screen.id == "split"
    rig.close()


@pytest.mark.parametrize(
    ("lean", "light", "cause"),
    [(45, 1, "Camera leans too far?"), (30, 1, "Camera leans too far?"), (0, 0.2, "Too dark?")],
)
def test_set_up_names_why_a_tag_may_not_be_read(tmp_path, lean, light, cause):
    stage = Stage(1, VIEW, PiratePack(), lean)
    Board(stage, Random(1), Manner())
    stage.remove(next(thing for thing in stage.things if thing.face == "SHIP-RED"))
    stage.light = Light(light)
    with closing(Rig(tmp_path, stage.frame)) as rig:
        rig.start("jolly-roger", ["Anne", "Bart"])
        rig.press("Ready")
        rig.settle()
        assert rig.screen.lines[1] == cause


def test_finding_the_ships_again_asks_for_loot_to_be_lifted_off_a_chest_and_play_goes_on(evening):
    it = evening("Y4 Y2 | R1 R2 G1", "take 1")
    it.play("Y4 yellow", "Y2 chest")
    it.ok()
    loot = next(thing for thing in it.stage.things if thing.face == "Y2")
    chest = next(thing for thing in it.stage.things if thing.face == "CHEST-2")
    it.stage.move(loot, chest.x, chest.y, chest.angle)
    it.rig.menu("Find the ships")
    it.press("Ready")
    assert it.rig.screen.lines[:2] == ("I see no chest 2", "Lift its loot for now")
    it.stage.remove(loot)
    it.press("Ready")
    it.stage.lay(loot.face, loot.x, loot.y, loot.angle)
    it.play("R1 red", "R2 red", "G1 green")
    it.ok()
    assert (it.rig.screen.id, it.table.chest(2), it.table.strength(1, "red")) == ("split", ("Y2",), 3)


def test_without_the_ships_the_box_asks_and_the_turn_can_be_keyed_in(evening):
    it = evening("Y3 | G1 G1 G2 G2", "take 1")
    it.stage.clear()
    it.ok()
    assert it.rig.screen.title == "I see no ships"
    it.press("Fix")
    it.rig.pick("Face up at yellow")
    assert it.table.faces(2, "yellow") == ("Y3",)


def test_a_split_that_is_regrouped_before_the_choice_is_read_again(evening):
    it = evening("R1 R2 | B1 B2 B3")
    it.split("R1 R2 B3 | B1 B2")
    it.ok()
    assert (it.table.piles, len(it.rig.match.lines)) == ((("R1", "R2", "B3"), ("B1", "B2")), 1)


def test_reading_the_table_again_offers_what_the_camera_sees(evening):
    it = evening("Y3 | G1 G1 G2 G2", "take 1", "Y3 yellow")
    it.play("Y5 yellow", seat=2)
    it.rig.menu("Re-read")
    it.wait()
    assert it.text == "Bart's yellow crew / I see Y3 Y5. / Record that?"
    it.press("Yes")
    assert it.table.strength(2, "yellow") == 8


def test_a_saved_misread_replays_as_it_was_judged(evening):
    it = evening("Y4 G2 Y1 | R1 R2", "take 1")
    it.board.manner = Manner(tight=1.0)
    it.play("Y4 yellow", "G2 down yellow", "Y1 yellow")
    it.ok()
    it.play("R2 red", "R1 down yellow")
    it.ok()
    replayed = replay(it.rig.box.recorder.save_last_move(it.rig.now))
    assert (replayed.difference, replayed.story) == (None, tuple(it.rig.match.history.story))


def test_the_layout_is_plain_json_and_the_stored_format_is_still_read(evening, request):
    match = evening("Y3 | G1 G1 G2 G2", "take 1", "Y3 yellow").rig.match
    assert json.loads(json.dumps(match.layout, allow_nan=False)) == match.layout
    old = stored(json.loads((request.path.parent / "layout-1.json").read_text()), match.history)
    assert [(mark.face, mark.state) for mark in Tracker(old).zones[ZONES[2, "yellow"]]] == [("Y3", "seen")]


def test_a_spent_card_in_a_layout_of_the_first_release_is_no_part_of_the_next_split(evening, request):
    match = evening("KRAKEN | R1 R2 R3 B1", "take 1", "kraken", "R1 red", "R2 red", "R3 red", "B1 blue").rig.match
    kraken = {"face": "KRAKEN", "place": [298, 254], "angle": 0.0, "state": "seen", "role": "new", "serial": 0}
    layout = json.loads((request.path.parent / "layout-1.json").read_text()) | {"litter": [kraken]}
    loose = Tracker(stored(layout, match.history)).zones[LOOSE]
    assert [(mark.face, mark.role) for mark in loose] == [("KRAKEN", "known")]


def spoilt(value, random):
    """With one part, at any depth, replaced by rubbish."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = spoilt(value[key], random)
        return copy
    return random.choice([None, "x", 0, -1, 1e308, float("nan"), 10**400, [], {}, [0, 0], [[]], True, "known"])


def test_a_layout_with_rubbish_in_it_never_stops_a_picture_being_read(evening):
    it = evening("Y3 | G1 G1 G2 G2", "take 1", "Y3 yellow")
    random = Random(0)
    for _ in range(400):
        tracker = Tracker(stored(spoilt(it.rig.match.layout, random), it.rig.match.history))
        tracker.see(it.rig.box.scene)
        assert [mark.face for mark in tracker.zones[ZONES[2, "yellow"]] if mark.role == "known"] == ["Y3"]


@pytest.mark.parametrize("specials", [False, True])
def test_a_game_is_finished_by_ok_and_one_pile_key_alone(tmp_path, specials):
    rig = Rig(tmp_path)
    rig.start("jolly-roger", ["Anne", "Bart"], {"specials": specials})
    for _ in range(400):
        if "Take A" in rig.screen.keys:
            rig.tap(Key.NEXT)
        rig.tap(Key.OK)
        if "Rematch" in rig.screen.keys:
            break
    assert (rig.match.history.outcome.over, len(rig.match.lines)) == (True, 56)


def test_the_last_screen_breaks_the_score_down(tmp_path):
    save(tmp_path, "R1 B2 R3 | G2 G1", "take 1", "R1 red", "B2 blue", "R3 chest", "G2 green", "G1 chest", *["skip"] * 6)
    rig = Rig(tmp_path)
    rig.menu("Skip")
    rig.press("Yes")
    assert "Bart is pirate king / Chest Ships Sum / Anne 1 3 4 / Bart 3 16 19 / Ships: 3 | 9+7" in rig.screen.text


@pytest.mark.parametrize("shown", [False, True])
def test_chest_totals_are_on_the_screen_only_under_their_house_rule(tmp_path, shown):
    save(tmp_path, "R1 R5 | G2 G1 G1", "take 1", "R1 red", "R5 chest", chest_totals=shown)
    assert Rig(tmp_path).screen.lines[3].endswith(" 5") is shown
