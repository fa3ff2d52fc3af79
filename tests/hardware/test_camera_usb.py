import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import usb as camera_usb
from hardware.cameras.camera import FirstFound, NoCamera
from hardware.cameras.pi import PiCamera
from hardware.cameras.usb import Webcam
from hardware.faults import DeviceFault


class Capture:
    """A UVC webcam over dark cloth, as cv2.VideoCapture shows it."""

    def __init__(self):
        self.plugged, self.free, self.honest = True, True, True
        self.controls = {}
        self.frames = 0

    def open(self, device, backend):
        self.device, self.backend = device, backend
        return self

    def isOpened(self):
        return self.free

    def set(self, control, value):
        self.controls[control] = value
        return True

    def get(self, control):
        return {cv2.CAP_PROP_EXPOSURE: 600, cv2.CAP_PROP_FOCUS: 40}[control] if self.honest else 0

    def grab(self):
        self.frames += 1
        return self.plugged

    def read(self):
        if not self.grab():
            return False, None
        manual = self.controls.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        exposure = self.controls[cv2.CAP_PROP_EXPOSURE] if manual else 600
        frame = np.full((96, 128, 3), 40, np.uint8)
        frame[:40, :40] = 255 * min(exposure / 250, 1) ** (1 / 2.2)
        sharp = self.controls[cv2.CAP_PROP_AUTOFOCUS] or self.controls[cv2.CAP_PROP_FOCUS] == 40
        return True, frame if sharp else cv2.blur(frame, (15, 15))

    def release(self):
        pass


@pytest.fixture
def capture(pi, monkeypatch):
    capture = Capture()
    camera_usb.BY_ID.mkdir()
    for index in (1, 0):
        (camera_usb.BY_ID / f"usb-Webcam-video-index{index}").touch()
    monkeypatch.setattr(cv2, "VideoCapture", capture.open)
    monkeypatch.setattr(sys, "platform", "linux")
    return capture


def test_a_webcam_is_found_by_name_and_asked_for_mjpg_before_the_size(capture):
    Webcam().open()
    assert (capture.device[-6:], capture.backend) == ("index0", cv2.CAP_V4L2)
    assert list(capture.controls)[:2] == [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH]


def test_focus_and_exposure_are_held_for_the_cards_and_handed_back_at_the_end(capture):
    webcam = Webcam()
    webcam.open()
    assert 210 < webcam.read()[0, 0, 1] < 245
    assert (capture.controls[cv2.CAP_PROP_AUTOFOCUS], capture.controls[cv2.CAP_PROP_AUTO_EXPOSURE]) == (0, 1)
    webcam.close()
    assert (capture.controls[cv2.CAP_PROP_AUTOFOCUS], capture.controls[cv2.CAP_PROP_AUTO_EXPOSURE]) == (1, 3)


def test_a_webcam_that_misreports_its_controls_still_gives_sharp_white_cards(capture):
    capture.honest = False
    webcam = Webcam()
    webcam.open()
    assert webcam.read()[39, 39, 1] > 210


def test_a_webcam_that_goes_dark_when_held_is_left_automatic(capture, monkeypatch):
    webcam = Webcam()
    hold = webcam.hold
    monkeypatch.setattr(webcam, "hold", lambda amount: hold(1))
    webcam.open()
    assert capture.controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 3


def test_frames_queued_during_a_pause_are_thrown_away(capture, monkeypatch):
    webcam = Webcam()
    webcam.open()
    before = capture.frames
    monkeypatch.setattr(camera_usb, "STALE_SECONDS", -1)
    webcam.read()
    assert capture.frames - before > capture.controls[cv2.CAP_PROP_BUFFERSIZE]


def test_an_unplugged_webcam_is_a_fault_until_it_is_back(capture):
    webcam = Webcam()
    webcam.open()
    capture.plugged = False
    for attempt in (webcam.read, webcam.open):
        with pytest.raises(DeviceFault, match="stopped"):
            attempt()
    capture.plugged = True
    webcam.open()
    assert webcam.read().shape == (96, 128, 3)


def test_a_named_device_that_is_not_there_is_no_camera(capture, tmp_path):
    with pytest.raises(NoCamera):
        Webcam(str(tmp_path / "video9")).open()


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_other_laptops_open_a_plain_number(capture, monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    Webcam().open()
    assert (capture.device, capture.backend) == (0, cv2.CAP_ANY)
    assert cv2.CAP_PROP_AUTO_EXPOSURE not in capture.controls


def test_with_no_ribbon_camera_the_webcam_is_taken_or_its_fault_is_told(pi, capture):
    pi.camera(models=["webcam"])
    camera = FirstFound([PiCamera(), Webcam()])
    camera.open()
    assert camera.read().shape == (96, 128, 3)
    capture.free = False
    with pytest.raises(DeviceFault, match="webcam will not open"):
        camera.open()
