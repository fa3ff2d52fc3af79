"""A taught pack with nothing on it but pips, whose faces are all parts of each other."""

from contextlib import closing
from itertools import islice

import pytest

from companion.bench.tables import card_height
from companion.games.davy_jones.teachable import TEACHABLE
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.pack import OddPack
from companion.simulator.stage import Stage
from companion.simulator.teacher import taught_set
from tests.vision import cloths
from vision.scene import Look
from vision.watcher import Watcher

CHECKED = 4  # the seed of a table with that cloth


def sure(watcher, stage, height):
    scene = watcher.read(stage.frame(), Look(card_height=height), 0)
    return sorted(card.label for card in scene.sightings if card.sure)


def taught(folder, players, seed):
    return headless.seat_bots("davy-jones", Cast(headless.NAMES[:players], seed, sloppy=True, taught=True), folder)


@pytest.mark.parametrize("card", ["3C", "6D"])
def test_a_card_is_found_on_a_checked_cloth_when_all_the_table_is_read_again(card):
    stage, watcher = Stage(CHECKED, pack=OddPack()), Watcher(sets={"cards": taught_set(OddPack(), TEACHABLE)})
    stage.lay("9C", 140, 150)
    sure(watcher, stage, card_height(stage))
    stage.lay(card, 450, 110, 5)
    assert sure(watcher, stage, card_height(stage) + 1) == [card, "9C"]


def test_no_face_of_a_lesson_is_squeezed_to_fit_the_pips_of_another_suit(tmp_path):
    rig, stage, _ = taught(tmp_path, 5, 1052210)
    with closing(rig):
        watcher = Watcher(sets=rig.store.sets.known)
    for place, angle in enumerate((0, 100, 190)):
        stage.lay("3H", 140 + 150 * place, 150, angle)
    scene = watcher.read(stage.frame(), Look(card_height=card_height(stage)), 0)
    assert [(card.label, card.sure, card.whole) for card in scene.sightings] == [("3H", True, True)] * 3


def test_a_knock_makes_no_nine_of_a_ten(tmp_path):
    rig, _, bots = taught(tmp_path, 4, 26)
    with closing(rig):
        told = " ".join(filter(None, islice(bots.play(), 8)))
    assert "10♦" in told and "knocks the camera" in told and "9♦" not in told


def test_a_card_that_was_bought_from_the_pile_is_not_kept_for_its_bare_margin(tmp_path):
    rig, _, bots = taught(tmp_path, 5, 1052212)
    with closing(rig):
        list(islice(bots.play(), 30))
        assert bots.tally.misjudged == 0 and "Edda bought 3♥ with 5♣" in rig.match.history.story


def test_a_pack_that_has_just_been_taught_is_read_on_a_table_that_has_not_changed():
    stage, watcher = Stage(1, pack=OddPack()), Watcher()
    stage.lay("9C", 140, 150)
    assert sure(watcher, stage, card_height(stage)) == []
    watcher.sets = {"cards": taught_set(OddPack(), TEACHABLE)}
    assert sure(watcher, stage, card_height(stage)) == ["9C"]


@pytest.mark.parametrize("card", ["2S", "2H", "2D"])
def test_a_few_pips_are_enough_where_the_card_is_as_white_as_the_table(card):
    stage, watcher = Stage(1, pack=OddPack()), Watcher(sets={"cards": taught_set(OddPack(), TEACHABLE)})
    stage.spread(cloths.white)
    stage.lay("9C", 140, 150)
    sure(watcher, stage, card_height(stage))
    stage.lay(card, 300, 200, 20)
    assert sure(watcher, stage, card_height(stage)) == [card, "9C"]
