import ast
import importlib.machinery
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.runtime.eye import Eye
from hardware.cameras import exposure
from hardware.cameras import process as camera_process
from hardware.cameras.camera import FirstFound, NoCamera
from hardware.cameras.pi import USUAL_DIOPTRES, PiCamera
from hardware.cameras.process import PiCameraProcess
from hardware.cameras.usb import Webcam
from hardware.faults import DeviceFault
from tests.hardware.pretend_pi import FAKES


@pytest.fixture
def camera(pi):
    with closing(PiCamera()) as camera:
        yield camera


def sensor():
    return sys.modules["picamera2"].Picamera2.opened[-1]


def card_white(camera, frames=1):
    return [camera.read() for _ in range(frames)][-1][0, 0, 1]


@pytest.mark.parametrize(
    ("model", "mode"),
    [
        ("ov5647", (1296, 972)),
        ("imx219", (1640, 1232)),
        ("imx708", (2304, 1296)),
        ("imx708_wide_noir", (2304, 1296)),
        ("imx477", (2028, 1520)),
    ],
)
def test_every_module_gives_fresh_bgr_frames_of_the_whole_table(pi, camera, model, mode):
    pi.camera(models=[model, "webcam"])
    camera.open()
    blue, green, red = camera.read()[-1, -1]
    assert green > blue > red
    assert sensor().mode == sensor().config["main"]["size"] == mode
    assert not sensor().config["queue"]


@pytest.mark.parametrize("light", [0.2, 1, 30])
@pytest.mark.parametrize(("hertz", "flicker"), [(50, 10_000), (60, 8333)])
def test_cards_on_dark_cloth_come_out_white_but_not_burnt_and_without_flicker(pi, light, hertz, flicker):
    pi.camera(light=light)
    with closing(PiCamera(hertz)) as camera:
        camera.open()
        assert 210 < card_white(camera) < 245
    time = sensor().applied["ExposureTime"]
    assert 0 < time < flicker or time % flicker == 0


def test_a_passing_shadow_changes_no_setting(pi, camera):
    camera.open()
    held = dict(sensor().applied)
    pi.camera(light=0.1, focus=5.0)
    card_white(camera, exposure.LASTING_FRAMES - 1)
    pi.camera(light=1)
    card_white(camera, 100)
    assert sensor().applied == held


@pytest.mark.parametrize(("before", "after"), [({"cards": False}, {"cards": True}), ({}, {"light": 0.2})])
def test_the_exposure_is_found_again_when_cards_arrive_or_the_lamp_is_dimmed(pi, camera, before, after):
    pi.camera(**before)
    camera.open()
    pi.camera(**after)
    assert 210 < card_white(camera, 100) < 245


@pytest.mark.parametrize(
    ("focus", "held"), [(1.8, 1.8), (None, USUAL_DIOPTRES), ("hunts", USUAL_DIOPTRES), (8.0, USUAL_DIOPTRES)]
)
def test_focus_is_held_on_the_table_even_if_the_lens_finds_nothing_or_a_hand(pi, camera, focus, held):
    pi.camera(focus=focus)
    camera.open()
    assert (sensor().applied["AfMode"], sensor().applied["LensPosition"]) == (0, held)


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"models": []}, "No camera"),
        ({"models": ["webcam"]}, "No camera"),
        ({"trouble": "busy"}, "in use"),
        ({"trouble": "memory"}, "no memory"),
        ({"trouble": "stall"}, "stalled"),
    ],
)
def test_a_camera_that_will_not_start_says_why_and_can_be_tried_again(pi, camera, world, words):
    pi.camera(**world)
    with pytest.raises(DeviceFault, match=words):
        camera.open()
    with pytest.raises(DeviceFault, match="not running"):
        camera.read()
    pi.camera(models=["imx708"], trouble=None)
    camera.open()
    assert card_white(camera) > 200


def test_a_ribbon_cameras_frame_that_is_no_picture_is_a_fault_that_gives_its_shape(camera):
    camera.open()
    sensor().config["main"]["format"] = "XBGR8888"
    with pytest.raises(DeviceFault, match="format is unknown") as fault:
        camera.read()
    assert ", 4)" in fault.value.advice


def test_a_numpy_that_breaks_picamera2_is_named(camera, tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(DeviceFault) as fault:
        camera.open()
    assert "numpy" in fault.value.advice


@pytest.mark.parametrize("trouble", ["stall", "hang", "abort"])
def test_a_camera_that_stalls_hangs_or_aborts_costs_only_its_own_process(pi, monkeypatch, trouble):
    with closing(PiCameraProcess()) as camera:
        camera.open()
        child = camera._process.pid
        pi.camera(trouble=trouble)
        with monkeypatch.context() as impatient, pytest.raises(DeviceFault, match="stalled"):
            impatient.setitem(camera_process.PATIENCE_SECONDS, "read", 0.3)
            impatient.setattr(camera_process, "EXIT_SECONDS", 1)
            camera.read()
        with pytest.raises(ProcessLookupError):
            os.kill(child, 0)
        pi.camera(trouble=None)
        camera.open()
        pi.camera(shrink=1)
        monkeypatch.setitem(camera_process.PATIENCE_SECONDS, "read", 30)
        frame = camera.read()
    assert frame.shape == (1296, 2304, 3)
    assert frame[0, 0, 1] > 200 > frame[-1, -1, 1] > frame[-1, -1, 0]


def test_with_neither_kind_of_camera_the_advice_covers_both(pi):
    pi.camera(models=[])
    with pytest.raises(NoCamera) as fault:
        FirstFound([PiCameraProcess(), Webcam()]).open()
    assert "ribbon" in fault.value.advice and "webcam" in fault.value.advice


def members(source):
    picamera = next(node for node in ast.parse(source.read_text()).body if getattr(node, "name", "") == "Picamera2")
    methods = [node for node in picamera.body if isinstance(node, ast.FunctionDef)]
    return {method.name: [argument.arg for argument in method.args.args] for method in methods}


def test_the_stand_in_has_only_methods_and_arguments_that_the_real_picamera2_has():
    real = importlib.machinery.PathFinder.find_spec("picamera2")
    if real is None:
        pytest.skip("needs picamera2's source on the path, as on a Pi")
    source = Path(real.origin).with_name("picamera2.py")
    theirs = members(source)
    for name, arguments in members(FAKES / "picamera2.py").items():
        if name == "__init__" or not name.startswith("_"):
            assert arguments[:2] == theirs[name][: len(arguments[:2])], name
            assert set(arguments) <= set(theirs[name]), name
    assert {"camera_controls", "camera_properties"} <= theirs.keys()
    assert "self.sensor_resolution = " in source.read_text()


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("stall", ("ribbon", "TimeoutError")),
        ("abort", ("ribbon", "status -6")),
        ("killed", ("memory", "status -9")),
        ("bug", ("not the cable", "KeyError: 'a made-up key'", "in capture_array")),
    ],
)
def test_the_log_tells_a_cable_from_a_bug_in_the_cameras_process(pi, caplog, trouble, words):
    with closing(Eye(PiCameraProcess, lambda event: None, lambda: 0.0)) as eye:
        eye.step()
        pi.camera(trouble=trouble)
        eye.step()
    assert all(word in caplog.text for word in words), caplog.text
