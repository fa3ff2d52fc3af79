"""What may be a player's name: what the screen can show, and tell from the others."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from companion.engine.record import LONGEST_NAME
from companion.ui.font import LARGE

MOST_SEATS = 7


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    """Raises ValueError with a sentence for the players."""
    tidy = tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in names)
    if not 1 <= len(tidy) <= MOST_SEATS:
        raise ValueError(f"Give from 1 to {MOST_SEATS} names.")
    if not all(1 <= len(name) <= LONGEST_NAME and name.isprintable() for name in tidy):
        raise ValueError(f"A name has from 1 to {LONGEST_NAME} letters.")
    if len({name.casefold() for name in tidy}) < len(tidy):
        raise ValueError("Two players have the same name.")
    if len({LARGE.drawn(name).casefold() for name in tidy}) < len(tidy):
        raise ValueError("Two names would look alike on the box's screen, which has only Latin letters.")
    return tidy
