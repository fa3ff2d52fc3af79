"""A place from which a replay can be taken up."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.engine.record import Line
from companion.recording.script import Step
from companion.ui.flow import Prompt
from companion.ui.screen import Screen
from companion.ui.stepper import Stepper


@dataclass(frozen=True)
class Bookmark:
    """The start of a turn, at which the record and the layout are all that a box needs to go on."""

    lines: tuple[Line, ...]
    layout: Mapping[str, Any]
    now: float
    camera: bool = True
    step: int = 0  # the index of the next
    agreed: tuple[int, ...] = ()  # the indices of the steps that made the lines
    late: float = 0.0  # seconds by which the steps have been put off
    picture: Step | None = None  # the last
    screens: tuple[tuple[Step, Screen], ...] = ()


class TurnStarts:
    """Tells when a dialog stands at the first prompt of a turn."""

    def __init__(self, stepper: Stepper) -> None:
        self._begun = self._at_first_prompt = False
        stepper.on_prompt = self._prompted

    def begin(self) -> None:
        self._begun = True

    def take(self) -> bool:
        """True at most once for each turn."""
        there, self._at_first_prompt = self._at_first_prompt, False
        return there

    def _prompted(self, prompt: Prompt) -> None:
        self._at_first_prompt, self._begun = self._begun, False
