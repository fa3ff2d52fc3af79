import json
import math
from collections import Counter

import cv2
import numpy as np
import pytest

from companion.bench.tables import card_height, card_table
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.simulator.props import Coins
from companion.simulator.stage import Light, Stage
from tests.vision.faces.sets import COUNTED, PAINTED, PLAIN, TWINNED, finder, picture, sure
from vision.faces.face import Face
from vision.faces.finder import Finder
from vision.faces.news import News
from vision.pictures import load

STYLES = [PAINTED, TWINNED, PLAIN, COUNTED]
SHIPS = ("SHIP-GREEN", "SHIP-YELLOW", "SHIP-BLUE", "SHIP-RED")


def found(seeker, stage):
    frame = stage.frame()
    return seeker.find(frame, (), News.all_of(frame), card_height(stage))


@pytest.mark.parametrize("style", STYLES)
def test_near_twins_are_told_apart_at_any_turn_under_a_leaning_camera_and_a_dim_warm_lamp(style):
    stage = Stage(style, pack=BoxedPack(style), lean=30)
    stage.light = Light(0.55, (1, 0.9, 0.72), (0.2, -0.1))
    names = ("R3", "R5", "Y3", "B3", "G3", "R1")
    cards = [stage.lay(name, 80 + 110 * place, 200, 67 * place) for place, name in enumerate(names)]
    seen = sorted((match.sighting for match in finder(style).find_at_any_size(stage.frame())), key=lambda it: it.x)
    assert [(each.label, each.sure) for each in seen] == [(name, True) for name in names]
    assert all(math.dist(stage.to_mm(s.x, s.y), (c.x, c.y)) < 2 for s, c in zip(seen, cards, strict=True))


def quarter_turned(ship):
    return cv2.resize(np.rot90(ship).copy(), ship.shape[1::-1])


def with_a_strip_of_cloth(ship):
    return cv2.copyMakeBorder(ship, 0, len(ship) // 10, 0, 0, cv2.BORDER_CONSTANT, value=(170, 190, 210))


@pytest.mark.parametrize("odd", SHIPS[1:3])
@pytest.mark.parametrize("cut", [quarter_turned, with_a_strip_of_cloth])
def test_square_twins_are_told_apart_though_one_was_cut_otherwise(odd, cut):
    pictures = {name: cv2.resize(picture(name, COUNTED), (258, 264)) for name in SHIPS}
    pictures[odd] = cut(pictures[odd])
    stage = Stage(1, pack=BoxedPack(COUNTED))
    for place, name in enumerate(SHIPS):
        stage.lay(name, 100 + 130 * place, 150, 3 * place)
    matches = Finder([Face.of(*each) for each in pictures.items()]).find_at_any_size(stage.frame())
    seen = sorted((match.sighting for match in matches), key=lambda it: it.x)
    assert [(each.label, each.sure) for each in seen] == [(name, True) for name in SHIPS]


@pytest.mark.parametrize("style", [PAINTED, TWINNED, PLAIN])
def test_cards_that_overlap_in_a_row_are_read_by_what_shows_of_each(style):
    stage = Stage(1, pack=BoxedPack(style))
    for place, name in enumerate(("R5", "R3", "Y3")):
        stage.lay(name, 150 + 40 * place, 140 + place, -90 + place)
    matches = found(finder(style), stage)
    assert sure(matches) == ["R3", "R5", "Y3"]
    assert [match.face.name for match in matches if match.sighting.whole] == ["Y3"]


def test_a_card_whose_only_number_is_covered_is_unsure_and_names_its_twins():
    stage = Stage(1, pack=BoxedPack(TWINNED))
    stage.lay("R3", 200, 140)
    stage.lay("PARROT", 158, 84), stage.lay("PARROT", 242, 196)
    (doubtful,) = (match.sighting for match in found(finder(TWINNED), stage) if match.face.name != "PARROT")
    assert not doubtful.sure
    assert "R3" in (doubtful.label, *dict(doubtful.others))


def test_a_card_that_was_never_taught_is_not_taken_for_one_that_is_part_of_it():
    stage = Stage(1, pack=BoxedPack(COUNTED))
    stage.lay("R5", 150, 140), stage.lay("R3", 300, 140), stage.lay(Coins(0), 400, 140)
    assert sure(found(finder(COUNTED, ("R1", "R2", "R4")), stage)) == []


def test_playing_cards_are_none_of_a_sets_faces():
    frame = card_table().frame()
    assert finder(COUNTED).find(frame, (), News.all_of(frame), 290) == []


def test_a_set_of_one_face_finds_each_copy_of_it():
    stage = Stage(1, pack=BoxedPack())
    stage.lay("KRAKEN", 150, 140, 20), stage.lay("KRAKEN", 300, 140, 200), stage.lay("TORTUGA", 400, 140)
    assert sure(found(Finder([Face.of("KRAKEN", picture("KRAKEN"))]), stage)) == ["KRAKEN"] * 2


def test_a_real_set_is_read_from_one_picture_of_each_face(shared):
    footage = shared / "footage"
    seeker = Finder([Face.of(path.stem, load(path)) for path in sorted(footage.glob("sets/uno/faces/*.jpg"))])
    labels = map(json.loads, (footage / "labels.jsonl").read_text().splitlines())
    due = missed = 0
    for scene in [label for label in labels if label["kind"] == "scene"][::3]:
        read = Counter(sure(seeker.find_at_any_size(load(footage / scene["file"]))))
        assert not read - Counter(scene["cards"] + scene["maybe"]), scene["file"]
        due, missed = due + len(scene["cards"]), missed + (Counter(scene["cards"]) - read).total()
    assert missed <= 0.04 * due
