"""A trail as plain JSON, so that a host made anew judges the next turn just as the last one would have."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import msgspec

from companion.games.davy_jones.rules.cards import REAL
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.glimpse import Where
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Arrival, Trail
from vision.scene import READ_THERE, UNREAD, Sighting

_Card = tuple[str, float, float, float, float, float]  # the first fields of a Sighting


class _FirstTraces(msgspec.Struct):
    """A trail as the first release kept it."""

    poses: list[_Card]
    dismissed: list[_Card]
    shown: list[_Card]
    shown_at: float
    laid: list[tuple[Where, _Card, float, bool, bool, Literal["stays", "gone"] | None, bool, float]]

    def trail(self, layout: Layout, top: str) -> Trail:
        arrivals = [Arrival("show", tuple(Sighting(*card) for card in self.shown), self.shown_at, self.shown_at)]
        for where, card, at, _, faint, beneath, _, unseen in self.laid:
            remains = {top: READ_THERE if beneath == "stays" else -READ_THERE} if beneath else {}
            arrivals.append(Arrival(where, (Sighting(*card),), at - unseen, at, 1.0 - faint, remains, where != "show"))
        poses = {card[0]: Sighting(*card) for card in (*self.dismissed, *self.poses)}
        return Trail(layout, sorted((each for each in arrivals if each.cards), key=lambda each: each.at), poses)


def save(trail: Trail) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        return (value.real, value.imag) if isinstance(value, complex) else value.item()

    traces = msgspec.json.decode(msgspec.json.encode(trail, enc_hook=plain, order="deterministic"))
    return {"format": 1, **traces.pop("layout"), "traces": traces}


def load(saved: Mapping[str, Any], table: State | None, now: float) -> Trail | None:
    """Only the areas, unless it was saved at this `table`. What is unsound is left out, and will be seen again."""
    trail = None
    with suppress(msgspec.ValidationError):
        trail = Trail(layout := msgspec.convert(saved, Layout, dec_hook=_point))
        if table and isinstance(traces := saved.get("traces"), dict):
            if "laid" in traces:
                kept = msgspec.convert(traces, _FirstTraces).trail(layout, table.top)
            else:
                kept = msgspec.convert(traces | {"layout": saved}, Trail, dec_hook=_point)
            # The clock starts again with the machine.
            for each in (*kept.arrivals, *kept.blind):
                each.since, each.at = min(each.since, now), min(each.at, now)
                each.earlier = each.earlier and min(each.earlier, now)
            kept.veiled_at = kept.veiled_at and min(kept.veiled_at, now)
            kept.offer_due = kept.offer_due if (kept.offer_due or 0) <= now else None
            return replace(kept, layout=layout.with_slots(len(table.shop))) if _is_sound(kept, table) else trail
    return trail


def _point(_: type, pair: tuple[float, float]) -> complex:
    return complex(*pair)


def _is_sound(trail: Trail, table: State) -> bool:
    cards = [*trail.poses.values(), *(card for each in trail.arrivals for card in each.cards)]
    readings = [each for card in cards for each in ((card.label, card.confidence), *card.others)]
    return all((label in REAL or label == UNREAD) and 0 <= chance <= 1 for label, chance in readings) and all(
        each.cards if each.where == "show" else len(each.cards) < 2 and each.where in ("pile", *range(len(table.shop)))
        for each in (*trail.arrivals, *trail.blind)
    )
