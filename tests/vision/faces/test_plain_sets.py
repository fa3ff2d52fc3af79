"""Sets with little print: repeated shapes, dominoes and square tiles."""

import itertools

import cv2
import numpy as np
import pytest

from tests.vision.faces.sets import sure
from vision.faces.face import Face
from vision.faces.finder import Finder
from vision.faces.known import Known

PAPER, INK = (236, 236, 236), (50, 40, 210)
PIPS = {2: (2, 6), 3: (2, 4, 6), 5: (0, 2, 4, 6, 8)}


def ovals(count, hatched=False):
    card = np.full((560, 360, 3), PAPER, np.uint8)
    for y in range(280 - 75 * (count - 1), 281 + 75 * (count - 1), 150):
        cv2.line(card, (115, y), (245, y), INK, 110)
        cv2.line(card, (115, y), (245, y), PAPER, 96)
    if hatched:
        outside = cv2.floodFill(card.copy(), None, (0, 0), (0, 0, 0))[1].max(axis=2) == 0
        card[~outside & (np.arange(360) % 9 < 2)] = INK
    return card


def domino(*halves):
    piece = cv2.line(np.full((480, 240, 3), PAPER, np.uint8), (22, 240), (218, 240), (30, 30, 30), 6)
    for top, half in zip((0, 240), halves, strict=True):
        for row, column in (divmod(pip, 3) for pip in PIPS[half]):
            cv2.circle(piece, (58 + 62 * column, top + 58 + 62 * row), 21, (30, 30, 30), -1)
    return piece


def table(cards, cloth):
    """In a row, each turned farther than the last."""
    frame = np.full((330, 260 * len(cards), 3), cloth, np.uint8)
    for place, card in enumerate(cards):
        small = cv2.resize(card, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)
        middle = np.array(small.shape[1::-1]) / 2
        placing = cv2.getRotationMatrix2D(middle, 20 + 55 * place, 1)
        placing[:, 2] += (130 + 260 * place, 165) - middle
        cv2.warpAffine(small, placing, frame.shape[1::-1], frame, borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.GaussianBlur(frame, (0, 0), 0.7)


OVALS = {f"{n} {fill}": ovals(n, fill == "hatched") for n, fill in itertools.product((1, 2, 3), ("empty", "hatched"))}


@pytest.mark.parametrize("cloth", [(40, 80, 30), PAPER], ids=["by their outlines", "with no outlines"])
def test_shapes_that_differ_only_in_number_and_fill_are_read(cloth):
    faces = [Face.of(*each) for each in OVALS.items()]
    assert Known(faces).alike() == []
    assert sure(Finder(faces).find_at_any_size(table(list(OVALS.values()), cloth))) == list(OVALS)


def test_twins_that_were_cut_off_centre_lie_alike_either_way_up():
    halves = (5, 5), (3, 3)
    known = Known([Face.of(str(each), np.roll(domino(*each), (7, 6), (0, 1))) for each in halves])
    for laid in known.laid:
        assert laid.sketch @ laid.sketch[::-1] > 0.97


def test_two_pictures_of_a_square_tile_are_alike_though_one_is_a_quarter_turned():
    tiles = {"one": domino(2, 5)[60:300], "other": domino(3, 3)[60:300], "again": np.rot90(domino(2, 5)[60:300]).copy()}
    assert Known([Face.of(*each) for each in tiles.items()]).alike() == [("one", "again")]
