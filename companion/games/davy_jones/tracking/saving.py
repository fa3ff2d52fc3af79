"""A trail as plain JSON, so that a host made anew judges the next turn just as the last one would have."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from companion.games.davy_jones.rules.cards import PACK, REAL
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Trade
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.glimpse import Where
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import READ_THERE, Arrival, Trail
from companion.ui.events import Key, Press
from vision.plane import Plane
from vision.scene import UNREAD, Sighting

# No camera has so many pixels to a side. The bounds also keep out what is not a number.
_Number: TypeAlias = Annotated[float, msgspec.Meta(ge=-20_000, le=20_000)]
_Seconds: TypeAlias = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
_Point: TypeAlias = tuple[_Number, _Number]
_Card: TypeAlias = tuple[str, _Number, _Number, _Number, _Number, _Number]  # the first fields of a Sighting


class _Areas(msgspec.Struct):
    format: Literal[1]
    height: Annotated[float, msgspec.Meta(ge=1, le=20_000)]
    slots: Annotated[list[_Point | None], msgspec.Meta(max_length=len(PACK))]
    pile: _Point
    show: _Point
    upright: bool
    plane: Plane | None = None


class _Traces(msgspec.Struct):
    lines: int  # of the record: the traces are of no use at another length
    poses: list[_Card]
    press: tuple[Key, _Seconds] | None
    arrivals: list[tuple[Where, list[_Card], _Seconds, _Seconds, _Number, dict[str, _Number], bool]] = []
    hidden: tuple[Where, ...] = ()
    stayed: set[str] = set()
    # The first release's spelling of the same.
    dismissed: list[_Card] = []
    shown: list[_Card] = []
    shown_at: _Seconds = 0.0
    laid: list[tuple[Where, _Card, _Seconds, bool, bool, Literal["stays", "gone"] | None, bool, _Seconds]] = []


def save(trail: Trail, lines: int, press: Press | None) -> dict[str, Any]:
    layout = trail.layout
    slots = [None if slot is None else _point(slot) for slot in layout.slots]
    areas = {"slots": slots, "pile": _point(layout.pile), "show": _point(layout.show), "upright": layout.upright}
    arrivals = [
        [it.where, list(map(_card, it.cards)), it.since, it.at, it.on_top, dict(it.remains), it.lying]
        for it in trail.arrivals
    ]
    traces = {"lines": lines, "poses": list(map(_card, trail.poses.values())), "arrivals": arrivals}
    traces |= {
        "hidden": list(trail.hidden),
        "stayed": sorted(trail.stayed),
        "press": press and [press.key.value, press.at],
    }
    areas |= {"plane": {**vars(layout.plane), "matrix": list(layout.plane.matrix)}} if layout.plane else {}
    return {"format": 1, "height": round(layout.height), **areas, "traces": traces}


def load(saved: Mapping[str, Any], lines: int, table: State | None, now: float) -> tuple[Trail | None, Press | None]:
    """Whatever is unsound is left out: the deal can teach other areas, and a picture leaves other traces."""
    trail = None
    try:
        areas = msgspec.convert(saved, _Areas)
        slots = tuple(complex(*slot) if slot else None for slot in areas.slots)
        trail = Trail(
            Layout(areas.height, slots, complex(*areas.pile), complex(*areas.show), areas.upright, areas.plane)
        )
        traces = msgspec.convert(saved.get("traces"), _Traces)
    except msgspec.ValidationError:
        return trail, None
    if table is None or traces.lines != lines:
        return trail, None
    trail.layout, trail.hidden = trail.layout.with_slots(len(table.shop)), traces.hidden
    trail.stayed = traces.stayed
    trail.poses = {card.label: card for card in _cards([*traces.dismissed, *traces.poses])}
    arrivals = [Arrival(where, _cards(cards), *rest) for where, cards, *rest in traces.arrivals]  # type: ignore
    for arrival in (*arrivals, *_of_the_first_release(traces, table)):
        if len(arrival.cards) > 0 if arrival.where == "show" else len(arrival.cards) < 2:
            # The clock starts again with the machine.
            trail.arrivals.append(replace(arrival, since=min(arrival.since, now), at=min(arrival.at, now)))
    trail.arrivals = [each for each in trail.arrivals if each.where in ("pile", "show", *range(len(table.shop)))]
    return trail, Press(*traces.press) if traces.press and traces.press[1] <= now else None


def save_trade(move: Trade, allowed: bool, moves: int) -> dict[str, Any]:
    return {"trade": [moves, move.partner, move.give, allowed]}


def load_trade(saved: Mapping[str, Any], table: State, moves: int) -> tuple[Trade, bool] | None:
    """The trade that was under way after so many moves, and whether the table allowed its offer."""
    try:
        after, partner, give, allowed = msgspec.convert(saved.get("trade"), tuple[int, int, str | None, bool])
    except msgspec.ValidationError:
        return None
    move = Trade(table.turn, partner, give)
    sound = after == moves and (give is None or give in REAL) and foul_in(table, move, allowed) is None
    return (move, allowed) if sound else None


def _of_the_first_release(traces: _Traces, table: State) -> list[Arrival]:
    arrivals = [Arrival("show", _cards(traces.shown), traces.shown_at, traces.shown_at)]
    for where, card, at, _, faint, beneath, _, unseen in traces.laid:
        remains = {table.top: READ_THERE if beneath == "stays" else -READ_THERE} if beneath else {}
        arrivals.append(Arrival(where, _cards([card]), at - unseen, at, float(not faint), remains, where != "show"))
    return sorted(arrivals, key=lambda arrival: arrival.at)


def _point(point: complex) -> list[int]:
    return [round(point.real), round(point.imag)]


def _card(card: Sighting) -> list[Any]:
    return [card.label, round(card.x), round(card.y), float(card.confidence), round(card.size), round(card.angle)]


def _cards(cards: list[_Card]) -> tuple[Sighting, ...]:
    return tuple(Sighting(*card) for card in cards if card[0] in REAL or card[0] == UNREAD)
