"""What every camera offers, and the choice among several."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias, runtime_checkable

from hardware.faults import DeviceFault

if TYPE_CHECKING:
    import numpy as np

Frame: TypeAlias = "np.ndarray"  # rows, columns and B, G, R, in 8 bits; never written to once handed over

STALL_SECONDS = 2  # thirty frames: no working camera is silent for so long


class Camera(Protocol):
    """Used from one thread. All but `close` raise DeviceFault, after which `open` may be called again."""

    def open(self) -> None:
        """Finds the camera, starts it and settles it, which can take several seconds."""

    def read(self) -> Frame:
        """Waits for a fresh frame."""

    def settle(self) -> None:
        """Sets focus and exposure for the table as it is, and holds them so that hands do not disturb them."""

    def close(self) -> None: ...


@runtime_checkable
class Metered(Protocol):
    """A camera whose exposure can be corrected."""

    def meter(self, white: float) -> None:
        """Takes the level of the cards' paper in the frame last read, and returns at once."""


def is_picture(frame: Frame) -> bool:
    return frame.ndim == 3 and frame.shape[2] == 3 and min(frame.shape[:2]) > 1 and frame.dtype == "uint8"


def not_a_picture(frame: Frame) -> DeviceFault:
    return DeviceFault(
        "The camera's format is unknown.",
        f"Try another camera.size, or another camera. Its frames are {frame.dtype} of shape {frame.shape}.",
    )


def not_open() -> DeviceFault:
    return DeviceFault("The camera is not running.", "Check its cable.")


class FirstFound:
    """The first of several cameras that opens, chosen afresh at each opening."""

    def __init__(self, cameras: Sequence[Camera]) -> None:
        self._cameras = cameras
        self._chosen: Camera | None = None

    def open(self) -> None:
        self.close()
        faults = []
        for camera in self._cameras:
            try:
                camera.open()
            except DeviceFault as fault:
                faults.append(fault)
            else:
                self._chosen = camera
                return
        # A camera that is there but fails says more than one that was never fitted.
        raise next((fault for fault in faults if not isinstance(fault, NoCamera)), faults[0])

    def read(self) -> Frame:
        return self._camera().read()

    def settle(self) -> None:
        self._camera().settle()

    def meter(self, white: float) -> None:
        if isinstance(camera := self._camera(), Metered):
            camera.meter(white)

    def close(self) -> None:
        chosen, self._chosen = self._chosen, None
        if chosen is not None:
            chosen.close()

    def _camera(self) -> Camera:
        if self._chosen is None:
            raise not_open()
        return self._chosen


class NoCamera(DeviceFault):
    """Nothing of the kind is plugged in."""

    def __init__(self, advice: str) -> None:
        super().__init__("No camera was found.", advice)
