"""`scan`: reads the cards and tags in pictures."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.errors import Unusable

if TYPE_CHECKING:
    from vision.scanner import Scan
    from vision.scene import Sighting

HEIGHTS = (30, 10_000)  # pixels: nothing is legible on a smaller card, and no picture holds a larger one


@click.command("scan")
@click.argument("paths", nargs=-1, required=True, metavar="PICTURE_OR_FOLDER...", type=click.Path(readable=False))
@click.option("--annotate", metavar="DIR", type=click.Path(path_type=Path), help="Save marked copies in this folder.")
@click.option("--card-height", metavar="PX", type=float, help="A card's long side. Much faster than trying every size.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a picture.")
def command(paths: Sequence[str], annotate: Path | None, card_height: float | None, as_json: bool) -> None:
    """Read the cards and tags in pictures.

    Takes JPEG, PNG, HEIC, AVIF, WebP, BMP, TIFF and GIF, and searches folders at any depth.
    """
    if card_height is not None and not (math.isfinite(card_height) and HEIGHTS[0] <= card_height <= HEIGHTS[1]):
        raise Unusable(f"--card-height must be from {HEIGHTS[0]} to {HEIGHTS[1]} pixels, not {card_height:g}.")
    from vision.pictures import PictureError, read
    from vision.scanner import Album, Scanner

    files = list(_files(paths, annotate))
    album = Album(annotate) if annotate else None
    scanner, errors = Scanner(card_height), []
    for number, file in enumerate(files, 1):
        _progress(f"{number}/{len(files)}" if len(files) > 1 else "")
        try:
            photo = read(file)
            scan = scanner.scan(photo.frame, photo.scale)
        except PictureError as error:
            errors.append(str(error))
            line = json.dumps({"file": file, "error": str(error)}) if as_json else str(error)
        else:
            line = json.dumps(_entry(file, scan)) if as_json else f"{file}: {_words(scan)}"
            try:
                if album:
                    album.add(Path(file), photo, scan)
            except OSError as error:
                raise Unusable(f"{annotate} cannot be written to: {(error.strerror or 'it failed').lower()}.") from None
        _progress("")
        if as_json or len(files) > 1 or not errors:
            click.echo(line.encode(errors="replace").decode())
    if scanner.fault:
        click.echo(scanner.fault, err=True)
    if errors:
        raise Unusable(errors[0] if len(errors) == 1 else f"{len(errors)} of {len(files)} files could not be read.")


def _files(paths: Sequence[str], annotate: Path | None) -> Iterator[str]:
    from vision.pictures import under

    for path in paths:
        if not Path(path).is_dir():
            yield path
            continue
        found = list(under(Path(path)))
        # Marked copies from an earlier run are not pictures to read.
        if annotate and Path(path).resolve() in annotate.resolve().parents:
            found = [file for file in found if annotate.resolve() not in file.resolve().parents]
        # A folder without pictures stands for itself, and gets its error line.
        yield from [str(file) for file in found] or [path]


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\033[K{text}", err=True, nl=False)


def _entry(file: str, scan: Scan) -> dict[str, object]:
    def placed(key: str, seen: Sighting) -> dict[str, object]:
        # Rounded down, so that an unsure card never shows the confidence of a sure one.
        confidence = math.floor(seen.confidence * 1000) / 1000
        return {key: seen.label, "confidence": confidence, "x": round(seen.x), "y": round(seen.y)}

    return {
        "file": file,
        "cards": [placed("card", card) for card in scan.cards],
        "unsure": [placed("card", card) for card in scan.unsure],
        "tags": [placed("tag", tag) for tag in scan.tags],
        "ms": round(scan.ms, 2),
    }


def _words(scan: Scan) -> str:
    lists = {"": scan.cards, "unsure: ": scan.unsure, "tags: ": scan.tags}
    parts = [title + " ".join(seen.label for seen in found) for title, found in lists.items() if found]
    return "; ".join(parts) or "no cards"
