"""`teach`: makes a taught set from one picture of each face."""

from __future__ import annotations

import os
import statistics
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.errors import Unusable
from companion.storage import files
from companion.storage.sets import read_set
from vision.faces.stored import MOST_FACES, begins_like_a_set, packed

if TYPE_CHECKING:
    import numpy as np

    from vision.faces.face import Face

LONG_SIDE = 600  # pixels to which a picture is reduced as it is read
SMALLEST = 48  # pixels of a card's long side, under which no number on it is legible
EMBLEM = 0.2  # of the room that the other cards take in their pictures: a smaller shape is only printed on one


@click.command("teach")
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def command(folder: Path, file: Path) -> None:
    """Make a set of cards for scan --set.

    FOLDER holds one picture of each face, cut to the card and named for it, such as red-5.jpg. The set is saved as
    FILE.
    """
    from vision.faces.known import Known

    paths = _pictures(folder)
    _check_place(file)
    faces = _faces(paths)
    known = Known(faces)
    if blank := known.blank():
        raise Unusable(f"{paths[blank[0]]} shows too little print to know a card by.")
    if alike := known.alike():
        one, other = (paths[name] for name in alike[0])
        raise Unusable(f"{one} and {other} are too alike to tell apart: keep one picture of each face.")
    try:
        files.replace(file, packed([face.encoded() for face in faces]), files.PUBLIC)
    except OSError as error:
        raise Unusable(f"{file} cannot be written: {(error.strerror or 'it failed').lower()}.") from None
    click.echo(f"{click.format_filename(file)}: {len(faces)} face{'s' * (len(faces) != 1)}")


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
    return paths


def _check_place(file: Path) -> None:
    """A shell's pattern may put any file where FILE was meant to be."""
    if os.path.exists(file) and not (file.is_file() and _is_set_or_empty(file)):
        raise Unusable(f"{file} is no taught set, and is not to be written over: name another file.")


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
    """Cut from the table if most pictures have one round their card. In a few, that is a frame in the print."""
    from vision.faces.face import Face
    from vision.faces.rows import cut_out

    pictures = {name: _picture(path) for name, path in paths.items()}
    cuts = {name: cut for name, picture in pictures.items() if (cut := cut_out(picture))}
    shares = [cut.share for cut in cuts.values() if cut.on_bare_ground or cut.askew]
    if 2 * len(shares) <= len(pictures):
        return [Face.of(name, picture) for name, picture in pictures.items()]
    for name, path in paths.items():
        if not (cut := cuts.get(name)) or not (cut.on_bare_ground or cut.share > EMBLEM * statistics.median(shares)):
            raise Unusable(f"{path} does not show one whole card with table all round it, as the others do.")
    return [Face.of(name, cut.pixels) for name, cut in cuts.items()]


def _picture(path: Path) -> np.ndarray:
    from vision.pictures import PictureError, load

    try:
        picture = load(path, LONG_SIDE)
    except PictureError as error:
        raise Unusable(str(error)) from None
    if max(picture.shape[:2]) < SMALLEST:
        raise Unusable(f"{path} is too small: a card must be at least {SMALLEST} pixels tall.")
    return picture
