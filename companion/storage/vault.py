"""The secret roles. They exist here and, for a moment, on the OLED."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Literal

import msgspec

from companion.engine.record import Header
from companion.errors import Unusable
from companion.storage.disk import SECRET, Disk

DAVY, HUNTER = "davy", "hunter"


class _Saved(msgspec.Struct):
    format: Literal[1]
    davy: int


class Vault:
    def __init__(self, path: Path, disk: Disk, lots: Random) -> None:
        self._path = path
        self._disk = disk
        self._lots = lots
        self._davy: int | None = None

    def load(self, header: Header) -> None:
        """Read the roles of a saved game, if the box dealt any."""
        if header.options.get("roles") != "box":
            return
        try:
            self._davy = msgspec.json.decode(self._path.read_bytes(), type=_Saved).davy
        except (OSError, msgspec.DecodeError):
            self._davy = None
        if self._davy not in range(1, len(header.players) + 1):
            raise Unusable(f"{self._path}: the roles are lost.")

    def deal(self, seats: Sequence[int]) -> None:
        self._davy = self._lots.choice(seats)
        self._disk.put(self._path, msgspec.json.encode(_Saved(1, self._davy)), SECRET)

    def role(self, seat: int) -> str:
        if self._davy is None:
            raise RuntimeError("No roles have been dealt")
        return DAVY if seat == self._davy else HUNTER
