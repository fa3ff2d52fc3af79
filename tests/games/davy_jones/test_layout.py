"""What the box remembers of the real table between turns."""

import json
import math

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.games.davy_jones.tracking import explain, saving
from companion.games.davy_jones.tracking.noting import note
from companion.replay.replaying import replay
from companion.simulator.props import Hand
from companion.ui.events import Key
from tests.games.davy_jones.tables import SHOP, TOP, Buttons, Evening

RUBBISH = [None, True, -1, 99, 1e308, math.nan, "", "ZZ", [], [[]], {}, [None] * 100]


def spoilt(value):
    """Copies with each part in turn replaced by each piece of rubbish."""
    yield from RUBBISH
    if isinstance(value, dict):
        yield from ({**value, key: bad} for key in value for bad in spoilt(value[key]))
    elif isinstance(value, list):
        yield from ([*value[:at], bad, *value[at + 1 :]] for at in range(len(value)) for bad in spoilt(value[at]))


@pytest.mark.parametrize("hands_free", [False])
def test_the_layout_is_plain_json_and_no_rubbish_in_it_stops_a_turn(evening):
    evening.swap(take="4H", give="9D")
    evening.show("6C")
    evening.wait()
    evening.rig.tap(Key.BACK)
    layout, scene, table = evening.rig.match.layout, evening.rig.box.scene, evening.table
    assert json.loads(json.dumps(layout)) == layout
    assert layout["traces"]["arrivals"]
    usable = 0
    for bad in filter(lambda bad: isinstance(bad, dict), spoilt(layout)):
        trail = saving.load(bad, table, now=100)
        if trail:
            usable += 1
            note(trail, scene, table)
            list(explain.since_last_move(trail, table, explain.Call("trade", 100)))
            trail.layout.look()
            json.dumps(saving.save(trail), allow_nan=False)
    assert usable > 100


def test_a_game_begun_without_the_camera_can_learn_the_areas(tmp_path):
    Buttons(tmp_path).deal()
    again = Evening(tmp_path)
    again.lay_shop(*SHOP)
    again.lay(TOP, PILE)
    again.learn_the_areas()
    again.swap(take="4H", give="9D")
    again.press("Trade")
    assert again.story == ["Anne bought 4♥ with 9♦"]


@pytest.mark.parametrize("hands_free", [False])
def test_a_saved_misread_replays_with_what_was_seen_in_earlier_turns(evening):
    """The discard has been covered since, so no picture of the saved turn shows it."""
    evening.lay("3C", PILE)
    evening.wait()
    evening.rig.tap(Key.BACK)
    evening.rig.tap(Key.BACK)
    evening.lay("2C", PILE)
    evening.wait()
    evening.press("Discard")
    while evening.rig.screen.tone == "question":
        evening.press("No" if evening.rig.screen.id == "was-taken" else "Yes")
    assert evening.story == ["Anne discarded 3♣", "Bart discarded 2♣"]
    replayed = replay(evening.rig.box.recorder.save_last_move(evening.rig.now))
    assert (replayed.difference, list(replayed.story)) == (None, evening.story)


def test_one_missing_card_is_called_it_and_several_them(tmp_path):
    evening = Evening(tmp_path)
    evening.sit_down()
    evening.press("OK")
    assert evening.screen[1:] == ["I see no Joker.", "Lay it well in view, then OK"]
    evening.show("JOKER")
    evening.press("OK", "OK")
    assert evening.screen[2] == "Lay them well in view, then OK"


def test_a_pile_that_is_too_near_the_shop_is_to_be_moved_and_then_the_deal_goes_on(tmp_path):
    evening = Evening(tmp_path)
    evening.deal_up_to_the_pile()
    evening.lay(TOP, SHOPS[2] + 80)
    evening.press("OK")
    assert evening.screen[1:] == ["Too near the other cards.", "Move it further off, then OK"]
    evening.take(TOP)
    evening.lay(TOP, PILE)
    evening.press("OK")
    assert evening.rig.screen.id == "deal"


@pytest.fixture
def before_start(tmp_path):
    evening = Evening(tmp_path)
    evening.deal_up_to_the_pile()
    evening.lay(TOP, PILE)
    evening.press("OK")
    return evening


def test_a_table_that_is_dealt_again_before_start_is_read_again(before_start):
    before_start.take(*SHOP, TOP)
    before_start.wait()
    for card, at in zip(("8S", "4H", "AC", "5D"), (*SHOPS[:3], PILE), strict=True):
        before_start.lay(card, at + 12 - 15j, 8)
        before_start.wait()
    assert before_start.screen[1:3] == ["Shop 8♠ 4♥ A♣", "Pile 5♦"]
    before_start.press("Start")
    before_start.take("JOKER")
    before_start.swap(take="4H", give="9D")
    before_start.wait(2)
    assert (before_start.story, before_start.rig.questions) == (["Anne bought 4♥ with 9♦"], 0)


def test_a_buy_before_start_is_a_move_and_no_new_deal(before_start):
    before_start.swap(take="4H", give="9D")
    before_start.wait()
    before_start.press("Start")
    assert before_start.story == ["Anne bought 4♥ with 9♦"]


def test_a_hand_that_is_held_over_the_cleared_shop_is_not_named_as_a_new_deal(before_start):
    before_start.take(*SHOP)
    before_start.stage.lay(Hand(1, ("8S", "6H", "AC")), SHOPS[1].real, SHOPS[1].imag + 70)
    before_start.wait(3)
    assert before_start.screen[1] == "Shop 4♥ 9♣ 2♦"


@pytest.mark.parametrize("hands_free", [False])
def test_a_trail_loses_nothing_by_being_saved(evening):
    trail = saving.load(evening.rig.match.layout, None, now=100)
    evening.swap(take="4H", give="9D")
    evening.show("6S", "3S")
    evening.wait()
    note(trail, evening.rig.box.scene, evening.table)
    again = saving.load(json.loads(json.dumps(saving.save(trail))), evening.table, now=100)
    assert len(trail.arrivals) == 2
    assert [vars(each) for each in again.arrivals] == [vars(each) for each in trail.arrivals]
    assert (again.layout, again.poses) == (trail.layout, trail.poses)
