"""A recording's pictures as frames. Those of a fixed phone are brought to one size, and to lie one way."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from companion.errors import Unusable
from companion.recording.script import Script, Step
from vision import pictures, videos
from vision.shapes import shrunk

if TYPE_CHECKING:
    from companion.recording.picture import Frame

# What the box's camera gives. A phone's picture is shrunk to it; one that the box recorded is left alone.
LONG_SIDE = 2304
# No row of cards is legible in a picture whose short side has fewer pixels.
SHORTEST_SIDE = 64
# By how much rounding may change the proportions of a picture that was only saved smaller.
PROPORTION_SLACK = 0.02
# A sketch is square, so that it can be turned any way, and coarse, so that a nudged phone hardly changes it.
SKETCH_SIDE = 64
FAINTEST_GRAIN = 0.001  # of the light; less is rounding
# A picture is taken to be upside down only if, turned over, it is this like the others, and twice as like as before.
# Pictures of one table correlate by 0.4 or more even with no card in common, and by under 0.1 if one is turned.
CLEAR_LIKENESS = 0.2


class Photographs:
    """Reads every `picture` once at the start, so that a bad one is found before anything is replayed."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._turns: dict[str, int] = {}  # quarter turns anticlockwise
        self._reels: dict[Path, Iterator[videos.Moment]] = {}  # what is left of each video
        steps, shapes, sketches = {}, {}, {}
        self._check_stops()
        for step in script.steps:
            if step.verb == "picture" and (name := step.what) not in steps:
                frame = self._load(step, LONG_SIDE)
                steps[name], shapes[name], sketches[name] = step, frame.shape[:2], _sketch(frame)
        if not shapes:
            return
        ((usual, _),) = Counter(shapes.values()).most_common(1)
        alike = [name for name, shape in shapes.items() if _proportionate(shape, usual)]
        self._shape = max(shapes[name] for name in alike)
        table = _usual([sketches[name] for name in alike])
        for name, shape in shapes.items():
            turns = [turn for turn in range(4) if _proportionate(shape[::-1] if turn % 2 else shape, usual)]
            if not turns:
                cause = f"is {shape[1]}×{shape[0]}, which is another shape than the others' {usual[1]}×{usual[0]}"
                raise script.error(steps[name], f"the picture {name!r} {cause}; leave every picture uncropped")
            self._turns[name] = _best_turn(sketches[name], table, turns)

    def frame(self, step: Step) -> Frame:
        if step.verb != "picture":
            return self._load(step)
        return self._matched(step, self._load(step, LONG_SIDE))

    def is_video(self, step: Step) -> bool:
        return videos.is_video(self._script.picture(step))

    def film(self, step: Step, apart: float) -> Iterator[videos.Moment]:
        """A video's frames, from where an earlier step stopped it."""
        try:
            if (path := self._script.picture(step)) not in self._reels:
                self._reels[path] = videos.Video(path).moments(apart)
            for moment in self._reels[path]:
                yield replace(moment, frame=self._matched(step, _limited(moment.frame)))
                if moment.seconds >= step.until:
                    return
        except pictures.PictureError as error:
            raise self._unusable(step, error) from None

    def _check_stops(self) -> None:
        """Only a video can be stopped, and only further on than before."""
        stops: dict[Path, Step] = {}
        for step in (step for step in self._script.steps if step.verb == "picture"):
            if not self.is_video(step):
                if step.until < math.inf:
                    raise self._script.error(step, f"{step.what!r} is no video, so leave out 'until'")
                continue
            if (last := stops.get(path := self._script.picture(step))) and last.until == math.inf:
                raise self._script.error(step, f"{step.what!r} cannot go on, since line {last.line} ran it to its end")
            if last and step.until < last.until:
                cause = f"cannot go back to {step.until:g} seconds, since line {last.line} ran it to {last.until:g}"
                raise self._script.error(step, f"{step.what!r} {cause}")
            stops[path] = step

    def _matched(self, step: Step, frame: Frame) -> Frame:
        frame = np.ascontiguousarray(np.rot90(frame, self._turns[step.what]))
        return cv2.resize(frame, self._shape[::-1], interpolation=cv2.INTER_CUBIC)

    def _unusable(self, step: Step, error: pictures.PictureError) -> Unusable:
        return self._script.error(step, f"the {step.noun} {step.what!r} is unusable: {str(error).rstrip('.')}")

    def _load(self, step: Step, long_side: int | None = None) -> Frame:
        """Of a video, its first frame."""
        try:
            path = self._script.picture(step)
            if step.verb == "picture" and self.is_video(step):
                frame = _limited(next(videos.Video(path).moments(0)).frame)
            else:
                frame = pictures.load(path, long_side)
        except pictures.PictureError as error:
            raise self._unusable(step, error) from None
        height, width = frame.shape[:2]
        if min(height, width) < SHORTEST_SIDE:
            raise self._script.error(
                step, f"the {step.noun} {step.what!r} is {width}×{height}, too small to show a table"
            )
        return frame


def _limited(frame: Frame) -> Frame:
    return shrunk(frame, min(LONG_SIDE / max(frame.shape), 1))


def _proportionate(shape: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return abs(shape[0] * other[1] / (shape[1] * other[0]) - 1) <= PROPORTION_SLACK


def _sketch(frame: Frame) -> np.ndarray:
    """Where the picture is lighter or darker than its surroundings, so that the table's grain counts as a card does."""
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY).astype(np.float32)
    light = np.log1p(cv2.resize(grey, (SKETCH_SIDE, SKETCH_SIDE), interpolation=cv2.INTER_AREA))
    grain = light - cv2.GaussianBlur(light, (0, 0), 1.5)
    for axis in (0, 1):  # what a whole row or column shares may be a lamp's band, which lies elsewhere in each picture
        grain -= np.median(grain, axis, keepdims=True)
    return np.tanh(grain / FAINTEST_GRAIN)


def _usual(sketches: Sequence[np.ndarray]) -> np.ndarray:
    """The table, the way up that most of these have it."""
    total = np.sum(sketches, axis=0)
    typical = max(sketches, key=lambda sketch: float(np.vdot(sketch, total - sketch)))
    return np.median([np.rot90(sketch, _best_turn(sketch, typical, [0, 2])) for sketch in sketches], axis=0)


def _best_turn(sketch: np.ndarray, table: np.ndarray, turns: list[int]) -> int:
    """A phone that lies flat cannot tell which way is up, so its mark on a picture may be any of the four."""
    scale = np.linalg.norm(sketch) * np.linalg.norm(table) or 1.0
    likeness = {turn: float(np.vdot(np.rot90(sketch, turn), table) / scale) for turn in turns}
    best = max(turns, key=likeness.__getitem__)
    return 0 if 0 in turns and likeness[best] < max(CLEAR_LIKENESS, 2 * likeness[0]) else best
