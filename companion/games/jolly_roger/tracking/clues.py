"""What has changed on the table in a turn, each change with how far it can be trusted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.jolly_roger.rules.cards import PARROT, SHIPS, other
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking.marks import FLIP_MM, Mark, Marks
from companion.games.jolly_roger.tracking.memory import Memory
from companion.games.jolly_roger.tracking.view import CHEST, SPOTS

# What it costs an explanation to rest on something. A likely thing is believed once the table has been still for a
# moment, and from DOUBTFUL upwards the players are asked.
SURE, LIKELY, DOUBTFUL, UNSEEN = 0, 1, 3, 5
# What it costs to leave a card that is in plain view unaccounted for.
GLARING = 12

_TRUST = {"seen": SURE, "covered": SURE, "hidden": LIKELY}


@dataclass(frozen=True, eq=False)
class Arrival:
    """A card that has come to a crew or a chest."""

    spot: str
    mark: Mark
    cost: int
    glaring: bool = False
    twinned: bool = False  # it may be an older card, pulled out from under the others
    astray: bool = False  # on the rival's side

    @property
    def face(self) -> str:
        return self.mark.face

    @property
    def key(self) -> tuple[str, str]:
        """The same from picture to picture, though the card is in a hand that moves."""
        return self.spot, self.face


@dataclass(frozen=True, eq=False)
class Loss:
    """A card that is no longer seen in one of the rival's crews."""

    ship: str
    position: int
    cost: int


def arrivals(memory: Memory, seat: int) -> list[Arrival]:
    return [arrival for spot in SPOTS for arrival in _arrivals(spot, memory.marks(seat, spot))]


def astray(memory: Memory, table: Table) -> list[Arrival]:
    """Cards on the rival's side that the rival has no way to have laid."""
    rivals = arrivals(memory, other(table.turn))
    theirs = (PARROT, *table.waiting, *(entry.card for entry in table.hidden if entry.seat != table.turn))
    return [Arrival(a.spot, a.mark, LIKELY, astray=True) for a in rivals if a.glaring and a.face not in theirs]


def losses(memory: Memory, table: Table) -> list[Loss]:
    """A glass hides a tag as well as a kraken does, so a loss is believed only where nothing else can have gone."""
    rival = other(table.turn)
    crews = {ship: [mark for mark in memory.marks(rival, ship) if mark.role == "known"] for ship in SHIPS}
    unseen = [(ship, at, mark) for ship in SHIPS for at, mark in enumerate(crews[ship], 1) if mark.state != "seen"]
    cost = LIKELY if all(mark.state == "missing" for *_, mark in unseen) else DOUBTFUL
    return [Loss(ship, position, cost) for ship, position, mark in unseen if mark.state == "missing"]


def _arrivals(spot: str, marks: Marks) -> Iterator[Arrival]:
    known = [mark for mark in marks if mark.role == "known"]
    buried = [mark.face for mark in known if mark.state != "seen"]
    end = max((mark.out for mark in known), default=0) + FLIP_MM
    for mark in sorted(marks, key=lambda mark: mark.out):
        if mark.role != "new" or (spot == CHEST and mark.face == PARROT):  # players may hide their loot
            continue
        twinned = mark.state == "seen" and mark.face in buried
        if twinned and spot != CHEST and mark.out < end:  # among the old cards, and so likely one of them
            buried.remove(mark.face)
            yield Arrival(spot, mark, DOUBTFUL, twinned=True)
        else:
            glaring = mark.state == "seen" and not (twinned and spot == CHEST)
            yield Arrival(spot, mark, _TRUST.get(mark.state, DOUBTFUL), glaring, twinned)
