"""An explanation as lines of the record, in the order that is kindest to the player: all else before the plunder."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.record import Line
from companion.games.jolly_roger.rules.cards import home
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking.clues import Arrival
from companion.games.jolly_roger.tracking.explain import Explanation, Fate


def lines(table: Table, account: Explanation, shown: Mapping[int, str]) -> list[Line]:
    """Every card must have its line. `shown` is what a Tortuga has made of each earlier parrot, by serial."""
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
    before: list[Line] = []
    after: list[Line] = []
    for index, line in enumerate(laid):
        if _off_colour(line):
            turned.setdefault(line["ship"], []).append(line["card"])
            before.append({**line, "move": "parrot"})
        else:
            early = line["move"] == "crew" and any(map(_off_colour, laid[index:]))
            (before if early else after).append(line)
    return [*before, {"move": "tortuga", "seat": table.turn} | ({"turned": turned} if turned else {}), *after]


def _off_colour(line: Line) -> bool:
    return line["move"] == "crew" and home(line["card"]) not in (None, line["ship"])


def _distance(fate: Fate) -> float:
    """From the ship. A card that was never seen lies under the others of its turn."""
    return fate.clue.mark.out if isinstance(fate.clue, Arrival) else 0.0
