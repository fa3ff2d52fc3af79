"""Synced writes that wait their turn, in memory and in a spare copy, while the disk is full or read-only."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from pathlib import Path

from companion.storage import files
from companion.storage.spare import Spare

log = logging.getLogger(__name__)


class Disk:
    """Whatever is written reaches the disk in the order of its first writing, so a record never outruns its vault."""

    def __init__(self, spare: Spare) -> None:
        self._spare = spare
        self._waiting = dict(spare.take_up())
        self._spared = False
        # Named while their folder was locked. Once it opens, another game may be found to have that name.
        self._unchecked = {path for path in self._waiting if files.is_locked(path.parent)}
        self.catch_up()

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    @property
    def safe(self) -> bool:
        """Whether a power-off would lose nothing."""
        return self._spared or not self.behind

    @property
    def waiting(self) -> Iterable[Path]:
        return self._waiting.keys()

    def readable(self, path: Path) -> Path:
        """The file itself, or its spare copy where an earlier run left one that cannot be put back yet."""
        return self._spare.copy_of(path) or path

    def put(self, path: Path, data: bytes, mode: int = files.PUBLIC) -> None:
        """Replace a file whole: a power cut leaves the old one or the new."""
        was_behind = self.behind
        self._waiting[path] = data, mode
        if files.is_locked(path.parent):
            self._unchecked.add(path)
        # A spare copy is taken up only if it knows each file of the state folder, so it must hear of this one first.
        self._spared = was_behind and self._spare.keep(self._waiting)
        if (error := self.catch_up()) and not was_behind:
            log.warning("Not saved: %s", error)

    def append(self, path: Path, before: bytes | bytearray, more: bytes) -> None:
        """Add to a file that holds `before`. Where that fails, the file is written whole later."""
        if not self.behind:
            try:
                if path.stat().st_size == len(before):
                    files.append(path, more)
                    return
            except OSError:
                pass  # put meets the same fault, and logs it
        self.put(path, bytes(before) + more)

    def catch_up(self) -> OSError | None:
        for path, (data, mode) in list(self._waiting.items()):
            try:
                if path in self._unchecked and path.exists():
                    raise FileExistsError(f"{path} was there already")
                files.replace(path, data, mode)
            except OSError as error:
                self._spared = self._spared or self._spare.keep(self._waiting)
                return error
            del self._waiting[path]
            self._unchecked.discard(path)
            self._spared = False
        self._spare.clear()
        return None
