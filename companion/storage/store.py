"""The state folder: saved games, their vault, the learnt Joker and sets, and what was set on the OLED."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec

from companion.engine.record import Choice
from companion.errors import LaterFormat, Unusable
from companion.games import GAMES
from companion.storage.disk import Disk
from companion.storage.files import SECRET_FOLDER, is_locked
from companion.storage.results import Results
from companion.storage.sets import TaughtSets
from companion.storage.spare import Place, Spare
from companion.storage.textfile import read_bytes
from companion.storage.versioned import decode

log = logging.getLogger(__name__)

FORMAT = 1
SECRET_FOLDERS = ("vault", "recordings", "set-aside")
MemoryMishap: TypeAlias = Literal["later-memory", "locked-memory", "damaged-memory"]


class Memory(msgspec.Struct, frozen=True):
    """What the box keeps from one game to the next."""

    format: Literal[1] = 1
    names: tuple[str, ...] = ()  # in the order of the seats; those beyond the crew are kept for reuse
    listed: tuple[str, ...] = ()  # the names in the settings file when it was last read
    crew: int = 0  # the last size
    house_rules: dict[str, dict[str, Choice]] = {}  # by game; only where they differ from the settings file
    layouts: dict[str, dict[str, Any]] = {}  # by game
    starters: dict[str, str] = {}  # by game: who starts the next
    tally: dict[int, tuple[str, ...]] = {}  # the games since the table last cleared it, with their winners
    newest: int = 0  # the last game that was played, whose record may since have been deleted or set aside
    left: int = 0  # a game that the table is done with for now, and that a restart therefore does not resume
    voice: bool | None = None  # as set on the OLED; only where it differs from the settings file
    hands_free: bool | None = None  # the same


class _Heading(msgspec.Struct):
    game: str


class Store:
    """A state folder. Opening it changes nothing, unless it is opened for `playing`.

    Then the moves that an earlier run left in the `spare` places are taken up, and a damaged memory.json is set aside.
    One of a later format raises LaterFormat or, for playing, is left alone while the box does without it. So is one
    that is locked.
    """

    def __init__(
        self,
        folder: Path,
        house_rules: Mapping[str, Mapping[str, Choice]] | None = None,
        *,
        playing: bool = False,
        spare: Sequence[Place] = (),
        hands_free: bool = True,
        voice: bool = True,
    ) -> None:
        self.folder = folder
        self.disk = Disk(Spare(folder, spare if playing else ()))
        self.joker_path = folder / "joker.bin"
        self.sets = TaughtSets(folder, self.disk, self.set_aside)
        self.results = Results(folder / "results.json", self._records)
        self.memory_mishap: MemoryMishap | None = None
        self._settings = house_rules or {}
        self._hands_free, self._voice = hands_free, voice
        self._memory_path = folder / "memory.json"
        self.memory = self._read_memory(playing)
        # A game stays given up, even if the record of the one that followed it has gone.
        self.newest = max([self.memory.newest, *self.memory.tally, *self.games()])
        for name in SECRET_FOLDERS if playing else ():
            with suppress(OSError):  # an earlier release left them open to all
                (folder / name).chmod(SECRET_FOLDER)

    def games(self) -> list[int]:
        """The numbers of the saved games."""
        unsaved = [int(path.stem) for path in self.disk.waiting if path.parent == self.folder / "games"]
        return [*numbers_in(self.folder / "games"), *unsaved]

    def has_game_of(self, game: str) -> bool:
        """Whether any saved game is of this kind, by the first line of each."""
        for number in reversed(self.games()):
            path = self.disk.readable(self.record_path(number))
            with suppress(OSError, ValueError, msgspec.DecodeError), path.open("rb") as record:
                if msgspec.json.decode(record.readline(), type=_Heading).game == game:
                    return True
        return False

    def record_path(self, number: int) -> Path:
        return self.folder / "games" / f"{number:06}.jsonl"

    def vault_path(self, number: int) -> Path:
        return self.folder / "vault" / f"{number:06}.json"

    def began(self, number: int) -> None:
        """This game has its header: the one before can no longer be resumed, and its roles are forgotten."""
        self.newest = number
        self.remember(newest=number)
        if not self.disk.behind:
            for older in numbers_in(self.folder / "vault"):
                if older < number:
                    with suppress(OSError):
                        self.vault_path(older).unlink()

    def remember(self, **changes: Any) -> None:
        memory = msgspec.structs.replace(self.memory, **changes)
        if memory != self.memory:
            self.memory = memory
            if self.memory_mishap in (None, "damaged-memory"):
                self.disk.put(self._memory_path, msgspec.json.encode(memory))

    @property
    def hands_free(self) -> bool:
        """As set on the OLED, or else in the settings file."""
        return self._hands_free if self.memory.hands_free is None else self.memory.hands_free

    def set_hands_free(self, wanted: bool) -> None:
        self.remember(hands_free=None if wanted == self._hands_free else wanted)

    @property
    def voice(self) -> bool:
        """Whether the game is called aloud, likewise."""
        return self._voice if self.memory.voice is None else self.memory.voice

    def set_voice(self, wanted: bool) -> None:
        self.remember(voice=None if wanted == self._voice else wanted)

    def house_rules(self, game: str) -> dict[str, Choice]:
        """Those set on the OLED, else those of the settings file, else the defaults."""
        rules = self._configured(game)
        for rule in GAMES[game].house_rules:
            if rule.allows(chosen := self.memory.house_rules.get(game, {}).get(rule.key)) and chosen is not None:
                rules[rule.key] = chosen
        return rules

    def all_house_rules(self) -> dict[str, dict[str, Choice]]:
        return {game: self.house_rules(game) for game in GAMES}

    def set_house_rule(self, game: str, key: str, value: Choice) -> None:
        wanted = {**self.house_rules(game), key: value}
        differing = dict(wanted.items() - self._configured(game).items())
        self.remember(house_rules={**self.memory.house_rules, game: differing})

    def joker(self) -> bytes | None:
        try:
            return read_bytes(self.disk.readable(self.joker_path))
        except Unusable:
            return None

    def set_aside(self, *paths: Path) -> bool:
        """Move damaged files out of the way, and return whether all have gone. Nothing is ever deleted."""
        folder = self.folder / "set-aside"
        for path in filter(os.path.exists, paths):
            names = (folder / f"{path.stem}-{copy}{path.suffix}" for copy in count(1))
            try:
                folder.mkdir(SECRET_FOLDER, exist_ok=True)
                path.rename(next(name for name in names if not name.exists()))
            except OSError as error:
                log.warning("Could not set %s aside: %s", path, error)
        return not any(map(os.path.exists, paths))

    def _records(self) -> dict[int, Path]:
        return {number: self.record_path(number) for number in numbers_in(self.folder / "games")}

    def _configured(self, game: str) -> dict[str, Choice]:
        return GAMES[game].with_defaults(self._settings.get(game, {}))

    def _read_memory(self, playing: bool) -> Memory:
        path = self.disk.readable(self._memory_path)
        try:
            return decode(path, read_bytes(path), Memory, FORMAT) if os.path.exists(path) else Memory()
        except LaterFormat as error:
            if not playing:
                raise
            log.warning("%s", error)
            self.memory_mishap = "later-memory"
        except Unusable as error:
            log.warning("Doing without the names, wins and house rules: %s", error)
            if is_locked(path):
                self.memory_mishap = "locked-memory"
            elif playing:
                self.set_aside(self._memory_path)
                self.memory_mishap = "damaged-memory"
        return Memory()


def numbers_in(folder: Path) -> list[int]:
    """The numbers that the entries of a folder are named by, in order. No clock is trusted to order them."""
    try:
        return sorted(int(path.stem) for path in folder.iterdir() if path.stem.isascii() and path.stem.isdigit())
    except OSError:
        return []
