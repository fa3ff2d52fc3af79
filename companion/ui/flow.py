"""A dialog is a generator that yields what to show and is sent what happened. It touches no device or clock."""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from itertools import count
from typing import Protocol, TypeAlias, TypeVar

from companion.ui.events import Event
from companion.ui.screen import RoleScreen, Screen
from vision.scene import Look

Result = TypeVar("Result")

# Shared by all matches, so that the answer to an old look is never taken for that to a new one.
_serials = count(1)


def fresh(look: Look) -> Look:
    """The same look as a new request, answered from a picture taken after this moment."""
    return replace(look, serial=next(_serials))


@dataclass(frozen=True)
class Prompt:
    """What a dialog shows and watches while it waits for the next event."""

    screen: Screen | RoleScreen
    look: Look | None = None  # while it stands, each still picture of a changed table comes as a Scene
    timeout: float | None = None  # seconds from the event that led to this prompt


Flow: TypeAlias = Generator[Prompt, Event, Result]


def relay(dialog: Flow[Result], await_event: Callable[[Prompt], Flow[Event]]) -> Flow[Result]:
    """Stand between a dialog and the shell. `await_event` shows each prompt, and returns the event to pass on."""
    try:
        prompt = next(dialog)
        while True:
            prompt = dialog.send((yield from await_event(prompt)))
    except StopIteration as stop:
        result: Result = stop.value
        return result


class MatchInHand(Protocol):
    """What the dialogs that all games share need to know of a match."""

    @property
    def now(self) -> float: ...

    @property
    def camera(self) -> bool: ...

    @property
    def history(self) -> object:
        """None during the set-up."""

    def name(self, seat: int) -> str: ...


class Back(Exception):
    """The players backed out of a dialog."""


class Retry(Exception):
    """The players have put something right, and want the box to look again."""


class Menu(Exception):
    """The players want the menu. Holding Back raises it inside any dialog."""
