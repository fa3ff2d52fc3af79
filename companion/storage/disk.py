"""Synced writes that wait their turn in memory while the disk is full or read-only."""

from __future__ import annotations

import logging
import os
from pathlib import Path

log = logging.getLogger(__name__)

PUBLIC, SECRET = 0o644, 0o600


class Disk:
    """Whatever is written reaches the disk in the order of its first writing, so a record never outruns its vault."""

    def __init__(self) -> None:
        self._waiting: dict[Path, tuple[bytes, int]] = {}

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def put(self, path: Path, data: bytes, mode: int = PUBLIC) -> None:
        """Replace a file whole: a power cut leaves the old one or the new."""
        was_behind = self.behind
        self._waiting[path] = data, mode
        if (error := self.catch_up()) and not was_behind:
            log.warning("Not saved: %s", error)

    def append(self, path: Path, before: bytes | bytearray, more: bytes) -> None:
        """Add to a file that holds `before`. Where that fails, the file is written whole later."""
        if not self.behind:
            try:
                if path.stat().st_size == len(before):
                    _write(path, more, os.O_APPEND)
                    return
            except OSError:
                pass  # put meets the same fault, and logs it
        self.put(path, bytes(before) + more)

    def catch_up(self) -> OSError | None:
        for path, (data, mode) in list(self._waiting.items()):
            try:
                _replace(path, data, mode)
            except OSError as error:
                return error
            del self._waiting[path]
        return None


def _replace(path: Path, data: bytes, mode: int) -> None:
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True)
        _sync_folder(path.parent.parent)
    draft = path.with_name(f".{path.name}.draft")
    _write(draft, data, os.O_CREAT | os.O_TRUNC, mode)
    draft.replace(path)
    _sync_folder(path.parent)


def _write(path: Path, data: bytes, flags: int, mode: int = PUBLIC) -> None:
    with open(os.open(path, os.O_WRONLY | flags, mode), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
