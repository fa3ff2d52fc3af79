"""A dialog's use of the camera: a standing look at the table, and a fresh picture after a press."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from companion.ui.events import Event, Key, Press
from companion.ui.flow import Flow, MatchInHand, Prompt, Result, fresh, relay
from companion.ui.screen import Screen
from companion.ui.widgets import watch
from vision.scene import Look, Scene

# The first picture of an evening waits for the reader to load.
ANSWER_SECONDS = 12.0
# The same key again within this time is a nervous finger: nobody has read the new screen yet.
TWICE_SECONDS = 0.9
# A press later than this is no longer for the move that the box called by itself.
CONFIRM_SECONDS = 12.0
LOOKING = Screen("Looking…", id="looking")
FLAWS = {"dark": "Too dark", "blurred": "Blurred", "glare": "Glare", "far": "Too far"}


class Moved(Exception):
    """The cards have moved, so the dialog on the screen is out of date."""


class Tracker(Protocol):
    """A game's memory of the real table."""

    @property
    def ready(self) -> bool:
        """Whether it knows where things lie, so that moves can be read from pictures."""

    def look(self) -> Look | None:
        """What the camera is to watch, if anything."""

    def see(self, scene: Scene) -> None: ...


class Lookout:
    """Shows the tracker every picture that comes while a dialog runs."""

    def __init__(self, match: MatchInHand, tracker: Tracker) -> None:
        self.last_press: Press | None = None  # the one that a second could repeat
        self._match, self._tracker = match, tracker
        self._serial = fresh(Look()).serial

    @property
    def works(self) -> bool:
        return self._match.camera and self._tracker.ready

    def look_again(self) -> None:
        """Have the next picture read, even if nothing has changed."""
        self._serial = fresh(Look()).serial

    def guarded(self, flow: Flow[Result]) -> Flow[Result]:
        """Run a dialog without the second half of any double press, which would answer a screen unread."""
        return relay(flow, partial(self._await_event, lambda prompt: prompt, self._is_double))

    def during(self, flow: Flow[Result], moved: Callable[[], bool] = lambda: False) -> Flow[Result]:
        """Run a dialog while watching the table. Raises Moved after a picture for which `moved` holds."""

        def looking(prompt: Prompt) -> Prompt:
            look = self._tracker.look()
            return replace(prompt, look=look and replace(look, serial=self._serial))

        def seen(event: Event, prompt: Prompt) -> bool:
            if isinstance(event, Scene) and self._tracker.look():
                self._tracker.see(event)
                if moved():
                    raise Moved
            return isinstance(event, Scene)

        return relay(flow, partial(self._await_event, looking, seen))

    def until(self, done: Callable[[], bool], screen: Screen, seconds: float) -> Flow[bool]:
        """Watch for at most so long, for a picture after which `done` holds. Only Back does anything meanwhile."""
        try:
            yield from self.during(self._pause(screen, seconds), done)
        except Moved:
            return True
        return False

    def still(self) -> Flow[bool]:
        """Show the tracker the table as it lies from now on. False if the camera does not answer."""
        self.look_again()
        return self._match.camera and (yield from self.until(lambda: True, LOOKING, ANSWER_SECONDS))

    def picture(self, look: Look) -> Flow[Scene | None]:
        """One picture that the tracker does not see, such as of the deal. None if the camera does not answer."""
        look, until = fresh(look), self._match.now + ANSWER_SECONDS
        while self._match.camera:
            seen = yield from watch(LOOKING, look, seconds=until - self._match.now, now=self._match.now)
            if not isinstance(seen, str):
                return seen
        return None

    def _is_double(self, event: Event, prompt: Prompt) -> bool:
        if not isinstance(event, Press):
            return False
        # Lists are keyed through at speed, and so is all else without a camera.
        listed = isinstance(prompt.screen, Screen) and prompt.screen.selected is not None
        last, self.last_press = self.last_press, None if listed else event
        if not (self.works and self._match.history) or last is None or event.key in (Key.NEXT, Key.PREVIOUS, Key.BACK):
            return False
        return last.key is event.key and round(event.at - last.at, 3) < TWICE_SECONDS

    def _await_event(
        self, shown: Callable[[Prompt], Prompt], taken: Callable[[Event, Prompt], bool], prompt: Prompt
    ) -> Flow[Event]:
        """The first that is not `taken`. Those do not put off the prompt's time-out."""
        now = self._match.now
        while taken(event := (yield shown(prompt)), prompt):
            prompt, now = replace(prompt, timeout=prompt.timeout and prompt.timeout - (event.at - now)), event.at
        return event

    def _pause(self, screen: Screen, seconds: float) -> Flow[None]:
        until = self._match.now + seconds
        while (yield from watch(screen, seconds=until - self._match.now, now=self._match.now)) is not None:
            pass
