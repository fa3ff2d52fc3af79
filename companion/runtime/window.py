"""All that the phone view can see of the box, and the only way from the camera to any page."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.engine.history import History
from companion.engine.record import Choice, Outcome, PublicTable
from companion.errors import Unusable
from companion.storage import journal
from companion.storage.store import Store
from companion.storage.textfile import read_bytes
from companion.ui.player_names import checked_names
from companion.ui.screen import Screen
from companion.voice.caller import Call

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
    recap: tuple[str, ...] = ()  # sentences, once the game is over
    leads: tuple[int, ...] = ()  # then too, in a game of two: by how much seat 1 led after each round
    sealed: bool = False  # its record holds a secret of the game in hand


@dataclass(frozen=True)
class Snapshot:
    """Replaced, never changed: the same object means that nothing is new."""

    playing: bool = False  # from the first screen of a game's set-up until the table is back in the main menu
    current: Played | None = None  # None between games and during set-up
    names: tuple[str, ...] = ()
    house_rules: Mapping[str, Mapping[str, Choice]] = field(default_factory=dict)  # by game, for the next match
    tally: tuple[tuple[str, int], ...] = ()  # this evening's wins, the most first
    newest: int = 0  # saved games are numbered from 1 to this, perhaps with gaps
    unfinished: bool = False  # a game was left and can be resumed, so its players may still hold their cards


@dataclass(frozen=True)
class Remark:
    """A screen that is meant for the whole table: a question, a refusal or an instruction."""

    tone: str
    title: str
    lines: tuple[str, ...]
    answers: tuple[str, ...]  # the keys' labels, or those of a list's items that are in sight
    aside: str = ""  # what stands beside the title, such as the page and the key that turns it

    @classmethod
    def of(cls, screen: Screen) -> Remark:
        lines, answers = (screen.lines, screen.keys) if screen.selected is None else ((), screen.lines)
        title, _, aside = screen.title.partition("\t")
        return cls(screen.tone, title, _tidied(lines), _tidied(answers), aside)


def _tidied(lines: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(line.split()) for line in lines if line.strip())


class OutOfDate(ValueError):
    """Names were offered in place of others than those that the box has."""


class Sealed(Exception):
    """A record was asked for that holds a secret of the game in hand."""


class Window:
    """What anyone may know of the box. Safe to call from any thread."""

    def __init__(self, store: Store, picture: Callable[[], bytes | None], on_names: Callable[[tuple[str, ...]], None]):
        self.token = "".join(secrets.choice(TOKEN_LETTERS) for _ in range(TOKEN_LENGTH))
        self.calls: tuple[Call, ...] = ()  # what is still worth saying aloud
        self.remark: Remark | None = None
        self.tip = ""  # to a beginner, while the OLED has it
        self._snapshot = Snapshot()
        self._put_away = False
        self._offered: tuple[Snapshot, tuple[str, ...]] | None = None  # names that the box has yet to take up
        self.standings = store.results.standings
        self._path = store.record_path
        self._picture = picture
        self._on_names = on_names

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    @snapshot.setter
    def snapshot(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        if snapshot.playing:
            self._put_away = False

    @property
    def cards_hidden(self) -> bool:
        """Whether anybody may hold a card that the others must not see. Hands can be dealt at any time in a set-up."""
        snapshot = self._snapshot
        return snapshot.playing or (snapshot.unfinished and not self._put_away)

    def cards_put_away(self) -> None:
        """The table says that nobody holds a card of the game that was left. This stands until a game is played."""
        self._put_away = not self._snapshot.playing

    def record(self, number: int) -> bytes | None:
        """Raises Sealed. The very bytes that would be given out are judged, since the file may grow meanwhile."""
        try:
            data = read_bytes(path := self._path(number))
        except Unusable:
            return None
        if number >= self._snapshot.newest and _is_sealed(path, data):
            raise Sealed
        return data

    def past(self, number: int) -> Played | None:
        try:
            facts = self._path(number).stat()
        except OSError:
            return None
        game = _played(self._path(number), number, (facts.st_size, facts.st_mtime_ns))
        return replace(game, sealed=False) if game and number < self._snapshot.newest else game

    def picture(self) -> bytes | None:
        """The camera's view as a JPEG. No mask or detector is trusted: while cards are hidden, there is none."""
        picture = None if self.cards_hidden else self._picture()
        return None if self.cards_hidden else picture

    def offer_names(self, names: Sequence[str], replacing: Sequence[str] | None = None) -> tuple[str, ...]:
        """Seat these players for the next game, and return their names as the box spells them.

        Raises ValueError with a sentence for the players; OutOfDate if the box's names are not those in `replacing`.
        """
        snapshot = self._snapshot
        if snapshot.playing:
            raise ValueError("Names can be changed only between games.")
        tidy = checked_names(names)
        newest = self._offered[1] if self._offered and self._offered[0] is snapshot else snapshot.names
        if replacing is not None and newest not in (tuple(replacing), tidy):
            raise OutOfDate(f"The names have been changed meanwhile, to {', '.join(newest)}.")
        self._offered = snapshot, tidy
        self._on_names(tidy)
        return tidy


@lru_cache(maxsize=1)
def _is_sealed(path: Path, data: bytes) -> bool:
    try:
        history = journal.judge(path, data).history
    except Unusable:
        return False
    return history is not None and history.sealed


@lru_cache(maxsize=32)
def _played(path: Path, number: int, version: tuple[int, int]) -> Played | None:
    try:
        history = journal.judge(path).history
    except Unusable:
        return None
    return None if history is None else played(number, history)


def played(number: int, history: History[Any, Any]) -> Played:
    header, table = history.header, history.game.public(history.table)
    story, outcome, recap = tuple(history.story), history.outcome, history.recap
    seated = header.game, header.players, header.options
    return Played(number, *seated, table, story, outcome, recap.sentences, recap.leads, history.sealed)
