"""A trail as plain JSON, so that a host made anew judges the next turn just as the last one would have."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from companion.games.davy_jones.rules.cards import PACK, REAL
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Trade
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Beneath, Laid, Trail, Where
from companion.ui.events import Key, Press
from vision.scene import UNREAD, Sighting

# No camera has so many pixels to a side. The bounds also keep out what is not a number.
_Pixels: TypeAlias = Annotated[float, msgspec.Meta(ge=-20_000, le=20_000)]
_Seconds: TypeAlias = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
_Point: TypeAlias = tuple[_Pixels, _Pixels]
_Card: TypeAlias = tuple[str, _Pixels, _Pixels, _Pixels, _Pixels, _Pixels]  # the fields of a Sighting


class _Areas(msgspec.Struct):
    format: Literal[1]
    height: Annotated[float, msgspec.Meta(ge=1, le=20_000)]
    slots: Annotated[list[_Point | None], msgspec.Meta(max_length=len(PACK))]
    pile: _Point
    show: _Point
    upright: bool


class _Traces(msgspec.Struct):
    lines: int  # of the record: the traces are of no use at another length
    poses: list[_Card]
    dismissed: list[_Card]
    shown: list[_Card]
    shown_at: _Seconds
    laid: list[tuple[Where, _Card, _Seconds, bool, bool, Beneath, bool, _Seconds]]
    missed: list[tuple[Where, _Seconds]]
    lifted: bool
    press: tuple[Key, _Seconds] | None


def save(trail: Trail, lines: int, press: Press | None) -> dict[str, Any]:
    layout = trail.layout
    slots = [None if slot is None else _point(slot) for slot in layout.slots]
    areas = {"slots": slots, "pile": _point(layout.pile), "show": _point(layout.show), "upright": layout.upright}
    traces = {
        "lines": lines,
        "poses": list(map(_card, trail.poses.values())),
        "dismissed": list(map(_card, trail.dismissed)),
        "shown": list(map(_card, trail.shown)),
        "shown_at": trail.shown_at,
        "laid": [
            [it.where, _card(it.card), it.at, it.doubtful, it.faint, it.beneath, it.twin, it.unseen]
            for it in trail.laid
        ],
        "missed": [list(pair) for pair in trail.missed.items()],
        "lifted": trail.lifted,
        "press": press and [press.key.value, press.at],
    }
    return {"format": 1, "height": round(layout.height), **areas, "traces": traces}


def load(saved: Mapping[str, Any], lines: int, shop: int, now: float) -> tuple[Trail | None, Press | None]:
    """Whatever is unsound is left out: the deal can teach other areas, and a picture leaves other traces."""
    try:
        areas = msgspec.convert(saved, _Areas)
    except msgspec.ValidationError:
        return None, None
    slots = tuple(complex(*slot) if slot else None for slot in areas.slots)
    trail = Trail(Layout(areas.height, slots, complex(*areas.pile), complex(*areas.show), areas.upright))
    try:
        traces = msgspec.convert(saved.get("traces"), _Traces)
    except msgspec.ValidationError:
        return trail, None
    if traces.lines != lines:
        return trail, None
    trail.poses = {card.label: card for card in _cards(traces.poses)}
    trail.dismissed, trail.shown = _cards(traces.dismissed), tuple(_cards(traces.shown))
    # The clock starts again with the machine.
    trail.shown_at, trail.lifted = min(traces.shown_at, now), traces.lifted
    trail.missed = {where: min(at, now) for where, at in traces.missed}
    for where, card, at, doubtful, faint, beneath, twin, unseen in traces.laid:
        if _cards([card]) and (isinstance(where, str) or 0 <= where < shop):
            trail.laid.append(Laid(where, Sighting(*card), min(at, now), doubtful, faint, beneath, twin, unseen))
    return trail, Press(*traces.press) if traces.press and traces.press[1] <= now else None


def save_trade(move: Trade, allowed: bool, moves: int) -> dict[str, Any]:
    return {"trade": [moves, move.partner, move.give, allowed]}


def load_trade(saved: Mapping[str, Any], table: Table, moves: int) -> tuple[Trade, bool] | None:
    """The trade that was under way after so many moves, and whether the table allowed its offer."""
    try:
        after, partner, give, allowed = msgspec.convert(saved.get("trade"), tuple[int, int, str | None, bool])
    except msgspec.ValidationError:
        return None
    move = Trade(table.turn, partner, give)
    sound = after == moves and (give is None or give in REAL) and foul_in(table, move, allowed) is None
    return (move, allowed) if sound else None


def _point(point: complex) -> list[int]:
    return [round(point.real), round(point.imag)]


def _card(card: Sighting) -> list[Any]:
    return [card.label, round(card.x), round(card.y), float(card.confidence), round(card.size), round(card.angle)]


def _cards(cards: list[_Card]) -> list[Sighting]:
    return [Sighting(*card) for card in cards if card[0] in REAL or card[0] == UNREAD]
