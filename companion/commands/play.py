from __future__ import annotations

import sys
from pathlib import Path

import click


@click.command("play")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file.")
@click.option(
    "--record", is_flag=False, flag_value="", metavar="[FOLDER]", help="Keep a recording, which replay can run."
)
@click.option("--no-browser", is_flag=True, help="On a laptop, only print the handset's address.")
def command(config: Path | None, record: str | None, no_browser: bool) -> None:
    """Referee real games: on the box, or on a laptop with a webcam."""
    from companion.appliance import running
    from companion.recording.shelf import usable_folder

    recordings = usable_folder(Path(record)) if record else record is not None
    running.play(config, recordings, click.echo, browse=not no_browser and sys.stdout.isatty())
