from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

import click

from companion.errors import Unusable

NEXT_STEP = {
    "deck": "Print it at 100% on both sides, turned on the long edge, and check the ruler.",
    "stickers": "Print it at 100% on one side of matt label paper, and check the ruler.",
    "rules": "It has one sheet a game, with the house rules in force.",
}


@click.command("print")
@click.argument("what", type=click.Choice(list(NEXT_STEP), case_sensitive=False))
@click.argument("file", metavar="FILE.pdf", type=Path)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--config", metavar="FILE", type=Path, help="The settings file whose house rules go on the rules.")
def command(what: str, file: Path, paper: str, config: Path | None) -> None:
    """Make a PDF of the deck, the stickers or the rules.

    The deck is a whole Jolly & Roger set to cut out; the stickers tag the sleeves of the boxed game.
    """
    # Also keeps a slip of the hand from overwriting a record or a settings file.
    if file.suffix.lower() != ".pdf":
        raise Unusable(f"{file}: the name must end in .pdf.")
    _save(file, _make(what, paper, config))
    click.echo(f"Wrote {file}. {NEXT_STEP[what]}")


def _make(what: str, paper: str, config: Path | None) -> bytes:
    from companion.games.jolly_roger.printing import sheets
    from companion.printing import rules
    from companion.storage import settings
    from companion.storage.store import Store

    if what == "rules":
        loaded = settings.load(config)
        return rules.rules(paper, Store(settings.played_in(loaded), loaded.house_rules).all_house_rules())
    return sheets.deck(paper) if what == "deck" else sheets.stickers(paper)


def _save(file: Path, pdf: bytes) -> None:
    """Whole or not at all, so that a full disk does not cost the copy that was there."""
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".companion-{os.getpid()}.draft")
    try:
        # Renaming over a read-only file would succeed.
        if target.exists() and not os.access(target, os.W_OK):
            raise Unusable(f"{file} cannot be written: it is read-only.")
        draft.write_bytes(pdf)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else str(error.strerror).lower()
        raise Unusable(f"{file} cannot be written: {cause}.") from error
