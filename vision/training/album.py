"""Rendered pictures on disk. They are rendered once, in volumes, so that an interrupted run loses little."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import cv2

from vision.training.art import Art, gather

VOLUME = 500  # pictures

Rendered = TypeVar("Rendered")


@dataclass(frozen=True)
class Renders(Generic[Rendered]):
    """So many pictures of one kind, each of which follows from its seed."""

    work: Path
    make: Callable[[Art, int], Rendered]
    count: int

    def render(self, workers: int) -> None:
        self._volume(0).parent.mkdir(parents=True, exist_ok=True)
        if missing := [first for first in range(0, self.count, VOLUME) if not self._volume(first).exists()]:
            art = gather(self.work / "art")
            with ProcessPoolExecutor(workers) as pool:
                for first in pool.map(partial(self._render_volume, art), missing):
                    print(f"rendered {first + VOLUME} of {self.count} pictures", flush=True)

    def load(self) -> list[Rendered]:
        volumes = map(self._volume, range(0, self.count, VOLUME))
        return [picture for volume in volumes for picture in pickle.loads(volume.read_bytes())]

    def _volume(self, first: int) -> Path:
        return self.work / f"{self.make.__name__}s" / f"{first:06}.pickle"

    def _render_volume(self, art: Art, first: int) -> int:
        cv2.setNumThreads(1)
        draft = self._volume(first).with_suffix(".part")
        draft.write_bytes(pickle.dumps([self.make(art, seed) for seed in range(first, first + VOLUME)]))
        draft.replace(self._volume(first))
        return first
