"""A copy, in some other place, of what the state folder would not take. The next start takes it up."""

from __future__ import annotations

import hashlib
import logging
import os
import shutil
import stat
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import msgspec

from companion.errors import Unusable
from companion.storage import files
from companion.storage.textfile import read_bytes
from companion.storage.versioned import decode

log = logging.getLogger(__name__)

Waiting: TypeAlias = Mapping[Path, tuple[bytes, int]]  # each file's bytes and mode, in the order of writing
FORMAT = 1
INDEX = "index.json"


@dataclass(frozen=True)
class Place:
    """A folder that may take a spare copy."""

    folder: Path
    lasting: bool = True  # whether it outlasts a power-off, and not only a restart of the program


class _Index(msgspec.Struct):
    format: int
    serial: int  # the copy with the highest is the newest
    files: dict[str, tuple[str, int]]  # by name in the state folder: the digest of the file that it replaces, and mode


def usual_places() -> list[Place]:
    """The lasting ones first. systemd gives the service a cache folder, and empties its temporary ones at each stop."""
    given, memory = os.environ.get, Place(Path("/dev/shm"), lasting=False)
    if cache := given("CACHE_DIRECTORY"):
        return [Place(Path(cache)), memory]
    lasting = given("XDG_CACHE_HOME") or "~/.cache", "~", "/var/tmp"
    fleeting = (Place(Path(folder), lasting=False) for folder in (given("TMPDIR"), "/tmp") if folder)
    return [*(Place(Path(os.path.expanduser(folder))) for folder in lasting), *fleeting, memory]


class Spare:
    """One state folder's spare copy, in the first place that takes it. It may hold roles, so it is the user's alone."""

    def __init__(self, state: Path, places: Sequence[Place]) -> None:
        self._state = state
        name = f"companion-unsaved-{_digest(os.fsencode(os.path.realpath(state)))[:12]}"
        self._copies = {place.folder / name: place.lasting for place in places if place.folder.is_absolute()}
        self._serial = 0
        self._found: dict[Path, Path] = {}
        self._in_use: set[Path] = set()

    def keep(self, waiting: Waiting) -> bool:
        """Returns whether a lasting place took them."""
        self._serial += 1
        names = {path: path.relative_to(self._state).as_posix() for path in waiting}
        listed = {names[path]: (_digest_of(path), mode) for path, (_, mode) in waiting.items()}
        index = msgspec.json.encode(_Index(FORMAT, self._serial, listed))
        for folder, lasting in self._copies.items():
            with suppress(OSError):
                folder.mkdir(files.SECRET_FOLDER, parents=True, exist_ok=True)
                if _is_ours(folder):
                    self._in_use.add(folder)
                    for path, (data, _) in waiting.items():
                        files.replace(folder / names[path], data, files.SECRET)
                    files.replace(folder / INDEX, index, files.SECRET)
                    return lasting
        return False

    def take_up(self) -> Waiting:
        """What an earlier run left. A copy that the state folder has moved on from goes to set-aside/, not over it."""
        indexes = {folder: index for folder in self._copies if (index := _index_in(folder))}
        if not indexes:
            return {}
        folder = max(indexes, key=lambda folder: indexes[folder].serial)
        self._serial, listed = indexes[folder].serial, indexes[folder].files
        try:
            kept = {name: (folder / name).read_bytes() for name in listed}
        except OSError as error:
            log.warning("Could not take up the moves in %s: %s", folder, error)
            return {}
        self._in_use |= indexes.keys()
        if all(_digest_of(self._state / name) in (listed[name][0], _digest(kept[name])) for name in listed):
            self._found = {self._state / name: folder / name for name in listed}
            return {self._state / name: (data, listed[name][1]) for name, data in kept.items()}
        log.warning("Setting the moves in %s aside: the state folder has changed since", folder)
        aside = self._state / "set-aside"
        return {
            aside / f"unsaved-{_digest(data)[:6]}-{Path(name).name}": (data, files.SECRET)
            for name, data in kept.items()
        }

    def copy_of(self, path: Path) -> Path | None:
        """Where a file that was taken up can be read."""
        return self._found.get(path)

    def clear(self) -> None:
        """The state folder has caught up."""
        self._found = {}
        while self._in_use:
            folder = self._in_use.pop()
            with suppress(OSError):
                (folder / INDEX).unlink()  # first, so that no half of a copy is ever taken up
            shutil.rmtree(folder, ignore_errors=True)


def _is_ours(folder: Path) -> bool:
    """In a place that all users share, another could have made it first. Raises OSError."""
    facts = folder.lstat()
    return stat.S_ISDIR(facts.st_mode) and facts.st_uid == os.geteuid() and not facts.st_mode & 0o077


def _index_in(folder: Path) -> _Index | None:
    try:
        return decode(folder / INDEX, (folder / INDEX).read_bytes(), _Index, FORMAT) if _is_ours(folder) else None
    except (OSError, Unusable):
        return None


def _digest_of(path: Path) -> str:
    try:
        return _digest(read_bytes(path))
    except Unusable:
        return ""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
