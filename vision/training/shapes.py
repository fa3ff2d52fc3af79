"""Ranks and suits drawn from random curves. Packs seldom use a book typeface, and no two agree on a club."""

from __future__ import annotations

import random
import re

import cv2
import numpy as np
import resvg_py

_OVAL = "M2 50C2 -16 58 -16 58 50C58 116 2 116 2 50Z"
_STADIUM = "M2 28C2 -9 58 -9 58 28L58 72C58 109 2 109 2 72Z"
_BOX = "M2 16C2 4 6 0 18 0L42 0C54 0 58 4 58 16L58 84C58 96 54 100 42 100L18 100C6 100 2 96 2 84Z"
_TAILS = (
    "M32 72L64 108",
    "M-6 76C30 54 36 106 68 100",
    "M30 98C36 116 52 116 62 110",
    "M14 84C40 60 40 116 66 106",
    "M-12 72C24 56 30 88 54 96C62 100 68 98 72 94",
    "M2 72C28 58 36 84 50 98C56 104 64 104 70 100",
    "M-10 80C10 62 34 74 46 86C54 94 64 96 72 88",
)

# In a box 60 by 100: the forms of each character, as SVG paths, with its serifs after a bar.
_SKELETONS = {
    "A": (
        "M2 100L30 0L58 100M11 70L49 70|M-8 100L16 100M44 100L68 100",
        "M4 100L26 0L34 0L56 100M10 74L50 74|M-6 100L18 100M42 100L66 100",
        "M4 100L30 0L56 100M12 68L48 68|M-8 100L18 100M42 100L68 100M16 0L30 0",
    ),
    "2": (
        "M2 26C2 -8 58 -8 58 26C58 52 2 70 2 100L58 100|M58 100L58 82",
        "M2 24C2 -8 58 -8 58 26C58 46 44 52 30 58C12 66 2 74 2 100L58 100|M58 100L58 82",
        "M6 32C-8 -6 58 -12 58 26C58 54 6 62 2 100C22 80 44 112 58 86|M6 32L14 28",
    ),
    "3": (
        "M4 0L56 0L26 38C70 32 70 100 30 100C14 100 4 94 2 82|M4 0L4 16",
        "M4 18C10 -8 54 -6 54 24C54 40 42 46 24 46C70 44 68 100 30 100C14 100 4 94 2 80|",
        "M4 0L56 0L24 40C48 36 58 48 58 62L58 74C58 108 6 108 2 82|M4 0L4 20",
        "M6 0L54 0L22 42C72 30 70 100 28 100C16 100 6 94 2 86|M6 0L6 18M2 86L8 78",
        "M5 0L54 0L16 44C44 24 58 46 58 66C58 110 8 108 2 76|M5 0L5 24",
        "M5 0L52 0L24 36M14 40C40 28 58 42 58 68C58 108 10 110 2 80|M5 0L5 22",
    ),
    "4": (
        "M44 100L44 0L0 70L62 70|M28 100L60 100",
        "M44 100L44 0L38 0L0 72L62 72|M30 100L58 100",
        "M26 0L0 72L62 72M44 40L44 100|",
    ),
    "5": (
        "M54 0L8 0L4 44C24 26 58 34 58 66C58 108 8 108 2 82|",
        "M56 0L4 0L4 44C18 30 58 28 58 58L58 74C58 108 4 108 2 80|M56 0L56 12",
        "M56 0L10 0L6 46C30 22 58 40 58 68C58 106 12 108 2 84|M56 0L56 14M2 84L10 78",
    ),
    "6": (
        "M52 10C30 -12 2 0 2 56C2 114 58 110 58 66C58 28 10 26 2 60|",
        "M42 0C16 10 2 36 2 66C2 112 58 112 58 66C58 28 8 28 2 62|",
        "M56 18C52 -8 2 -8 2 28L2 72C2 109 58 109 58 72L58 64C58 32 6 32 2 62|",
    ),
    "7": (
        "M2 0L58 0C38 30 26 60 24 100|M2 0L2 18",
        "M2 0L58 0L20 100|M2 0L2 18M6 100L36 100",
        "M2 0L58 0C30 36 22 60 22 100|M2 0L2 22M10 100L34 100",
        "M2 0L58 0L58 10C40 36 26 56 26 100|M2 0L2 28",
    ),
    "8": (
        "M30 44C-2 44 -2 0 30 0C62 0 62 44 30 44C-8 44 -8 100 30 100C68 100 68 44 30 44|",
        "M30 46C10 46 6 38 6 22C6 -7 54 -7 54 22C54 38 50 46 30 46"
        "C8 46 2 56 2 74C2 109 58 109 58 74C58 56 52 46 30 46|",
    ),
    "1": (
        "M10 0L10 100|",
        "M-8 18L10 0L10 100|M-6 100L26 100",
        "M10 0L10 100|M-4 0L24 0M-4 100L24 100",
    ),
    "J": (
        "M46 0L46 72C46 109 2 109 2 72L2 66|M28 0L64 0",
        "M42 0L42 76C42 104 10 106 2 88|M22 0L62 0",
        "M44 0L44 74C44 108 4 108 4 76L4 60|M24 0L64 0M-4 60L14 60",
    ),
    "K": (
        "M6 0L6 100M54 0L6 62M24 40L56 100|M-6 0L20 0M-6 100L20 100M40 0L66 0M40 100L68 100",
        "M6 0L6 100M54 0L10 50L56 100|M-6 0L20 0M-6 100L20 100M40 0L66 0M40 100L68 100",
    ),
    "B": (
        "M6 0L6 100L32 100C68 100 68 46 30 46L6 46L30 46C62 46 62 0 30 0Z|M-8 0L8 0M-8 100L8 100",
        "M6 0L6 100L36 100C56 100 58 90 58 72C58 54 52 48 34 48L6 48L34 48C50 48 54 40 54 24C54 6 50 0 34 0Z"
        "|M-8 0L8 0M-8 100L8 100",
    ),
    "D": (
        "M6 0L6 100L24 100C70 100 70 0 24 0Z|M-8 0L8 0M-8 100L8 100",
        "M6 0L6 100L34 100C52 100 58 92 58 72L58 28C58 8 52 0 34 0Z|M-8 0L8 0M-8 100L8 100",
    ),
    "E": ("M56 0L6 0L6 100L56 100M6 48L38 48|M-8 0L8 0M-8 100L8 100M56 0L56 22M56 100L56 76M38 36L38 62",),
    "G": (
        "M56 22C44 -14 2 -4 2 50C2 112 50 108 56 84L56 56L32 56|M56 2L56 28M56 56L66 56",
        "M56 26C56 -9 2 -9 2 28L2 72C2 109 56 109 56 72L56 54L32 54|M56 54L56 100",
    ),
    "H": ("M6 0L6 100M54 0L54 100M6 48L54 48|M-6 0L20 0M-6 100L20 100M40 0L66 0M40 100L66 100",),
    "R": ("M6 100L6 0L30 0C64 0 64 52 30 52L6 52M30 52L56 100|M-8 0L8 0M-8 100L20 100M56 100L68 100",),
    "S": (
        "M54 20C48 -8 4 -8 4 24C4 54 58 42 58 74C58 108 6 110 2 78|M54 2L54 26M2 72L2 100",
        "M56 24C56 -8 2 -8 2 24C2 42 14 46 30 48C46 52 58 56 58 74C58 109 2 109 2 74|",
    ),
    "T": ("M0 0L60 0M30 0L30 100|M0 0L0 24M60 0L60 24M14 100L46 100",),
    "V": ("M2 0L30 100L58 0|M-8 0L16 0M44 0L68 0",),
    "W": ("M-4 0L14 100L30 14L46 100L64 0|M-14 0L8 0M52 0L74 0",),
    "n": ("M6 36L6 100M6 56C14 30 44 30 44 56L44 100|M-4 36L6 36M-4 100L16 100M34 100L54 100",),
    "s": ("M40 50C34 30 4 32 4 52C4 72 42 62 42 84C42 104 6 106 2 86|",),
    "Д": (
        "M-4 110L-4 88L64 88L64 110M52 88L52 0L18 0C18 50 16 72 4 88|M6 0L64 0",
        "M-4 110L-4 88L64 88L64 110M6 88L30 0L54 88|",
    ),
    "0": (f"{_OVAL}|", f"{_STADIUM}|", f"{_BOX}|"),
    "Q": tuple(f"{bowl}{tail}|" for bowl in (_OVAL, _STADIUM, _BOX) for tail in _TAILS),
}


def rasterised(svg: str) -> np.ndarray:
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)


def trimmed(mask: np.ndarray) -> np.ndarray:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width].copy()


def ranks(rng: random.Random) -> dict[str, np.ndarray]:
    """The characters of the ranks, all in one hand."""
    weight, squash, serifs = rng.triangular(7, 22, 12), rng.uniform(0.75, 1.25), rng.random() < 0.75
    cap, join = rng.choice([("square", "miter"), ("square", "bevel"), ("round", "round")])

    def drawn(forms: tuple[str, ...]) -> np.ndarray:
        strokes, feet = rng.choice(forms).split("|")
        # Equal numbers move together, so that strokes which meet still do.
        moved = {str(n): f"{n + rng.gauss(0, 2.1):.1f}" for n in range(-20, 120)}
        strokes, feet = (re.sub(r"-?\d+", lambda n: moved[n[0]], path) for path in (strokes, feet * serifs))
        return _mask(
            f'<g transform="translate(60 30) scale(1 {squash})" fill="none" stroke="#000" stroke-linejoin="{join}"'
            f' stroke-miterlimit="2"><path d="{strokes}" stroke-width="{weight}" stroke-linecap="{cap}"/>'
            f'<path d="{feet}" stroke-width="{weight * rng.uniform(0.6, 1)}"/></g>'
        )

    return {character: drawn(forms) for character, forms in _SKELETONS.items()} | {
        "9": drawn(_SKELETONS["6"])[::-1, ::-1].copy()
    }


def suit(name: str, printed: list[np.ndarray], rng: random.Random) -> np.ndarray:
    """A shape drawn afresh, or one that lies somewhere between that and a designer's."""
    # Each is drawn as its right half, 50 by 100, and mirrored.
    half = {"C": _club, "D": _diamond, "H": _heart, "S": _spade}[name](rng)
    both = f'<g stroke="#000" stroke-width="1">{half}<g transform="scale(-1 1)">{half}</g></g>'
    drawn, share = _mask(f'<g transform="translate(90 30)">{both}</g>'), rng.uniform(-0.5, 1.2)
    if share < 0 or not printed:
        return drawn
    depth = _depth(drawn) * max(1 - share, 0) + _depth(rng.choice(printed)) * min(share, 1)
    return trimmed((depth * 128 + 128).clip(0, 255).astype(np.uint8))


def _depth(mask: np.ndarray) -> np.ndarray:
    """How far each pixel lies inside the shape, when that fills a square. It is negative outside."""
    inside = np.pad(cv2.resize(mask, (100, 100)) > 127, 2).astype(np.uint8)
    return cv2.distanceTransform(inside, cv2.DIST_L2, 5) - cv2.distanceTransform(1 - inside, cv2.DIST_L2, 5)


def _mask(drawing: str) -> np.ndarray:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="180" height="200">{drawing}</svg>'
    return trimmed(np.ascontiguousarray(rasterised(svg)[..., 3]))


def _diamond(rng: random.Random) -> str:
    hollow = rng.choice([0, rng.uniform(-2, 10)])
    return f'<path d="M0 0Q{25 - hollow} {25 + hollow} 50 50Q{25 - hollow} {75 - hollow} 0 100Z"/>'


def _heart(rng: random.Random) -> str:
    u = rng.uniform
    notch, crest, widest = u(12, 34), u(22, 30), u(18, 36)
    return (
        f'<path d="M0 {notch}C{u(2, 6)} {u(4, 9)} {crest - 12} 0 {crest} 0C{crest + 14} 0 50 {widest - 16} 50 {widest}'
        f'C50 {widest + u(12, 32)} {u(5, 28)} {u(60, 82)} 0 100Z"/>'
    )


def _stem(rng: random.Random) -> str:
    neck, foot = rng.uniform(1, 6), rng.uniform(6, 28)
    return f'<path d="M0 45L{neck} 45Q{neck} {rng.uniform(78, 98)} {foot} 100L0 100Z"/>'


def _spade(rng: random.Random) -> str:
    body = rng.uniform(0.7, 0.92)
    return f'<g transform="translate(0 {100 * body}) scale(1 {-body})">{_heart(rng)}</g>{_stem(rng)}'


def _club(rng: random.Random) -> str:
    radius, level, stalk = rng.uniform(18.5, 25), rng.uniform(54, 66), rng.uniform(2.5, 9)
    tall = radius * rng.uniform(0.95, 1.12)
    return (
        f'<ellipse cy="{tall}" rx="{radius}" ry="{tall}"/>'
        f'<ellipse cx="{50 - radius}" cy="{level}" rx="{radius}" ry="{tall}"/>'
        f'<path d="M0 25L{stalk} 25L{stalk} {level - stalk - 3}L28 {level - stalk}L28 {level + 3}L0 {level + 3}Z"/>'
        f"{_stem(rng)}"
    )
