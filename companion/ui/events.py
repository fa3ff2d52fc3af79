"""All that can happen to the box. Time is in monotonic seconds and comes in only here, so a replay is exact."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from vision.scene import Scene


class Key(StrEnum):
    """One of the handset's seven buttons."""

    A = "a"
    B = "b"
    C = "c"
    PREVIOUS = "previous"
    NEXT = "next"
    OK = "ok"
    BACK = "back"

    @property
    def label(self) -> str:
        return "OK" if self is Key.OK else self.title()


ACTION_KEYS = (Key.A, Key.B, Key.C)


@dataclass(frozen=True)
class Press:
    """A key has gone down."""

    key: Key
    at: float


@dataclass(frozen=True)
class Release:
    """A key has come up."""

    key: Key
    at: float


@dataclass(frozen=True)
class Timeout:
    """A prompt's time is up, or the camera that it was waiting for has failed."""

    at: float


class Telling(Enum):
    """For how long the screen tells of a fault."""

    UNTIL_READ = auto()  # while it lasts, and then long enough to be read
    WHILE_IT_LASTS = auto()
    ONCE = auto()  # for a few seconds, since no game needs the part


@dataclass(frozen=True)
class Trouble:
    """A part has failed, or with no message works again."""

    part: str
    message: str | None
    at: float
    telling: Telling = Telling.UNTIL_READ


Event: TypeAlias = Press | Release | Scene | Timeout
