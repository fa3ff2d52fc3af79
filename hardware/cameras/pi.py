"""A ribbon-cable camera, through picamera2. The box runs it in a process of its own: see process.py."""

from __future__ import annotations

import contextlib
import errno
import logging
from collections.abc import Iterator
from typing import Any

from hardware.cameras.camera import STALL_SECONDS, Frame, NoCamera, is_picture, not_a_picture, not_open
from hardware.cameras.exposure import Exposure, flicker_free, flicker_microseconds
from hardware.faults import DeviceFault

# Asked for an output size alone, picamera2 picks a mode that crops the table. These see all of it.
FULL_VIEW = {"ov5647": (1296, 972), "imx219": (1640, 1232), "imx708": (2304, 1296)}
WIDEST = 2400  # other sensors are halved until they fit, which is their binned full view
BUFFERS = 3  # 13 MB each, from a pool that is small before the Pi 5
FRAME_MICROSECONDS = 66_666  # 15 frames a second is enough to see the table come to rest
FIRST_FRAME_SECONDS = 5
FOCUS_SECONDS = 5
USUAL_DIOPTRES = 1 / 0.65  # between the two mast heights, and sharp enough at either
TABLE_DIOPTRES = (1 / 1.25, 1 / 0.35)  # a focus nearer than this found a hand; one further, the floor
CABLE = "Switch off, and reseat the ribbon cable at both ends. Use a shorter cable and the official power supply."

log = logging.getLogger(__name__)


class PiCamera:
    """A Raspberry Pi camera module, driven in this process."""

    def __init__(self, mains_hz: int = 50) -> None:
        self._mains_hz = mains_hz
        self._dioptres = USUAL_DIOPTRES
        self._camera: Any = None

    def open(self) -> None:
        self.close()
        picamera, self._enums = _libraries()
        with self._guarded():
            ribbons = [n for n, info in enumerate(picamera.global_camera_info()) if "/usb" not in info["Id"]]
            if not ribbons:
                raise NoCamera(f"{CABLE} `rpicam-hello --list-cameras` should list it. Or plug in a USB webcam.")
            try:
                self._camera = picamera(ribbons[0])
            except RuntimeError as error:
                raise DeviceFault(
                    "The camera is in use.", "Stop the other program: `sudo systemctl stop companion`, perhaps."
                ) from error
            self._start()
        self.settle()

    def read(self) -> Frame:
        with self._running():
            frame = self._camera.capture_array("main", wait=STALL_SECONDS)
            if not is_picture(frame):
                raise not_a_picture(frame)
            self._exposure.see(frame)
            return frame

    def settle(self) -> None:
        with self._running():
            self._focus()
            self._exposure.restart()
        while not self._exposure.settled:
            self.read()

    def meter(self, white: float) -> None:
        with self._running():
            self._exposure.meter(white)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            # In this order: stop() would wait for ever behind a capture that timed out.
            for step in (camera.cancel_all_and_flush, camera.stop, camera.close):
                try:
                    step()
                except Exception:
                    log.exception("The camera did not close cleanly")

    def automatic(self) -> None:
        self._set(ExposureTime=0, AnalogueGain=0)

    def guess(self) -> float:
        metadata = self._camera.capture_metadata(wait=STALL_SECONDS)
        return metadata["ExposureTime"] * metadata["AnalogueGain"]

    def hold(self, amount: float) -> float:
        least, most, _ = self._camera.camera_controls["AnalogueGain"]
        time = max(1, int(flicker_free(amount / least, self._mains_hz)))
        gain = min(max(amount / time, least), most)
        self._set(ExposureTime=time, AnalogueGain=gain)
        return time * gain

    def _start(self) -> None:
        camera = self._camera
        size = _full_view(camera.camera_properties["Model"], camera.sensor_resolution)
        configuration = camera.create_preview_configuration(
            main={"format": "RGB888", "size": size},  # which is B, G, R in memory
            sensor={"output_size": size, "bit_depth": 10},
            buffer_count=BUFFERS,
            queue=False,  # a queued frame may have been taken before the press
        )
        camera.configure(configuration)
        self._set(FrameDurationLimits=(FRAME_MICROSECONDS, FRAME_MICROSECONDS))
        if "AeFlickerMode" in camera.camera_controls:
            period = flicker_microseconds(self._mains_hz)
            self._set(AeFlickerMode=self._enums.AeFlickerModeEnum.Manual, AeFlickerPeriod=period)
        camera.start()
        camera.capture_metadata(wait=FIRST_FRAME_SECONDS)
        self._exposure = Exposure(self)

    def _focus(self) -> None:
        camera = self._camera
        if "LensPosition" not in camera.camera_controls:
            return
        try:
            focused = camera.autofocus_cycle(wait=FOCUS_SECONDS)
        except TimeoutError:
            camera.cancel_all_and_flush()
            focused = False
        found = camera.capture_metadata(wait=STALL_SECONDS).get("LensPosition", 0)
        if focused and TABLE_DIOPTRES[0] <= found <= TABLE_DIOPTRES[1]:
            self._dioptres = found
        self._set(AfMode=self._enums.AfModeEnum.Manual, LensPosition=self._dioptres)

    def _set(self, **controls: Any) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _running(self) -> contextlib.AbstractContextManager[None]:
        if self._camera is None:
            raise not_open()
        return self._guarded()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.close()
            if isinstance(error, DeviceFault):
                raise
            raise _explained(error) from error


def _explained(error: Exception) -> DeviceFault:
    if isinstance(error, TimeoutError):
        return DeviceFault("The camera has stalled.", CABLE)
    if isinstance(error, OSError) and error.errno == errno.ENOMEM:
        return DeviceFault("The camera has no memory.", "Reboot. CmaFree in /proc/meminfo should be over 50 MB.")
    if isinstance(error, OSError | RuntimeError):  # all that libcamera raises over a device
        return DeviceFault("The camera has failed.", f"{CABLE} The user must be in the video group ({error}).")
    return a_bug()


def a_bug() -> DeviceFault:
    return DeviceFault("The camera's program has failed.", "It is not the cable. Report it: `doctor --report FILE`.")


def _libraries() -> tuple[Any, Any]:
    try:
        from libcamera import controls
        from picamera2 import Picamera2
    except ImportError as error:
        raise NoCamera("For a ribbon camera, run `sudo apt install python3-picamera2`, or use a webcam.") from error
    except ValueError as error:  # "numpy.dtype size changed"
        raise DeviceFault(
            "The camera library will not load.",
            "A numpy from pip is hiding the system's, which picamera2 needs. Run the installer again.",
        ) from error
    return Picamera2, controls


def _full_view(model: str, resolution: tuple[int, int]) -> tuple[int, int]:
    for name, size in FULL_VIEW.items():
        if model.startswith(name):  # imx708_wide_noir and the like
            return size
    width, height = resolution
    while width > WIDEST:
        width, height = width // 2, height // 2
    return width, height
