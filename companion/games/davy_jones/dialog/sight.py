"""The dialogs' use of the camera: a standing look at the areas, and a fresh picture after a press."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from companion.engine.match import Match, fresh
from companion.games.davy_jones.rules.moves import Move, Peek, Trade
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking import saving
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Trail
from companion.games.davy_jones.tracking.view import View
from companion.ui.events import Event, Key, Press
from companion.ui.flow import Back, Flow, Menu, Prompt, Result
from companion.ui.screen import Screen
from companion.ui.widgets import watch
from vision.scene import Look, Scene

# The first picture of an evening waits for the models to load.
ANSWER_SECONDS = 12.0
# A hand on its way out is gone by then; one that stays is worked around.
HAND_SECONDS = 3.0
# The same key again within this time is a nervous finger: nobody has read the new screen yet.
TWICE_SECONDS = 0.9
LOOKING = Screen("Looking…")
HANDS_OFF = Screen("Looking…", ("Hands off the cards, please",))


class Moved(Exception):
    """The cards have moved, so the dialog on the screen is out of date."""


class Sight:
    def __init__(self, match: Match[Table, Move]) -> None:
        self._match = match
        self._serial = fresh(Look()).serial
        self.trail: Trail | None = None
        self.view: View | None = None
        self.trade: tuple[Trade, bool] | None = None  # begun and not ended, and whether its offer was allowed
        self._press: Press | None = None

    @property
    def works(self) -> bool:
        return self._match.camera and self.trail is not None

    def learn(self, layout: Layout | None) -> None:
        self.trail = Trail(layout) if layout else None
        self._keep()

    def note_trade(self, move: Trade, allowed: bool) -> None:
        """Cards change hands unseen from now on, so neither the menu nor a power cut may lose the trade."""
        self.trade = move, allowed
        self._keep()

    def start_again(self) -> None:
        """Forget what has been laid since the last move, and see what lies there now."""
        self._serial = fresh(Look()).serial
        if self.trail:
            self.trail.clear()

    def attending(self, flow: Flow[None]) -> Flow[None]:
        """Run one of the host's dialogs. What it knows of the real table comes from `match.layout`, and goes back."""
        match = self._match
        lines, shop = (len(match.moves), len(match.table.shop)) if match.history else (-1, 0)
        (self.trail, self._press), self.view = saving.load(match.layout, lines, shop, match.now), None
        under_way = match.history and "trade" in match.layout
        self.trade = saving.load_trade(match.layout, match.table, self._moves) if under_way else None
        try:
            yield from self._relay(flow, lambda prompt: prompt, self._is_double)
        except (Back, Menu):
            self._keep()
            raise
        self._keep()

    def during(self, flow: Flow[Result], moved: Callable[[], bool] = lambda: False) -> Flow[Result]:
        """Run a dialog while watching the table. Raises Moved after a picture for which `moved` holds."""

        def looking(prompt: Prompt) -> Prompt:
            return replace(prompt, look=self.trail.layout.look(self._serial) if self.trail else None)

        def seen(event: Event, prompt: Prompt) -> bool:
            if isinstance(event, Scene) and self.trail:
                self.view = self.trail.see(event, self._match.table)
                if moved():
                    raise Moved
            return isinstance(event, Scene)

        return (yield from self._relay(flow, looking, seen))

    def until(self, done: Callable[[], bool], screen: Screen, seconds: float) -> Flow[bool]:
        """Watch for at most so long. Keys other than Back do nothing meanwhile."""
        try:
            yield from self.during(self._pause(screen, seconds), done)
        except Moved:
            return True
        return False

    def still(self) -> Flow[View | None]:
        """The table as it lies from now on, once hands have left it. None if the camera does not answer."""
        if not self.trail or not self.works:
            return None
        before = self.trail.layout
        view = yield from self._fresh()
        if view and view.lost and (whole := (yield from self.picture(Look(card_height=round(before.height))))):
            self.trail.follow(whole, self._match.table)
        if view and self.trail.layout.show != before.show:
            view = yield from self._fresh()
        if view and view.covered:
            yield from self.until(lambda: not (self.view and self.view.covered), HANDS_OFF, HAND_SECONDS)
        return self.view if view and self.works else None

    def picture(self, look: Look) -> Flow[Scene | None]:
        """One picture that is no move: of the deal, or of the whole table in search of cards that are public."""
        look, until = fresh(look), self._match.now + ANSWER_SECONDS
        while self._match.camera:
            seen = yield from watch(LOOKING, look, seconds=until - self._match.now, now=self._match.now)
            if not isinstance(seen, str):
                return seen
        return None

    def _fresh(self) -> Flow[View | None]:
        self._serial = fresh(Look()).serial
        return self.view if (yield from self.until(lambda: True, LOOKING, ANSWER_SECONDS)) else None

    def _keep(self) -> None:
        lines = len(self._match.moves) if self._match.history else 0
        layout = saving.save(self.trail, lines, self._press) if self.trail else {}
        self._match.remember(layout | (saving.save_trade(*self.trade, self._moves) if self.trade else {}))

    @property
    def _moves(self) -> int:
        return sum(not isinstance(move, Peek) for move in self._match.moves)

    def _is_double(self, event: Event, prompt: Prompt) -> bool:
        """The second half of a double press would answer the screen that the first half brought up."""
        if not isinstance(event, Press):
            return False
        # Lists are keyed through at speed, and so is all else without a camera.
        listed = isinstance(prompt.screen, Screen) and prompt.screen.selected is not None
        last, self._press = self._press, None if listed else event
        if not (self.works and self._match.history) or last is None or event.key in (Key.NEXT, Key.PREVIOUS, Key.BACK):
            return False
        return last.key is event.key and event.at - last.at < TWICE_SECONDS

    def _relay(
        self, flow: Flow[Result], shown: Callable[[Prompt], Prompt], taken: Callable[[Event, Prompt], bool]
    ) -> Flow[Result]:
        """Stand between a dialog and the shell, keeping from it the events that are `taken`."""
        try:
            prompt, now = next(flow), self._match.now
            while True:
                event = yield shown(prompt)
                if taken(event, prompt):
                    prompt = replace(prompt, timeout=prompt.timeout and prompt.timeout - (event.at - now))
                else:
                    prompt = flow.send(event)
                now = event.at
        except StopIteration as stop:
            result: Result = stop.value
            return result

    def _pause(self, screen: Screen, seconds: float) -> Flow[None]:
        until = self._match.now + seconds
        while (yield from watch(screen, seconds=until - self._match.now, now=self._match.now)) is not None:
            pass
