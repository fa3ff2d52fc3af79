"""Exposes for the white of the cards.

Left alone, a camera exposes for the dark cloth, burns the cards out, and changes its mind whenever a hand passes.
So the exposure is found once and held, and found again only when the light has changed and stayed so.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Protocol

import numpy as np

from hardware.cameras.camera import Frame

WHITE_PERCENTILE = 99  # from the tallest mast, one card covers a hundredth of the picture
WHITE = 230  # bright, with room left for the card nearest the lamp
CLIPPED = 250
NEAR_ENOUGH = 0.06
GAMMA = 2.2
DARKEST = 1 / 8  # of the automatic exposure: what still burns out is a reflection, and chasing it hides the cards
AUTOMATIC_FRAMES = 15  # for the camera's own metering to converge
CONTROL_FRAMES = 7  # for a new exposure to pass through the queued buffers and the sensor
CORRECTIONS = 5
DIMMED = 0.6  # of the white that was set: about a third of the light
LASTING_FRAMES = 45  # three seconds or more, which a reaching arm does not last

_Steps = Generator[None, Frame, float]


class Dial(Protocol):
    """A camera's exposure as one number, in proportion to the light gathered."""

    def automatic(self) -> None: ...
    def reading(self) -> float: ...
    def hold(self, amount: float) -> None: ...


class Exposure:
    """Shown every frame, it turns the dial. It never waits, so frames keep coming while it works."""

    def __init__(self, dial: Dial) -> None:
        self._dial = dial
        self.restart()

    def restart(self) -> None:
        self.settled = False
        self._steps = self._run()
        next(self._steps)

    def see(self, frame: Frame) -> None:
        self._steps.send(frame)

    def _run(self) -> _Steps:
        while True:
            self.settled = False
            white = yield from self._meter()
            self.settled = True
            yield from _until_changed(white)

    def _meter(self) -> _Steps:
        self._dial.automatic()
        white = yield from _white_after(AUTOMATIC_FRAMES)
        amount = automatic = self._dial.reading()
        # Never brighter than automatic: with no card down yet, the brightest thing in view is the cloth.
        goal = min(white, WHITE)
        for _ in range(CORRECTIONS):
            amount = max(amount * (0.5 if white >= CLIPPED else (goal / white) ** GAMMA), automatic * DARKEST)
            self._dial.hold(amount)
            white = yield from _white_after(CONTROL_FRAMES)
            if abs(white - goal) <= NEAR_ENOUGH * goal:
                break
        if white < DIMMED * goal:  # this camera's dial does not do as it says
            self._dial.automatic()
            white = yield from _white_after(AUTOMATIC_FRAMES)
        return white


def white_level(frame: Frame) -> float:
    """The level, from 1 to 255, of the brightest card-sized part of the picture."""
    return max(1.0, float(np.percentile(frame[::16, ::16, 1], WHITE_PERCENTILE)))


def _white_after(frames: int) -> _Steps:
    for _ in range(frames):
        frame = yield
    return white_level(frame)


def _until_changed(was: float) -> _Steps:
    lasted, white = 0, was
    while lasted < LASTING_FRAMES:
        white = white_level((yield))
        lasted = lasted + 1 if white >= CLIPPED > was or white < DIMMED * was else 0
    return white
