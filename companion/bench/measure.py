"""One timed job, and how a job is timed."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    name: str
    ms: float
    base: str | None = None  # the name of an earlier measure that this one is to be compared with


def median_ms(job: Callable[[], object], rounds: int) -> float:
    """By the clock on the wall. A first run, which fills the caches, is not counted."""
    times = []
    for _ in range(rounds + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:]) * 1000
