"""How well the printed tags read: `python -m companion.games.jolly_roger.measuring.proof`.

The PDFs themselves are rasterised and cut up. The pieces are thrown on a table at any rotation, overlapping as they
fall, and pictured as a Camera Module 3 would from 75 cm. The pictures are rendered: no paper or lens is involved.
The exit status is 1 if a tag is misread, or if under 99% of the uncovered ones are read from a camera in focus.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import click
import cv2
import numpy as np
import pypdfium2
from reportlab.lib.units import mm

from companion.games.jolly_roger.pieces import TAG_MM
from companion.games.jolly_roger.printing import layout, sheets
from companion.games.jolly_roger.printing.layout import Placed
from companion.printing.paper import PAPERS
from vision.scene import Sighting
from vision.tags import NAMES, TagReader

WIDTH, HEIGHT = 2304, 1296
CAMERA_MM = 750
PX_PER_MM = WIDTH / 970
FINE = 3  # the PDF is rasterised this many times finer than the camera sees
MOST_TILT = 8  # degrees: a mast that leans
PIECES_A_PICTURE = 40
INK, PAPER = 45, 225  # grey levels of a home printer's black and white, in good light
TARGET = 0.99  # of uncovered tags, with none misread
NEAR = 5  # pixels between a sighting and the tag that it stands for


@dataclass(frozen=True)
class Conditions:
    """How the camera pictures the table."""

    name: str
    blur: float  # the standard deviation in pixels, on top of the pixel's own width
    noise: float  # the standard deviation in grey levels
    light: float = 1.0
    glare: float = 0.0  # grey levels that a lamp's sheen adds
    due: bool = True  # False for one that is there to show where reading gives out


CONDITIONS = (
    Conditions("sharp", 0.6, 3),
    Conditions("ordinary", 1.0, 5),
    Conditions("soft", 1.5, 6),
    Conditions("dim", 1.0, 6, light=0.35),
    Conditions("overexposed", 1.0, 5, light=1.8),
    Conditions("sheen", 1.0, 5, light=0.7, glare=80),
    Conditions("out of focus", 2.0, 6, due=False),
)


@dataclass(frozen=True)
class Cutout:
    """One piece, cut from a rasterised page."""

    placed: Placed
    picture: np.ndarray  # grey


@dataclass(frozen=True)
class TrueTag:
    """Where a tag truly lies in the picture."""

    name: str
    x: float
    y: float
    uncovered: bool  # the tag and its margin are wholly in view


def cut_out(what: str, paper: str) -> list[Cutout]:
    """Every tagged piece of the deck or the stickers, cut from the PDF."""
    pdf, pages = (sheets.deck(paper), layout.deck()) if what == "deck" else (sheets.stickers(paper), layout.stickers())
    scale, middle = FINE * PX_PER_MM, np.array(PAPERS[paper]) / 2
    cutouts = []
    for rendered, page in zip(pypdfium2.PdfDocument(pdf), pages, strict=True):
        sheet = np.asarray(rendered.render(scale=scale / mm, grayscale=True).to_pil().convert("L"))
        sheet = cv2.blur(cv2.convertScaleAbs(sheet, alpha=(PAPER - INK) / 255, beta=INK), (FINE, FINE))
        for placed in page.pieces:
            if placed.name in NAMES:
                size = round(placed.shape.width * scale), round(placed.shape.height * scale)
                x, y = (middle + np.array([placed.x, placed.y])) * scale
                cutouts.append(Cutout(placed, cv2.getRectSubPix(sheet, size, (x - 0.5, y - 0.5))))
    return cutouts


def photograph(
    cutouts: Sequence[Cutout], conditions: Conditions, rng: np.random.Generator
) -> tuple[np.ndarray, list[TrueTag]]:
    table = _blotches(rng, 40, 0.8, 1.2) * rng.uniform(40, 190)
    picture, on_top = table.astype(np.uint8), np.zeros((HEIGHT, WIDTH), np.uint8)
    camera = _camera(rng)
    poses = [camera @ _thrown(rng) for _ in cutouts]
    for number, (cutout, pose) in enumerate(zip(cutouts, poses, strict=True), 1):
        _lay(cutout, pose, picture, on_top, number)
    laid = [
        _truth(cutout.placed, pose, on_top, number)
        for number, (cutout, pose) in enumerate(zip(cutouts, poses, strict=True), 1)
    ]
    lit = cv2.GaussianBlur(picture * _blotches(rng, 4, 0.65, 1.1) * conditions.light, (0, 0), conditions.blur)
    noisy = lit + conditions.glare + conditions.noise * rng.standard_normal(lit.shape, np.float32)
    return noisy.clip(0, 255).astype(np.uint8), laid


def score(sightings: Sequence[Sighting], laid: Sequence[TrueTag]) -> Counter[str]:
    """A sighting is misread unless a tag of that name, not yet accounted for, lies just there."""
    unseen = list(reversed(laid))  # of two parrots on one spot, the upper is the one seen
    misread = 0
    for seen in sightings:
        there = (tag for tag in unseen if tag.name == seen.label and np.hypot(tag.x - seen.x, tag.y - seen.y) < NEAR)
        if tag := next(there, None):
            unseen.remove(tag)
        else:
            misread += 1
    uncovered = sum(tag.uncovered for tag in laid)
    return Counter(uncovered=uncovered, read=uncovered - sum(tag.uncovered for tag in unseen), misread=misread)


def prove(cutouts: Sequence[Cutout], conditions: Conditions, pictures: int, rng: np.random.Generator) -> Counter[str]:
    reader, total = TagReader(), Counter[str]()
    supply = cycle(cutouts[index] for index in rng.permutation(len(cutouts)))
    for _ in range(pictures):
        picture, laid = photograph(list(islice(supply, PIECES_A_PICTURE)), conditions, rng)
        total.update(score(reader.read(picture), laid))
    return total


def _blotches(rng: np.random.Generator, across: int, least: float, most: float) -> np.ndarray:
    return cv2.resize(rng.uniform(least, most, (across // 2, across)).astype(np.float32), (WIDTH, HEIGHT))


def _camera(rng: np.random.Generator) -> np.ndarray:
    """From millimetres on the table, about the point under the picture's centre, to pixels."""
    towards = rng.uniform(0, 2 * np.pi)
    lean = np.radians(rng.uniform(0, MOST_TILT)) * np.array([np.cos(towards), np.sin(towards), 0])
    focal = PX_PER_MM * CAMERA_MM
    lens = np.array([[focal, 0, WIDTH / 2], [0, focal, HEIGHT / 2], [0, 0, 1]])
    return lens @ np.column_stack([cv2.Rodrigues(lean)[0][:, :2], (0, 0, CAMERA_MM)])


def _thrown(rng: np.random.Generator) -> np.ndarray:
    turn, x, y = rng.uniform((0, -460, -250), (2 * np.pi, 460, 250))
    return np.array([[np.cos(turn), -np.sin(turn), x], [np.sin(turn), np.cos(turn), y], [0, 0, 1]])


def _corners(pose: np.ndarray, x: float, y: float, width: float, height: float) -> np.ndarray:
    square = np.array([[(-1, -1), (1, -1), (1, 1), (-1, 1)]]) * (width / 2, height / 2) + (x, y)
    return cv2.perspectiveTransform(square, pose)[0]


def _lay(cutout: Cutout, pose: np.ndarray, picture: np.ndarray, on_top: np.ndarray, number: int) -> None:
    shape, (rows, columns) = cutout.placed.shape, cutout.picture.shape
    corners = _corners(pose, 0, 0, shape.width, shape.height)
    left, top = corners.min(axis=0).clip(0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + 2, (WIDTH, HEIGHT)).astype(int)
    if right <= left or bottom <= top:
        return
    edges = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32) - 0.5
    warp = cv2.getPerspectiveTransform(edges, (corners - (left, top)).astype(np.float32))
    size, window = (int(right - left), int(bottom - top)), np.s_[top:bottom, left:right]
    covers = cv2.warpPerspective(np.ones_like(cutout.picture), warp, size, flags=cv2.INTER_NEAREST) > 0
    picture[window][covers] = cv2.warpPerspective(cutout.picture, warp, size, borderMode=cv2.BORDER_REPLICATE)[covers]
    on_top[window][covers] = number


def _truth(placed: Placed, pose: np.ndarray, on_top: np.ndarray, number: int) -> TrueTag:
    assert placed.shape.tag
    corners = _corners(pose, *placed.shape.tag, TAG_MM, TAG_MM)
    x, y = corners.mean(axis=0)
    if (corners < 0).any() or (corners >= (WIDTH, HEIGHT)).any():
        return TrueTag(placed.name, x, y, uncovered=False)
    left, top, width, height = cv2.boundingRect(corners.astype(np.int32))
    inside = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), (corners - (left, top)).astype(np.int32), (1,))
    return TrueTag(
        placed.name, x, y, bool((on_top[top : top + height, left : left + width][inside > 0] == number).all())
    )


@click.command(help=__doc__)
@click.option("--pictures", type=click.IntRange(1), default=20, show_default=True, help="For each line of the table.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(pictures: int, seed: int) -> None:
    cv2.setNumThreads(1)
    rng, passed = np.random.default_rng(seed), True
    for what in "deck", "stickers":
        cutouts = [cutout for paper in PAPERS for cutout in cut_out(what, paper)]
        for conditions in CONDITIONS:
            total = prove(cutouts, conditions, pictures, rng)
            read, uncovered, misread = total["read"], total["uncovered"], total["misread"]
            click.echo(f"{what:9}{conditions.name:13}{read} of {uncovered} read, {misread} misread")
            passed &= not misread and (read >= TARGET * uncovered or not conditions.due)
    raise SystemExit(0 if passed else 1)


if __name__ == "__main__":
    main()
