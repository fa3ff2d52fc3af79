"""The dialogs' use of the camera: every picture goes to the trail, which lasts from one dialog to the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

import msgspec

from companion.engine.match import Match
from companion.games.davy_jones.dialog import screens
from companion.games.davy_jones.dialog.pending import Habit, SavePoint, kept, load_trade, save_trade
from companion.games.davy_jones.dialog.places import card_at, where_laid
from companion.games.davy_jones.rules.moves import Move, Peek, Trade
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking import explain, saving
from companion.games.davy_jones.tracking.glimpse import Glimpse
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.noting import note
from companion.games.davy_jones.tracking.trail import Arrival, Trail
from companion.games.davy_jones.tracking.ways import is_late_offer
from companion.ui.events import Press
from companion.ui.flow import Back, Flow, Menu
from companion.ui.lookout import LOOKING, Lookout
from vision.scene import Look, Scene, Sighting

# A hand on its way out is gone by then; one that stays is worked around.
HAND_SECONDS = 3.0
AWAITING_A_HAND = replace(LOOKING, lines=(screens.HANDS_OFF,), id="hands-off")


class TableLookout(Lookout):
    """Watches the shops, the pile and the show area."""

    _match: Match[State, Move]

    def __init__(self, match: Match[State, Move]) -> None:
        super().__init__(match, self)
        self.trail: Trail | None = None
        self.glimpse: Glimpse | None = None  # of the last picture
        self.habit = Habit()
        self.chore_at: int | None = None  # which move has left the table a chore that is not yet done
        self.trade: tuple[Trade, bool] | None = None  # begun and not ended, and whether its offer was allowed

    @property
    def ready(self) -> bool:
        return self.trail is not None

    def look(self) -> Look | None:
        table = self._match.table if self._match.history else None
        return self.trail.layout.look(table.top if table and not table.buried else None) if self.trail else None

    def see(self, scene: Scene) -> None:
        offer = self.trade[0].give if self.trade else None
        self.glimpse = note(self.trail, scene, self._match.table, offer) if self.trail else None
        self.habit.disputed = self.habit.disputed and (self.laid() or self.busy())

    def likely(self) -> list[Arrival]:
        """What has been laid since the last move, and is sooner a move than not."""
        return explain.likely(self.trail, self._match.table) if self.trail else []

    def laid(self) -> bool:
        """Whether a new card seems to lie in a shop or on the pile."""
        return any(each.where != "show" for each in self.likely())

    def unseen(self) -> tuple[str, ...]:
        """The cards that should lie face up, and do not show, with no hand to account for it."""
        blind = [each.where for each in self.trail.blind] if self.trail else []
        hidden = self.glimpse.hidden if self.glimpse and not self.glimpse.busy else blind
        return tuple(card_at(where, self._match.table) for where in hidden if where != "show")

    def news(self) -> Callable[[], bool]:
        """Tells whether a card has been laid since this was asked for."""

        def laid() -> set[object]:
            return {(arrival, len(arrival.cards)) for arrival in self.likely()}

        before = laid()
        return lambda: not laid() <= before

    def learn(self, layout: Layout | None, left_over: Iterable[Sighting] = ()) -> None:
        """The cards that are `left_over` lie in the show area already, and are no move."""
        poses = {card.label: card for card in left_over}
        self.trail = Trail(layout, poses=poses, loose=set(poses)) if layout else None
        self._keep()

    def note_trade(self, move: Trade, allowed: bool) -> None:
        """Cards change hands unseen from now on, so neither the menu nor a power cut may lose the trade."""
        self.trade = move, allowed
        if self.trail and not move.give:
            self.trail.offer_due = self._match.now
        self._keep()

    def end_trade(self, checked: bool) -> None:
        """The cards that it left in the show area are not the next player's."""
        if not (trail := self.trail):
            return
        # A face that was never named passed there in the blind pick.
        trail.arrivals = [it for it in trail.arrivals if not it.was_never_named and (it.lying or not checked)]
        if trail.shown and (checked or is_late_offer(trail.shown, trail)):
            trail.dismiss(trail.shown)

    def end_turn(self) -> None:
        """What was under way is no part of the next."""
        self.trade = None
        if self.trail:
            self.trail.veiled_at = None

    def settle_shown(self) -> None:
        """The cards in the show area have had their ruling."""
        if self.trail and (shown := self.trail.shown):
            self.trail.loose |= self._match.table.buried.intersection(card.label for card in shown.cards)
            self.trail.settle(shown)

    def start_again(self, undone: Move | None = None) -> None:
        """See what lies there now. What was laid before is forgotten, unless a buy or a discard has been undone."""
        self.look_again()
        self.habit, table = Habit(disputed=True), self._match.table
        if self.trail and undone and (laid := where_laid(undone, table)):
            self.trail.unplayed(*laid, table.turn, self._match.now)
        elif self.trail:
            self.trail.clear(table)
        self._keep()

    def attending(self, flow: Flow[None], undone: int = 0) -> Flow[None]:
        """Run one of the host's dialogs. What it knows of the real table comes from `match.layout`, and goes back.

        `undone` lines may have left the record since then.
        """
        match, self.glimpse = self._match, None
        saved, table = match.layout, match.table if match.history else None
        point = kept(saved, "traces", SavePoint)
        current = table if point.lines in (self._entries, self._entries + undone) else None
        self.chore_at = point.chore_at if point.chore_at in range(self._entries) else None
        self.trail = saving.load(saved, current, match.now)
        self.last_press = Press(*point.press) if current and point.press and point.press[1] <= match.now else None
        self.trade = load_trade(saved, table, self._entries_but_peeks) if table else None
        self.habit = kept(saved, "habit", Habit) if table else Habit()
        try:
            yield from self.guarded(flow)
        except (Back, Menu):
            self._keep()
            raise
        self._keep()

    def chore(self, at: int, flow: Flow[None]) -> Flow[None]:
        """Give the orders of that move. They stay due through Back, since a hold for the menu begins as one."""
        self.chore_at = at
        self._keep()
        yield from flow
        self.chore_at = None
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
        if self.busy():
            yield from self.until(lambda: not self.busy(), AWAITING_A_HAND, HAND_SECONDS)
        return self.trail if self.works else None

    def uncover_show_area(self) -> Flow[bool]:
        """Ask once more for a hand to leave it, since an offer may lie beneath. Whether there is more to see."""

        def covered() -> bool:
            return bool(self.glimpse and "show" in self.glimpse.hidden)

        if not covered():
            return False
        news = self.news()
        return (yield from self.until(lambda: news() or not covered(), AWAITING_A_HAND, HAND_SECONDS))

    def whole_table(self) -> Flow[Scene | None]:
        """One picture in search of cards that are public. It is no move."""
        return self.picture(self.whole_look())

    def whole_look(self) -> Look:
        return replace(self.look() or Look(), areas=(), piles=(), tray=None)

    def busy(self) -> bool:
        return bool(self.glimpse and self.glimpse.busy)

    def _keep(self) -> None:
        saved = save_trade(*self.trade, self._entries_but_peeks) if self.trade else {}
        if self.trail:
            saved |= saving.save(self.trail) | {"habit": msgspec.to_builtins(self.habit)}
        press = self.last_press if self.trail else None
        point = {"lines": self._entries, "chore_at": self.chore_at, "press": press and [press.key.value, press.at]}
        saved.setdefault("traces", {}).update(point)
        self._match.remember(saved)

    @property
    def _entries(self) -> int:
        return len(self._match.moves) if self._match.history else 0

    @property
    def _entries_but_peeks(self) -> int:
        return sum(not isinstance(move, Peek) for move in self._match.moves)
