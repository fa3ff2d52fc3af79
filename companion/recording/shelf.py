"""The folder that holds the recordings. Their presses and pictures give secrets away, so each is the user's alone."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from companion.errors import Unusable, cause_of
from companion.recording import script
from companion.storage.files import SECRET, SECRET_FOLDER
from companion.storage.store import numbers_in

MB = 1024 * 1024


def usable_folder(folder: Path) -> Path:
    """Makes it, so that a mistyped path is found out before a game is played for nothing."""
    try:
        folder.mkdir(SECRET_FOLDER, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Unusable(f"{folder}: cannot hold recordings: {cause_of(error)}.") from None
    return folder


def write_secret(path: Path, data: bytes, mode: str = "wb") -> int:
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, SECRET)) as file:
        return file.write(data)


class Shelf:
    """Numbered recordings. It deletes one only when it is told to."""

    def __init__(self, folder: Path, cap: float) -> None:
        self.folder = folder
        self.cap = cap  # bytes

    def add(self) -> Path:
        """An empty folder for a new recording. Raises OSError."""
        self.folder.mkdir(SECRET_FOLDER, parents=True, exist_ok=True)
        folder = self.folder / f"{max(numbers_in(self.folder), default=0) + 1:06}"
        folder.mkdir(SECRET_FOLDER)
        return folder

    def room(self) -> float:
        """In bytes; none or less once the cap is reached."""
        return self.cap - sum(self._sizes().values())

    def in_the_way(self, sparing: Path | None) -> list[Path]:
        """The oldest recordings that would have to go before there is room for another."""
        sizes, oldest = self._sizes(), []
        for folder in [folder for folder in sizes if folder != sparing]:
            if sum(sizes.values()) >= self.cap:
                del sizes[folder]
                oldest.append(folder)
        return oldest

    def delete(self, recording: Path) -> None:
        shutil.rmtree(recording, ignore_errors=True)

    def _sizes(self) -> dict[Path, int]:
        sizes = {}
        for folder in (self.folder / f"{number:06}" for number in numbers_in(self.folder)):
            with suppress(OSError):
                if (folder / script.STEPS).exists():
                    sizes[folder] = sum(file.stat().st_size for file in folder.iterdir())
        return sizes
