import fcntl
import gc
import struct
import sys
import threading

import cv2
import numpy as np
import pytest

from companion.appliance import running, wiring
from companion.storage import settings
from hardware import board
from hardware.cameras import usb as camera_usb
from hardware.cameras.camera import FirstFound, NoCamera
from hardware.cameras.pi import PiCamera
from hardware.cameras.usb import Webcam
from hardware.faults import DeviceFault

HEIGHT, WIDTH = 96, 128
CLOTH, CARD = 0.06, 0.9


class Capture:
    """A UVC webcam over dark cloth, as OpenCV 4.11's cap_v4l.cpp and cap_avfoundation_mac.mm show it."""

    def __init__(self):
        self.plugged, self.free, self.honest = True, True, True
        self.light, self.format, self.padding = 1.0, "MJPG", 0
        self.stale_exposure = 156  # what the control says while the camera chooses for itself
        self.power_line = 0
        self.allowed, self.asked = True, False
        self.controls = {}
        self.frames = 0

    def open(self, device, backend):
        self.device, self.backend = device, backend
        self.asked |= not self.allowed and threading.current_thread() is threading.main_thread()
        return self

    def isOpened(self):
        return self.free and self.allowed

    def set(self, control, value):
        self.controls[control] = value
        return control != cv2.CAP_PROP_FOURCC or self.format == "MJPG"

    def get(self, control):
        return {
            cv2.CAP_PROP_EXPOSURE: self.controls.get(cv2.CAP_PROP_EXPOSURE, self.stale_exposure),
            cv2.CAP_PROP_FOCUS: 40 if self.honest else 0,
            cv2.CAP_PROP_FOURCC: float(cv2.VideoWriter.fourcc(*self.format)),
            cv2.CAP_PROP_FRAME_WIDTH: float(WIDTH),
            cv2.CAP_PROP_FRAME_HEIGHT: float(HEIGHT),
        }[control]

    def ioctl(self, handle, request, control):
        which, value = struct.unpack("Ii", control)
        assert which == 0x00980918 and request in (0xC008561B, 0xC008561C)
        self.power_line = value if request == 0xC008561C else self.power_line
        return struct.pack("Ii", which, self.power_line)

    def grab(self):
        self.frames += 1
        return self.plugged

    def read(self):
        if not self.grab():
            return False, None
        manual = self.controls.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        gathered = self.controls[cv2.CAP_PROP_EXPOSURE] * self.light / 250 if manual else 0.18 / CLOTH
        frame = np.empty((HEIGHT, WIDTH, 3), np.uint8)
        frame[:], frame[:40, :40] = (255 * min(gathered * paper, 1) ** (1 / 2.2) for paper in (CLOTH, CARD))
        sharp = self.controls[cv2.CAP_PROP_AUTOFOCUS] or self.controls[cv2.CAP_PROP_FOCUS] == 40
        frame = frame if sharp else cv2.blur(frame, (15, 15))
        if self.format != "MJPG":
            frame = np.pad(frame.reshape(HEIGHT, -1), ((0, 0), (0, self.padding))).reshape(1, -1)
        return True, frame

    def release(self):
        pass


@pytest.fixture
def capture(pi, monkeypatch):
    capture = Capture()
    camera_usb.BY_ID.mkdir()
    for index in (1, 0):
        (camera_usb.BY_ID / f"usb-Webcam-video-index{index}").touch()
    monkeypatch.setattr(cv2, "VideoCapture", capture.open)
    monkeypatch.setattr(fcntl, "ioctl", capture.ioctl)
    monkeypatch.setattr(sys, "platform", "linux")
    yield capture
    gc.collect()  # a webcam that was left open would otherwise hand its controls back in some later test


def test_a_webcam_is_found_by_name_and_asked_for_mjpg_before_the_size(capture):
    Webcam().open()
    assert (capture.device[-6:], capture.backend) == ("index0", cv2.CAP_V4L2)
    assert list(capture.controls)[:2] == [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH]


def test_the_box_waits_for_the_tables_webcam_and_does_not_take_the_laptops_own(capture, tmp_path):
    board.MODEL.unlink()
    (camera_usb.BY_ID / "usb-Within_the_lid-video-index0").touch()
    eye = running.build(settings.Settings(state_dir=tmp_path), False, None, lambda: None).eye
    eye.settle()
    eye.step()
    assert "Webcam" in capture.device and capture.frames < 3 * camera_usb.FOCUS_FRAMES
    (plug := camera_usb.BY_ID / "usb-Webcam-video-index0").unlink()
    eye.close()
    eye.step()
    assert eye.troubled and plug.name in capture.device


def test_a_webcam_that_is_plugged_in_in_place_of_another_is_taken(capture):
    (webcam := Webcam()).open()
    (camera_usb.BY_ID / "usb-Webcam-video-index0").rename(camera_usb.BY_ID / "usb-Another-video-index0")
    webcam.open()
    assert "Another" in capture.device


def test_so_is_one_that_was_passed_over_and_is_plugged_in_anew(capture):
    (plug := camera_usb.BY_ID / "usb-Zoom-video-index0").touch()
    (webcam := Webcam()).open()
    (camera_usb.BY_ID / "usb-Webcam-video-index0").unlink(), plug.unlink()
    with pytest.raises(DeviceFault):
        webcam.open()
    plug.touch()
    webcam.open()
    assert "Zoom" in capture.device


def test_so_is_a_spare_that_stood_beside_one_which_gave_no_picture(capture):
    (camera_usb.BY_ID / "usb-Zoom-video-index0").touch()
    webcam, capture.plugged = Webcam(), False
    with pytest.raises(DeviceFault):
        webcam.open()
    (camera_usb.BY_ID / "usb-Webcam-video-index0").unlink()
    capture.plugged = True
    webcam.open()
    assert "Zoom" in capture.device


def test_focus_and_exposure_are_held_for_the_cards_and_handed_back_at_the_end(capture):
    webcam = Webcam()
    webcam.open()
    assert 210 < webcam.read()[0, 0, 1] < 245
    assert (capture.controls[cv2.CAP_PROP_AUTOFOCUS], capture.controls[cv2.CAP_PROP_AUTO_EXPOSURE]) == (0, 1)
    webcam.close()
    assert (capture.controls[cv2.CAP_PROP_AUTOFOCUS], capture.controls[cv2.CAP_PROP_AUTO_EXPOSURE]) == (1, 3)


def test_a_webcam_that_misreports_its_focus_still_gives_sharp_white_cards(capture):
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


@pytest.mark.parametrize("stale", [3, 156, 5000])
@pytest.mark.parametrize("light", [0.5, 4, 60])
def test_the_exposure_is_found_whatever_the_control_says_while_it_is_automatic(capture, stale, light):
    capture.stale_exposure, capture.light = stale, light
    webcam = Webcam()
    webcam.open()
    assert 200 < webcam.read()[0, 0, 1] < 250
    assert capture.controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 1


@pytest.mark.parametrize("light", [0.6, 0.9, 1.4, 1.9])
@pytest.mark.parametrize(("hertz", "choice"), [(50, 1), (60, 2)])
def test_a_webcam_is_held_at_whole_flickers_and_told_the_mains_until_it_is_closed(capture, light, hertz, choice):
    capture.light = light
    webcam = Webcam(mains_hz=hertz)
    webcam.open()
    flickers = capture.controls[cv2.CAP_PROP_EXPOSURE] / 10_000 * 2 * hertz
    assert flickers == pytest.approx(max(1, round(flickers)), abs=0.01)
    assert 165 < webcam.read()[0, 0, 1] < 250
    assert capture.power_line == choice
    webcam.close()
    assert capture.power_line == 0


def test_the_mains_in_the_settings_reach_the_webcam(capture, tmp_path):
    (tmp_path / "settings.toml").write_text('[camera]\nkind = "usb"\nmains_hz = 60')
    wiring.camera(settings.load(tmp_path / "settings.toml")).open()
    assert capture.power_line == 2
    assert capture.controls[cv2.CAP_PROP_EXPOSURE] in (83, 167, 250, 333, 417, 500)


@pytest.mark.parametrize("padding", [0, 64])
def test_the_flat_frames_of_a_bgr24_camera_are_given_their_rows(capture, padding):
    capture.format, capture.padding = "BGR3", padding
    webcam = Webcam()
    webcam.open()
    frame = webcam.read()
    assert frame.shape == (HEIGHT, WIDTH, 3)
    assert frame[39, 39, 1] > 200 > frame[40, 39, 1] == frame[39, 40, 1]


def test_frames_that_are_no_picture_are_a_fault_that_gives_their_shape(capture):
    capture.format = "Y12 "
    with pytest.raises(DeviceFault, match="format is unknown") as fault:
        Webcam().open()
    assert "(1, 36864)" in fault.value.advice


def test_on_macos_play_asks_for_the_camera_from_the_main_thread(capture, monkeypatch, tmp_path):
    board.MODEL.unlink()
    capture.allowed = False
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(running.signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(running.loop, "run", lambda *arguments: None)
    (tmp_path / "settings.toml").write_text("[web]\nenabled = false\nhandset_port = 0")
    running.play(tmp_path / "settings.toml", False, print)
    assert capture.asked
    with pytest.raises(DeviceFault) as fault:
        Webcam().open()
    assert "Privacy & Security" in fault.value.advice
