"""`teach`: makes a taught set from one picture of each face."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.commands.saving import save
from companion.engine.wording import counted
from companion.errors import Unusable
from companion.storage.sets import read_set
from vision.faces.stored import MOST_FACES, begins_like_a_set, packed

if TYPE_CHECKING:
    import numpy as np

    from vision.faces.face import Face

LONG_SIDE = 600  # pixels to which a picture is reduced as it is read
SMALLEST = 48  # pixels of a card's long side, under which no number on it is legible
REMEDY = "lay each card alone on a plain table of another colour, with room all round it"


@click.command("teach")
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.argument("name", metavar="FILE", type=click.Path(readable=False))
def command(folder: Path, name: str) -> None:
    """Make a set of cards for scan --set.

    FOLDER holds one picture of each face, named for it, such as red-5.jpg. Each is cut to its card, or shows it alone
    on a table. The set is saved as FILE.
    """
    from vision.faces.known import Known

    paths = _pictures(folder)
    file = _place(name)
    faces = _faces(paths)
    known = Known(faces)
    if blank := known.blank():
        raise Unusable(f"{paths[blank[0]]} shows too little print to know a card by.")
    if alike := known.alike():
        one, other = (paths[face] for face in alike[0])
        raise Unusable(f"{one} and {other} are too alike to tell apart: keep one picture of each face.")
    save(file, packed([face.encoded() for face in faces]))
    click.echo(f"{click.format_filename(file)}: {counted(len(faces), 'face')}")


def _pictures(folder: Path) -> dict[str, Path]:
    from vision.pictures import under

    if not os.path.isdir(folder):
        raise Unusable(f"{folder} is not a folder: teach takes a folder with one picture of each face.")
    paths: dict[str, Path] = {}
    for path in under(folder):
        if (first := paths.setdefault(click.format_filename(path.stem), path)) != path:
            raise Unusable(f"{first} and {path} are named for the same card: keep one picture of each face.")
        if len(paths) > MOST_FACES:
            raise Unusable(f"{folder} holds more than {MOST_FACES} pictures, which is the most in a set.")
    if not paths:
        raise Unusable(f"{folder} holds no pictures: it needs one of each face, named for its card.")
    # A phone's sidecars share their picture's name.
    others = (path for path in sorted(folder.glob("[!.]*")) if click.format_filename(path.stem) not in paths)
    if left := [click.format_filename(path.name) for path in others if path.is_file()]:
        click.echo(f"Left out, as no picture in a format that is read: {', '.join(left)}.", err=True)
    return paths


def _place(name: str) -> Path:
    """A shell's pattern may put any file where FILE was meant to be."""
    file = Path(name)
    if name.endswith(os.sep):
        raise Unusable(f"{name} names a folder: a set is one file, such as {file / 'mine.set'}.")
    if os.path.exists(file) and not (file.is_file() and _is_set_or_empty(file)):
        raise Unusable(f"{file} is no taught set, and is not to be written over: name another file.")
    return file


def _is_set_or_empty(file: Path) -> bool:
    try:
        return not file.stat().st_size or bool(read_set(file))
    except Unusable:
        return file.suffix == ".set" and _starts_like_a_set(file)


def _starts_like_a_set(file: Path) -> bool:
    """As a damaged one does. Other programs have files with this ending too."""
    with suppress(OSError), file.open("rb") as stream:
        return begins_like_a_set(stream.read(64))
    return False


def _faces(paths: dict[str, Path]) -> list[Face]:
    from vision.faces.face import Face
    from vision.faces.photos import Uncut, cards_in

    try:
        cards = cards_in({name: _picture(path) for name, path in paths.items()})
    except Uncut as error:
        raise Unusable(f"{paths[error.name]} {error}: {REMEDY}.") from None
    for name in cards.doubtful[:1]:
        doubt = f"{paths[name]} and others show no card's whole edge, and are taken for the cards themselves"
        click.echo(f"{doubt}. If they are not cut to their cards, {REMEDY}.", err=True)
    return [Face.of(name, picture) for name, picture in cards.pictures.items()]


def _picture(path: Path) -> np.ndarray:
    from vision.pictures import PictureError, load

    try:
        picture = load(path, LONG_SIDE)
    except PictureError as error:
        raise Unusable(str(error)) from None
    if max(picture.shape[:2]) < SMALLEST:
        raise Unusable(f"{path} is too small: a card must be at least {SMALLEST} pixels tall.")
    return picture
