"""picamera2 over a pretend table, with the traps of the real one. Follows the source of 0.3.31 and 0.3.38.

The world lies in the JSON file that FAKE_CAMERA names, so that a test can change it under another process.
"""

import json
import os
import resource
import signal
import time
from pathlib import Path
from typing import ClassVar

import numpy as np

WORLD = {"models": ["imx708"], "light": 1.0, "cards": True, "glare": False, "focus": 1.8, "trouble": None, "shrink": 8}
WORLD["cloth"] = (0.03, 0.06, 0.02)  # reflectance, as B, G, R
# Each sensor's modes, smallest first; the last is the whole sensor.
MODES = {
    "ov5647": [(640, 480), (1296, 972), (1920, 1080), (2592, 1944)],
    "imx219": [(640, 480), (1640, 1232), (1920, 1080), (3280, 2464)],
    "imx708": [(1536, 864), (2304, 1296), (4608, 2592)],
    "imx477": [(1332, 990), (2028, 1080), (2028, 1520), (4056, 3040)],
}
CARD = 0.9  # reflectance
LATENCY = 5  # frames before a control takes effect


def world():
    return WORLD | json.loads(Path(os.environ["FAKE_CAMERA"]).read_text())


class Picamera2:
    opened: ClassVar[list] = []

    @staticmethod
    def global_camera_info():
        return [
            {"Model": model, "Id": f"/base/usb@{number}" if model == "webcam" else f"/base/i2c@{number}", "Num": number}
            for number, model in enumerate(world()["models"])
        ]

    def __init__(self, camera_num=0):
        model = world()["models"][camera_num]
        if world()["trouble"] == "busy" or any(camera.is_open for camera in self.opened):
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.camera_properties = {"Model": model}
        self.sensor_resolution = MODES[model[:6]][-1]
        offered = ["ExposureTime", "FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod"]
        offered += ["AfMode", "AfTrigger", "LensPosition"] if model.startswith("imx708") else []
        self.camera_controls = dict.fromkeys(offered, (0, 1, 0)) | {"AnalogueGain": (1.12, 16.0, 1.0)}
        self.is_open, self.started, self._waiting = True, False, False
        self.applied, self._pending = {"LensPosition": 1.0}, []
        self.opened.append(self)

    def create_preview_configuration(self, main=None, buffer_count=4, queue=True, sensor=None):
        main = {"format": "XBGR8888", "size": (640, 480)} | (main or {})
        return {"main": main, "buffer_count": buffer_count, "queue": queue, "sensor": sensor or {}}

    def configure(self, camera_config):
        if world()["trouble"] == "memory":
            raise OSError(12, "Cannot allocate memory")
        self.config, self._pending = camera_config, []
        width, height = camera_config["sensor"].get("output_size", camera_config["main"]["size"])
        self.mode = next(m for m in MODES[self.camera_properties["Model"][:6]] if m[0] >= width and m[1] >= height)

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._pending.append([LATENCY if self.started else 1, controls])

    def start(self):
        self.started = True

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": 1, "AfTrigger": 0})
        for _ in range(LATENCY):
            self._frame(wait)
        focus = world()["focus"]
        if focus == "hunts":
            self._time_out(wait)
        self.applied["LensPosition"] = focus or 1.0
        return focus is not None

    def capture_metadata(self, wait=None):
        self._frame(wait)
        exposure, gain = self._exposure()
        lens = {"LensPosition": self.applied["LensPosition"]} if "LensPosition" in self.camera_controls else {}
        return {"ExposureTime": exposure, "AnalogueGain": gain, **lens}

    def capture_array(self, name="main", wait=None):
        now = self._frame(wait)
        exposure, gain = self._exposure()
        width, height = (int(side / now["shrink"]) for side in self.config[name]["size"])
        cloth, card = (
            255 * np.minimum(np.array(reflectance) * now["light"] * exposure * gain / 20_000, 1) ** (1 / 2.2)
            for reflectance in (now["cloth"], CARD)
        )
        frame = np.tile(cloth.astype(np.uint8), (height, width, 1))
        if now["cards"]:
            frame[: height // 4, : width // 4] = card
        if now["glare"]:  # the lamp's reflection, which no exposure tames
            frame[-height // 2 : -height // 4, -width // 4 :] = 255
        if now["trouble"] == "bug":
            raise KeyError("a made-up key")
        formats = {"RGB888": [0, 1, 2], "BGR888": [2, 1, 0], "XBGR8888": [2, 1, 0, 0]}
        return frame[:, :, formats[self.config[name]["format"]]]

    def cancel_all_and_flush(self):
        self._waiting = False

    def stop(self):
        if self._waiting:
            os._exit(99)  # the real one waits here for ever
        self.started = False

    def close(self):
        self.stop()
        self.is_open = False

    def _frame(self, wait):
        assert self.started
        now = world()
        if now["trouble"] == "abort":
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.abort()
        if now["trouble"] == "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        if now["trouble"] == "hang":
            time.sleep(60)
        if now["trouble"] == "stall" or self._waiting:
            self._time_out(wait)
        for entry in self._pending:
            entry[0] -= 1
            if entry[0] == 0:
                self.applied |= entry[1]
        return now

    def _time_out(self, wait):
        assert wait and wait is not True, "the real one would wait for ever"
        self._waiting = True
        raise TimeoutError

    def _exposure(self):
        if self.applied.get("ExposureTime"):
            return self.applied["ExposureTime"], self.applied["AnalogueGain"]
        # Left to itself it brings the cloth to mid-grey.
        return 30_000, 0.12 / world()["cloth"][1] / world()["light"]
