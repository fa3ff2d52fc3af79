"""The cards of one zone, followed from picture to picture. Places are millimetres on the chart, as x + iy."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import Literal, get_args

from msgspec import Struct, structs

from companion.games.jolly_roger.pieces import CARD
from companion.games.jolly_roger.rules.cards import PARROT
from vision.places import to_the_edge

STAY_MM, STAY_DEGREES = 4.0, 3.0  # a tag that has moved and turned this little is the same card, untouched
FLIP_MM = 12.0  # a card that is turned over comes down this near to where it lay
REACH_MM = 20.0  # askew, a card reaches a tag that is this far beyond its edge
MOST_UNRECORDED = 20  # no round leaves more in one zone, however often the players think again

Showing = Literal[  # from the likeliest to be there, to the least
    "seen",
    "hidden",  # by a hand
    "covered",  # by a later card, or as its crew was pushed together
    "unsure",  # it shows, but may be in somebody's hand, or belong to the next ship
    "missing",  # with nothing to say why, as under a glass
    "unplaced",  # in the record, and never yet seen: it was keyed in, or the table has been learnt anew
    "shifted",  # the first release's word for one that may only be its twin, pushed along
]
Role = Literal[
    "known",  # in the record: if it is loose, as a spent card
    "new",  # of this round: laid since the last move or, if it is loose, in the split
    "later",  # the same of the next round, where the players have run ahead of the box
    "stray",  # none of those
]


class Mark(Struct, frozen=True, dict=True):
    """A card as the camera has followed it: where its tag last lay, how that shows, and its part in the game."""

    face: str
    place: complex
    angle: float = 0.0
    state: Showing = "seen"
    role: Role = "new"
    since: int = 0  # the number of the picture in which it last came, moved or went. 0 if that says nothing.
    came: int = 0  # the same, of the one in which it came
    at_the_edge: bool = False  # of the picture, so that a card laid beyond it might not show

    @cached_property
    def heading(self) -> complex:
        return cmath.rect(1, math.radians(self.angle))

    @cached_property
    def centre(self) -> complex:
        return self.place - complex(*(CARD.tag or ())) * self.heading

    @property
    def out(self) -> float:
        """How far it lies from the ships."""
        return abs(self.centre.real)

    def is_like(self, now: Mark) -> bool:
        """Whether that could be this card, pushed along."""
        return now.face == self.face and abs(now.heading - self.heading) < math.radians(STAY_DEGREES)

    def stays(self, now: Mark) -> bool:
        return self.is_like(now) and abs(now.place - self.place) < STAY_MM

    def replaces(self, old: Mark) -> bool:
        """Whether this could be that card, turned over in its place."""
        return abs(self.centre - old.centre) < FLIP_MM

    def covers(self, under: Mark) -> bool:
        """Whether this card lies over any of that one's tag."""
        offset = (under.place - self.centre) / self.heading
        return abs(offset.real) < CARD.width / 2 + REACH_MM and abs(offset.imag) < CARD.height / 2 + REACH_MM

    def lies_on(self, under: Mark) -> bool:
        """Whether this card's centre is over that one."""
        way = self.centre - under.centre
        return not way or abs(way) < under.to_edge(way)

    def to_edge(self, way: complex) -> float:
        """From its centre, in this direction."""
        return to_the_edge(way / abs(way) / self.heading, CARD.width, CARD.height)

    def in_doubt(self) -> Mark:
        """When it came or went says nothing now, and a new card that does not show may have been taken up."""
        taken_up = self.role == "new" and self.state in ("covered", "hidden")
        return structs.replace(self, since=0, came=0, state="missing" if taken_up else self.state)


Marks = tuple[Mark, ...]
Zones = dict[str, Marks]
SHOWN: tuple[Showing, ...] = "seen", "hidden"  # nothing lay on it when it was last looked for


def follow(
    marks: Marks, tags: Marks, now: int, hand: Callable[[complex], bool], *, crew: bool, due: set[str] | None
) -> Marks:
    """The marks after picture `now`. A zone is a `crew`, or else a heap.

    Only faces that are `due` are expected. That is None for the loose cards, which come and go as they please.
    """
    found = _paired(marks, tags, crew, due)
    fresh = [structs.replace(tag, since=now, came=now) for tag in tags if tag not in found.values()]
    pushed = any(not marks[index].stays(tag) and marks[index].state != "unplaced" for index, tag in found.items())

    def after(mark: Mark, tag: Mark | None) -> Mark:
        if tag and mark.stays(tag):
            return structs.replace(
                mark, state=tag.state if mark.state == "unsure" else "seen", at_the_edge=tag.at_the_edge
            )
        if tag:
            return structs.replace(tag, state="seen", role=mark.role, since=now, came=mark.came)
        if mark.state not in SHOWN:
            return structs.replace(mark, state="missing", since=0, came=0) if mark.state == "unsure" else mark
        # A card nearer the ship was under this one, and has come to light.
        if pushed or any(it.covers(mark) and (not crew or it.out > mark.out - FLIP_MM) for it in fresh):
            return structs.replace(mark, state="covered")
        hidden = hand(mark.place)
        return structs.replace(mark, state="hidden" if hidden else "missing", since=mark.since if hidden else now)

    marks = (*(after(mark, found.get(index)) for index, mark in enumerate(marks)), *fresh)
    decks = having(marks, "stray", *SHOWN)  # any other back only hides a heap
    unrecorded = [it for it in marks if it.role != "known" and (crew or it.face != PARROT or it in decks)]
    return (*having(marks, "known"), *unrecorded[-MOST_UNRECORDED:])


def reconciled(marks: Marks, cards: Sequence[str]) -> Marks:
    """The marks, beginning with a known one for each of these cards. One that the record has lost is new again."""
    if [it.face for it in having(marks, "known")] == list(cards):
        return marks
    spare = [*(it for it in marks if it.role != "later"), *(Mark(face, 0j, state="unplaced") for face in cards)]
    spare.sort(key=lambda it: get_args(Showing).index(it.state))
    twins = {face: [it for it in spare if it.face == face][: cards.count(face)] for face in cards}
    rest = [it for it in marks if it not in twins.get(it.face, ()) and (it.role != "known" or it.state == "seen")]
    outwards = {face: iter(sorted(its, key=lambda it: it.out)) for face, its in twins.items()}
    return (*(structs.replace(next(outwards[face]), role="known") for face in cards), *recast(rest, known="new"))


def having(marks: Iterable[Mark], role: Role | None = None, *states: Showing) -> Marks:
    """Those in this role, if one is given, and in any of these states."""
    return tuple(it for it in marks if role in (None, it.role) and it.state in (states or (it.state,)))


def faces(marks: Iterable[Mark]) -> Counter[str]:
    return Counter(it.face for it in marks)


def recast(marks: Iterable[Mark], **roles: Role) -> Marks:
    return tuple(structs.replace(it, role=roles[it.role]) if it.role in roles else it for it in marks)


def _paired(marks: Marks, tags: Marks, crew: bool, due: set[str] | None) -> dict[int, Mark]:
    """The tag of each old card that shows, by the mark's index. A crew has been moved if two of its tags have."""
    fresh = [tag for tag in tags if not any(mark.stays(tag) for mark in marks)]
    movable = (it for it in marks if it.state != "covered" or any(map(it.is_like, fresh)))
    moved = crew and (faces(fresh) & faces(it for it in movable if not any(map(it.stays, tags)))).total() > 1
    # A new card goes at the end. So a tag is old if it lies nearer the ship than an old one or, after a move, than any.
    end = max((tag.out for tag in tags if crew and (moved or tag not in fresh)), default=0) - FLIP_MM
    end = math.inf if having(having(marks, "known")[-1:], None, "unplaced") else end

    def has_left(mark: Mark) -> bool:
        """Whether its place is seen to be bare. One that a card has come over may well lie there still."""
        if mark.state in SHOWN:
            return not any(map(mark.stays, tags)) and not any(it.covers(mark) and it.out > mark.out for it in fresh)
        return mark.state == "missing"

    stirred = not crew or moved or any(map(has_left, marks))

    def is_old(mark: Mark, tag: Mark) -> bool:
        """Any other is left as new, for the explanations to doubt. Even a back that is not due may be one too many."""
        # A pile is played from the top, so a covered card comes to light again. Loot is rather covered by its twin.
        uncovered = crew or mark.state != "covered" or (due is None and mark.role != "known")
        if tag.out < end or (mark.stays(tag) and uncovered):
            return True
        may_have_moved = (stirred and tag.face != PARROT) or moved or (crew and tag.replaces(mark))
        if due is not None and tag.face not in due and may_have_moved:
            return True
        if not crew or mark.state not in SHOWN:
            return crew and not moved and mark.state == "missing" and tag.replaces(mark)
        alike = [*filter(mark.is_like, fresh)] == [tag]
        return alike if moved else tag.out < mark.out + (STAY_MM if alike else -STAY_MM)

    pairs = [(index, mark, tag) for (index, mark), tag in product(enumerate(marks), tags) if mark.face == tag.face]
    pairs.sort(key=lambda it: (not it[1].stays(it[2]), not it[1].is_like(it[2]), it[1].state not in SHOWN))
    found: dict[int, Mark] = {}
    for index, mark, tag in pairs:
        if is_old(mark, tag) and index not in found and tag not in found.values():
            found[index] = tag
    return found
