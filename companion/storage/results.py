"""The results of the saved games, for the standings.

Nothing is read until the standings are asked for. Each record is then judged once, on a thread of its own, and its
result is noted in a file that can be deleted at any time.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import msgspec

from companion.engine.standings import Result, Standings, rank
from companion.errors import Unusable
from companion.games import GAMES
from companion.storage import files, journal
from companion.storage.textfile import read_bytes
from companion.storage.versioned import decode

FORMAT = 1
REST = 9  # times the work just done: during a game, reading takes a tenth of one core at most

Stamp: TypeAlias = tuple[int, int]  # a record's size, and when it or its permissions last changed


class _Notes(msgspec.Struct):
    format: int
    games: dict[int, tuple[Stamp, tuple[Result, ...]]]  # no seats for a record that is damaged or unfinished


class Results:
    """Works out the standings. Safe to call from any thread."""

    def __init__(self, path: Path, records: Callable[[], dict[int, Path]]) -> None:
        self.playing: Callable[[], bool] = lambda: False
        self._path = path
        self._records = records
        self._notes: _Notes | None = None
        self._reader: threading.Thread | None = None
        self._lock = threading.Lock()

    def standings(self, patience: float) -> Standings:
        """Waits at most so many seconds for records that are new. The rest are `unread`, and their reading goes on."""
        records = self._records()
        stamps = {number: stamp for number in sorted(records) if (stamp := _stamp(records[number]))}
        with self._lock:
            notes = self._notes = self._notes or self._load()
            new = [(number, records[number], stamps[number]) for number in _unread(notes, stamps)]
            if new and not (self._reader and self._reader.is_alive()):
                self._reader = threading.Thread(target=self._read, args=(notes, new), name="results", daemon=True)
                self._reader.start()
        if self._reader:
            self._reader.join(patience)
        unread = set(_unread(notes, stamps))
        results = [seats for number in stamps if number not in unread and (seats := notes.games[number][1])]
        return Standings(len(results), rank(results, _titles()), len(unread))

    def _load(self) -> _Notes:
        try:
            return decode(self._path, read_bytes(self._path), _Notes, FORMAT)
        except Unusable:
            return _Notes(FORMAT, {})

    def _read(self, notes: _Notes, new: list[tuple[int, Path, Stamp]]) -> None:
        worked = 0.0
        for number, path, stamp in new:
            if self.playing():
                time.sleep(REST * worked)
            began = time.thread_time()
            notes.games[number] = stamp, _seats(path)
            worked = time.thread_time() - began
        # A game in progress changes with every move, and is not worth a write.
        if any(notes.games[number][1] for number, _, _ in new):
            with suppress(OSError):
                files.replace(self._path, msgspec.json.encode(notes), files.SECRET)


def _stamp(path: Path) -> Stamp | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_size, facts.st_ctime_ns


def _unread(notes: _Notes, stamps: dict[int, Stamp]) -> list[int]:
    return [number for number, stamp in stamps.items() if number not in notes.games or notes.games[number][0] != stamp]


def _seats(path: Path) -> tuple[Result, ...]:
    try:
        judged = journal.judge(path)
    except Unusable:
        return ()
    if judged.foul or not judged.history or not (outcome := judged.history.outcome).over:
        return ()
    game, players = judged.header.game, judged.header.players
    roles = outcome.roles or (None,) * len(players)
    return tuple(Result(name, game, roles[seat - 1], seat in outcome.winners) for seat, name in enumerate(players, 1))


def _titles() -> dict[tuple[str, str | None], str]:
    titles: dict[tuple[str, str | None], str] = {}
    for game in GAMES.values():
        for role in (*game.roles.single, game.roles.common) if game.roles else ():
            titles[game.name, role.id] = role.title or role.name.title()
        titles[game.name, None] = game.title
    return titles
