import cv2
import numpy as np
import pytest

from companion.bench.tables import card_table
from companion.simulator.stage import Light
from vision.scene import Look
from vision.watcher import Watcher


@pytest.fixture(scope="module")
def good():
    return card_table().frame()


def lit(light):
    stage = card_table()
    stage.light = light
    return stage.frame()


def from_afar(frame):
    small = cv2.resize(frame, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    return np.pad(small, ((300, 300), (500, 500), (0, 0)), "edge")


@pytest.mark.parametrize(
    ("spoil", "flaws"),
    [
        (lambda frame: lit(Light(1.3)), ()),
        (lambda frame: frame // 6, ("dark",)),
        (lambda frame: cv2.blur(frame, (13, 13)), ("blurred",)),
        (lambda frame: cv2.blur(frame, (35, 35)), ("blurred",)),
        (lambda frame: lit(Light(glare=(250, 60, 110), glare_strength=0.8)), ("glare",)),
        (from_afar, ("far",)),
    ],
    ids=["bright", "dark", "soft", "illegible", "glare", "far"],
)
def test_each_flaw_is_named_and_no_other(good, spoil, flaws):
    assert Watcher().read(spoil(good), Look(), 0).flaws == flaws
