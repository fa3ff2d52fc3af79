from __future__ import annotations

import json
import secrets
import tempfile
from pathlib import Path
from typing import Any

import click

from companion.errors import Unusable
from companion.games import GAMES
from companion.recording.recorder import usable_folder

DAVY_JONES, JOLLY_ROGER = GAMES


@click.command("demo")
@click.option("--headless", is_flag=True, help="Narrate in the terminal instead of opening a browser.")
@click.option("--game", type=click.Choice(list(GAMES)), help="Davy Jones, unless --skilled is given.")
@click.option("--players", type=int, help="3 to 7 for Davy Jones (default 4).")
@click.option("--skilled", is_flag=True, help="Jolly & Roger with krakens, skeletons and Tortugas.")
@click.option("--sloppy", is_flag=True, help="A crew that is untidy, forgetful, and fouls.")
@click.option("--games", type=click.IntRange(1), default=1, help="How many to play, headless.")
@click.option("--seed", type=click.IntRange(0), help="The same seed plays the same game; each next game adds one.")
@click.option("--record", is_flag=False, flag_value="", metavar="[FOLDER]", help="Keep the judged frames and presses.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="For the page; a free one by default.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a game, headless.")
def command(
    headless: bool,
    game: str | None,
    players: int | None,
    skilled: bool,
    sloppy: bool,
    games: int,
    seed: int | None,
    record: str | None,
    port: int,
    no_browser: bool,
    as_json: bool,
) -> None:
    """Watch a simulated crew play, with no hardware."""
    game = game or (JOLLY_ROGER if skilled else DAVY_JONES)
    seats = GAMES[game].seats
    players = min(4, seats[-1]) if players is None else players
    if players not in seats:
        allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else seats[0]
        raise Unusable(f"{GAMES[game].title} is for {allowed} players, not {players}.")
    if skilled and game != JOLLY_ROGER:
        raise Unusable("--skilled is for Jolly & Roger.")
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    recordings = False if record is None else usable_folder(Path(record or tempfile.mkdtemp(prefix="companion-")))
    if not (headless or as_json):
        from companion.web import demo

        demo.serve(game, players, skilled, sloppy, seed, port, not no_browser, recordings)
        return

    from companion.simulator import headless as table
    from companion.simulator.crew import Cast

    folder = Path(tempfile.mkdtemp(prefix="companion-demo-"))
    faultless = True
    for number in range(seed, seed + games):
        cast = Cast(table.NAMES[:players], number, {"specials": True} if skilled else {}, sloppy)
        report = table.play(
            game, cast, folder / str(number), (lambda line: None) if as_json else click.echo, recordings
        )
        click.echo(json.dumps(report) if as_json else _summary(report))
        faults = report["misjudged"] + report["leaks"] + report["fouls"] - report["fouls_caught"]
        faultless &= report["over"] and not faults
    raise SystemExit(0 if faultless else 1)


def _summary(report: dict[str, Any]) -> str:
    text = (
        "\nSeed {seed}: {moves} moves, {presses} presses, {questions} questions, {misjudged} misjudged, "
        "{fouls_caught} of {fouls} fouls caught.\nRecord: {record}\n"
    ).format(**report)
    if report["untellable"]:
        text += f"Wrong moves that no picture and no press could have told: {report['untellable']}.\n"
    text += f"The box named {report['leaks']} cards that were only held in a hand.\n" if report["leaks"] else ""
    text += "" if report["over"] else "The game did not finish.\n"
    return text + (f"Recording: {report['recording']}\n" if "recording" in report else "")
