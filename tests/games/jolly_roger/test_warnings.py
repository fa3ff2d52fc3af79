"""What spoils the picture in the course of a game is told."""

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


def test_a_warning_waits_for_a_screen_with_room_for_it(evening):
    it = evening("Y2 Y3 | R1 R2 B1")
    it.stage.light = Light(0.25)
    it.rig.wait(2 * SHOWN)
    it.press("Take A")
    assert it.rig.screen.notice == "Too dark: the table"
