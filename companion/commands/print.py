"""`print`: the rules, and whatever else the games have on paper."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from companion.commands.saving import save
from companion.engine.game import Game
from companion.errors import Unusable
from companion.games import GAMES
from companion.printing.part import printing_of

RULES = "rules"
PRINTOUTS = [each for game in GAMES.values() for each in printing_of(game).printouts.items()]
KINDS = list(dict.fromkeys(kind for kind, _ in PRINTOUTS))
HELP = f"Make a PDF of the {', the '.join(KINDS)} or the rules.\n\n" + " ".join(each.about for _, each in PRINTOUTS)


@click.command("print", help=HELP)
@click.argument("what", type=click.Choice([*KINDS, RULES], case_sensitive=False))
@click.argument("file", metavar="FILE.pdf", type=Path)
@click.option("--game", type=click.Choice(list(GAMES)), help="Print for this game alone.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--config", metavar="FILE", type=Path, help="The settings file whose house rules go on the rules.")
def command(what: str, file: Path, game: str | None, paper: str, config: Path | None) -> None:
    # Also keeps a slip of the hand from overwriting a record or a settings file.
    if file.suffix.lower() != ".pdf":
        raise Unusable(f"{file}: the name must end in .pdf.")
    if not file.parent.exists():
        raise Unusable(f"{file} cannot be written: its folder does not exist.")
    games = [GAMES[game]] if game else list(GAMES.values())
    pdf, next_step = _rules(games, paper, config) if what == RULES else _printout(games, what, paper)
    save(file, pdf)
    click.echo(f"Wrote {file}. {next_step}")


def _printout(games: list[Game[Any, Any]], what: str, paper: str) -> tuple[bytes, str]:
    """That of the first game which has one."""
    for game in games:
        if printout := printing_of(game).printouts.get(what):
            return printout.make(paper), printout.next_step
    raise Unusable(f"{games[0].title} has no {what} to print.")


def _rules(games: list[Game[Any, Any]], paper: str, config: Path | None) -> tuple[bytes, str]:
    from companion.printing.rulebook import rulebook_of
    from companion.printing.rules import rules
    from companion.storage import settings
    from companion.storage.store import Store

    left_out = [f"{game.title} has no rule book to print." for game in games if not rulebook_of(game)]
    if len(left_out) == len(games):
        raise Unusable(left_out[0])
    loaded = settings.load(config)
    house_rules = Store(settings.played_in(loaded), loaded.house_rules).all_house_rules()
    pdf = rules([game for game in games if rulebook_of(game)], paper, house_rules)
    return pdf, " ".join(["It has one sheet a game, with the house rules in force, and cards to cut out.", *left_out])
