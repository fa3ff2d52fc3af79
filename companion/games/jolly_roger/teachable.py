"""A boxed Jolly & Roger, which has no tags."""

from __future__ import annotations

from companion.engine.teachable import Teachable
from companion.games.jolly_roger.rules.cards import (
    CHEST_TAGS,
    PARROT,
    PIRATES,
    SHIP_TAGS,
    SHIPS,
    SPECIALS,
    home,
    worth,
)


def _words(face: str) -> str:
    kind, _, which = face.lower().partition("-")
    if face in PIRATES:
        return f"{home(face)} {worth(face)}"
    return f"{which} ship" if kind == "ship" else f"{kind} {which}".strip()


SKILLED = "The specials"
ROWS = {
    **{f"{ship.title()} 1 to 5": tuple(face for face in PIRATES if home(face) == ship) for ship in SHIPS},
    SKILLED: tuple(SPECIALS),
    "The ships": tuple(SHIP_TAGS.values()),
    "The chests": CHEST_TAGS,
}
TEACHABLE = Teachable("tags", PARROT, ROWS, _words, optional={SKILLED: "specials"})
