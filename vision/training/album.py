"""The rendered scenes on disk. They are rendered once, in volumes, so that an interrupted run loses little."""

from __future__ import annotations

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from vision.training import scenes
from vision.training.art import Art, gather
from vision.training.scenes import Shot

VOLUME = 500  # scenes


def render(work: Path, count: int, workers: int) -> None:
    (work / "scenes").mkdir(parents=True, exist_ok=True)
    missing = [first for first in range(0, count, VOLUME) if not _volume(work, first).exists()]
    if missing:
        art = gather(work / "art")
        with ProcessPoolExecutor(workers) as pool:
            for first in pool.map(partial(_render_volume, art, work), missing):
                print(f"rendered {first + VOLUME} of {count} scenes", flush=True)


def load(work: Path, count: int) -> list[Shot]:
    return [shot for first in range(0, count, VOLUME) for shot in pickle.loads(_volume(work, first).read_bytes())]


def _volume(work: Path, first: int) -> Path:
    return work / "scenes" / f"{first:06}.pickle"


def _render_volume(art: Art, work: Path, first: int) -> int:
    cv2.setNumThreads(1)
    draft = _volume(work, first).with_suffix(".part")
    draft.write_bytes(pickle.dumps([scenes.shot(art, seed) for seed in range(first, first + VOLUME)]))
    draft.replace(_volume(work, first))
    return first
