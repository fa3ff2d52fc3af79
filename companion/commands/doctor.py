from __future__ import annotations

import dataclasses
import json
from pathlib import Path

import click


@click.command("doctor")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file to use.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a check.")
def command(config: Path | None, as_json: bool) -> None:
    """Try each part, and say how to mend it.

    Exits with 1 if a check fails.
    """
    from companion.appliance import doctor
    from companion.storage import settings

    healthy = True
    for finding in doctor.examine(settings.load(config)):
        healthy &= finding.ok
        if as_json:
            click.echo(json.dumps(dataclasses.asdict(finding)))
            continue
        mark = click.style("ok    ", fg="green") if finding.ok else click.style("FAILED", fg="red", bold=True)
        click.echo(f"{mark} {finding.check:<10} {finding.detail}")
        if finding.advice:
            click.echo(f"{'':<17} {finding.advice}")
    raise SystemExit(0 if healthy else 1)
