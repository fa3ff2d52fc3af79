"""What a tag says. Printed sets outlive releases, so format 1 must be read for ever."""

from __future__ import annotations

from functools import cache

import numpy as np
import segno

# Capitals, digits, the colon and the hyphen are QR's compact alphabet, which leaves room for error correction.
FORMAT = "JR1:"

NAMES = (
    *(f"{colour}{value}" for colour in "RBYG" for value in range(1, 6)),
    *("KRAKEN", "SKELETON", "TORTUGA", "PARROT"),
    *("SHIP-RED", "SHIP-BLUE", "SHIP-YELLOW", "SHIP-GREEN", "CHEST-1", "CHEST-2"),
)
# A ship's tag is at its centre. Any other is this share of its card's height nearer the head.
CENTRED, ABOVE_THE_MIDDLE = tuple(name for name in NAMES if name.startswith("SHIP")), 25 / 88


def payload(name: str) -> str:
    """The text of the tag with this name. It fits a version-1 code."""
    if name not in NAMES:
        raise ValueError(f"There is no tag named {name!r}.")
    return FORMAT + name


@cache
def modules(name: str) -> np.ndarray:
    """Its code as it is printed, row by row: true where it is dark."""
    return np.array(segno.make(payload(name), version=1, error="Q", micro=False).matrix, bool)


def name_of(text: str) -> str | None:
    """The name of the tag with this text, or None for a code that is not ours."""
    name = text.removeprefix(FORMAT)
    return name if text.startswith(FORMAT) and name in NAMES else None
