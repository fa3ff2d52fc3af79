import math
from random import Random

import numpy as np
import pytest

from companion.games.jolly_roger.pieces import CODE_MM
from companion.games.jolly_roger.players import PLAYERS
from companion.games.jolly_roger.players.board import BERTH_MM
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.games.jolly_roger.teachable import TEACHABLE
from companion.games.jolly_roger.trials import pirate_table
from companion.simulator.stage import Light, Stage
from companion.simulator.teacher import taught_set
from tests.vision import cloths
from tests.vision.faces.sets import COUNTED, PAINTED, PLAIN, TWINNED
from vision.scene import Look
from vision.watcher import Watcher


def watcher(style):
    return Watcher(sets={"tags": taught_set(BoxedPack(style), TEACHABLE)})


def read(watcher, stage):
    return sorted(watcher.read(stage.frame(), Look("tags"), 0).sightings, key=lambda it: (round(it.y / 99), it.x))


def test_each_taught_piece_is_reported_as_the_tag_of_the_printed_one_in_its_place():
    tags, faces = read(Watcher(), stage := pirate_table()), read(watcher(PAINTED), pirate_table(BoxedPack(PAINTED)))
    assert len(faces) == len(tags) == 20
    for tag in tags:
        face = min(faces, key=lambda face: math.dist((tag.x, tag.y), (face.x, face.y)))
        assert face.label == tag.label and math.dist((tag.x, tag.y), (face.x, face.y)) < stage.px_per_mm
        assert face.size == pytest.approx(CODE_MM * stage.px_per_mm, rel=0.04)
        assert tag.label.startswith("SHIP") or abs((face.angle - tag.angle + 180) % 360 - 180) < 1.5


def test_a_card_keeps_its_name_when_its_numbers_are_covered_until_it_is_taken_away():
    stage, seeing = Stage(1, PLAYERS.view_mm, BoxedPack(TWINNED)), watcher(TWINNED)
    for place, ship in enumerate(TEACHABLE.rows["The ships"]):
        stage.lay(ship, 500, 100 + 100 * place)
    card = stage.lay("R3", 200, 200)
    read(seeing, stage)
    stage.lay("PARROT", 158, 144), stage.lay("PARROT", 242, 256)
    assert "R3" in [tag.label for tag in read(seeing, stage)]
    stage.light = Light(0.6)
    assert "R3" in [tag.label for tag in read(seeing, stage)]
    assert "R3" not in [tag.label for tag in read(watcher(TWINNED), stage)]
    stage.remove(card)
    assert "R3" not in [tag.label for tag in read(seeing, stage)]


def test_a_card_with_little_print_is_found_where_it_lies_white_on_white():
    stage, seeing = Stage(5, PLAYERS.view_mm, BoxedPack(COUNTED)), watcher(COUNTED)
    stage.light = Light(0.8, (1, 0.9, 0.7))
    for place, ship in enumerate(TEACHABLE.rows["The ships"]):
        stage.lay(ship, 700, 100 + 100 * place)
    for place, (name, angle) in enumerate({"Y4": 100, "Y2": 88, "Y1": 73, "R1": 98, "B1": 82}.items()):
        stage.lay(name, 500 - 45 * place, 200, angle)
        assert name in [tag.label for tag in read(seeing, stage)]


def with_ships(style, seed=1):
    stage = Stage(seed, PLAYERS.view_mm, BoxedPack(style))
    ships = [stage.lay(ship, 700, 100 + 100 * place) for place, ship in enumerate(TEACHABLE.rows["The ships"])]
    return stage, ships


@pytest.mark.parametrize("style", [COUNTED, PAINTED])
def test_a_ship_is_known_with_a_captain_aboard(style):
    stage, ships = with_ships(style)
    for ship in ships:
        stage.lay("CAPTAIN-1", ship.x + BERTH_MM, ship.y)
    assert [tag.label for tag in read(watcher(style), stage)] == [ship.face for ship in ships]


@pytest.mark.parametrize("style", [COUNTED, PAINTED])
def test_a_ship_with_a_captain_aboard_is_placed_anew_after_a_slight_knock(style):
    (stage, ships), seeing = with_ships(style), watcher(style)
    read(seeing, stage)
    for ship in ships:
        stage.lay("CAPTAIN-1", ship.x + BERTH_MM, ship.y)
    read(seeing, stage)
    stage.nudge(2.5, 1, 0)
    places = [stage.to_mm(tag.x, tag.y) for tag in read(seeing, stage)]
    assert all(math.dist(place, (ship.x, ship.y)) < 1 for place, ship in zip(places, ships, strict=True))


@pytest.mark.parametrize("seed", [2, 4, 5])
def test_parrots_that_are_turned_over_in_a_crew_leave_no_back_behind(seed):
    (stage, _), seeing, chance, crew = with_ships(PLAIN), watcher(PLAIN), Random(seed), []
    for x, name in ((600, "SKELETON"), (556, "PARROT"), (501, "PARROT"), (465, "SKELETON"), (409, "PARROT")):
        crew.append(stage.lay(name, x, 100 + chance.gauss(0, 5), chance.gauss(90, 3)))
        read(seeing, stage)
    stage.light = Light(0.8)
    read(seeing, stage)
    for card, name in zip((crew[1], crew[2], crew[4]), ("R1", "Y2", "B2"), strict=True):
        stage.turn(card, name)
    assert {"B2", "PARROT"} & {tag.label for tag in read(seeing, stage)} == {"B2"}


@pytest.mark.parametrize("style", [PLAIN, COUNTED])
def test_a_yellow_card_is_found_on_a_table_that_is_nearly_as_bright(style):
    stage, seeing = with_ships(style)[0], watcher(style)
    stage.spread(lambda: np.full_like(cloths.white(), (185, 205, 215)))
    stage.light = Light(0.6)
    read(seeing, stage)
    stage.lay("Y1", 150, 450)
    assert "Y1" in [tag.label for tag in read(seeing, stage)]
