"""The cards of one crew or chest, followed from picture to picture. Places are millimetres on the chart, as x + iy."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from companion.games.jolly_roger.pieces import CARD

# A tag that lies this near to where it was, and turned this little, is the same card untouched.
STAY_MM, STAY_DEGREES = 4.0, 3.0
# A card that is turned over comes down this near to where it lay.
FLIP_MM = 12.0
# Askew, a card reaches a tag that is this far beyond its edge.
REACH_MM = 20.0
# No turn leaves more on one crew, however often its player thinks again.
MOST_NEW = 12
_TAG_TO_CENTRE = -complex(*(CARD.tag or ()))

Showing = Literal[
    "seen",
    "covered",  # by a later card
    "hidden",  # by a hand
    "missing",  # with nothing to say why, as under a glass
    "shifted",  # missing, and a card was put down somewhere as it went, or since
    "unplaced",  # in the record, and never yet seen: it was keyed in, or the table has been learnt anew
    "unsure",  # it may be in somebody's hand, or belong to the next ship
]
SHOWN = "seen", "hidden"  # nothing lay on it when it was last looked for
_RECORDED: dict[Showing, Showing] = {"unsure": "seen", "shifted": "missing"}  # what the record settles of a new card
Role = Literal[
    "known",  # in the record
    "new",  # laid since
    "later",  # laid in the next round, by players who have run ahead of the box
    "stray",  # no part of the game
]


@dataclass(frozen=True)
class Mark:
    """A tag, and so a card."""

    face: str
    place: complex
    angle: float = 0.0
    state: Showing = "seen"
    role: Role = "new"

    @property
    def centre(self) -> complex:
        return self.place + _TAG_TO_CENTRE * self.heading

    @property
    def out(self) -> float:
        """How far it lies from the ships."""
        return abs(self.centre.real)

    @property
    def heading(self) -> complex:
        return cmath.rect(1, math.radians(self.angle))

    def recast(self, old: Role, new: Role) -> Mark:
        return replace(self, role=new) if self.role == old else self

    def is_like(self, now: Mark) -> bool:
        """Whether that could be this card, pushed along."""
        return now.face == self.face and abs((now.angle - self.angle + 180) % 360 - 180) < STAY_DEGREES

    def stays(self, now: Mark) -> bool:
        return self.is_like(now) and abs(now.place - self.place) < STAY_MM

    def touches(self, other: Mark) -> bool:
        """Whether the two cards lie more on each other than off."""
        return abs(self.centre - other.centre) < CARD.width / 2

    def covers(self, under: Mark) -> bool:
        """Whether this card lies over any of that one's tag."""
        offset = (under.place - self.centre) / self.heading
        return abs(offset.real) < CARD.width / 2 + REACH_MM and abs(offset.imag) < CARD.height / 2 + REACH_MM


Marks = tuple[Mark, ...]


def follow(marks: Marks, tags: Sequence[Mark], under_hand: Callable[[complex], bool], *, heap: bool) -> Marks:
    """The marks after a picture that shows these tags, oldest first. On a `heap`, one card lies squarely on another."""
    after = [mark for mark in marks if mark.state != "unsure"]
    gone = {index: mark for index, mark in enumerate(after) if mark.state != "unplaced"}
    fresh = []
    for tag in tags:
        if same := [index for index, mark in gone.items() if mark.stays(tag)]:
            index = min(same, key=lambda index: gone[index].state != "seen")
            after[index] = replace(gone.pop(index), state="seen")
        else:
            fresh.append(tag)
    for index, tag in _pushed(gone, [tag for tag in fresh if tag.state == "seen" and not heap]).items():
        after[index] = replace(gone.pop(index), place=tag.place, angle=tag.angle, state="seen")
        fresh.remove(tag)
    for index, mark in gone.items():
        if mark.state in SHOWN:
            # A card nearer the ship was under this one, and has come to light.
            over = any(t.state == "seen" and t.covers(mark) and (heap or t.out > mark.out - FLIP_MM) for t in fresh)
            after[index] = replace(mark, state="covered" if over else "hidden" if under_hand(mark.place) else "missing")
    old = [mark for mark in after if mark.role == "known" or (mark.role == "stray" and mark.state != "missing")]
    new = [mark for mark in (*after, *fresh) if mark.role in ("new", "later")][-MOST_NEW:]
    # A card that does not show again when all that lay on it has gone, has gone too.
    top = max((index for index, mark in enumerate(new) if mark.state in SHOWN), default=-1)
    return (*old, *(replace(m, state="missing") if m.state == "covered" and i > top else m for i, m in enumerate(new)))


def held(marks: Marks, faces: Sequence[str], berth: complex) -> Marks:
    """The marks, beginning with a known one for each of these faces. One that the record has lost is new again."""
    spare = [mark for mark in marks if mark.state != "unplaced"]
    picked: list[Mark] = []
    for face in faces:
        alike = [mark for mark in spare if mark.face == face and mark.role != "later"]
        alike.sort(key=lambda it: (it.role != "known", it.state == "shifted", it.state != "seen"))
        picked += alike[:1] or [Mark(face, berth, state="unplaced")]
        spare = [mark for mark in spare if mark is not picked[-1]]
    twins = {face: sorted((it for it in picked if it.face == face), key=lambda it: it.out) for face in faces}
    known = [twins[face].pop(0) for face in faces]
    known = [it if it.role == "known" else replace(it, state=_RECORDED.get(it.state, it.state)) for it in known]
    spare = [it for it in spare if it.role != "known" or it.state == "seen"]
    return (*(replace(it, role="known") for it in known), *(it.recast("known", "new") for it in spare))


def _pushed(gone: dict[int, Mark], tags: Sequence[Mark]) -> dict[int, Mark]:
    """Where old cards lie now, if the crew has been pushed about. A push turns a card little, and may uncover one."""
    last = max(tags, key=lambda tag: tag.out, default=None)
    # An old card was on top before, or has kept its angle. The last could well be new, and so must be both.
    pairs = [
        (not mark.is_like(tag), abs(mark.place - tag.place), index, tag)
        for (index, mark), tag in product(gone.items(), tags)
        if mark.face == tag.face and (mark.state != "covered") + mark.is_like(tag) > (tag is last)
    ]
    moves: dict[int, Mark] = {}
    for *_, index, tag in sorted(pairs, key=lambda pair: pair[:2]):
        if index not in moves and tag not in moves.values():
            moves[index] = tag
    # A push keeps the order, so a last card that breaks it is a new one.
    top = max((gone[index].out for index in moves if gone[index].state != "covered"), default=0.0)
    moves = {index: tag for index, tag in moves.items() if tag is not last or gone[index].out == top}
    # One card alone that seems to have moved outwards is rather a new one on its twin.
    inwards = [tag.out < gone[index].out + FLIP_MM for index, tag in moves.items() if gone[index].state != "covered"]
    return moves if len(inwards) > 1 or any(inwards) else {}
