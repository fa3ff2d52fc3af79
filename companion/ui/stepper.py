"""Runs a dialog: hands it each event, and makes its time-outs from the events' own times."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, TypeAlias

from companion.ui.events import Event, Timeout
from companion.ui.flow import Flow, Menu, Prompt
from companion.ui.screen import Screen

Signal: TypeAlias = Literal["menu", "camera on", "camera off"]
# A dialog that asks for no time at all must still let time pass.
SHORTEST_WAIT = 0.001


class Stepper:
    """Runs one dialog, and holds the prompt at which it waits."""

    def __init__(self, now: float = 0.0) -> None:
        self.now = now
        self.camera = True
        self.prompt = Prompt(Screen(""))
        self.finished = False
        self.on_prompt: Callable[[Prompt], None] = lambda prompt: None
        self._flow: Flow[object] | None = None
        self._deadline: float | None = None

    def start(self, flow: Flow[object]) -> None:
        self._flow = flow
        self._step(next)

    def advance(self, at: float) -> None:
        while self._deadline is not None and self._deadline <= at:
            self.now = self._deadline
            self._step(lambda flow: flow.send(Timeout(self.now)))
        self.now = max(self.now, at)

    def send(self, event: Event) -> None:
        self.advance(event.at)
        self._step(lambda flow: flow.send(replace(event, at=self.now)))

    def signal(self, signal: Signal) -> None:
        if signal == "menu":
            self._step(lambda flow: flow.throw(Menu()))
            return
        self.camera = signal == "camera on"
        if not self.camera and self.prompt.look:
            self.send(Timeout(self.now))

    def _step(self, step: Callable[[Flow[object]], Prompt]) -> None:
        self._deadline = None
        if self._flow is None:
            return
        try:
            self.prompt = step(self._flow)
        except StopIteration:
            self.finished, self._flow = True, None
            return
        if self.prompt.timeout is not None:
            self._deadline = self.now + max(self.prompt.timeout, SHORTEST_WAIT)
        self.on_prompt(self.prompt)
