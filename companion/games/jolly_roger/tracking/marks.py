"""The cards of one crew or chest, followed from picture to picture. Places are millimetres on the chart, as x + iy."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.games.jolly_roger.pieces import CARD, CODE_MM

# A tag that lies this near to where it was, and turned this little, is the same card untouched.
STAY_MM, STAY_DEGREES = 4.0, 5.0
# A card that is turned over comes down this near to where it lay.
FLIP_MM = 12.0
# No turn leaves more on one crew, however often its player thinks again.
MOST_NEW = 12
_TAG_TO_CENTRE = -complex(*(CARD.tag or ()))

State = Literal[
    "seen",
    "covered",  # by a later card
    "hidden",  # by a hand
    "missing",  # with nothing to say why: taken away, or under a glass
    "shifted",  # a card was moved to here, or else its twin was laid over it
    "unplaced",  # in the record, and never yet seen: it was keyed in, or the table has been learnt anew
    "unsure",  # it may be in somebody's hand, or belong to the next ship
]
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
    state: State = "seen"
    role: Role = "new"
    serial: int = 0  # a known card's: its mate's, or its index in the chest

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

    def stays(self, now: Mark) -> bool:
        turned = abs((now.angle - self.angle + 180) % 360 - 180)
        return now.face == self.face and abs(now.place - self.place) < STAY_MM and turned < STAY_DEGREES

    def covers(self, under: Mark) -> bool:
        """Whether this card lies over any of that one's tag."""
        offset = (under.place - self.centre) / self.heading
        return abs(offset.real) < (CARD.width + CODE_MM) / 2 and abs(offset.imag) < (CARD.height + CODE_MM) / 2


Marks = tuple[Mark, ...]


def follow(marks: Marks, tags: Sequence[Mark], under_hand: Callable[[complex], bool], *, heap: bool) -> Marks:
    """The marks after a picture that shows these tags. On a `heap`, one card lies squarely on another."""
    marks = tuple(mark for mark in marks if mark.state != "unsure")
    after = {index: mark for index, mark in enumerate(marks) if mark.state in ("shifted", "unplaced")}
    fresh = []
    for tag in tags:
        same = [index for index, mark in enumerate(marks) if index not in after and mark.stays(tag)]
        if same:
            index = min(same, key=lambda index: marks[index].state != "seen")
            after[index] = replace(marks[index], state="seen")
        else:
            fresh.append(tag)
    sure = [tag for tag in fresh if tag.state == "seen"]
    gone = {index: mark for index, mark in enumerate(marks) if index not in after}
    strange = Counter(tag.face for tag in sure) - Counter(m.face for m in gone.values() if m.state != "covered")
    for index, mark in gone.items():
        after[index] = _unseen(mark, [tag for tag in sure if tag.face in strange], under_hand, heap)
    # A crew that has been pushed about may show again what it had covered.
    loose = {index: after[index] for index in gone if after[index].state != "covered"}
    moves = pair(loose, sure)
    if not heap and any(marks[index].state == "seen" and marks[index].role == "known" for index, _ in moves):
        buried = {index: mark for index, mark in gone.items() if mark.role == "known" and index not in loose}
        moves += pair(buried, [tag for tag in sure if all(tag is not used for _, used in moves)])
    for index, tag in moves:
        after[index] = replace(after[index], place=tag.place, angle=tag.angle, state="seen")
        fresh.remove(tag)
    shifts = [replace(tag, state="shifted") for _, tag in moves]
    kept = [after[index] for index in range(len(marks))] + fresh + sorted(shifts, key=lambda tag: tag.out)[-1:]
    old = [mark for mark in kept if mark.role == "known" or (mark.role == "stray" and mark.state != "missing")]
    new = sorted(
        (mark for mark in kept if mark.role in ("new", "later")), key=lambda mark: mark.state not in ("seen", "covered")
    )
    return (*old, *new[:MOST_NEW])


def pair(marks: dict[int, Mark], tags: Sequence[Mark]) -> list[tuple[int, Mark]]:
    """Each tag with the nearest mark of its face. Gaps are closed towards the ship, so that way counts as nearer."""

    def effort(index: int, tag: Mark) -> float:
        return abs(tag.place - marks[index].place) + (tag.out > marks[index].out) * FLIP_MM

    alike = [(index, tag) for index, mark in marks.items() for tag in tags if tag.face == mark.face]
    pairs: list[tuple[int, Mark]] = []
    for index, tag in sorted(alike, key=lambda both: effort(*both)):
        if not any(index == taken or tag is used for taken, used in pairs):
            pairs.append((index, tag))
    return pairs


def _unseen(mark: Mark, laid: Sequence[Mark], under_hand: Callable[[complex], bool], heap: bool) -> Mark:
    if mark.state not in ("seen", "hidden"):
        return mark
    # A card nearer the ship was under this one, and has come to light.
    over = [t for t in laid if t.face != mark.face and t.covers(mark) and (heap or t.out > mark.out - FLIP_MM)]
    # A new card with another in its very place was more likely turned over, or exchanged.
    exchanged = mark.role == "new" and not heap and any(abs(tag.place - mark.place) < FLIP_MM for tag in over)
    if over and not exchanged:
        return replace(mark, state="covered")
    return replace(mark, state="hidden" if under_hand(mark.place) and not over else "missing")
