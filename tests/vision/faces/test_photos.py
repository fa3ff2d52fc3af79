"""Cutting cards from the pictures that people give to `teach`."""

import cv2
import numpy as np
import pytest

from companion.simulator.pack import OddPack, Pack
from companion.simulator.tabletop import tabletop
from tests.vision.faces.sets import COUNTED, PAINTED, PLAIN, TWINNED, picture
from vision.faces.photos import Uncut, cards_in

NAMES = "R3", "Y5", "B1"
LIGHT_WOOD, DARK_WOOD, FELT, CHECKS = (tabletop(surface)[:600, :450] for surface in (2, 5, 1, 4))
WHITE, LID = (np.full((600, 450, 3), level, np.uint8) for level in (228, 252))


def photograph(card, table, fill, turn=0, at=(0, 0)):
    """With a shadow at two sides. The card takes `fill` of the picture's height, and lies `at` from its middle."""
    (height, width), size = card.shape[:2], table.shape[1::-1]
    placing = cv2.getRotationMatrix2D((width / 2, height / 2), turn, fill * len(table) / height)
    placing[:, 2] += np.add(at, (np.array(size) - (width, height)) / 2)
    shadow = cv2.warpAffine(np.ones((height, width), np.float32), placing + np.array([(0, 0, 2), (0, 0, 3)]), size)
    photo = (table * (1 - 0.35 * cv2.GaussianBlur(shadow, (0, 0), 2)[..., None])).astype(np.uint8)
    return cv2.warpAffine(card, placing, size, photo, borderMode=cv2.BORDER_TRANSPARENT)


def is_clean(cut, card):
    cut, card = (cv2.resize(each, (12, 16), interpolation=cv2.INTER_AREA).astype(int) for each in (cut, card))
    return min(np.abs(cut[::way, ::way] - card).mean() for way in (1, -1)) < 9


@pytest.mark.parametrize(
    ("style", "table", "fill", "turn", "at"),
    [
        pytest.param(PAINTED, LIGHT_WOOD, 0.6, 0, (0, 0), id="square on light wood"),
        pytest.param(PLAIN, DARK_WOOD, 0.7, 0, (15, -20), id="square on dark wood"),
        pytest.param(COUNTED, LIGHT_WOOD, 0.5, 20, (15, -20), id="turned on light wood"),
        pytest.param(TWINNED, FELT, 0.93, 0, (0, 0), id="filling the picture"),
        pytest.param(PAINTED, CHECKS, 0.6, 1, (15, -20), id="on a checked cloth"),
        pytest.param(COUNTED, WHITE, 0.7, 3, (15, -20), id="white on white"),
        pytest.param(PAINTED, LID, 0.45, 0, (-100, -140), id="on a scanner"),
    ],
)
def test_a_card_is_cut_cleanly_from_what_it_lies_on(style, table, fill, turn, at):
    cards = cards_in({name: photograph(picture(name, style), table, fill, turn, at) for name in NAMES})
    assert all(is_clean(cards.pictures[name], picture(name, style)) for name in NAMES) and not cards.doubtful


def emblem(number):
    card = np.full((264, 189, 3), 240, np.uint8)
    card[90:174, 64:125] = 40 * number
    return card


def outlined(name):
    """A line of its frame, and a dark outline at the other three sides, enclose all of its print."""
    card = np.full((420, 300, 3), 250, np.uint8)
    cv2.putText(card, name, (60, 250), cv2.FONT_HERSHEY_DUPLEX, 4, (30, 30, 200), 9)
    cv2.line(card, (24, 3), (24, 416), (160, 80, 60), 1)
    cv2.line(card, (297, 3), (297, 416), (40, 40, 40), 3)
    card[[1, 2, 3, -4, -3, -2], 24:] = 40
    return card


def illustrated(name):
    card = np.full((600, 430, 3), 240, np.uint8)
    card[40:300, 35:395] = cv2.resize(picture(name)[20:-20, 20:-20], (360, 260))
    for y in range(340, 580, 24):
        cv2.putText(card, f"Play {name} at any ship, in small print", (35, y), cv2.FONT_HERSHEY_PLAIN, 1.1, (0, 0, 0))
    return card


@pytest.mark.parametrize(
    "crops",
    [
        pytest.param([picture(name, PAINTED) for name in NAMES], id="a coloured rim"),
        pytest.param([picture(name, PLAIN)[3:-2, 2:-3] for name in NAMES], id="a white rim"),
        pytest.param([Pack().sprite(name, 4)[4:-4, 4:-4, :3] for name in ("KS", "QH", "AD")], id="a framed figure"),
        pytest.param([OddPack().sprite(name, 4)[4:-4, 4:-4, :3] for name in ("AD", "AS", "2H")], id="few pips"),
        pytest.param([outlined(name) for name in NAMES], id="a drawn outline"),
        pytest.param([illustrated(name) for name in NAMES], id="a picture over small print"),
        pytest.param([emblem(number) for number in range(3)], id="an emblem shaped like a card"),
    ],
)
def test_a_picture_that_is_cut_to_its_card_is_left_whole(crops):
    pictures = {str(number): np.ascontiguousarray(crop) for number, crop in enumerate(crops)}
    cards = cards_in(pictures)
    assert all(cards.pictures[name] is pictures[name] for name in pictures) and not cards.doubtful


@pytest.mark.filterwarnings("error")
def test_a_border_with_nothing_outside_it_is_the_crops_own():
    crop = Pack().sprite("7H", 6)[..., :3].copy()
    assert cards_in({"crop": crop}).pictures["crop"] is crop


def test_a_photograph_among_crops_is_cut():
    pictures = {name: picture(name) for name in NAMES} | {"G2": photograph(picture("G2"), LIGHT_WOOD, 0.6)}
    assert is_clean(cards_in(pictures).pictures["G2"], picture("G2"))


def test_a_photograph_of_two_cards_is_refused():
    pictures = {name: photograph(picture(name), FELT, 0.4, 5, (0, -140)) for name in NAMES}
    pictures["Y5"] = photograph(picture("G2"), pictures["Y5"], 0.4, -8, (0, 140))
    with pytest.raises(Uncut, match="something else beside its card") as refusal:
        cards_in(pictures)
    assert refusal.value.name == "Y5"


@pytest.mark.parametrize("shape", [(48, 2), (48, 48), (24, 600), (600, 600)])
def test_noise_of_any_shape_is_left_whole(shape):
    noise = np.random.default_rng(1).integers(0, 256, (*shape, 3), np.uint8)
    assert cards_in({"noise": noise}).pictures["noise"] is noise
