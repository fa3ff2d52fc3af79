"""What a Tortuga has turned up: read where the tags show, and worked out from the cards that were hidden where not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from companion.games.jolly_roger.rules.cards import PARROT, SHIPS
from companion.games.jolly_roger.rules.state import Pile, Table, turned_up
from companion.games.jolly_roger.tracking.clues import Arrival
from companion.games.jolly_roger.tracking.explain import Explanation, Fate
from companion.games.jolly_roger.tracking.marks import Mark, Marks
from companion.games.jolly_roger.tracking.memory import Memory

# With more ways than this, the turn is sooner keyed in than asked about.
MOST_WAYS = 300

Shown = dict[int, str]  # the face of each earlier parrot, by its serial


def ways(table: Table, memory: Memory, account: Explanation) -> list[Shown]:
    """Each way that the parrots may lie now, but for their order in a crew. None if the box cannot tell them all."""
    if all(fate.move != "tortuga" for fate in account.fates):
        return [{}]
    seat, parrots = table.turn, table.parrots(table.turn)
    read: Shown = {}
    for ship in SHIPS:
        marks = _parrots(memory.marks(seat, ship), [f for f in account.fates if f.move == "parrot"], ship)
        read |= _read(marks, [arrival for arrival in account.turned if arrival.spot == ship])
    covered = [[mate.serial for at, mate in parrots if at == ship and mate.serial not in read] for ship in SHIPS]
    if any(covered) and any(mate.guessed and mate.card == PARROT for _, mate in parrots):
        return []  # a correction laid it, and it may be any card
    pool = Counter(turned_up(entry.card) for entry in table.hidden if entry.seat == seat)
    found = list(islice((read | way for way in _dealt(covered, pool - Counter(read.values()))), MOST_WAYS + 1))
    if len(found) > MOST_WAYS:
        return []
    if pool.total() > len(parrots):  # a kraken has taken one, and nobody saw which
        return found
    return [way for way in found if _fits(table, way)] or found


def _parrots(crew: Marks, laid: Sequence[Fate], ship: str) -> list[Mark]:
    """The earlier ones. A back that was taken for one of them may have proved to be a new parrot on top of it."""
    marks = [mark for mark in crew if mark.role == "known" and mark.face == PARROT]
    here = [fate.clue for fate in laid if fate.line and fate.line["ship"] == ship]
    on_top = sum(not isinstance(clue, Arrival) or clue.mark.state == "shifted" for clue in here)
    backs = sorted((mark for mark in marks if mark.state == "seen"), key=lambda mark: -mark.out)[:on_top]
    return [replace(mark, state="covered") if mark in backs else mark for mark in marks]


def _read(parrots: Sequence[Mark], faces: Sequence[Arrival]) -> Shown:
    """Each face goes to the nearest parrot that no longer shows its back."""
    shown: Shown = {}
    left = list(faces)
    pairs = [(parrot, arrival) for parrot in parrots for arrival in faces]
    for parrot, arrival in sorted(pairs, key=lambda it: (it[0].state == "seen", abs(it[0].place - it[1].mark.place))):
        if parrot.serial not in shown and arrival in left:
            shown[parrot.serial] = arrival.face
            left.remove(arrival)
    return {parrot.serial: PARROT for parrot in parrots if parrot.state == "seen"} | shown


def _dealt(crews: Sequence[Sequence[int]], cards: Counter[str]) -> Iterator[Shown]:
    if not crews:
        yield {}
        return
    for faces in dict.fromkeys(combinations(sorted(cards.elements()), len(crews[0]))):
        for rest in _dealt(crews[1:], cards - Counter(faces)):
            yield dict(zip(crews[0], faces, strict=True)) | rest


def _fits(table: Table, way: Shown) -> bool:
    """Whether each crew's faces could be those of the parrots that were laid there, in any order."""
    crews = ([mate for at, mate in table.parrots(table.turn) if at == ship] for ship in SHIPS)
    return all(
        _matched([table.may_show(mate) for mate in crew], Counter(way[mate.serial] for mate in crew)) for crew in crews
    )


def _matched(wants: Sequence[Pile], faces: Counter[str]) -> bool:
    return not wants or any(_matched(wants[1:], faces - Counter([face])) for face in wants[0] if faces[face])
