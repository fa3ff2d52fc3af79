"""What spoils the picture in the course of a game is told, with its place, and play goes on."""

from contextlib import closing

import cv2
import pytest

from companion.games.davy_jones.players.cloth import PILE
from companion.runtime.warnings import MENDED, SHOWN
from companion.simulator.pack import HEIGHT_MM
from companion.simulator.stage import Light, Stage
from tests.games.davy_jones.tables import Evening
from vision.shapes import shrunk


@pytest.mark.parametrize(
    ("light", "notice"),
    [
        (Light(glare=(PILE.real, PILE.imag, 70), glare_strength=0.75), "Glare: the pile"),
        (Light(0.25), "Too dark: the table"),
    ],
)
def test_a_bad_light_is_named_with_its_place_for_a_while(evening, light, notice):
    assert not evening.rig.screen.notice
    evening.stage.light = light
    evening.wait()
    assert evening.rig.screen.notice == notice
    evening.swap(take="4H", give="9D")
    evening.press("Trade")
    evening.wait(SHOWN)
    assert evening.story == ["Anne bought 4♥ with 9♦"]
    assert not evening.rig.screen.notice


def test_a_lens_that_loses_its_focus_is_named_until_it_is_mended(evening):
    sharp = evening.stage.frame
    evening.stage.frame = lambda: cv2.blur(sharp(), (11, 11))
    evening.wait()
    assert evening.rig.screen.notice == "Blurred: the table"
    evening.stage.frame = sharp
    evening.wait()
    assert not evening.rig.screen.notice


@pytest.mark.parametrize(("height", "notice"), [(115, ""), (85, "Too far: the table")])
def test_a_camera_that_stands_too_far_is_named_while_the_cards_still_read(tmp_path, monkeypatch, height, notice):
    near = Stage.frame
    monkeypatch.setattr(Stage, "frame", lambda stage: shrunk(near(stage), height / HEIGHT_MM / stage.px_per_mm))
    with closing((evening := Evening(tmp_path)).rig):
        evening.deal()
        evening.swap(take="4H", give="9D")
        evening.press("Trade")
        assert evening.story == ["Anne bought 4♥ with 9♦"]
        assert max(screen.notice for screen in evening.rig.shown) == notice


@pytest.mark.parametrize(("lit_for", "notice"), [(MENDED - 5, ""), (MENDED + 5, "Too dark: the table")])
def test_a_flaw_that_returns_is_named_again_unless_it_only_flickered(evening, lit_for, notice):
    for light, seconds in ((Light(0.25), 2 * MENDED), (Light(), lit_for), (Light(0.25), 1)):
        evening.stage.light = light
        evening.wait(seconds)
    assert evening.rig.screen.notice == notice
