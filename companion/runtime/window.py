"""All that the phone view can see of the box, and the one thing that it can ask. Safe to call from any thread."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.engine.history import History
from companion.engine.record import Choice, Outcome, PublicTable
from companion.errors import Unusable
from companion.storage import journal
from companion.storage.store import Store
from companion.ui.player_names import checked_names

# Capitals and digits keep the QR code small enough for the OLED; these cannot be taken for each other.
TOKEN_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
TOKEN_LENGTH = 6


@dataclass(frozen=True)
class Played:
    """A game, finished or not, as its record tells it."""

    number: int
    game: str
    players: tuple[str, ...]
    options: Mapping[str, Choice]
    table: PublicTable
    story: tuple[str, ...]  # a sentence for each move that stands
    outcome: Outcome


@dataclass(frozen=True)
class Snapshot:
    """Replaced, never changed: the same object means that nothing is new."""

    playing: bool = False  # from the first screen of a game's set-up until the table is back in the main menu
    current: Played | None = None  # None between games and during set-up
    names: tuple[str, ...] = ()
    house_rules: Mapping[str, Mapping[str, Choice]] = field(default_factory=dict)  # by game, for the next match
    tally: tuple[tuple[str, int], ...] = ()  # this evening's wins, the most first
    newest: int = 0  # saved games are numbered from 1 to this, perhaps with gaps


class Window:
    def __init__(self, store: Store, picture: Callable[[], bytes | None], on_names: Callable[[tuple[str, ...]], None]):
        self.token = "".join(secrets.choice(TOKEN_LETTERS) for _ in range(TOKEN_LENGTH))
        self.snapshot = Snapshot()
        self._path = store.record_path
        self._picture = picture
        self._on_names = on_names

    def record(self, number: int) -> bytes | None:
        try:
            return self._path(number).read_bytes()
        except OSError:
            return None

    def past(self, number: int) -> Played | None:
        try:
            facts = self._path(number).stat()
        except OSError:
            return None
        return _played(self._path(number), number, (facts.st_size, facts.st_mtime_ns))

    def aim(self) -> bytes | None:
        """The camera's view as a JPEG; never during a game."""
        picture = None if self.snapshot.playing else self._picture()
        return None if self.snapshot.playing else picture

    def offer_names(self, names: Sequence[str]) -> None:
        """Seat these players for the next game. Raises ValueError with a sentence for them."""
        if self.snapshot.playing:
            raise ValueError("Names can be changed only between games.")
        self._on_names(checked_names(names))


@lru_cache(maxsize=32)
def _played(path: Path, number: int, version: tuple[int, int]) -> Played | None:
    try:
        history = journal.judge(path).history
    except Unusable:
        return None
    return None if history is None else played(number, history)


def played(number: int, history: History[Any, Any]) -> Played:
    header, table = history.header, history.game.public(history.table)
    return Played(number, header.game, header.players, header.options, table, tuple(history.story), history.outcome)
