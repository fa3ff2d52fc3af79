"""`scan`: reads the cards and tags in pictures."""

from __future__ import annotations

import json
import math
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict

from companion.errors import Unusable, cause_of
from companion.storage.sets import read_set

if TYPE_CHECKING:
    from companion.commands.album import Album
    from vision.faces.face import Face
    from vision.pictures import Photo
    from vision.scanner import Scan, Scanner
    from vision.scene import Sighting

HEIGHTS = (30, 10_000)  # pixels: nothing is legible on a smaller card, and no picture holds a larger one


@click.command("scan")
@click.argument("paths", nargs=-1, required=True, metavar="FILE_OR_FOLDER...", type=click.Path(readable=False))
@click.option("--annotate", metavar="DIR", type=click.Path(path_type=Path), help="Save marked copies in this folder.")
@click.option("--card-height", metavar="PX", type=float, help="A card's long side. Much faster than trying every size.")
@click.option("--set", "taught", metavar="FILE", type=click.Path(path_type=Path), help="Read a set that teach made.")
@click.option("--pile", is_flag=True, help="Take each picture for one heap, and say which card is on top.")
@click.option("--hands", is_flag=True, help="Say where hands lie over the table.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a picture.")
def command(
    paths: Sequence[str],
    annotate: Path | None,
    card_height: float | None,
    taught: Path | None,
    pile: bool,
    hands: bool,
    as_json: bool,
) -> None:
    """Read the cards and tags in pictures and videos.

    Takes JPEG, PNG, HEIC, AVIF, WebP, BMP, TIFF and GIF, and searches folders at any depth. A video (MP4, MOV, WebM,
    MKV or AVI) gives a row for each time that the table comes to rest. A folder's videos are read only if it has no
    pictures.
    """
    if card_height is not None and not (math.isfinite(card_height) and HEIGHTS[0] <= card_height <= HEIGHTS[1]):
        raise Unusable(f"--card-height must be from {HEIGHTS[0]} to {HEIGHTS[1]} pixels, not {card_height:g}.")
    from companion.commands.album import Album
    from vision.pictures import PictureError
    from vision.scanner import Scanner

    files = list(_files(paths, annotate))
    album = Album(annotate) if annotate else None
    scanner, errors = Scanner(card_height, pile, hands, _faces(taught) if taught else ()), []
    for number, file in enumerate(files, 1):
        try:
            for seconds, photo, scan in _scans(scanner, file, f"{number}/{len(files)} " * (len(files) > 1)):
                entry = _entry(file, seconds, scan, pile, hands)
                if album:
                    _keep(album, Path(file), photo, scan)
                _say(json.dumps(entry) if as_json else _words(entry))
        except PictureError as error:
            errors.append(str(error))
            if as_json or len(files) > 1:
                _say(json.dumps({"file": file, "error": str(error)}) if as_json else str(error))
    _progress("")
    if scanner.fault:
        click.echo(scanner.fault, err=True)
    if errors:
        raise Unusable(errors[0] if len(errors) == 1 else f"{len(errors)} of {len(files)} files could not be read.")


def _faces(file: Path) -> list[Face]:
    from vision.faces.face import Face
    from vision.faces.stored import SetError

    try:
        return [Face.decoded(face) for face in read_set(file)]
    except SetError as error:
        raise Unusable(f"{file} {error}.") from None


def _scans(scanner: Scanner, file: str, count: str) -> Iterator[tuple[float | None, Photo, Scan]]:
    """Of a picture; or of a video's rests, each with its time."""
    from vision import videos
    from vision.pictures import Photo, PictureError, read

    _progress(count)
    if not videos.is_video(file):
        photo = read(file)
        yield None, photo, scanner.scan(photo.frame, photo.scale)
        return
    video, rest = videos.Video(file), None

    def moments() -> Iterator[videos.Moment]:
        for moment in video.moments(videos.GLANCE):
            _progress(f"{count}{moment.seconds:.0f} of {video.seconds:.0f} seconds")
            yield moment

    for rest, scan in scanner.follow(videos.rests(moments())):
        yield rest.seconds, Photo(rest.frame, 1.0), scan
    if rest is None:
        raise PictureError(f"{file} never shows a table at rest: every frame differs. Is the camera fixed?")


def _keep(album: Album, file: Path, photo: Photo, scan: Scan) -> None:
    try:
        album.add(file, photo, scan)
    except OSError as error:
        raise Unusable(f"{album.folder} cannot be written to: {cause_of(error)}.") from None


def _files(paths: Sequence[str], annotate: Path | None) -> Iterator[str]:
    from companion.commands.album import ENDING
    from vision.pictures import SUFFIXES, VIDEO_SUFFIXES, starts_like_a_picture, under

    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        found = list(under(Path(path), SUFFIXES | VIDEO_SUFFIXES))
        # Marked copies from an earlier run are not pictures to read.
        if annotate:
            found = [it for it in found if not (it.name.endswith(ENDING) and it.parent.resolve() == annotate.resolve())]
        pictures = [file for file in found if file.suffix.lower() not in VIDEO_SUFFIXES or starts_like_a_picture(file)]
        # A phone keeps a short video beside each live photograph, which is not missed.
        stems = {file.with_suffix("") for file in pictures}
        if pictures and (left := [file for file in found if file.with_suffix("") not in stems]):
            others = f" and {len(left) - 1} more" * (len(left) > 1)
            click.echo(f"Left out {left[0]}{others}: beside pictures, a video is read only if you name it.", err=True)
        # A folder with neither stands for itself, and gets its error line.
        yield from [str(file) for file in pictures or found] or [path]


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\033[K{text}", err=True, nl=False)


def _say(line: str) -> None:
    _progress("")
    click.echo(line.encode(errors="replace").decode())


def _entry(file: str, seconds: float | None, scan: Scan, pile: bool, hands: bool) -> dict[str, Any]:
    def placed(key: str, seen: Sighting) -> dict[str, object]:
        # Rounded down, so that an unsure card never shows the confidence of a sure one.
        confidence = math.floor(seen.confidence * 1000) / 1000
        return {key: seen.label, "confidence": confidence, "x": round(seen.x), "y": round(seen.y)}

    regions = [{side: round(edge) for side, edge in asdict(hand).items()} for hand in scan.hands]
    return {
        "file": file,
        **({} if seconds is None else {"seconds": round(seconds, 2)}),
        "cards": [placed("card", card) for card in scan.cards],
        "unsure": [placed("card", card) for card in scan.unsure],
        "tags": [placed("tag", tag) for tag in scan.tags],
        "mirrored": scan.mirrored,
        **({"top": scan.top and scan.top.label} if pile else {}),
        **({"hands": regions} if hands else {}),
        "ms": round(scan.ms, 2),
    }


def _words(entry: dict[str, Any]) -> str:
    lists = (("", "cards", "card"), ("unsure: ", "unsure", "card"), ("tags: ", "tags", "tag"))
    parts = [title + " ".join(seen[name] for seen in entry[key]) for title, key, name in lists if entry[key]]
    parts = (parts or ["no cards"]) + ["mirrored"] * entry["mirrored"]
    parts += [f"top: {entry['top'] or 'unsure'}"] if "top" in entry and (entry["cards"] or entry["unsure"]) else []
    if "hands" in entry:
        parts += ["a hand from {left},{top} to {right},{bottom}".format(**it) for it in entry["hands"]] or ["no hand"]
    when = f" at {entry['seconds']:.1f} s" if "seconds" in entry else ""
    return f"{entry['file']}{when}: {'; '.join(parts)}"
