"""Stands in for a camera with a folder of pictures."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Protocol

from hardware.cameras.camera import Frame, not_open
from hardware.faults import DeviceFault

LONGEST_SIDE = 2304  # as the Pi camera gives; a phone's photograph would only cost memory
FRAME_SECONDS = 0.1


class Decoder(Protocol):
    """Turns picture files into frames."""

    @property
    def SUFFIXES(self) -> Collection[str]: ...

    @property
    def PictureError(self) -> type[Exception]: ...

    def load(self, path: Path, long_side: int) -> Frame: ...


class FolderCamera:
    """Shows each picture in order of name for `seconds`, then stays on the last until another is added."""

    def __init__(
        self, folder: Path, decoder: Decoder, seconds: float = 5.0, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._folder = folder
        self._decoder = decoder
        self._seconds = seconds
        self._clock = clock
        self._seen: set[Path] = set()
        self._shown: Path | None = None
        self._frame: Frame | None = None
        self._since = 0.0

    def open(self) -> None:
        pictures = self._pictures()
        if not pictures:
            raise DeviceFault("The folder has no pictures.", f"Put JPEG, PNG or HEIC pictures in {self._folder}.")
        self._show(self._shown if self._shown in pictures else self._unseen() or pictures[-1])

    def read(self) -> Frame:
        if self._frame is None:
            raise not_open()
        time.sleep(FRAME_SECONDS)
        if self._clock() - self._since >= self._seconds and (picture := self._unseen()):
            self._show(picture)
        return self._frame

    def settle(self) -> None:
        pass

    def close(self) -> None:
        self._frame = None

    def _pictures(self) -> list[Path]:
        try:
            paths = [path for path in self._folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            raise DeviceFault("The picture folder cannot be read.", f"Check {self._folder}.") from error
        return sorted((path for path in paths if path.suffix.lower() in self._decoder.SUFFIXES), key=_by_number)

    def _unseen(self) -> Path | None:
        return next((picture for picture in self._pictures() if picture not in self._seen), None)

    def _show(self, picture: Path) -> None:
        self._seen.add(picture)
        try:
            self._frame = self._decoder.load(picture, LONGEST_SIDE)
        except self._decoder.PictureError as error:
            raise DeviceFault("A picture cannot be read.", f"{error} Replace or remove it.") from None
        self._shown, self._since = picture, self._clock()


def _by_number(path: Path) -> str:
    """So that 2.jpg comes before 10.jpg."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower())
