"""What the menus work on: the saved state, the match in hand, and the box's other parts."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from companion.engine.history import History
from companion.engine.match import Match, Senses
from companion.engine.record import Header, Line
from companion.engine.roles import Role
from companion.engine.rules import Rules
from companion.errors import Unusable
from companion.games import GAMES
from companion.shell.names import MOST_NAMES, seated
from companion.storage import journal
from companion.storage.store import Journal, Store
from companion.storage.vault import Vault

if TYPE_CHECKING:
    from companion.recording.recorder import Recorder
    from companion.runtime.eye import Eye

log = logging.getLogger(__name__)

# More than the longest evening; keeps a box that is never switched off from growing.
MOST_TALLIED = 100


class Evening:
    def __init__(
        self,
        store: Store,
        senses: Senses,
        eye: Eye,
        recorder: Recorder,
        lots: Random,
        power_off: Callable[[], None],
        on_bug: Callable[[Exception], None],
    ) -> None:
        self.store = store
        self.senses = senses
        self.eye = eye
        self.recorder = recorder
        self.power_off = power_off
        self.on_bug = on_bug
        self.phone_address: Callable[[], str | None] = lambda: None
        self.match: Match[Any, Any] | None = None
        self.number = 0
        self.writes = 0
        self.unfinished: Callable[[], Match[Any, Any]] | None = None  # takes the newest game up again
        self._lots = lots
        self._vault: Vault | None = None
        self._journal: Journal | None = None

    @property
    def playing(self) -> bool:
        return self.match is not None

    @property
    def record_lines(self) -> Sequence[Line]:
        """Every line of the match's record, undone moves too."""
        return self._journal.lines if self._journal else ()

    def role(self, seat: int) -> Role:
        if self._vault is None:
            raise RuntimeError("No match is in hand")
        return self._vault.held_by(seat)

    def seat(self, names: Sequence[str]) -> None:
        """These take the first seats, and the other known names are kept for reuse."""
        others = [name for name in self.store.memory.names if name.casefold() not in map(str.casefold, names)]
        self.store.remember(names=(*names, *others)[:MOST_NAMES], crew=len(names))

    def tally(self) -> tuple[tuple[str, int], ...]:
        return tuple(Counter(name for winners in self.store.memory.tally.values() for name in winners).most_common())

    def new_match(self, game: Rules[Any, Any], size: int) -> Match[Any, Any]:
        players = seated(self.store.memory.names, size)
        starter = self.store.memory.starters.get(game.name)
        first = players.index(starter) + 1 if starter in players else self._lots.randint(1, size)
        header = Header(game.name, players, first, self.store.house_rules(game.name))
        number = self.store.newest + 1
        record = Journal(self.store.record_path(number), self.store.disk)
        return self._take_up(number, header, record, self._vault_of(number, header), None)

    def find_unfinished(self) -> bool:
        """Read the newest saved game. False if it was damaged, and has been set aside."""
        number = self.store.newest
        path = self.store.record_path(number)
        if not path.exists():
            return True
        try:
            judged = journal.judge(path)
            if judged.foul or judged.history is None:
                raise Unusable(f"{path}: holds a foul, which the box never writes.")
            if not judged.history.outcome.over:
                vault = self._vault_of(number, judged.header)
                vault.load(judged.header)
                record = Journal(path, self.store.disk, judged.lines)
                self.unfinished = partial(self._take_up, number, judged.header, record, vault, judged.history)
        except Unusable as error:
            log.warning("Setting a game aside: %s", error)
            self.store.set_aside(path, self.store.vault_path(number))
            return False
        return True

    def put_down(self) -> None:
        match, record, vault = self.match, self._journal, self._vault
        if match and match.history and record and vault and not match.history.outcome.over:
            self.unfinished = partial(self._take_up, self.number, match.header, record, vault, match.history)
            self.store.remember(left=self.number)
        self.match = self._journal = self._vault = None

    def _vault_of(self, number: int, header: Header) -> Vault:
        return Vault(self.store.vault_path(number), self.store.disk, self._lots, GAMES[header.game].roles)

    def _take_up(
        self, number: int, header: Header, record: Journal, vault: Vault, history: History[Any, Any] | None
    ) -> Match[Any, Any]:
        def write(lines: Sequence[Line]) -> None:
            record.write(lines)
            self.writes += 1
            if self.store.newest != number:
                self.unfinished = None
                self.store.began(number)
            self._count(match)

        def keep_layout(layout: dict[str, Any]) -> None:
            self.store.remember(layouts={**self.store.memory.layouts, header.game: layout})

        if history:
            self.unfinished = None
            self.store.remember(left=0)
        layout = self.store.memory.layouts.get(header.game)
        match = Match(GAMES[header.game], header, self.senses, vault, write, layout, keep_layout, history)
        self.match, self.number, self._journal, self._vault = match, number, record, vault
        return match

    def _count(self, match: Match[Any, Any]) -> None:
        """Keep the tally and the next starter true to the record, through an undo of the last move too."""
        outcome, memory = match.game.outcome(match.table), self.store.memory
        if not outcome.over and self.number not in memory.tally:
            return
        tally = {number: winners for number, winners in memory.tally.items() if 0 < self.number - number < MOST_TALLIED}
        if outcome.over:
            tally[self.number] = tuple(map(match.name, outcome.winners))
        starter = match.name(outcome.starts_next) if outcome.starts_next else ""
        self.store.remember(tally=tally, starters={**memory.starters, match.game.name: starter})
