import numpy as np

from tests.vision import cloths
from vision.glance import Glance
from vision.scene import Area

CARD = Area(400, 300, 520, 480)


def glance(seed, light=1.0, card=0, noise=1.0):
    table = cloths.white() * np.asarray(light, np.float32)[..., None]
    table[int(CARD.top) : int(CARD.bottom), int(CARD.left) : int(CARD.right)] -= card
    table += np.random.default_rng(seed).normal(0, noise, table.shape)
    return Glance.of(table.clip(0, 255).astype(np.uint8), ())


def test_a_pale_card_is_news_though_the_light_has_changed_unevenly_since_the_last_reading():
    slanting = 0.95 + 0.1 * (cloths.X / cloths.X.max() - 0.5)
    change = glance(1).change(glance(3, slanting, card=36), glance(2, slanting, card=36))
    assert [box.grown(-12).overlaps(CARD) for box in change.boxes] == [True]


def test_a_noisy_picture_that_is_sent_twice_is_no_news():
    twice = glance(2, noise=14)
    assert glance(1, noise=14).change(twice, twice).plain == 0


def test_the_rolling_bands_of_a_lamp_are_no_news():
    first, second, third = (glance(n, 0.9 + 0.06 * np.sin(cloths.Y / 90 + 2 * n)) for n in range(3))
    assert first.change(third, second).plain == 0
