"""The time that a job took, and how it is printed."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import click

Times: TypeAlias = Iterator[float]  # a job, as an endless series of the milliseconds that it takes


@dataclass(frozen=True)
class Measure:
    """The median time of one job."""

    name: str
    ms: float
    base: str | None = None  # the name of an earlier measure that this one is to be compared with


def report(measures: Iterable[Measure], as_json: bool) -> None:
    earlier: dict[str, float] = {}
    for measure in measures:
        earlier[measure.name] = measure.ms
        entry: dict[str, object] = {"measure": measure.name, "ms": round(measure.ms, 2)}
        line = f"{measure.name:<44}{measure.ms:9.2f} ms"
        if measure.base:
            ratio = measure.ms / earlier[measure.base]
            entry |= {"ratio": round(ratio, 4), "of": measure.base}
            line += f"{ratio:8.3f} × {measure.base}"
        click.echo(json.dumps(entry) if as_json else line)
