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


Marks = tuple[Mark, ...]
Zones = dict[str, Marks]
SHOWN: tuple[Showing, ...] = "seen", "hidden"  # nothing lay on it when it was last looked for


def follow(marks: Marks, tags: Marks, now: int, under_a_hand: Callable[[complex], bool], *, crew: bool) -> Marks:
    """The marks after picture number `now`, which shows these tags. A zone is a `crew`, or else a heap."""
    found = _paired(marks, tags, crew)
    fresh = [structs.replace(tag, since=now, came=now) for tag in tags if tag not in found.values()]
    pushed = any(not marks[index].stays(tag) and marks[index].state != "unplaced" for index, tag in found.items())

    def after(mark: Mark, tag: Mark | None) -> Mark:
        if tag and mark.stays(tag):
            return structs.replace(mark, state=tag.state if mark.state == "unsure" else "seen")
        if tag:
            return structs.replace(tag, state="seen", role=mark.role, since=now, came=mark.came)
        if mark.state not in SHOWN:
            return structs.replace(mark, state="missing", since=0, came=0) if mark.state == "unsure" else mark
        # A card nearer the ship was under this one, and has come to light.
        if pushed or any(it.covers(mark) and (not crew or it.out > mark.out - FLIP_MM) for it in fresh):
            return structs.replace(mark, state="covered")
        hidden = under_a_hand(mark.place)
        return structs.replace(mark, state="hidden" if hidden else "missing", since=mark.since if hidden else now)

    marks = (*(after(mark, found.get(index)) for index, mark in enumerate(marks)), *fresh)
    decks = having(marks, "stray", *SHOWN)  # any other back only hides a heap
    unrecorded = [it for it in marks if it.role != "known" and (crew or it.face != PARROT or it in decks)]
    return (*having(marks, "known"), *unrecorded[-MOST_UNRECORDED:])


def held(marks: Marks, cards: Sequence[str]) -> Marks:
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


def _paired(marks: Marks, tags: Marks, crew: bool) -> dict[int, Mark]:
    """The tag of each old card that shows, by the mark's index. A push turns cards little, and keeps their order."""
    pairs = _may_be_one(marks, tags)
    alike = {tag for _, mark, tag in pairs if crew and mark.is_like(tag)}
    pushed = sum(not any(mark.stays(tag) for mark in marks) for tag in alike) > 1
    # A new card goes at the end. So a tag is old if it lies nearer the ship than an old one or, after a push, than any.
    end = max((tag.out for tag in (tags if pushed else alike)), default=0) - FLIP_MM
    end = math.inf if marks and marks[-1].state == "unplaced" else end
    last_two = sorted([0.0, 0.0, *(it.out for it in marks if it.state in SHOWN)])[-2]
    found: dict[int, Mark] = {}
    for index, mark, tag in pairs:
        # A last card is left as new, for the explanations to doubt, if it was covered or alone has moved outwards.
        was_last = crew and mark.state != "covered" and mark.out >= last_two
        moved = was_last and mark.is_like(tag) and (pushed or tag.out < mark.out + STAY_MM)
        is_old = tag.out < end or moved or (mark.stays(tag) and (crew or mark.state != "covered"))
        if is_old and index not in found and tag not in found.values():
            found[index] = tag
    outwards = sorted(found.values(), key=lambda tag: (tag.face, tag.out))
    return dict(zip(sorted(found, key=lambda at: (marks[at].face, at)), outwards, strict=True)) if pushed else found


def _may_be_one(marks: Marks, tags: Marks) -> list[tuple[int, Mark, Mark]]:
    """Each mark, with its index, and each tag that may be its own: the likeliest pairs first."""
    pairs = [(index, mark, tag) for (index, mark), tag in product(enumerate(marks), tags) if mark.face == tag.face]
    # A back is known again only by its place: there are too many to go by their angles.
    beyond_doubt = {at: tag for at, old, tag in pairs if old.stays(tag) or (old.face != PARROT and old.is_like(tag))}
    recorded = having(marks, "known")
    shown = [it for it in (*having(marks, "new"), *tags) if it.face != PARROT and not any(map(it.is_like, recorded))]

    def is_possible(index: int, mark: Mark, tag: Mark) -> bool:
        """No card slides outwards if it lies where it did, has been turned over, or would pass a later card."""
        stayed, turned = any(map(mark.stays, tags)), mark.face == PARROT and any(map(mark.replaces, shown))
        passed = any(index < at and mark.out < marks[at].out and it.out < tag.out for at, it in beyond_doubt.items())
        return mark.state == "unplaced" or tag.out < mark.out + FLIP_MM or not (stayed or turned or passed)

    pairs.sort(key=lambda it: (not it[1].stays(it[2]), not it[1].is_like(it[2]), it[1].state not in SHOWN))
    return [pair for pair in pairs if is_possible(*pair)]
