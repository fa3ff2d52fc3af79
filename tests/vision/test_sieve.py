"""The first pass that skips empty table."""

import cv2
import numpy as np

from companion.simulator.stage import Stage
from vision.areas import span, whole
from vision.cards.greys import Pyramid
from vision.scene import Area
from vision.shapes import shrunk
from vision.sieve import busy

PLACES = {"4H": (135, 150), "AC": (520, 290)}


def dealt():
    stage = Stage(1)
    for card, place in PLACES.items():
        stage.lay(card, *place, 20)
    return stage


def parts_of(frame):
    return busy(shrunk(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 1 / 4), 4)


def test_the_cards_are_kept_even_in_a_deep_shadow_and_the_table_is_not():
    stage = dealt()
    frame = stage.frame().copy()
    frame[:, 1152:] //= 4
    parts = parts_of(frame)
    assert all(any(part.covers(Area.around(*stage.to_pixels(*at), 90)) for part in parts) for at in PLACES.values())
    assert sum(frame[span(part)].size for part in parts) < frame.size / 4


def test_a_patterned_cloth_is_kept_whole():
    dots = np.zeros((800, 800, 3), np.uint8)
    dots[::40, ::40] = 255
    assert parts_of(cv2.dilate(dots, np.ones((8, 8)))) == [whole(dots)]


def test_each_pixel_of_a_mosaic_is_traced_to_where_it_came_from():
    picture = np.random.default_rng(0).integers(0, 100, (60, 50), np.uint8)
    mosaic = Pyramid(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)).mosaic(
        [Area(3, 4, 33, 14), Area(20, 30, 48, 57), Area(0, 40, 9, 70)], 1
    )
    points = np.argwhere(mosaic.pixels < 100)[:, ::-1]
    x, y = mosaic.in_picture(points + 0.5).astype(int).T
    assert len(points) == 300 + 756 + 180
    assert np.array_equal(picture[y, x], mosaic.pixels[points[:, 1], points[:, 0]])
