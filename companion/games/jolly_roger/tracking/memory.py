"""All that the box remembers of the real table. It is kept as the match's layout, so a restart loses none of it."""

from __future__ import annotations

import cmath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Literal

import msgspec

from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, SEATS, SPOTS, TORTUGA
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, State
from companion.games.jolly_roger.tracking.chart import Chart
from companion.games.jolly_roger.tracking.marks import FLIP_MM, Mark, Marks, Role, follow, held
from companion.games.jolly_roger.tracking.offer import Offer, find
from companion.games.jolly_roger.tracking.survey import ZONES, Survey, zone
from vision.scene import Scene

FARTHEST = 1e6  # pixels or millimetres


@dataclass(frozen=True)
class Memory:
    """Every card that the camera has followed."""

    format: Literal[1] = 1
    chart: Chart | None = None
    zones: dict[str, Marks] = field(default_factory=dict)  # the crews and the chests
    loose: Marks = ()  # the face-up cards that the latest picture shows anywhere else
    offer: Offer = field(default_factory=Offer)  # this round's split, as it lay when its last card was put down
    next_offer: Offer = field(default_factory=Offer)  # the next round's, if it is laid before this one is recorded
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

    @property
    def begun(self) -> bool:
        """Whether a card has been played since the offer was laid."""
        marks = [(it.role, it.state) for name, its in self.zones.items() if not name.endswith(CHEST) for it in its]
        return self.offer.whole and (("new", "seen") in marks or ("known", "shifted") in marks)

    @property
    def unnoted(self) -> Marks:
        """The loose cards that are neither on offer nor litter. More than a few would be the next split."""
        noted = (*self.litter, *self.offer.cards, *self.next_offer.cards)
        cards = tuple(card for card in self.loose if card.state == "seen" and not any(map(card.stays, noted)))
        return cards if len(cards) < CARDS_A_ROUND - 1 else ()

    def seeing(self, scene: Scene, state: State) -> Memory:
        """Raises Uncharted for a picture without the ships."""
        scene = scene.flattened(self.chart.plane if self.chart else None)
        chart = self.chart.following(scene) if self.chart else Chart.of(scene)
        before = replace(self, chart=chart).holding(state).zones
        survey = Survey.of(scene, chart, before)
        # Noise must not count as news, or every picture would be written to the disk.
        loose = tuple(next((replace(o, state=t.state) for o in self.loose if o.stays(t)), t) for t in survey.loose)
        role: Role = "later" if 0 < len(self.next_offer.lying(loose)) < CARDS_A_ROUND else "new"
        zones = {}
        for name in ZONES:
            tags = [replace(tag, role=role) for tag in survey.zones[name]]
            zones[name] = follow(before[name], tags, survey.under_hand, heap=name.endswith(CHEST))
        put_aside = any(tag.state == "seen" for tag in {*loose} ^ {*self.loose})
        for side in ([zone(seat, spot) for spot in SPOTS] for seat in SEATS):
            laid = len(loose) - len(self.loose) in (1, 2) or any(len(zones[name]) > len(before[name]) for name in side)
            zones |= {name: _shifted(zones[name], before[name], laid, put_aside) for name in side}
        memory = replace(self, chart=chart, zones=zones, loose=loose).holding(state)._offered(state)
        memory = replace(memory, offer=memory.offer.in_play(loose)) if memory.begun else memory
        # While the whole offer lies untouched, whatever else changes is no move.
        idle = state.phase != "play" and memory.offer.whole and memory.offer.lying(loose) == memory.offer.cards
        return memory._reconciled(state) if idle else memory._littered(state) if state.phase == "play" else memory

    def holding(self, state: State) -> Memory:
        """With a known mark for each card of the record, and no other."""
        zones = {}
        for seat, spot in product(SEATS, SPOTS):
            berth = self.chart.ships.get(spot, self.chart.chests[seat - 1]) if self.chart else 0j
            zones[zone(seat, spot)] = held(self.marks(seat, spot), state.cards_at(seat, spot), berth)
        return replace(self, zones=zones)

    def settled(self, state: State, seat: int) -> Memory:
        """After this seat's turn has been recorded. Whatever else lies on its side is no part of the game."""
        memory = self._reconciled(state)._littered(state)
        for spot in SPOTS:
            marks = [it for it in memory.marks(seat, spot) if it.role != "new" or it.state == "seen" or spot == CHEST]
            memory.zones[zone(seat, spot)] = tuple(mark.recast("new", "stray") for mark in marks)
        if state.phase == "play":
            return memory
        return replace(memory.each(lambda it: it.recast("later", "new")), offer=self.next_offer, next_offer=Offer())

    def put_right(self, state: State) -> Memory:
        """After a refusal or an undo. The players have moved cards back, perhaps with no picture between."""
        memory = self.each(_taken_back)._littered(state)
        laid_anew = self.next_offer.is_of(state)  # as when both piles are put back, a little off where they lay
        stands = self.begun if state.phase == "split" else self.offer.is_of(state) and not laid_anew
        return replace(memory, offer=self.offer if stands else Offer(), next_offer=Offer())._offered(state)

    def each(self, change: Callable[[Mark], Mark]) -> Memory:
        return replace(self, zones={name: tuple(map(change, marks)) for name, marks in self.zones.items()})

    def _reconciled(self, state: State) -> Memory:
        """A recorded card that does not show is covered, unless its twin has come to light."""
        zones = {name: tuple(_reconciled(it, marks, state) for it in marks) for name, marks in self.zones.items()}
        return replace(self, zones=zones).holding(state)

    def _offered(self, state: State) -> Memory:
        seen = find(self.loose, self.litter)
        laid = len(seen.cards) - len(seen.lying(self.offer.cards))
        if state.phase == "split" or (seen.whole and seen.is_of(state) and not (state.hand and self.offer.whole)):
            # Once the chooser has begun, what is left of the five can pass for another split.
            return replace(self, offer=seen) if laid and not self.begun else self
        # One card of the next split may come down just where its twin lay.
        anew = laid == CARDS_A_ROUND or (laid == CARDS_A_ROUND - 1 and not seen.is_of(state))
        return replace(self, next_offer=seen) if seen.whole and anew else self

    def _littered(self, state: State) -> Memory:
        """Note where spent cards and a kraken's prey lie now. One that has gone is forgotten."""
        piles = (*state.hand, *state.waiting)
        prey = [mate.card for crew in state.crews for mate in crew if KRAKEN in piles]
        faces = {*state.spent, *prey, *(card for card in piles if card in (KRAKEN, TORTUGA))}
        lying = [card for card in self.litter if any(map(card.stays, self.loose))]
        return replace(self, litter=tuple(card for card in (*lying, *self.unnoted) if card.face in faces))


def _shifted(marks: Marks, before: Marks, laid: bool, put_aside: bool) -> Marks:
    """A glass comes alone. A card that is taken up is put down somewhere, and a kraken's prey goes with the kraken."""
    still = {it.place for it in marks if it.role == "known"} <= {it.place for it in before}

    def went(mark: Mark) -> bool:
        return put_aside and still and replace(mark, state="seen") in before if mark.role == "known" else laid

    return tuple(replace(it, state="shifted") if it.state == "missing" and went(it) else it for it in marks)


def _taken_back(mark: Mark) -> Mark:
    """A recorded card that had gone may be back. Any other that does not show may have been taken up."""
    if mark.role == "known":
        return replace(mark, state="missing") if mark.state == "shifted" else mark
    return replace(mark, state="shifted") if mark.role == "new" and mark.state in ("missing", "covered") else mark


def _reconciled(mark: Mark, crew: Marks, state: State) -> Mark:
    """The next player may have played already: at the end of a crew, or with a kraken."""
    if mark.state == "seen":
        inside = not state.hand or any(it.role == "known" and it.out > mark.out - FLIP_MM for it in crew)
        return mark.recast("new", "known") if inside else mark
    prey = mark.state == "shifted" and KRAKEN in state.hand
    return replace(mark, state="covered") if mark.role == "known" and not prey else mark


def _place(kind: type, value: Any) -> complex:
    x, y = value
    place = complex(float(x), float(y))
    if not cmath.isfinite(place) or max(abs(place.real), abs(place.imag)) > FARTHEST:
        raise ValueError("not a place")
    return place
