"""What the menus work on: the saved state, the match in hand, and the box's other parts."""

from __future__ import annotations

import logging
import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from companion.engine.history import History
from companion.engine.lesson import lesson_of
from companion.engine.match import Match, Senses
from companion.engine.record import Header, Line
from companion.engine.roles import Role
from companion.engine.rules import Rules
from companion.errors import LaterFormat, Unusable
from companion.games import GAMES
from companion.shell.checks import HiddenCards, Viewfinder
from companion.shell.coach import Coach
from companion.shell.names import MOST_NAMES
from companion.storage import journal
from companion.storage.files import is_locked
from companion.storage.journal import Journal
from companion.storage.store import Store
from companion.storage.vault import Vault

if TYPE_CHECKING:
    from companion.recording.recorder import Recorder
    from hardware.hotspot import Hotspot

log = logging.getLogger(__name__)

# What can be wrong with the newest saved game.
Mishap: TypeAlias = Literal["later-format", "unreadable", "damaged", "roles-lost"]


@dataclass(frozen=True)
class SavedGame:
    """The newest game, which can be taken up again until another begins: to play on, or to undo its ending."""

    header: Header
    over: bool
    take_up: Callable[[], Match[Any, Any]]


class Evening:
    """The games played on the box, one at a time, and what lasts from each to the next."""

    def __init__(
        self,
        store: Store,
        senses: Senses,
        eye: Viewfinder,
        cards: HiddenCards,
        recorder: Recorder,
        lots: Random,
        power_off: Callable[[], None],
        on_bug: Callable[[Exception], None],
    ) -> None:
        self.store = store
        self.senses = senses
        self.eye = eye
        self.cards = cards
        self.recorder = recorder
        self.power_off = power_off
        self.on_bug = on_bug
        self.phone_address: Callable[[], str | None] = lambda: None
        self.hotspot: Hotspot | None = None
        self.on_a_laptop = False  # where shutting down ends only the program
        self.match: Match[Any, Any] | None = None
        self.coach: Coach | None = None  # of the match in hand, if the table is learning
        self.number = 0
        self.writes = 0
        self.saved: SavedGame | None = None
        self.roles_lost = False  # those of the unfinished game, so that taking it up deals new ones
        store.results.playing = lambda: self.playing
        self._lots = lots
        self._vault: Vault | None = None
        self._journal: Journal | None = None

    @property
    def playing(self) -> bool:
        return self.match is not None

    @property
    def unfinished(self) -> SavedGame | None:
        return self.saved if self.saved and not self.saved.over else None

    @property
    def record_lines(self) -> Sequence[Line]:
        """Every line of the match's record, undone moves too."""
        return self._journal.lines if self._journal else ()

    def start_coaching(self) -> None:
        if self.match and (lesson := lesson_of(GAMES[self.match.game.name], self.match.header.options)):
            self.coach = Coach(self.match, lesson.tips)

    def role(self, seat: int) -> Role:
        if self._vault is None:
            raise RuntimeError("No match is in hand")
        return self._vault.held_by(seat)

    def seat(self, names: Sequence[str]) -> None:
        """These take the first seats, and the other known names are kept for reuse."""
        others = [name for name in self.store.memory.names if name.casefold() not in map(str.casefold, names)]
        self.store.remember(names=(*names, *others)[:MOST_NAMES], crew=len(names))

    def tally(self) -> tuple[tuple[str, int], ...]:
        """Each winner, as their name was last spelt, with their wins."""
        names = [name for winners in self.store.memory.tally.values() for name in winners]
        spelt = {name.casefold(): name for name in names}
        return tuple(Counter(spelt[name.casefold()] for name in names).most_common())

    def new_match(self, game: Rules[Any, Any], players: tuple[str, ...]) -> Match[Any, Any]:
        starter, names = self.store.memory.starters.get(game.name, "").casefold(), [*map(str.casefold, players)]
        first = names.index(starter) + 1 if starter in names else self._lots.randint(1, len(players))
        header = Header(game.name, players, first, self.store.house_rules(game.name))
        number = self.store.newest + 1
        record = Journal(self.store.record_path(number), self.store.disk)
        return self._take_up(number, header, record, self._vault_of(number, header), None)

    def find_saved(self) -> Mishap | None:
        """Read the newest saved game. Only a file that is damaged itself is set aside."""
        store, number = self.store, self.store.newest
        path = store.disk.readable(store.record_path(number))
        if not os.path.exists(path):
            return "unreadable" if is_locked(path) else None
        try:
            judged = journal.judge(path)
            if judged.foul or judged.history is None:
                raise Unusable(f"{path}: holds a foul, which the box never writes.")
            return self._find_roles(judged.history, judged.lines)
        except Unusable as error:
            log.warning("%s", error)
            if isinstance(error, LaterFormat):
                return "later-format"
        if is_locked(path):
            return "unreadable"
        store.set_aside(path, store.vault_path(number))
        store.remember(newest=number)
        return "damaged"

    def _find_roles(self, history: History[Any, Any], lines: Sequence[Line]) -> Mishap | None:
        store, number, header = self.store, self.store.newest, history.header
        vault, over = self._vault_of(number, header), history.outcome.over
        try:
            vault.load(header)
        except Unusable as error:
            if over:
                return None  # its result stands, and nobody need hear that it cannot be undone
            if isinstance(error, LaterFormat):
                raise
            log.warning("%s", error)
            if is_locked(store.vault_path(number)):
                return "unreadable"
            store.set_aside(store.vault_path(number))
            self.roles_lost = True
        record = Journal(store.record_path(number), store.disk, lines)
        self.saved = SavedGame(header, over, partial(self._take_up, number, header, record, vault, history))
        return "roles-lost" if self.roles_lost else None

    def put_down(self) -> None:
        match, record, vault = self.match, self._journal, self._vault
        if match and match.history and record and vault:
            take_up = partial(self._take_up, self.number, match.header, record, vault, match.history)
            self.saved = SavedGame(match.header, match.history.outcome.over, take_up)
            if self.unfinished:
                self.store.remember(left=self.number)
        self.match = self.coach = self._journal = self._vault = None

    def _vault_of(self, number: int, header: Header) -> Vault:
        return Vault(self.store.vault_path(number), self.store.disk, self._lots, GAMES[header.game].roles)

    def _take_up(
        self, number: int, header: Header, record: Journal, vault: Vault, history: History[Any, Any] | None
    ) -> Match[Any, Any]:
        def write(lines: Sequence[Line]) -> None:
            # A power cut between the two must find the game unfinished, for its next line to put the tally right.
            if match.game.outcome(match.table).over:
                self._count(match)
            record.write(lines)
            self._count(match)
            self.writes += 1
            if self.store.newest != number:
                self.saved, self.roles_lost = None, False
                self.store.began(number)
                keep_layout(match.layout)

        def keep_layout(layout: dict[str, Any]) -> None:
            # Until a new game has begun, the table may yet go back to the one that it left.
            if not self.saved:
                self.store.remember(layouts={**self.store.memory.layouts, header.game: layout})

        if history:
            self.saved = None
            self.store.remember(newest=number, left=0)
        layout = self.store.memory.layouts.get(header.game)
        match = Match(
            GAMES[header.game], header, self.senses, vault, write, layout, keep_layout, history, self.store.hands_free
        )
        self.match, self.number, self._journal, self._vault = match, number, record, vault
        if history and self.roles_lost and (roles := GAMES[header.game].roles):
            self.roles_lost = False
            match.play(roles.redeal, joined=True)
        return match

    def _count(self, match: Match[Any, Any]) -> None:
        """Keep the tally and the next starter true to the record, through an undo of the last move too."""
        outcome, memory = match.game.outcome(match.table), self.store.memory
        if not outcome.over and self.number not in memory.tally:
            return
        tally = {number: winners for number, winners in memory.tally.items() if number != self.number}
        if outcome.over:
            tally[self.number] = tuple(map(match.name, outcome.winners))
        starter = match.name(outcome.starts_next) if outcome.starts_next else ""
        self.store.remember(tally=tally, starters={**memory.starters, match.game.name: starter})
