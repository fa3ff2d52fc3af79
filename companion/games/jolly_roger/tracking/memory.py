"""All that the box remembers of the real table. It is kept as the match's layout, so a restart loses none of it."""

from __future__ import annotations

import cmath
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from companion.games.jolly_roger.rules.cards import KRAKEN, SEATS, TORTUGA
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Pile, Table
from companion.games.jolly_roger.tracking import split
from companion.games.jolly_roger.tracking.chart import Chart, Uncharted
from companion.games.jolly_roger.tracking.marks import Mark, Marks, State, follow, pair
from companion.games.jolly_roger.tracking.split import Split
from companion.games.jolly_roger.tracking.view import CHEST, SPOTS, ZONES, View, zone
from vision.scene import Scene

FARTHEST = 1e6  # pixels or millimetres
MOST_LITTER = 12


@dataclass(frozen=True)
class Memory:
    format: Literal[1] = 1
    chart: Chart | None = None
    zones: dict[str, Marks] = field(default_factory=dict)
    offer: Split = field(default_factory=Split)  # this round's split, as last seen whole
    next_offer: Split = field(default_factory=Split)  # the next round's, if it is laid before this one is recorded
    litter: Marks = ()  # cards that have left the game, and lie about

    @classmethod
    def load(cls, layout: Mapping[str, Any]) -> Memory:
        """What cannot be understood is forgotten, and learnt again from the next picture."""
        try:
            return msgspec.json.decode(msgspec.json.encode(layout), type=cls, dec_hook=_place)
        except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError):
            return cls()

    def saved(self) -> dict[str, Any]:
        text = msgspec.json.encode(self, enc_hook=lambda place: (round(place.real, 4), round(place.imag, 4)))
        return msgspec.json.decode(text, type=dict)

    def marks(self, seat: int, spot: str) -> Marks:
        return self.zones.get(zone(seat, spot), ())

    def lying(self, pile: Pile, view: View) -> Counter[str]:
        """The cards of this pile that have not been touched since the split."""
        group = next((g for g in self.offer.groups if Counter(card.face for card in g) == Counter(pile)), ())
        return Counter(card.face for card in group if any(map(card.stays, view.loose)))

    def seeing(self, scene: Scene, table: Table) -> tuple[Memory, View | None]:
        """No view comes of a picture without the ships."""
        try:
            chart = self.chart.following(scene) if self.chart else Chart.of(scene)
        except Uncharted:
            chart = None
        if chart is None:
            return self, None
        before = replace(self, chart=chart).holding(table).zones
        view = View.of(scene, chart, before)
        ahead = self.next_offer.whole and not _untouched(self.next_offer, view)
        zones = {}
        for name in ZONES:
            tags = [replace(tag, role="later") if ahead else tag for tag in view.zones[name]]
            zones[name] = follow(before[name], tags, view.under_hand, heap=name.endswith(CHEST))
        memory = replace(self, chart=chart, zones=zones).holding(table)._offered(table, view)
        if table.phase != "play" and _untouched(memory.offer, view):  # so whatever else has changed is no move
            memory = replace(memory, zones={name: _settled(marks, own=False) for name, marks in memory.zones.items()})
        return memory, view

    def holding(self, table: Table) -> Memory:
        """With a known mark for each card of the record, and no other. A card just recorded takes a new mark."""
        zones = {}
        for seat in SEATS:
            for spot in SPOTS:
                berth = self.chart.ships.get(spot, self.chart.chests[seat - 1]) if self.chart else 0j
                zones[zone(seat, spot)] = _known(self.marks(seat, spot), _cards(table, seat, spot), berth)
        return replace(self, zones=zones)

    def settled(self, table: Table, seat: int, view: View | None, *, watched: bool) -> Memory:
        """After this seat's turn has been recorded. Whatever else lies on its side is no part of the game."""
        own = [zone(seat, spot) for spot in SPOTS]
        zones = {
            name: _settled(marks, name in own) if watched else marks
            for name, marks in self.holding(table).zones.items()
        }
        memory = replace(self, zones=zones)
        if table.phase != "play":
            zones = {name: tuple(map(_due, marks)) for name, marks in zones.items()}
            memory = replace(self, zones=zones, offer=self.next_offer, next_offer=Split())
        return memory._littered(table, view) if view else memory

    def _offered(self, table: Table, view: View) -> Memory:
        seen = split.find(view.loose, self.litter)
        if table.phase == "split":
            # Once the chooser has begun, what is left of the five can pass for another split.
            crews = [(it.role, it.state) for name in ZONES if not name.endswith(CHEST) for it in self.zones[name]]
            begun = self.offer.whole and (("new", "seen") in crews or ("known", "missing") in crews)
            return replace(self, offer=seen) if seen.whole and not begun else self
        if seen.whole and sorted(card.face for card in seen.cards) != sorted(table.dealt[-CARDS_A_ROUND:]):
            others = [card for card in seen.cards if not any(old.stays(card) for old in self.offer.cards)]
            return replace(self, next_offer=seen) if len(others) == CARDS_A_ROUND else self
        return self._littered(table, view) if table.phase == "play" else self

    def _littered(self, table: Table, view: View) -> Memory:
        """Note where spent cards and a kraken's prey are put down."""
        held = (*table.hand, *table.waiting)
        prey = [mate.card for crew in table.crews for mate in crew if KRAKEN in held]
        faces = {*table.spent, *prey, *(card for card in held if card in (KRAKEN, TORTUGA))}
        noted = (*self.litter, *self.offer.cards, *self.next_offer.cards)
        new = [card for card in view.loose if not any(old.stays(card) for old in noted)]
        if len(new) >= CARDS_A_ROUND - 1:  # the next split has been laid already
            return self
        return replace(self, litter=(*self.litter, *(card for card in new if card.face in faces))[-MOST_LITTER:])


def _untouched(offer: Split, view: View) -> bool:
    return offer.whole and all(any(map(card.stays, view.loose)) for card in offer.cards)


def _due(mark: Mark) -> Mark:
    return replace(mark, role="new") if mark.role == "later" else mark


def _cards(table: Table, seat: int, spot: str) -> dict[int, str]:
    if spot == CHEST:
        return dict(enumerate(table.chest(seat)))
    return {mate.serial: mate.face for mate in table.crew(seat, spot)}


def _known(marks: Marks, cards: Mapping[int, str], berth: complex) -> Marks:
    old = {mark.serial: mark for mark in marks if mark.role == "known"}
    # A card that an undo took out of the record may still lie there.
    undone = [replace(m, role="new") for m in old.values() if m.serial not in cards and m.state == "seen"]
    others = [mark for mark in marks if mark.role != "known"] + undone
    known: list[Mark] = []
    for serial, face in cards.items():
        mark = old.get(serial)
        if mark is None or mark.face != face or mark.state == "unplaced":
            near = mark.place if mark else berth
            alike = [other for other in others if other.face == face]
            found = min(
                alike,
                key=lambda other: (other.role == "later", other.state != "seen", abs(other.place - near)),
                default=None,
            )
            if found:
                others.remove(found)
            if found and found.state == "shifted":  # it was a twin after all, and lies on top
                known = [replace(it, state="covered") if it.stays(found) else it for it in known]
            mark = found or replace(mark or Mark(face, berth), face=face, state="unplaced")
            state: State = "seen" if mark.state in ("shifted", "unsure") else mark.state
            mark = replace(mark, role="known", serial=serial, state=state)
        known.append(mark)
    return (*known, *others)


def _settled(marks: Marks, own: bool) -> Marks:
    known = [mark for mark in marks if mark.role == "known"]
    others = [mark for mark in marks if mark.role in ("new", "stray")]
    later = [mark for mark in marks if mark.role == "later"]
    unseen = {index: mark for index, mark in enumerate(known) if mark.state != "seen"}
    for index, mark in unseen.items():
        known[index] = replace(mark, state="covered")
    # A card that was out of sight has come to light somewhere else.
    for index, tag in pair(unseen, [mark for mark in others if mark.state == "seen"]):
        known[index] = replace(tag, role="known", serial=known[index].serial)
        others.remove(tag)
    if own:
        return (*known, *later, *(replace(mark, role="stray") for mark in others if mark.state == "seen"))
    begun = any(mark.role == "new" and mark.state == "seen" for mark in others)
    return (*known, *later, *(mark for mark in others if begun or mark.state != "shifted"))


def _place(kind: type, value: Any) -> complex:
    x, y = value
    place = complex(float(x), float(y))
    if not cmath.isfinite(place) or max(abs(place.real), abs(place.imag)) > FARTHEST:
        raise ValueError("not a place")
    return place
