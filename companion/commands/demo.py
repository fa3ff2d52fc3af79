"""`demo`: simulated players at a rendered table, in the browser or in the terminal."""

from __future__ import annotations

import json
import secrets
import tempfile
from pathlib import Path
from typing import Any

import click

from companion.engine.game import Game
from companion.engine.rules import USUAL_SIZE
from companion.errors import Unusable
from companion.games import GAMES
from companion.recording.shelf import usable_folder

STEEPEST = 50  # degrees of lean
USUAL_GAME = next(iter(GAMES.values()))
SKILLED_GAMES = [game for game in GAMES.values() if game.skilled]
SKILLED_TITLES = " or ".join(game.title for game in SKILLED_GAMES)
SEATS = ", ".join(f"{game.seats_in_words} for {game.title}" for game in GAMES.values())


@click.command("demo")
@click.option("--headless", is_flag=True, help="Narrate in the terminal instead of opening a browser.")
@click.option("--game", type=click.Choice(list(GAMES)), help=f"{USUAL_GAME.title}, unless --skilled is given.")
@click.option("--players", type=int, help=f"{SEATS} (default {USUAL_SIZE}, or the nearest).")
@click.option("--skilled", is_flag=True, help=f"The harder form of {SKILLED_TITLES}.")
@click.option("--taught", is_flag=True, help="The crew first teaches the box its cards. Implies --headless.")
@click.option("--sloppy", is_flag=True, help="A crew that is untidy, forgetful, and fouls.")
@click.option(
    "--lean", metavar="DEGREES", type=float, default=0, help=f"Tilt the camera: 0 (straight down) to {STEEPEST}."
)
@click.option("--games", type=click.IntRange(1), default=1, help="How many to play. More than one implies --headless.")
@click.option("--seed", type=click.IntRange(0), help="The same seed plays the same game; each next game adds one.")
@click.option(
    "--record", is_flag=False, flag_value="", metavar="[FOLDER]", help="Keep a recording, which replay can run."
)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The page's port; a free one by default.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a game. Implies --headless.")
def command(
    headless: bool,
    game: str | None,
    players: int | None,
    skilled: bool,
    taught: bool,
    sloppy: bool,
    lean: float,
    games: int,
    seed: int | None,
    record: str | None,
    port: int,
    no_browser: bool,
    as_json: bool,
) -> None:
    """Watch a simulated crew play, with no hardware."""
    from companion.simulator.part import players_of

    chosen = GAMES[game] if game else SKILLED_GAMES[0] if skilled else USUAL_GAME
    # This refuses a game that has no players, before a page or a folder is made for it.
    if not players_of(chosen).odd_pack and taught:
        raise Unusable(f"{chosen.title} has no simulated cards to teach.")
    players = _seats(chosen, players)
    if skilled and not chosen.skilled:
        raise Unusable(f"--skilled is for {SKILLED_TITLES}.")
    if not 0 <= lean <= STEEPEST:
        raise Unusable(f"--lean must be from 0 to {STEEPEST} degrees, not {lean:g}.")
    shows_off = seed is None  # a seed that was asked for plays the same game on the page as in the terminal
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    recordings = False if record is None else usable_folder(Path(record or tempfile.mkdtemp(prefix="companion-")))
    if not (headless or as_json or taught or games > 1):
        from companion.web import demo
        from companion.web.demo.orders import NewGame

        demo.serve(
            NewGame(chosen.name, players, skilled, sloppy, shows_off), seed, port, not no_browser, recordings, lean
        )
        return

    from companion.simulator.bots import Cast
    from companion.simulator.headless import NAMES, play

    folder = Path(tempfile.mkdtemp(prefix="companion-demo-"))
    narrate = (lambda line: None) if as_json else click.echo
    faultless = True
    for number in range(seed, seed + games):
        cast = Cast(NAMES[:players], number, chosen.skilled if skilled else {}, sloppy, lean, taught=taught)
        report = play(chosen.name, cast, folder / str(number), narrate, recordings)
        click.echo(json.dumps(report) if as_json else _summary(report))
        faults = report["misjudged"] + report["leaks"] + report["fouls"] - report["fouls_caught"]
        faultless &= report["over"] and not faults
    raise SystemExit(0 if faultless else 1)


def _seats(game: Game[Any, Any], wanted: int | None) -> int:
    if wanted is None:
        return game.nearest_size()
    if wanted not in game.seats:
        raise Unusable(f"{game.title} is for {game.seats_in_words} players, not {wanted}.")
    return wanted


def _summary(report: dict[str, Any]) -> str:
    words = {"moves": "move", "presses": "press", "questions": "question"}
    counts = ", ".join(f"{report[many]} {one if report[many] == 1 else many}" for many, one in words.items())
    text = (
        "\nSeed {seed}: {counts}, {misjudged} misjudged, {fouls_caught} of {fouls} fouls caught.\nRecord: {record}\n"
    ).format(counts=counts, **report)
    if report["untellable"]:
        text += f"Wrong moves that no picture and no press could have told: {report['untellable']}.\n"
    text += f"The box named or showed a hidden card {report['leaks']} times.\n" if report["leaks"] else ""
    text += "" if report["over"] else "The game did not finish.\n"
    return text + (f"Recording: {report['recording']}\n" if "recording" in report else "")
