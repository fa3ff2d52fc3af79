"""What spoils the picture in the course of a game is told, with its place, and play goes on."""

import cv2
import pytest

from companion.games.davy_jones.players.cloth import PILE
from companion.runtime.warnings import SHOWN
from companion.simulator.stage import Light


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
