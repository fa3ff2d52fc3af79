"""Putting the box right: correcting a crew or a chest, reading the table again, and what to put back after an undo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from companion.engine.match import Match
from companion.engine.record import Line
from companion.games.jolly_roger.dialog import keyed, screens
from companion.games.jolly_roger.dialog.sight import Sight
from companion.games.jolly_roger.rules.cards import CARDS, PARROT, PIRATES, SEATS, SHIPS, other, spoken
from companion.games.jolly_roger.rules.moves import correction, read
from companion.games.jolly_roger.rules.play import apply, played_card
from companion.games.jolly_roger.rules.state import Pile, Table
from companion.games.jolly_roger.rules.telling import listed
from companion.games.jolly_roger.tracking.memory import Memory
from companion.games.jolly_roger.tracking.split import Split
from companion.games.jolly_roger.tracking.view import CHEST, SPOTS, zone
from companion.ui.flow import Flow
from companion.ui.widgets import choose, confirm, tell

DONE, ADD = "Done", "Add a card"


def correct(match: Match[Table, Line]) -> Flow[None]:
    table = match.table
    seat = SEATS[(yield from choose("Whose cards?", table.players))]
    spot = SPOTS[(yield from choose("Which?", [*(f"{ship.capitalize()} crew" for ship in SHIPS), "Chest"]))]
    old = table.chest(seat) if spot == CHEST else table.faces(seat, spot)
    cards, title = list(old), f"{screens.short_name(table, seat)}'s {spot}"
    while index := (yield from choose(title, [DONE, ADD, *(f"Take off {spoken(face)}" for face in cards)])):
        if index == 1:
            cards.append((yield from keyed.card("Add which?", PIRATES if spot == CHEST else (*CARDS, PARROT))))
        else:
            del cards[index - 2]
    if tuple(cards) != old:
        match.play(correction(seat, None if spot == CHEST else spot, cards))


def reread(match: Match[Table, Line], sight: Sight) -> Flow[None]:
    """Hold each crew against the camera. Only the players can say whether a card that does not show is there."""
    if not (yield from sight.look()) or not (view := sight.view):
        yield from tell("I see no ships", "Clear their tags, and check the light")
        return
    table, lines = match.table, []
    for seat in SEATS:
        for ship in SHIPS:
            tags = sorted(view.zones[zone(seat, ship)], key=lambda tag: tag.out)
            seen: Pile = tuple(tag.face for tag in tags)
            if sorted(seen) != sorted(table.faces(seat, ship)):
                title = f"{screens.short_name(table, seat)}'s {ship} crew"
                if (
                    yield from confirm(
                        title, f"I see {listed(seen).replace('parrot', 'P')}.", "Record that?", doubt=True
                    )
                ):
                    lines.append(correction(seat, ship, seen))
    if lines:
        match.play(*lines)
    yield from tell("Table read", f"Crews corrected: {len(lines)}" if lines else "Nothing is changed")


def undone(match: Match[Table, Line], sight: Sight, lines: Sequence[Line]) -> Flow[None]:
    table, memory = match.table, Memory.load(match.layout)
    if memory.chart:  # what was passed over as no part of the game is to be judged again
        zones = {name: tuple(mark for mark in marks if mark.role == "known") for name, marks in memory.zones.items()}
        sight.keep(replace(memory, zones=zones, next_offer=Split()))
    tables = list(accumulate(lines, apply, initial=table))
    if played := [card for line in lines if (card := played_card(read(line)[1]))]:
        yield from sight.during(tell("Undone", f"{table.name(table.turn)}: take back", screens.cards(played)))
    if effects := [effect for before, line in zip(tables, lines, strict=False) if (effect := _reversed(before, line))]:
        yield from sight.during(tell("Undone", *effects))
    if orders := screens.captains(table, tables[-1]):
        yield from sight.during(tell("Undone", *(orders if len(orders) <= 2 else ["Check all the captains"])))


def _reversed(before: Table, line: Line) -> str | None:
    """What to put back after this kraken or Tortuga."""
    if line["move"] == "kraken" and line.get("ship"):
        prey = before.faces(other(before.turn), line["ship"].lower())[line["position"] - 1]
        return f"Return {spoken(prey)} to {line['ship']}"
    return "Turn parrots back" if line["move"] == "tortuga" and before.parrots(before.turn) else None
