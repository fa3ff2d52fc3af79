"""`replay`: runs recordings through the referee again."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.commands.saving import save
from companion.engine.wording import counted
from companion.errors import Unusable

if TYPE_CHECKING:
    from companion.recording.script import Step
    from companion.ui.screen import Screen


@click.command("replay")
@click.argument("folders", nargs=-1, required=True)
@click.option("--screens", is_flag=True, help="Print each screen, with the line that led to it.")
@click.option("--keep", is_flag=True, help="Save the result as the game of a typed recording that has none.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a recording.")
def command(folders: tuple[str, ...], screens: bool, keep: bool, as_json: bool) -> None:
    """Run recorded frames and presses through the referee again.

    Exits with 1 if a result differs from the recorded game, and with 2 if a recording cannot be read.
    """
    status = 0
    for folder in folders:
        try:
            verdict, text = _replay(folder, screens and not as_json, keep)
        except Unusable as error:
            verdict, text = {"file": folder, "error": str(error)}, str(error)
        status = max(status, 2 if "error" in verdict else int(not verdict["same"]))
        click.echo(json.dumps(verdict) if as_json else text, err="error" in verdict and not as_json)
    raise SystemExit(status)


def _replay(name: str, screens: bool, keep: bool) -> tuple[dict[str, Any], str]:
    from companion.recording import script
    from companion.replay.replaying import replay
    from companion.storage import journal

    def show(step: Step, screen: Screen) -> None:
        if screens:
            click.echo(f"line {step.line}: {screen.text}" + "".join(f" [{key}]" for key in screen.keys if key))

    folder = Path(name)
    folder = folder.parent if folder.name.casefold().startswith(script.STEPS) and os.path.isfile(folder) else folder
    result = replay(folder, show)
    moves = len(result.story)
    verdict: dict[str, Any] = {"file": name, "same": not result.difference, "moves": moves, "story": result.story}
    ending = f"{counted(moves, 'move')}, " + ("as recorded." if result.checked else "with nothing to check by.")
    if result.as_first_release:
        verdict["as_first_release"] = True
        ending += " It was played as version 0.1.0 ran: a line 'hands-free on' holds it to today's box."
    if result.difference:
        verdict |= {"line": result.line, "reason": result.difference}
        ending = f"differs: {result.difference}."
    elif keep and result.lines and not (record := folder / script.RECORD).exists():
        save(record, journal.encode(result.lines))
        ending += f" Saved as {script.RECORD}."
    return verdict, "\n".join((*result.story, f"{name}: {ending}"))
