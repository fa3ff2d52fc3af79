"""The dialogs' use of the camera: a standing look at the table, and a fresh picture after a press."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from companion.engine.match import Match, fresh
from companion.engine.record import Line
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking.memory import Memory
from companion.games.jolly_roger.tracking.view import View
from companion.ui.events import Key, Press
from companion.ui.flow import Flow, Result
from companion.ui.screen import Screen
from companion.ui.widgets import watch
from vision.scene import Area, Look, Scene

# No card of this game is a secret, and the ships may be anywhere after a knock: the area is all that any camera sees.
TABLE = Look("tags", (Area(0, 0, 1 << 14, 1 << 14),))
# The first picture of an evening waits for the reader to load.
ANSWER_SECONDS = 12.0
# A press this soon after another is a nervous finger: nobody has read the new screen yet.
TWICE_SECONDS = 0.7
LOOKING = Screen("Looking…")


class Moved(Exception):
    """The cards have moved, so the dialog on the screen is out of date."""


class Sight:
    """What it remembers is in the match's layout, so that a new host judges as this one would."""

    def __init__(self, match: Match[Table, Line]) -> None:
        self._match = match
        self._look = fresh(TABLE)
        self._deaf_until = 0.0
        self.view: View | None = None  # of the latest picture

    @property
    def memory(self) -> Memory:
        return Memory.load(self._match.layout).holding(self._match.table)

    @property
    def works(self) -> bool:
        return self._match.camera and Memory.load(self._match.layout).chart is not None

    def keep(self, memory: Memory) -> None:
        self._match.remember(memory.saved())

    def settle(self, seat: int) -> None:
        """This seat's cards, or its correction, are now in the record."""
        self.keep(Memory.load(self._match.layout).settled(self._match.table, seat, self.view, watched=self.works))

    def mind_a_second_press(self) -> None:
        self._deaf_until = self._match.now + TWICE_SECONDS if self.works else 0.0

    def during(self, flow: Flow[Result], moved: Callable[[], bool] = lambda: False) -> Flow[Result]:
        """Run a dialog while watching the table. Raises Moved after a picture for which `moved` holds."""
        prompt, now = next(flow), self._match.now
        while True:
            event = yield replace(prompt, look=self._look)
            if isinstance(event, Scene):
                memory, self.view = Memory.load(self._match.layout).seeing(event, self._match.table)
                self.keep(memory)
                if moved():
                    raise Moved
            if isinstance(event, Scene) or (isinstance(event, Press) and self._is_second(event)):
                prompt = replace(prompt, timeout=prompt.timeout and prompt.timeout - (event.at - now))
            else:
                try:
                    prompt = flow.send(event)
                except StopIteration as stop:
                    result: Result = stop.value
                    return result
            now = event.at

    def wait(self, screen: Screen, seconds: float) -> Flow[str | bool]:
        """A key's label, or else whether a picture came in that time."""
        try:
            answer = yield from self.during(watch(screen, seconds=seconds, now=self._match.now), lambda: True)
        except Moved:
            return True
        return answer if isinstance(answer, str) else False

    def look(self) -> Flow[bool]:
        """See the table as it lies from now on. False if the camera does not answer."""
        self._look, until = fresh(TABLE), self._match.now + ANSWER_SECONDS
        self.mind_a_second_press()
        self.view = None
        while self._match.camera:
            if isinstance(answer := (yield from self.wait(LOOKING, until - self._match.now)), bool):
                return answer
        return False

    def picture(self) -> Flow[Scene | None]:
        """One picture before the game has begun."""
        self._look, until = fresh(TABLE), self._match.now + ANSWER_SECONDS
        while self._match.camera:
            seen = yield from watch(LOOKING, self._look, seconds=until - self._match.now, now=self._match.now)
            if not isinstance(seen, str):
                return seen
        return None

    def _is_second(self, press: Press) -> bool:
        return press.key is Key.OK and press.at < self._deaf_until
