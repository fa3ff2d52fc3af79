from contextlib import closing

import numpy as np
import pytest

from companion.games.jolly_roger.pieces import BAND_MM, CODE_MM, piece
from companion.games.jolly_roger.players.art import sprite
from vision.tags import NAMES, TagReader

PX = 3


@pytest.fixture(scope="module")
def reader():
    with closing(TagReader()) as reader:
        yield reader


def test_every_piece_has_its_tag_upright_where_the_measures_say(reader):
    for name in NAMES:
        shape, (seen,) = piece(name), reader.read(sprite(name, PX)[..., :3])
        expected = (shape.width / 2 + shape.tag[0], shape.height / 2 + shape.tag[1], CODE_MM)
        assert (seen.label, round(seen.angle / 5) % 72) == (name, 0)
        assert np.divide((seen.x, seen.y, seen.size), PX) == pytest.approx(expected, abs=0.5)


def test_a_crew_of_nine_that_shows_only_each_band_is_read_whole(reader):
    crew = ["R5", "PARROT", "PARROT", "R1", "SKELETON", "R1", "PARROT", "B3", "R4"]
    bands = np.vstack([sprite(name, PX)[: round(BAND_MM * PX), :, :3] for name in crew])
    assert [seen.label for seen in reader.read(bands)] == crew


@pytest.mark.parametrize("name", ["CAPTAIN-1", "CAPTAIN-2", "FLAG"])
def test_captains_and_the_flag_are_drawn_to_size_with_no_tag(reader, name):
    picture = sprite(name, PX)
    assert picture.shape == (piece(name).height * PX, piece(name).width * PX, 4)
    assert picture[..., :3].std() > 40
    assert reader.read(picture[..., :3]) == []
