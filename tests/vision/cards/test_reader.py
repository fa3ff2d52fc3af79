"""The shipped networks, on the simulator's pack, which they were never trained on."""

import math
import random

import cv2
import numpy as np
import pytest

from companion.simulator.pack import HEIGHT_MM, STYLES, Pack
from companion.simulator.props import Coins, Glass, Hand
from companion.simulator.stage import Light, Stage
from vision.cards import CardReader
from vision.cards.index import RANKS, SUITS
from vision.cards.reader import MODELS

PACK = [rank + suit for rank in RANKS for suit in SUITS]
PLACES = [(85 + 135 * column, 70 + 130 * row) for row in range(3) for column in range(5)]
LIGHTS = {
    "plain": Light(),
    "dim": Light(0.25),
    "candle": Light(0.7, (1.0, 0.75, 0.4)),
    "blue": Light(0.8, (0.55, 0.7, 1.0)),
    "uneven": Light(0.8, gradient=(0.5, -0.3)),
    "overexposed": Light(1.5),
    "glare": Light(glare=(355, 200, 150), glare_strength=0.6),
}


@pytest.fixture(scope="module")
def reader():
    return CardReader()


def dealt(faces, seed=0):
    stage, chance = Stage(seed, pack=Pack(seed)), random.Random(seed)
    for face, place in zip(faces, PLACES, strict=False):
        stage.lay(face, *place, chance.uniform(0, 360))
    return stage


def height(stage):
    return HEIGHT_MM * stage.px_per_mm


def sure(sightings):
    return sorted(sighting.label for sighting in sightings if sighting.sure)


@pytest.mark.parametrize(("seed", "light"), list(enumerate(LIGHTS)))
def test_the_pack_is_read_and_placed_in_any_light(reader, seed, light):
    for first in range(4) if light == "plain" else [seed % 4]:
        stage = dealt(PACK[first * 13 :][:13], seed)
        stage.light = LIGHTS[light]
        seen = reader.read(stage.frame(), height(stage))
        assert sure(seen) == sorted(thing.face for thing in stage.things)
        for thing in stage.things:
            card = next(card for card in seen if card.label == thing.face)
            assert math.dist(stage.to_mm(card.x, card.y), (thing.x, thing.y)) < 6
            assert abs((card.angle - thing.angle + 90) % 180 - 90) < 8


@pytest.mark.parametrize("scale", [0.45, 1, 4])
def test_cards_of_unknown_size_are_read_and_measured(reader, scale):
    stage = dealt(PACK[20:22])
    seen = reader.read(cv2.resize(stage.frame()[:460, :950], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    assert sure(seen) == sorted(PACK[20:22])
    assert seen[0].size == pytest.approx(height(stage) * scale, rel=0.1)


@pytest.mark.parametrize(("seed", "taller"), [(0, 2.2), (1, 2.2), (2, 2)])
def test_indices_that_are_small_for_the_height_of_their_cards_are_read_once_each(reader, seed, taller):
    stage = dealt(PACK[seed::4], seed)
    assert sure(reader.read(stage.frame(), taller * height(stage))) == sorted(PACK[seed::4])


@pytest.mark.parametrize("scale", [0.4, 2.5, 3.5])
def test_whole_cards_do_not_hide_others_that_are_much_nearer_or_farther(reader, scale):
    frame, others = dealt(PACK[20:23]).frame(), dealt(PACK[30:31]).frame()[60:400, 110:450]
    others = cv2.resize(others, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    frame[-len(others) :, -len(others) :] = others
    assert sure(reader.read(frame)) == sorted([*PACK[20:23], PACK[30]])


def test_a_table_is_read_from_a_slant(reader):
    frame, faces = dealt(PACK[::4]).frame(), PACK[::4]
    square = np.float32([[0, 0], [2304, 0], [2304, 1296], [0, 1296]])
    slanted = np.float32([[350, 0], [1954, 0], [2304, 850], [0, 850]])
    frame = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(square, slanted), (2304, 850))
    assert sure(reader.read(frame)) == sorted(faces)


def test_a_fan_is_read(reader):
    stage, fan = Stage(1), ("10S", "3H", "QC", "8D", "AS")
    stage.lay(Hand(fan=fan), 350, 280, 20)
    assert sure(reader.read(stage.frame(), height(stage))) == sorted(fan)


def test_jokers_backs_and_clutter_are_no_cards(reader):
    stage = Stage()
    for style in range(STYLES):
        stage.clear()
        stage.pack = Pack(style)
        for place, face in enumerate(["JOKER", "BACK", Glass() if style % 2 else Coins()]):
            stage.lay(face, *PLACES[place], 37 * style)
        assert sure(reader.read(stage.frame()[:460, :1400], height(stage))) == [], f"style {style}"


@pytest.mark.parametrize("blur", [3, 5, 8])
def test_a_blurred_table_is_never_misread(reader, blur):
    stage = dealt(PACK[1::4][:7] + PACK[::4][7:], 2)
    seen = reader.read(cv2.GaussianBlur(stage.frame(), (0, 0), blur), height(stage))
    assert set(sure(seen)) <= {thing.face for thing in stage.things}


def test_the_large_pips_settle_a_suit_that_is_smudged_in_the_corners(reader):
    faces = [rank + suit for rank in "45689" for suit in "CS"]
    stage = dealt(faces)
    frame = stage.frame()[:900].copy()
    corners = np.zeros(frame.shape[:2], np.uint8)
    for index in reader.indices(frame, height(stage)):
        cv2.circle(corners, (round(index.x), round(index.y)), round(0.55 * index.size), 1, -1)
    cv2.copyTo(cv2.GaussianBlur(frame, (0, 0), 3.3), corners, frame)
    assert sure(reader.read(frame, height(stage))) == faces


def test_marks_no_stronger_than_a_sensors_noise_are_no_cards(reader):
    stage = dealt(PACK[:13])
    assert sure(reader.read(stage.frame() // 20, height(stage))) == []


def test_an_index_cut_by_the_frame_is_never_misread(reader):
    stage = Stage()
    for place, face in enumerate(["8S", "10H", "QD", "6C"]):
        stage.lay(face, 100, 55 + 97 * place)
    frame = stage.frame()[:, :330]
    edge = round(min(index.x for index in reader.indices(frame, height(stage))))
    for cut in range(edge - 16, edge + 16, 2):
        assert set(sure(reader.read(frame[:, cut:], height(stage)))) <= {"8S", "10H", "QD", "6C"}


def test_only_what_is_wanted_is_read(reader):
    stage = dealt(PACK[:2])
    frame = stage.frame()[:460, :950]
    assert [index.label for index in reader.indices(frame, height(stage), lambda x, y, size: x < 490)] == [PACK[0]] * 2
    assert reader.indices(frame, height(stage), lambda x, y, size: False) == []
    assert reader.indices(frame[:4], height(stage), lambda x, y, size: True) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (33, 47), (480, 640)])
@pytest.mark.parametrize("card_height", [None, 5, 290, 100000])
def test_noise_of_any_shape_holds_no_card(reader, shape, card_height):
    assert sure(reader.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8), card_height)) == []


def test_the_models_are_small():
    assert 0 < sum(path.stat().st_size for path in MODELS.glob("*.onnx")) <= 2_000_000
