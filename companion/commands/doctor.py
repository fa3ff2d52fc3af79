from __future__ import annotations

import dataclasses
import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.errors import Unusable, cause_of

if TYPE_CHECKING:
    from companion.appliance.doctor import Finding
    from companion.storage.settings import Settings


@click.command("doctor")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file to use.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a check.")
@click.option("--report", type=click.Path(path_type=Path), metavar="FILE", help="Also write a file for a bug report.")
def command(config: Path | None, as_json: bool, report: Path | None) -> None:
    """Try each part, and say how to mend it.

    Exits with 1 if a check fails.
    """
    from companion.appliance import doctor
    from companion.storage.settings.fallback import load_anyway

    settings, mistake = load_anyway(config)
    if mistake:
        sentence = f"{settings.source}: {mistake.sentence}"
        if as_json:
            click.echo(_json(doctor.Finding("settings", False, "Mend the file, and run this again.", sentence)))
        if report:
            _write(report, settings, [doctor.Finding("settings", False, "Those above stand in for them.", sentence)])
        raise Unusable(sentence)
    findings = []
    for finding in doctor.examine(settings):
        findings.append(finding)
        click.echo(_json(finding) if as_json else _words(finding))
    if report:
        _write(report, settings, findings)
    raise SystemExit(0 if all(finding.ok for finding in findings) else 1)


def _json(finding: Finding) -> str:
    return json.dumps(dataclasses.asdict(finding))


def _words(finding: Finding) -> str:
    mark = click.style("ok    ", fg="green") if finding.ok else click.style("FAILED", fg="red", bold=True)
    return f"{mark} {finding.check:<10} {finding.detail}" + (f"\n{'':<17} {finding.advice}" if finding.advice else "")


def _write(file: Path, settings: Settings, findings: list[Finding]) -> None:
    from companion.appliance.report import HEADING, report

    try:
        if file.is_file() and file.stat().st_size and not file.read_bytes().startswith(HEADING.encode()):
            raise Unusable(f"{file}: exists and is no report, so it was left alone; name another file.")
        file.write_text(report(settings, findings), "utf-8", "backslashreplace", newline="\n")
    except OSError as error:
        raise Unusable(f"{file}: cannot be written: {cause_of(error)}.") from None
    click.echo(f"The report is in {file}.", err=True)
