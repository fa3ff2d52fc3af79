"""The secret roles. They exist here and, for a moment, on the OLED."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from companion.engine.record import Header
from companion.engine.roles import Role, SecretRoles
from companion.errors import Unusable
from companion.storage.disk import Disk
from companion.storage.files import SECRET
from companion.storage.textfile import read_bytes
from companion.storage.versioned import decode

FORMAT = 1


class Vault:
    """One match's roles. Its file gives the seat of each role that only one player has."""

    def __init__(self, path: Path, disk: Disk, lots: Random, roles: SecretRoles[Any] | None) -> None:
        self._path = path
        self._disk = disk
        self._lots = lots
        self._roles = roles
        self._held: dict[int, Role] = {}

    def load(self, header: Header) -> None:
        """Read the roles of a saved game, if the box dealt any. Raises LaterFormat, or Unusable if they are lost."""
        if not (self._roles and self._roles.in_the_box(header)):
            return
        seats = decode(self._path, read_bytes(self._disk.readable(self._path)), dict[str, int], FORMAT)
        held = {seats.get(role.id, 0): role for role in self._roles.single}
        if len(held.keys() & range(1, len(header.players) + 1)) < len(self._roles.single):
            raise Unusable(f"{self._path}: the roles are lost.")
        self._held = held

    def deal(self, seats: Sequence[int]) -> None:
        self._held = {}
        for role in self._roles.single if self._roles else ():
            self._held[self._lots.choice([seat for seat in seats if seat not in self._held])] = role
        saved = {"format": FORMAT, **{role.id: seat for seat, role in self._held.items()}}
        self._disk.put(self._path, msgspec.json.encode(saved), SECRET)

    def held_by(self, seat: int) -> Role:
        if not (self._roles and self._held):
            raise RuntimeError("No roles have been dealt")
        return self._held.get(seat, self._roles.common)

    def role(self, seat: int) -> str:
        return self.held_by(seat).id
