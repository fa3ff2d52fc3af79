"""The dialogs' use of the camera: a standing look at the areas, and a fresh picture after a press."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from companion.flow import Flow, Result
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.table.layout import Layout
from companion.games.davy_jones.table.trail import Trail
from companion.games.davy_jones.table.view import View
from companion.match import Match, fresh
from companion.screen import Screen
from companion.widgets import watch
from vision.scene import Look, Scene

# The first picture of an evening waits for the models to load.
ANSWER_SECONDS = 12.0
# A hand on its way out is gone by then; one that stays is worked around.
HAND_SECONDS = 3.0
LOOKING = Screen("Looking…")
HANDS_OFF = Screen("Looking…", ("Hands off the cards, please",))


class Moved(Exception):
    """The cards have moved, so the dialog on the screen is out of date."""


class Sight:
    def __init__(self, match: Match[Table]) -> None:
        self._match = match
        self._serial = fresh(Look()).serial
        layout = Layout.load(match.layout)
        self.trail = Trail(layout) if layout else None
        self.view: View | None = None

    @property
    def works(self) -> bool:
        return self._match.camera and self.trail is not None

    def learn(self, layout: Layout) -> None:
        self.trail = Trail(layout)
        self._match.remember(layout.saved())

    def forget(self) -> None:
        self.trail = None
        self._match.remember({})

    def during(self, flow: Flow[Result], moved: Callable[[], bool] = lambda: False) -> Flow[Result]:
        """Run a dialog while watching the table. Raises Moved after a picture for which `moved` holds."""
        prompt, now = next(flow), self._match.now
        while True:
            event = yield replace(prompt, look=self.trail.layout.look(self._serial) if self.trail else None)
            if isinstance(event, Scene):
                self._see(event)
                if moved():
                    raise Moved
                prompt = replace(prompt, timeout=prompt.timeout and prompt.timeout - (event.at - now))
            else:
                try:
                    prompt = flow.send(event)
                except StopIteration as stop:
                    result: Result = stop.value
                    return result
            now = event.at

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
        if (view := (yield from self._fresh())) and view.lost:
            if whole := (yield from self.picture(Look(card_height=round(before.height)))):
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

    def _see(self, scene: Scene) -> None:
        if self.trail:
            self.view = self.trail.see(scene, self._match.table)
            self._match.remember(self.trail.layout.saved())

    def _pause(self, screen: Screen, seconds: float) -> Flow[None]:
        until = self._match.now + seconds
        while (yield from watch(screen, seconds=until - self._match.now, now=self._match.now)) is not None:
            pass
