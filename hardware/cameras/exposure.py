"""Exposes for the white of the cards.

Left alone, a camera exposes for the dark cloth, burns the cards out, and changes its mind whenever a hand passes.
So the exposure is held. It starts as a guess from the whole view, and is corrected on the cards whenever some are read.
Only the pictures are believed: many webcams do not report the exposure that they chose.
"""

from __future__ import annotations

import statistics
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from hardware.cameras.camera import Frame

WHITE_PERCENTILE = 99  # from the tallest mast, one card covers a hundredth of the picture
PAPER_PERCENTILE = 90  # even a court card is a tenth paper
INK_PERCENTILE, BLACK = 99, 0.25  # an ace has a hundredth of ink, and black paper is under this share of its level
CARD_REACH = 0.35  # of a card's long side: a square so far round its centre lies on it
WHITE = 230  # bright, with room left for the card nearest the lamp
DULL = 190  # cards between this and CLIPPED read as well as any, and a change would only unsettle the picture
CLIPPED = 250
NEAR_ENOUGH = 0.12  # of the light
GAMMA = 2.2
# Both are multiples of the automatic exposure. What burns out at the first is a reflection; cards that are still
# dull at the second are dark ones.
DARKEST, BRIGHTEST = 1 / 8, 4
AUTOMATIC_FRAMES = 15  # for the camera's own metering to converge
CONTROL_FRAMES = 7  # for a new exposure to pass through the queued buffers and the sensor
CORRECTIONS = 7
DIMMED = 0.6  # of a level that was set: about a third of the light
LASTING_FRAMES = 45  # three seconds or more, which a reaching arm does not last
LONGEST_MICROSECONDS = 50_000  # a whole number of flickers at both 50 and 60 Hz


class Dial(Protocol):
    """A camera's exposure as one number, in proportion to the light gathered."""

    def automatic(self) -> None: ...

    def guess(self) -> float:
        """An amount to try first."""

    def hold(self, amount: float) -> float:
        """Returns the amount held, which is the nearest that the camera and the lamps allow."""


@dataclass(frozen=True)
class _Levels:
    """How bright a picture is, from 1 to 255: at its brightest card-sized part, and for the most part."""

    white: float
    middle: float

    @classmethod
    def of(cls, frame: Frame) -> _Levels:
        return cls(*np.maximum(1.0, np.percentile(frame[::16, ::16, 1], (WHITE_PERCENTILE, 50))).tolist())


_Steps = Generator[None, Frame, _Levels]


class Exposure:
    """Shown every frame, it turns the dial. It never waits, so frames keep coming while it works."""

    def __init__(self, dial: Dial) -> None:
        self._dial = dial
        self.restart()

    def restart(self) -> None:
        self.settled = False
        self._held = self._automatic = 0.0  # nothing is held while the camera is left to itself
        self._follow(self._search())

    def see(self, frame: Frame) -> None:
        try:
            self._steps.send(frame)
        except StopIteration:
            self.restart()

    def meter(self, white: float) -> None:
        """Takes the white of the cards in the last frame seen, from `card_white`."""
        if not (self.settled and self._held):
            return
        wanted = self._held if DULL <= white < CLIPPED else self._held * _step(white, WHITE)
        if wanted > self._held:
            wanted = max(self._held, min(wanted, BRIGHTEST * self._automatic))
        if wanted != self._held:
            self._held, self.settled = self._dial.hold(wanted), False
        if not (self.settled and self._on_cards):
            self._follow(self._keep(), on_cards=True)

    def _follow(self, steps: _Steps, on_cards: bool = False) -> None:
        self._steps, self._on_cards = steps, on_cards
        next(steps)

    def _search(self) -> _Steps:
        self._dial.automatic()
        automatic = yield from _levels_after(AUTOMATIC_FRAMES)
        goal = min(automatic.white, WHITE)
        wanted, held, now = self._dial.guess(), 0.0, automatic
        for _ in range(CORRECTIONS):
            before, held = held, self._dial.hold(wanted)
            if held == before:
                break
            now = yield from _levels_after(CONTROL_FRAMES)
            self._automatic = held * (automatic.middle / now.middle) ** GAMMA
            # Never brighter than automatic: with no card down yet, the brightest thing in view is the cloth.
            wanted = min(max(held * _step(now.white, goal), DARKEST * self._automatic), self._automatic)
            if abs(wanted - held) <= NEAR_ENOUGH * held:
                break
        if now.white < DIMMED * goal or DIMMED * now.middle > automatic.middle:  # this dial does not do as it says
            self._dial.automatic()
            yield from _levels_after(AUTOMATIC_FRAMES)
        else:
            self._held = held
        return (yield from self._keep())

    def _keep(self) -> _Steps:
        """Ends when the light has changed and stayed so."""
        was = now = yield from _levels_after(1 if self.settled else CONTROL_FRAMES)
        self.settled, lasted = True, 0
        while lasted < LASTING_FRAMES:
            now = _Levels.of((yield))
            changed = not DIMMED < now.middle / was.middle < 1 / DIMMED
            # Until a card has been read, whatever burns out may be one. After that it is glare.
            burnt = not self._on_cards and now.white >= CLIPPED > was.white
            lasted = lasted + 1 if changed or burnt else 0
        return now


def white_level(frame: Frame) -> float:
    """The level, from 1 to 255, of the brightest card-sized part of the picture."""
    return _Levels.of(frame).white


def card_white(frame: Frame, cards: Iterable[tuple[float, float, float]]) -> float | None:
    """The level of the paper of these cards, each a centre and a long side. Glare on one of them does not count."""
    whites = []
    for x, y, size in cards:
        reach = CARD_REACH * size
        rows, columns = (slice(max(0, int(centre - reach)), max(0, int(centre + reach)), 4) for centre in (y, x))
        if (face := frame[rows, columns]).size:
            whites.append(max(1.0, _white_of(face)))
    return statistics.median_low(whites) if whites else None


def _white_of(face: Frame) -> float:
    """A black card's is its ink, in whichever channel that is brightest."""
    most, paper = np.percentile(face[..., 1], (50, PAPER_PERCENTILE)).tolist()
    ink = float(np.percentile(face.max(axis=2), INK_PERCENTILE))
    return ink if most < BLACK * ink else paper


def flicker_free(microseconds: float, mains_hz: int) -> float:
    """The longest time up to this one that draws no bands. Under one flicker there is none, so it stays as it is."""
    flicker = flicker_microseconds(mains_hz)
    time = min(microseconds, LONGEST_MICROSECONDS)
    return time - time % flicker if time > flicker else time


def flicker_microseconds(mains_hz: int) -> int:
    return round(1e6 / (2 * mains_hz))  # lamps flicker twice a cycle


def _step(white: float, goal: float) -> float:
    """What to multiply the light by. A burnt-out white does not say by how much it is over."""
    return 0.5 if white >= CLIPPED else (goal / white) ** GAMMA


def _levels_after(frames: int) -> _Steps:
    for _ in range(frames):
        frame = yield
    return _Levels.of(frame)
