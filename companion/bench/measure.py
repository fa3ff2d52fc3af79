"""One timed job."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    name: str
    ms: float
    base: str | None = None  # the name of an earlier measure that this one is to be compared with
