"""The taught sets of a state folder or of a recording."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from companion.errors import LaterFormat, Unusable
from companion.storage.disk import Disk
from companion.storage.files import is_locked
from companion.storage.textfile import read_bytes
from vision.faces.stored import LaterSet, SetError, packed, unpacked
from vision.scene import Sets, Taught

log = logging.getLogger(__name__)

FILES = {"cards": "pack.set", "tags": "pieces.set"}


def read_set(path: Path) -> tuple[Taught, ...]:
    try:
        return unpacked(read_bytes(path))
    except SetError as error:
        raise (LaterFormat if isinstance(error, LaterSet) else Unusable)(f"{path} {error}.") from None


def read_sets(folder: Path) -> Sets:
    return {kind: read_set(folder / name) for kind, name in FILES.items() if os.path.exists(folder / name)}


class TaughtSets:
    """Those of a state folder. One that cannot be used is left in its place until the table teaches another."""

    def __init__(self, folder: Path, disk: Disk, set_aside: Callable[[Path], bool]) -> None:
        self.known: Sets = {}  # replaced and never changed, since the eye's thread reads it
        self.unusable: dict[str, Unusable] = {}
        self._folder, self._disk, self._set_aside = folder, disk, set_aside
        for kind, name in FILES.items():
            try:
                if os.path.exists(path := disk.readable(folder / name)):
                    self.known = {**self.known, kind: read_set(path)}
            except Unusable as error:
                log.warning("%s", error)
                self.unusable[kind] = error

    def is_locked(self, kind: str) -> bool:
        return is_locked(self._folder / FILES[kind])

    def keep(self, kind: str, faces: Sequence[Taught]) -> bool:
        """Returns False, and keeps nothing, if a set that cannot be used is in the way and cannot be moved."""
        if kind in self.unusable and not self.forget(kind):
            return False
        self.known = {**self.known, kind: tuple(faces)}
        self._disk.put(self._folder / FILES[kind], packed(faces))
        return True

    def forget(self, kind: str) -> bool:
        """Returns False, and forgets nothing, while the disk is full or read-only: the set would come back."""
        path = self._folder / FILES[kind]
        self._disk.catch_up()
        if path in self._disk.waiting or not self._set_aside(path):
            return False
        self.known = {other: faces for other, faces in self.known.items() if other != kind}
        self.unusable.pop(kind, None)
        return True
