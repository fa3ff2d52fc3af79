"""A dialog is a generator that yields what to show and is sent what happened. It touches no device or clock."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from companion.ui.events import Event
from companion.ui.screen import RoleScreen, Screen
from vision.scene import Look

Result = TypeVar("Result")


@dataclass(frozen=True)
class Prompt:
    """What a dialog shows and watches while it waits for the next event."""

    screen: Screen | RoleScreen
    look: Look | None = None  # while it stands, each still picture of a changed table comes as a Scene
    timeout: float | None = None  # seconds from the event that led to this prompt


Flow: TypeAlias = Generator[Prompt, Event, Result]


class Back(Exception):
    """The players backed out of a dialog."""


class Menu(Exception):
    """The players want the menu. Holding Back raises it inside any dialog."""
