"""Simulated players' eyes and fingers at the box. They go by the ids of screens and choices, never by the words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from companion.simulator.rig import Rig
from companion.ui.events import ACTION_KEYS, Key
from companion.ui.lookout import LOOKING
from companion.ui.screen import Option, Screen
from companion.ui.widgets import LONGEST_LIST, way_to

READING_SECONDS = 1.0  # before a new screen is answered
# Longer than the box ever waits for a picture.
PATIENCE_SECONDS = 20.0
DEEPEST_DIALOG = 8
# Players who have answered this many screens about one move give up.
MOST_SCREENS = 60

Replies = Mapping[str, Callable[[], object]]  # what to do at each screen, by its id


class Handset:
    """The box as a player meets it. A choice that the screen does not offer raises LookupError."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._met: list[str] = []

    @property
    def id(self) -> str:
        return self.rig.screen.id

    @property
    def about(self) -> tuple[str | int, ...]:
        return self.rig.screen.about

    @property
    def tries(self) -> int:
        """How often this screen has been answered already in the present conversation."""
        return self._met.count(self.id)

    def offers(self, choice: str) -> bool:
        return any(option.id == choice for option in self.rig.screen.options)

    def read(self) -> bool:
        """Take the time to read the screen. Returns whether it is still the same one."""
        before = self.id, self.about
        self.rig.wait(READING_SECONDS)
        return (self.id, self.about) == before

    def key_for(self, choice: str) -> Key:
        for key, label in zip(ACTION_KEYS, self.rig.screen.keys, strict=False):
            if isinstance(label, Option) and label.id == choice:
                return key
        raise LookupError(f"No key stands for {choice!r} on {self.rig.screen}")

    def answer(self, choice: str) -> None:
        """Read the screen and press that key, unless the screen has moved on meanwhile."""
        if self.read():
            self.rig.tap(self.key_for(choice))

    def say(self, yes: bool) -> None:
        self.answer("yes" if yes else "no")

    def pick(self, *choices: str, way: Key = Key.NEXT) -> None:
        """The first of these that the list has. One that is out of sight is looked for by scrolling that `way`."""
        for choice in choices:
            if self._find(choice, way):
                return
        raise LookupError(f"None of {choices} is in {self.rig.screen}")

    def back(self) -> None:
        self.rig.tap(Key.BACK)

    def back_out(self, home: Callable[[], object]) -> None:
        """From wherever somebody has left the box, until `home` holds."""
        for _ in range(DEEPEST_DIALOG):
            if not home():
                self.back()

    def await_look(self) -> None:
        while self.id == LOOKING.id and self.rig.settle(PATIENCE_SECONDS):
            pass

    def converse(self, replies: Replies, done: Callable[[], object]) -> Iterator[Screen]:
        """Answer screen after screen until `done` holds, yielding each before it is answered.

        Players back out of a screen that they have no reply to, or whose reply raises LookupError: it asks about
        something that nobody did, or offers no true answer.
        """
        self._met = []
        replies = {LOOKING.id: self.rig.settle, **replies}
        for _ in range(MOST_SCREENS):
            if done():
                return
            screen = self.rig.screen
            yield screen
            try:
                replies.get(screen.id, self.back)()
            except LookupError:
                self.back()
            self._met.append(screen.id)

    def _find(self, choice: str, way: Key) -> bool:
        """Whether the list is done with: the item was picked, or the table answered the question meanwhile."""
        asked, passed = (self.id, self.about), set()
        for _ in range(LONGEST_LIST):
            screen = self.rig.screen
            if (self.id, self.about) != asked:
                return True
            key = way_to(Option(choice, ""), screen)
            if not self.offers(choice):
                if (place := (screen.title, screen.selected)) in passed or "\t" not in screen.title:
                    return False  # all of the list has been seen
                passed.add(place)
                key = way
            self.rig.tap(key)
            if key is Key.OK:
                return True
        return False
