"""The `companion` command. Each subcommand is imported only when it is wanted, so that `play` starts quickly."""

from __future__ import annotations

import codecs
import errno
import io
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from companion.errors import Unusable, cause_of
from companion.games import GAMES

COMMANDS = ("demo", "play", "scan", "teach", "check", "replay", "print", "doctor", "bench", "blank")
UNUSABLE = 2
FULL = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
*_OTHERS, _LAST = (game.title for game in GAMES.values())
HELP = f"A referee for {', '.join(_OTHERS)} and {_LAST}, played with real cards."


class Commands(click.Group):
    """Finds each command in the file of its name, and turns unusable input into its sentence and exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"companion.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Unusable as error:
            click.echo(error, err=True)
            ctx.exit(UNUSABLE)
        except OSError as error:
            if isinstance(error, BrokenPipeError) or not (error.filename or error.errno in FULL):
                raise
            click.echo(f"{error.filename or 'The output'}: {cause_of(error)}.", err=True)
            with suppress(OSError):
                sys.stdout.close()  # or Python would try again as it ends, and change the exit status
            ctx.exit(UNUSABLE)


@click.group(cls=Commands, name="companion", help=HELP, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pirate-companion", prog_name="companion")
def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("spelt", _spelt)
        sys.stdout.reconfigure(errors="spelt")


def _spelt(error: UnicodeError) -> tuple[str, int]:
    """For a terminal that lacks them: suits as a record spells them, and other letters as escapes."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(str.maketrans("♠♥♦♣", "SHDC"))
    return lacking.encode("ascii", "backslashreplace").decode(), error.end
