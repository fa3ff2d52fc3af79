"""What the box remembers of the real table between turns."""

import json
import math

import pytest

from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.games.davy_jones.tracking import explain, saving
from companion.games.davy_jones.tracking.noting import note
from companion.replay.replaying import replay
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
            list(explain.since_last_move(trail, table, explain.Request("trade", 100)))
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
    trail.veiled_at = trail.shown.earlier = 90
    restarted = saving.load(saving.save(trail), evening.table, now=1)
    assert (restarted.veiled_at, restarted.shown.earlier, restarted.shown.at) == (1, 1, 1)
