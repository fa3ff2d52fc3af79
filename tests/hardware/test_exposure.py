"""The eye, the real recogniser and the exposure together, over a rendered table whose light can be changed."""

from contextlib import closing

import numpy as np
import pytest

from companion.runtime.eye import Eye
from companion.simulator.stage import Stage
from hardware.cameras import exposure
from hardware.cameras.exposure import Exposure, card_white
from hardware.cameras.pi import PiCamera
from hardware.cameras.process import PiCameraProcess
from vision.scene import Look

PALE_CLOTH = (0.2, 0.2, 0.2)
CARD = (30, 20, 40)  # in the corner of the stand-in's picture


def metered(camera, readings):
    for _ in range(readings):
        for _ in range(exposure.CONTROL_FRAMES):
            frame = camera.read()
        camera.meter(card_white(frame, [CARD]))
    return frame[0, 0, 1]


@pytest.mark.parametrize("kind", [PiCamera, PiCameraProcess])
def test_glare_on_an_empty_table_does_not_darken_the_cards_that_come_later(pi, kind):
    pi.camera(cloth=PALE_CLOTH, cards=False, glare=True)
    with closing(kind()) as camera:
        camera.open()
        pi.camera(cards=True)
        assert metered(camera, 1) < 120
        assert 210 < metered(camera, 1) < 245


def test_cards_that_burn_out_are_brought_back_in_a_few_readings(pi):
    pi.camera(cards=False)
    with closing(PiCamera()) as camera:
        camera.open()
        pi.camera(cards=True)
        assert metered(camera, 1) == 255
        assert exposure.DULL <= metered(camera, 3) < exposure.CLIPPED


def test_glare_that_comes_during_a_game_changes_nothing(pi):
    with closing(PiCamera()) as camera:
        camera.open()
        white = metered(camera, 2)
        pi.camera(glare=True)
        assert {camera.read()[0, 0, 1] for _ in range(3 * exposure.LASTING_FRAMES)} == {white}


def test_a_lamp_that_is_dimmed_after_the_cards_were_metered_is_still_followed(pi):
    with closing(PiCamera()) as camera:
        camera.open()
        metered(camera, 2)
        pi.camera(light=0.2)
        assert 210 < [camera.read() for _ in range(150)][-1][0, 0, 1] < 245


def test_dark_cards_do_not_wind_the_exposure_up_without_end(pi):
    with closing(PiCamera()) as camera:
        camera.open()
        for _ in range(10):
            frame = [camera.read() for _ in range(exposure.CONTROL_FRAMES)][-1]
            camera.meter(30)
        assert frame[-1, -1, 1] < 230


def test_glare_on_one_card_or_a_card_out_of_the_picture_does_not_count():
    frame = np.full((100, 300, 3), 120, np.uint8)
    frame[:, :100] = 255
    assert card_white(frame, [(50, 50, 80), (150, 50, 80), (-90, 50, 80)]) == 120
    assert card_white(frame, []) is None


class GlaringCamera:
    """Its dial scales a rendered table, in one corner of which the lamp is mirrored."""

    def __init__(self, table):
        self.table, self.amount = table, 1.0
        self.exposure = Exposure(self)
        self.meter = self.exposure.meter

    def automatic(self):
        self.amount = 1.0

    def guess(self):
        return 1.0

    def hold(self, amount):
        self.amount = amount
        return amount

    def open(self):
        while not self.exposure.settled:
            self.read()

    def read(self):
        frame = np.clip(np.arange(256) * self.amount ** (1 / 2.2), 0, 255).astype(np.uint8)[self.table]
        frame[-300:, -300:] = 255
        self.exposure.see(frame)
        return frame

    def close(self):
        pass


def test_the_eye_meters_on_the_cards_that_it_has_read():
    stage = Stage()
    for place, card in enumerate(("10H", "2C", "9S")):
        stage.lay(card, 130 + 110 * place, 120, 0)
    camera = GlaringCamera(stage.frame())
    eye = Eye(lambda: camera, lambda event: None, lambda: 0.0)
    eye.watch(Look(card_height=88 * stage.px_per_mm))
    shot = eye.step() or eye.step()
    cards = [(card.x, card.y, card.size) for card in shot.scene.sightings]
    assert len(cards) == 3 and card_white(camera.read(), cards) < 120
    eye.step()
    assert 210 < card_white(camera.read(), cards) < 245
