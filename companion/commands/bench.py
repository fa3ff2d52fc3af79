"""`bench`: times the recogniser and the referee on this machine."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from companion.bench.measure import Measure

PARTS = ("reading", "box")


@click.command("bench")
@click.option("--against", metavar="MODEL.onnx", type=click.Path(path_type=Path), help="Time this network too.")
@click.option("--only", type=click.Choice(PARTS), help="Time only the recogniser, or only the buttons and screen.")
@click.option("--rounds", default=6, show_default=True, type=click.IntRange(1, 1000), help="Of four readings each.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a measure.")
def command(against: Path | None, only: str | None, rounds: int, as_json: bool) -> None:
    """Time the recogniser and the referee on this machine.

    Each figure is a median. Readings run on one core, and with --against are also given as a share of one pass of the
    other network.
    """
    report(_measures(against, only, rounds), as_json)


def _measures(against: Path | None, only: str | None, rounds: int) -> Iterator[Measure]:
    from companion.bench import box, reading
    from companion.bench.yardstick import rival

    other = rival(against) if against else None
    if only != "box":
        yield from reading.measures(rounds, other, tags=_reads_tags())
    if only != "reading":
        yield from box.measures()


def _reads_tags() -> bool:
    from vision.tags import TagReader, TagReaderFault

    reader = TagReader()
    try:
        reader.check()
    except TagReaderFault as fault:
        click.echo(f"Jolly & Roger is left out. {fault}", err=True)
        return False
    finally:
        reader.close()
    return True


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
