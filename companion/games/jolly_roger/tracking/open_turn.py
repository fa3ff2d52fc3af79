"""A recorded turn stays open until the next move, since a player may think again after the box has called it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from companion.engine.record import Entry
from companion.games.jolly_roger.rules.cards import KRAKEN, PARROT
from companion.games.jolly_roger.rules.moves import Move
from companion.games.jolly_roger.rules.play import apply
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, State
from companion.games.jolly_roger.tracking import turn
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES
from companion.games.jolly_roger.tracking.marks import Zones, faces, having
from companion.inference.explanation import Explanation

CHANGED = "changed"  # the fact of these explanations


class OpenTurn(NamedTuple):
    """The states either side of that turn, and the marks as they would be had it not been recorded."""

    before: State
    after: State
    zones: Zones

    def explain(self, now: Zones) -> Iterator[Explanation[Entry[Move]]]:
        """Whether it has been changed. That needs a new card on its side, and no sign that the next move did it."""
        split = having(now[LOOSE], "new")
        kraken_is_out = faces(having(split, None, "seen"))[KRAKEN] < self.after.hand.count(KRAKEN)
        has_dealt = self.after.phase == "split" and len(split) >= CARDS_A_ROUND
        if turn.laid_by(self.before.turn, now) and not (kraken_is_out or has_dealt):
            for each in turn.explain(self.before, self.zones, turn.Hearing(pressed=False)):
                yield Explanation((), each.cost, {CHANGED: self._is_changed(each.moves)})

    def _is_changed(self, account: Sequence[Entry[Move]]) -> bool:
        """Whether that has all its cards played, and one of them elsewhere. Loot that is turned over stays loot."""
        now = reduce(partial(apply, allowed=True), (entry.move for entry in account), self.before)
        moved = (Counter(self.after.cards_at(*at)) - Counter(now.cards_at(*at)) for at in ZONES)
        return bool(account) and any(moved) and PARROT not in now.chest(self.before.turn)
