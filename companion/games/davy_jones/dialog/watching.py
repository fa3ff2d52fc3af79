"""The dialogs' use of the camera: every picture goes to the trail, which lasts from one dialog to the next."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from companion.engine.match import Match
from companion.games.davy_jones.rules.moves import Move, Peek, Trade
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking import explain, saving
from companion.games.davy_jones.tracking.glimpse import Glimpse
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Trail
from companion.ui.flow import Back, Flow, Menu
from companion.ui.lookout import Lookout
from companion.ui.screen import Screen
from vision.scene import Look, Scene

# A hand on its way out is gone by then; one that stays is worked around.
HAND_SECONDS = 3.0
HANDS_OFF = Screen("Looking…", ("Hands off the cards, please",), id="hands-off")


class TableLookout(Lookout):
    """Watches the shops, the pile and the show area."""

    _match: Match[Table, Move]

    def __init__(self, match: Match[Table, Move]) -> None:
        super().__init__(match, self)
        self.trail: Trail | None = None
        self.glimpse: Glimpse | None = None  # of the last picture
        self.trade: tuple[Trade, bool] | None = None  # begun and not ended, and whether its offer was allowed

    @property
    def ready(self) -> bool:
        return self.trail is not None

    def look(self) -> Look | None:
        return self.trail.layout.look() if self.trail else None

    def see(self, scene: Scene) -> None:
        self.glimpse = self.trail.see(scene, self._match.table) if self.trail else None

    def news(self) -> Callable[[], bool]:
        """Tells whether a card has been laid since this was asked for."""

        def laid() -> set[object]:
            arrivals = explain.likely(self.trail, self._match.table) if self.trail else ()
            return {(arrival, len(arrival.cards)) for arrival in arrivals}

        before = laid()
        return lambda: not laid() <= before

    def learn(self, layout: Layout | None) -> None:
        self.trail = Trail(layout) if layout else None
        self._keep()

    def note_trade(self, move: Trade, allowed: bool) -> None:
        """Cards change hands unseen from now on, so neither the menu nor a power cut may lose the trade."""
        self.trade = move, allowed
        self._keep()

    def settle_shown(self) -> None:
        """The cards in the show area have had their ruling."""
        if self.trail:
            self.trail.settle(self.trail.shown)

    def start_again(self) -> None:
        """Forget what has been laid since the last move, and see what lies there now."""
        self.look_again()
        if self.trail:
            self.trail.clear(self._match.table)

    def attending(self, flow: Flow[None]) -> Flow[None]:
        """Run one of the host's dialogs. What it knows of the real table comes from `match.layout`, and goes back."""
        match, self.glimpse = self._match, None
        table = match.table if match.history else None
        self.trail, self.last_press = saving.load(match.layout, self._lines, table, match.now)
        self.trade = saving.load_trade(match.layout, table, self._moves) if table else None
        try:
            yield from self.guarded(flow)
        except (Back, Menu):
            self._keep()
            raise
        self._keep()

    def clear_view(self) -> Flow[Trail | None]:
        """See the table as it lies from now on, once hands have left it. None if the camera does not answer."""
        if not (self.works and self.trail):
            return None
        before = self.trail.layout
        if not (yield from self.still()):
            return None
        if self.glimpse and self.glimpse.lost and (whole := (yield from self.whole_table())):
            self.trail.follow(whole, self._match.table)
        if self.trail.layout.show != before.show and not (yield from self.still()):
            return None
        if self._busy():
            yield from self.until(lambda: not self._busy(), HANDS_OFF, HAND_SECONDS)
        return self.trail if self.works else None

    def whole_table(self) -> Flow[Scene | None]:
        """One picture in search of cards that are public. It is no move."""
        return self.picture(replace(self.look() or Look(), areas=(), piles=(), tray=None))

    def _busy(self) -> bool:
        return bool(self.glimpse and self.glimpse.busy)

    def _keep(self) -> None:
        layout = saving.save(self.trail, self._lines, self.last_press) if self.trail else {}
        self._match.remember(layout | (saving.save_trade(*self.trade, self._moves) if self.trade else {}))

    @property
    def _lines(self) -> int:
        return len(self._match.moves) if self._match.history else 0

    @property
    def _moves(self) -> int:
        return sum(not isinstance(move, Peek) for move in self._match.moves)
