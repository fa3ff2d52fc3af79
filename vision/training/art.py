"""Fetches the permissively licensed art that scenes are composed from, and turns it into masks and pictures."""

from __future__ import annotations

import io
import json
import random
import string
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.cards.index import SUITS
from vision.training import shapes

Typeface = dict[str, np.ndarray]  # each character's mask, trimmed to its ink

# Domine, Bitter and Rubik must stay out: the simulator's pack is set in them, as art never trained on.
FAMILIES = """
    abril-fatface alegreya aleo alfa-slab-one amiri arimo arvo b612 barlow-condensed baskervville besley bodoni-moda
    bree-serif caladea cardo castoro charis-sil chivo courier-prime coustard crete-round crimson-text dm-serif-text
    eb-garamond fira-sans-condensed fjalla-one frank-ruhl-libre gelasio gfs-didot graduate hepta-slab jost kameron lato
    libre-baskerville libre-bodoni libre-caslon-text libre-franklin literata lora merriweather montserrat nunito
    old-standard-tt oswald overpass pathway-gothic-one patua-one podkova pt-serif roboto-condensed roboto-slab rokkitt
    sanchez slabo-27px solway source-serif-4 spectral stix-two-text tinos trocchi varela-round zilla-slab
""".split()  # noqa: SIM905
WEIGHTS = (400, 500, 700, 900)
CHARACTERS = string.ascii_letters + string.digits + "$&€"
FONT_VERSION = "5.3.0"
EMOJI = "@fontsource/noto-emoji@5.3.2"
SYMBOLS = f"@fontsource/noto-sans-symbols-2@{FONT_VERSION}"
SUIT_FAMILIES = ("dejavu-sans", "libertinus-math", "noto-sans-math", "stix-two-math")
PACK = "@letele/playing-cards@0.1.0"
DRAWN_TYPEFACES, DRAWN_SUITS = 400, 400

# Faces, food, animals, things and signs. The hearts and gems among them would be suits labelled as none.
DRAWINGS = [*range(0x1F330, 0x1F394), *range(0x1F3A0, 0x1F3B4), *range(0x1F400, 0x1F48B), *range(0x1F680, 0x1F6AB)]
SIGNS = "★☆✪✯✶✹❂◉■☀♛♚♞✚✿❄"

# The pack is published as React components; this stand-in for React prints them as SVG.
_AS_SVG = """
const _extends = Object.assign;
const kebab = k => /^(stroke|fill|clip)[A-Z]/.test(k) ? k.replace(/[A-Z]/g, "-$&").toLowerCase() : k;
const React = {createElement: (tag, props, ...inner) => `<${tag} ` + Object.entries(props || {})
  .map(([k, v]) => `${kebab(k.replace("xlinkHref", "href"))}="${v}"`).join(" ") + `>${inner.join("")}</${tag}>`};
"""


@dataclass(frozen=True)
class Art:
    """The typefaces and drawings from which packs are made up."""

    typefaces: list[Typeface]
    drawn: list[Typeface]  # ranks only, in the even strokes that most packs use
    suits: dict[str, list[np.ndarray]]
    courts: dict[str, np.ndarray]  # "KH": the picture inside the frame
    drawings: list[np.ndarray]
    signs: list[np.ndarray]


def gather(folder: Path) -> Art:
    """Downloads into the folder whatever is not there yet."""
    rng = random.Random(0)
    fonts = [
        font
        for family in FAMILIES
        for font in _files(
            folder, f"@fontsource/{family}@{FONT_VERSION}", *(f"-latin-{w}-normal.woff" for w in WEIGHTS)
        )
    ]
    (emoji,) = _files(folder, EMOJI, "-emoji-emoji-400-normal.woff")
    (symbols,) = _files(folder, SYMBOLS, "-symbols-400-normal.woff")
    with_suits = [_files(folder, f"@fontsource/{f}@{FONT_VERSION}", "-latin-400-normal.woff")[0] for f in SUIT_FAMILIES]
    pack = _pack(folder)
    printed = {
        suit: [_masks(font, sign)[sign] for font in (symbols, *with_suits)] + [_middle_pip(pack["3" + suit])] * 2
        for suit, sign in zip(SUITS, "♣♦♥♠", strict=True)
    }
    return Art(
        typefaces=[_masks(font, CHARACTERS) for font in fonts],
        drawn=[shapes.ranks(rng) for _ in range(DRAWN_TYPEFACES)],
        suits={suit: [shapes.suit(suit, printed[suit], rng) for _ in range(DRAWN_SUITS)] for suit in SUITS},
        courts={label: _inside_the_frame(svg) for label, svg in pack.items() if label[0] in "JQK"},
        drawings=list(_masks(emoji, "".join(map(chr, DRAWINGS))).values()),
        signs=list(_masks(symbols, SIGNS).values()),
    )


def _files(folder: Path, package: str, *endings: str) -> list[bytes]:
    archive = folder / (package[1:].replace("/", "-").replace("@", "-") + ".tgz")
    if not archive.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(archive) as tar:
        files = (tar.extractfile(member) for member in tar if member.name.endswith(endings))
        return [file.read() for file in files if file]


def _masks(font_file: bytes, characters: str) -> Typeface:
    font = ImageFont.truetype(io.BytesIO(font_file), 96)
    masks = {}
    for character in characters:
        sheet = Image.new("L", (200, 200))
        ImageDraw.Draw(sheet).text((30, 20), character, 255, font)
        if sheet.getbbox():
            masks[character] = shapes.trimmed(np.asarray(sheet))
    return masks


def _pack(folder: Path) -> dict[str, str]:
    """The threes and the courts, as SVG."""
    (module,) = _files(folder, PACK, "index.esm.js")
    body = "\n".join(line for line in module.decode().splitlines() if not line.startswith(("import", "export")))
    entries = ",".join(f"'{rank}{suit}': Svg{suit}{rank}({{}})" for rank in "3JQK" for suit in SUITS)
    script = f"{_AS_SVG}{body}\nconsole.log(JSON.stringify({{{entries}}}))"
    return json.loads(subprocess.run(["node"], input=script, text=True, capture_output=True, check=True).stdout)


def _inside_the_frame(court: str) -> np.ndarray:
    return cv2.cvtColor(shapes.rasterised(court), cv2.COLOR_BGRA2BGR)[40:296, 41:199]


def _middle_pip(three: str) -> np.ndarray:
    return shapes.trimmed(255 - shapes.rasterised(three)[130:206, 80:160, 1])
