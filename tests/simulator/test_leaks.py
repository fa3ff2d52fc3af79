"""The count of pictures that show a hidden card."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.runtime.window import Window
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.leaks import PictureLeaks, hidden_cards
from companion.simulator.props import Hand
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.events import Key
from tests.cameras import Blind
from vision.areas import masked
from vision.scene import Area

FAN = ("AS", "7H", "10D")


def blank_outside(window, areas):
    """A careless way to hide hands: it shows any that is held inside the areas."""
    frame = cv2.imdecode(np.frombuffer(window._picture(), np.uint8), cv2.IMREAD_COLOR)
    scale = frame.shape[1] / 2304
    scaled = [area.scaled(scale) for area in areas]
    return cv2.imencode(".jpg", masked(frame, scaled))[1].tobytes()


def test_the_stage_knows_every_pixel_that_depends_on_a_held_card():
    pictures = []
    for fan in (FAN, ("2C", "9S", "KH")):
        stage = Stage()
        stage.lay("4H", 100, 100)
        stage.lay(Hand(1, fan), 400, 250, 70)
        stage.nudge(10, -5, 3)
        pictures.append(stage.frame())
    cards = np.zeros(pictures[0].shape[:2], np.uint8)
    for corners in hidden_cards(stage):
        cv2.fillConvexPoly(cards, np.rint(corners).astype(np.int32), 1)
    differing = (pictures[0] != pictures[1]).any(axis=2)
    assert differing.any() and cards[differing].all()
    assert cards.mean() < 0.06


@pytest.mark.parametrize(("area", "counted"), [(Area(0, 0, 1400, 1296), True), (Area(0, 0, 600, 1296), False)])
def test_a_served_picture_counts_only_if_its_mask_lets_a_held_card_through(tmp_path, monkeypatch, area, counted):
    monkeypatch.setattr(Window, "picture", lambda window: blank_outside(window, [area]))
    stage = Stage()
    stage.lay("4H", 100, 100)
    stage.lay(Hand(1, FAN), 400, 250)
    with closing(Rig(tmp_path, stage.frame, watcher=Blind())) as rig:
        leaks = PictureLeaks(rig, stage)
        rig.pick("Test my pack")
        rig.wait(0.4)
    assert bool(leaks.count) == counted


def test_the_oleds_camera_picture_counts_too(tmp_path, monkeypatch):
    monkeypatch.setattr(Window, "picture", lambda window: None)
    stage = Stage()
    with closing(Rig(tmp_path, stage.frame)) as rig:
        leaks = PictureLeaks(rig, stage)
        rig.pick("Aim the camera")
        rig.tap(Key.OK)
        rig.wait(1)
        assert rig.screen.picture and not leaks.count
        stage.lay(Hand(1, FAN), 400, 250)
        rig.wait(1)
    assert leaks.count


def test_a_sloppy_game_leaks_no_picture_but_would_if_only_the_outside_of_the_areas_were_blank(tmp_path, monkeypatch):
    def seat_bots(*how):
        rig, stage, bots = real_seat_bots(*how)
        rigs.append(rig)
        return rig, stage, bots

    def careless(window):
        shown.append(real_picture(window))
        return blank_outside(window, rigs[0].box.display.areas)

    rigs, shown, real_seat_bots, real_picture = [], [], headless.seat_bots, Window.picture
    monkeypatch.setattr(headless, "seat_bots", seat_bots)
    monkeypatch.setattr(Window, "picture", careless)
    assert headless.play("davy-jones", Cast(headless.NAMES[:3], 1, sloppy=True), tmp_path)["leaks"] > 0
    assert shown and not any(shown)
