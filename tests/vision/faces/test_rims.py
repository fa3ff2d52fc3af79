"""A lesson cuts each card at its own edge, though the frame that is printed on it is the bolder."""

from random import Random

import cv2
import numpy as np
import pytest

from companion.games.davy_jones.players import PLAYERS as DAVY_JONES
from companion.games.jolly_roger.players import PLAYERS as JOLLY_ROGER
from companion.simulator.stage import Stage
from companion.simulator.teacher import lay_row
from tests.vision.cloths import PALE, linen
from vision.faces.rims import with_its_rim
from vision.faces.rows import read_row

ROWS = {
    "a thin frame": (DAVY_JONES, 0, ("BACK", "AH", "2H", "3H", "4H", "5H")),
    "a panel": (JOLLY_ROGER, 1, ("PARROT", "R1", "R2", "R3", "R4", "R5")),
}


@pytest.mark.parametrize("cloth", PALE)
@pytest.mark.parametrize("row", ROWS)
def test_a_row_on_a_pale_cloth_is_cut_at_the_cards_own_edges(row, cloth):
    players, style, names = ROWS[row]
    stage = Stage(view_mm=players.view_mm, pack=players.odd_pack(style))
    stage.spread(cloth)
    lay_row(stage, names, Random(0))
    _, seen = read_row(stage.frame(), names, ())
    assert [card.size / stage.px_per_mm for card in seen] == pytest.approx([88] * len(names), rel=0.03)


def test_the_threads_of_a_pale_cloth_are_no_rim():
    stage, names = Stage(2, JOLLY_ROGER.view_mm, JOLLY_ROGER.odd_pack(0)), ROWS["a panel"][2]
    stage.spread(linen)
    lay_row(stage, names, Random(1))
    _, seen = read_row(stage.frame(), names, ())
    assert [card.size / stage.px_per_mm for card in seen] == pytest.approx([88] * len(names), rel=0.07)


def test_the_halo_of_a_lens_round_a_card_on_a_dark_table_is_no_rim():
    frame = np.full((400, 300, 3), 30, np.uint8)
    frame[100:300, 80:220] = 220
    haloed = cv2.addWeighted(frame, 0.9, cv2.GaussianBlur(frame, (0, 0), 8), 0.1, 0)
    card = np.array([(80, 100), (220, 100), (220, 300), (80, 300)], np.float32) - 0.5
    np.testing.assert_array_equal(with_its_rim(haloed, card), card)
