"""`bench`: times the recogniser and the referee on this machine."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import click

from companion.bench.measure import Measure, Times, report
from companion.errors import Unusable

PARTS = ("reading", "box")


@click.command("bench")
@click.option("--against", metavar="MODEL.onnx", type=click.Path(path_type=Path), help="Time this network too.")
@click.option("--only", type=click.Choice(PARTS), help="Time only the recogniser, or only the buttons and screen.")
@click.option("--rounds", default=6, show_default=True, type=click.IntRange(1, 1000), help="Rounds of four readings.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a measure.")
def command(against: Path | None, only: str | None, rounds: int, as_json: bool) -> None:
    """Time the recogniser and the referee on this machine.

    Each figure is a median. Readings run on one core, and with --against are also given as a share of one pass of the
    other network.
    """
    report(_measures(against, only, rounds), as_json)


def _measures(against: Path | None, only: str | None, rounds: int) -> Iterator[Measure]:
    from companion.bench import box, reading
    from companion.bench.yardstick import one_pass

    yardstick = one_pass(against) if against else None
    if only != "box":
        yield from reading.compared(reading.card_jobs() | _jobs_of_games(), rounds, yardstick)
    if only != "reading":
        yield from box.measures()


def _jobs_of_games() -> dict[str, Times]:
    from companion.bench.part import all_trials

    jobs: dict[str, Times] = {}
    for game, trials in all_trials():
        try:
            jobs.update(trials.readings())
        except Unusable as error:
            click.echo(f"{game.title} is left out. {error}", err=True)
    return jobs
