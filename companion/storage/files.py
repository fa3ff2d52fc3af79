"""Writing a file so that it outlasts a power cut, and so that a secret one is never open to other users."""

from __future__ import annotations

import os
from pathlib import Path

PUBLIC, SECRET = 0o644, 0o600
SECRET_FOLDER = 0o700


def replace(path: Path, data: bytes, mode: int) -> None:
    """A power cut leaves the old file or the new."""
    if not path.parent.exists():
        path.parent.mkdir(SECRET_FOLDER if mode == SECRET else 0o777, parents=True)
        _sync_folder(path.parent.parent)
    draft = path.with_name(f".{path.name[:50]}.draft")
    draft.unlink(missing_ok=True)  # one that was left behind would keep its own mode
    try:
        _write(draft, data, os.O_CREAT | os.O_EXCL, mode)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


def is_locked(path: Path) -> bool:
    """Whether it, or its folder, is closed to this user, as after a restore with sudo. It is not damaged for that."""
    return any(os.path.exists(each) and not os.access(each, os.R_OK) for each in (path, path.parent))


def append(path: Path, data: bytes) -> None:
    _write(path, data, os.O_APPEND, PUBLIC)


def _write(path: Path, data: bytes, flags: int, mode: int) -> None:
    with open(os.open(path, os.O_WRONLY | flags, mode), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
