"""An explanation as lines of the record, in the order that is kindest to the player: all else before the plunder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.jolly_roger.rules.cards import PARROT, PIRATES, SHIPS, home
from companion.games.jolly_roger.rules.state import Pile, Table
from companion.games.jolly_roger.table.clues import Arrival
from companion.games.jolly_roger.table.explain import Explanation, Fate
from companion.games.jolly_roger.table.marks import Mark
from companion.games.jolly_roger.table.memory import Memory
from companion.record import Line


@dataclass(frozen=True)
class Covered:
    """A parrot that a Tortuga has turned out of the camera's sight, and that could be any of these."""

    serial: int
    ship: str
    position: int
    faces: Pile


def turned_faces(
    table: Table, memory: Memory, account: Explanation, told: Mapping[int, str]
) -> dict[int, str] | Covered:
    """By serial, what each earlier parrot shows now; or the first that the players must be asked about."""
    if all(fate.move != "tortuga" for fate in account.fates):
        return {}
    seat, shown = table.turn, dict(told)
    for ship in SHIPS:
        marks = [mark for mark in memory.marks(seat, ship) if mark.role == "known" and mark.face == PARROT]
        shown = _read(marks, [arrival for arrival in account.turned if arrival.spot == ship]) | shown
    pool = Counter(entry.card if entry.card in PIRATES else PARROT for entry in table.hidden if entry.seat == seat)
    # Where a kraken has taken one of several parrots, nobody saw which.
    lost = pool.total() > len(table.parrots(seat))
    for ship, mate in table.parrots(seat):
        if mate.serial not in shown:
            faces, left = table.may_show(mate, shown.values()), pool - Counter(shown.values())
            if lost or not any(face in left for face in faces):
                faces = tuple(dict.fromkeys((*(face for face in faces if face in left or faces[1:]), *left))) or faces
            if faces[1:]:
                return Covered(mate.serial, ship, table.crew(seat, ship).index(mate) + 1, faces)
            shown[mate.serial] = faces[0]
    return shown


def lines(table: Table, account: Explanation, shown: Mapping[int, str]) -> list[Line]:
    """Every card must have its line. `shown` is from `turned_faces`."""
    by_move: dict[str | None, list[Line]] = {"kraken": [], "tortuga": [], "plunder": [], "laid": []}
    parrots = {fate.card for fate in account.fates if fate.move == "parrot"}
    for fate in sorted(account.fates, key=_distance):
        guessed = {"guessed": True} if fate.move == "parrot" and len(parrots) > 1 else {}
        by_move.get(fate.move, by_move["laid"]).append({**(fate.line or {}), **guessed})
    krakens = sorted(by_move["kraken"], key=lambda line: -line.get("position", 0))
    laid = _round_a_tortuga(table, by_move["laid"], shown) if by_move["tortuga"] else by_move["laid"]
    return [*krakens, *laid, *by_move["tortuga"][1:], *by_move["plunder"]]


def _round_a_tortuga(table: Table, laid: list[Line], shown: Mapping[int, str]) -> list[Line]:
    """A pirate that is face up at another colour's ship came before it, as a parrot. One face down came after."""
    turned: dict[str, list[str]] = {}
    for ship, mate in table.parrots(table.turn):
        turned.setdefault(ship, []).append(shown[mate.serial])
    before, after = [], []
    for index, line in enumerate(laid):
        if _off_colour(line):
            turned.setdefault(line["ship"], []).append(line["card"])
            before.append({**line, "move": "parrot"})
        else:
            early = line["move"] == "crew" and any(map(_off_colour, laid[index:]))
            (before if early else after).append(dict(line))
    return [*before, {"move": "tortuga", "seat": table.turn} | ({"turned": turned} if turned else {}), *after]


def _off_colour(line: Line) -> bool:
    return line["move"] == "crew" and home(line["card"]) not in (None, line["ship"])


def _read(parrots: list[Mark], faces: list[Arrival]) -> dict[int, str]:
    """Each face goes to the nearest parrot that no longer shows its back."""
    shown: dict[int, str] = {}
    pairs = [(parrot, arrival) for parrot in parrots for arrival in faces]
    for parrot, arrival in sorted(pairs, key=lambda it: (it[0].state == "seen", abs(it[0].place - it[1].mark.place))):
        if parrot.serial not in shown and arrival in faces:
            shown[parrot.serial] = arrival.face
            faces = [other for other in faces if other is not arrival]
    return {parrot.serial: PARROT for parrot in parrots if parrot.state == "seen"} | shown


def _distance(fate: Fate) -> float:
    """From the ship. A card that was never seen lies under the others of its turn."""
    return abs(fate.clue.mark.place.real) if isinstance(fate.clue, Arrival) else 0.0
