"""What spoils the picture in the course of a game is told."""

import cv2
import numpy as np
import pytest

from companion.runtime.warnings import SHOWN
from companion.simulator.stage import Light
from vision.shapes import shrunk


def test_tags_that_are_nearly_too_small_are_named_while_they_still_read(evening):
    it = evening()
    assert not it.rig.screen.notice
    near = it.stage.frame
    it.stage.frame = lambda: shrunk(near(), 0.56)
    it.rig.close()
    it.restart()
    assert it.rig.screen.notice == "Too far: the table"
    it.split("Y2 Y3 | R1 R2 B1")
    it.ok()
    assert it.table.phase == "choose"


@pytest.mark.parametrize(
    ("spoil", "notice"),
    [(lambda part: part // 5, "Too dark: by chest 1"), (lambda part: cv2.blur(part, (7, 7)), "Blurred: by chest 1")],
)
def test_a_flaw_at_one_end_of_the_table_is_named_with_that_end(evening, spoil, notice):
    it = evening()
    good = it.stage.frame
    it.stage.frame = lambda: np.hstack([spoil(good()[:, :900]), good()[:, 900:]])
    it.rig.close()
    it.restart()
    assert it.rig.screen.notice == notice


def test_a_chest_that_a_knock_has_put_out_of_the_picture_is_not_called_dark(evening):
    it = evening()
    it.stage.nudge(-230, 0)
    it.rig.wait(1)
    it.split("Y2 Y3 | R1 R2 B1")
    it.stage.light = Light(0.7)
    it.rig.wait(2)
    assert not it.rig.screen.notice


def test_a_warning_waits_for_a_screen_with_room_for_it(evening):
    it = evening("Y2 Y3 | R1 R2 B1")
    it.stage.light = Light(0.25)
    it.rig.wait(2 * SHOWN)
    it.press("Take A")
    assert it.rig.screen.notice == "Too dark: the table"
