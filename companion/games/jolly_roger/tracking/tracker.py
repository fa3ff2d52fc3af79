"""Follows every card from picture to picture. It is all kept as the match's layout, so a restart loses none of it."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct, ValidationError, convert, json, structs

from companion.engine.match import Match
from companion.games.jolly_roger.rules.cards import CARDS, CHEST, PARROT, SPENDABLE, SPOTS, TORTUGA
from companion.games.jolly_roger.rules.moves import Move
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES, Chart, Uncharted
from companion.games.jolly_roger.tracking.marks import (
    Mark,
    Marks,
    Role,
    Zones,
    faces,
    follow,
    having,
    recast,
    reconciled,
)
from companion.games.jolly_roger.tracking.open_turn import OpenTurn
from companion.games.jolly_roger.tracking.split import with_the_split
from companion.games.jolly_roger.tracking.turn import laid_by
from vision.scene import EVERYWHERE, Area, Look, Scene

# No card of this game is a secret, and the ships may be anywhere after a knock: the area is all that any camera sees.
WHOLE_TABLE = Look("tags", (Area(0, 0, 1 << 14, 1 << 14),))
SURVEY = replace(WHOLE_TABLE, survey=True)
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Place = tuple[_Number, _Number]


class Layout(Struct, frozen=True):
    """All that the box remembers of the real table: the chart, and the marks in each zone."""

    format: Literal[1] = 1
    chart: Chart | None = None
    zones: Zones = {}
    unseen: Marks = ()  # the cards of the split that were out of sight when a pile was taken
    litter: Marks = ()  # the spent cards, as the first release stored them


class Tracker:
    """Holds the layout against the record. One that cannot be understood is learnt again from the next picture."""

    def __init__(self, match: Match[State, Move]) -> None:
        self._match, self.layout = match, Layout()
        with suppress(ValidationError):
            self.layout = convert(match.layout, Layout, dec_hook=lambda _, xy: complex(*convert(xy, _Place)))
        self._open: OpenTurn | None = None  # a restart closes it
        self.sees_ships = False  # in the latest picture
        self.sees_all = False  # and it was of a still table, with no hand over it

    @property
    def ready(self) -> bool:
        return self._match.layout.get("chart") is not None

    @property
    def zones(self) -> Zones:
        """With a known mark for each card in the record's crews and chests, and no other."""
        kept, state = self.layout.zones, self._match.table
        zones = {name: reconciled(kept.get(name, ()), state.cards_at(*spot)) for spot, name in ZONES.items()}
        return zones | {LOOSE: kept.get(LOOSE, recast(self.layout.litter, new="known"))}

    @property
    def open_turn(self) -> OpenTurn | None:
        """The last turn, while it is the newest thing in the record."""
        return self._open if self._open and self._open.after is self._match.table else None

    def look(self) -> Look:
        """The chests lie at the table's two ends, and so can tell a warning where the light or the focus fails."""
        ends = self.layout.chart.round_the_chests() if self.layout.chart else {}
        return Look("tags", (*ends.values(), *WHOLE_TABLE.areas), names=(*ends, EVERYWHERE))

    def see(self, scene: Scene) -> None:
        self.sees_ships = self.sees_all = False
        with suppress(Uncharted):
            old, zones, frame = self.layout.chart, self.zones, Area(0, 0, scene.width, scene.height)
            chart, scene = old.following(scene, zones) if old else (Chart.of(scene), scene)
            zones = _after(scene, frame, chart, zones, self._match.table)
            self.keep(Layout(chart=chart, zones=zones, unseen=self.layout.unseen))
            last = self.open_turn
            self._open = last and last._replace(zones=_after(scene, frame, chart, last.zones, last.before))
            self.sees_ships, self.sees_all = True, scene.still and not scene.hands

    def keep(self, layout: Layout) -> None:
        self.layout = layout
        self._match.remember(json.decode(json.encode(layout, enc_hook=lambda place: (place.real, place.imag))))

    def close_the_split(self) -> None:
        """A pile is being taken. A card that shows now is of the pile where it lies, wherever it goes afterwards."""
        if self.ready:
            self.keep(structs.replace(self.layout, unseen=having(self.zones[LOOSE], "new", "hidden", "missing")))

    def settle(self, seat: int) -> None:
        """This seat's turn is now in the record. Whatever else lies on its side is no part of the game."""
        zones, state = self.zones, self._match.table
        for name in (ZONES[seat, spot] for spot in SPOTS):
            zones[name] = recast((it for it in zones[name] if it.role != "new" or it.state == "seen"), new="stray")
        over = ("stray",) if state.hand else ("stray", "new")  # the split is done with only when the round is
        spent = [it for it in zones[LOOSE] if it.role in over and it.state != "missing" and state.spent[it.face]]
        kept = (it for it in zones[LOOSE] if state.hand or it.role not in over or it.face == PARROT)
        zones[LOOSE] = (*(it for it in kept if it not in spent), *recast(spent, stray="known", new="known"))
        self._keep_zones(zones if state.hand else {name: recast(marks, later="new") for name, marks in zones.items()})

    def leave_open(self, before: State, zones: Zones) -> None:
        """The turn that was made from these has been settled. Where a card was only tried is forgotten."""
        kept = sum(self.zones.values(), ())
        tried = [it for it in laid_by(before.turn, zones) if not any(map(it.stays, kept))]
        zones = {name: tuple(it for it in marks if it not in tried) for name, marks in zones.items()}
        self._open = OpenTurn(before, self._match.table, zones)

    def reopen(self) -> None:
        """Takes the open turn out of the record, to be judged like any other."""
        if last := self.open_turn:
            self._match.undo()
            self._keep_zones(last.zones)

    def put_right(self, strays: Role = "stray") -> None:
        """After a refusal or an undo. The players have moved cards back, perhaps with no picture between."""
        zones = {name: recast(map(Mark.in_doubt, marks), stray=strays) for name, marks in self.zones.items()}
        loose, state = self.zones[LOOSE], self._match.table
        split = having(loose, "new") if state.hand and faces(having(loose, "new")) == state.five else ()
        rest = (*having(loose, "known", "covered"), *(it for it in having(loose, None, "seen") if it not in split))
        self._keep_zones(zones | {LOOSE: (*split, *recast(rest, new="stray", later="stray"))})

    def _keep_zones(self, zones: Zones) -> None:
        if self.ready and self._match.camera:
            self.keep(structs.replace(self.layout, zones=with_the_split(zones, self._match.table), litter=()))


def _after(scene: Scene, frame: Area, chart: Chart, before: Zones, state: State) -> Zones:
    """The marks after this picture. Once the next split is being played from, what comes is of the next round."""
    now = 1 + max((it.since for marks in before.values() for it in marks), default=0)
    tags, after = chart.survey(scene, frame, before), partial(follow, now=now, hand=partial(chart.is_by_a_hand, scene))
    zones = before | {LOOSE: after(before[LOOSE], recast(tags[LOOSE], new="stray"), crew=False, due=None)}
    later = having(zones[LOOSE], "later")
    role: Role = "later" if 0 < len(having(later, None, "seen")) < len(later) else "new"
    due = {*CARDS, PARROT} if later else _due(zones, state)
    for (_, spot), name in ZONES.items():
        zones[name] = after(before[name], recast(tags[name], new=role), crew=spot != CHEST, due=due)
    return with_the_split(zones, state)


def _due(zones: Zones, state: State) -> set[str]:
    """What may come to a crew or a chest: the faces that have left the split, and a back until all those are down."""
    split, strays = having(zones[LOOSE], "new"), having(zones[LOOSE], "stray", "seen", "covered")
    aside = tuple(it for it in strays if it.state == "seen" or it.face in SPENDABLE)  # a pirate may be pulled out
    cards = faces(split) if state.phase == "split" else Counter(state.hand + state.waiting) or state.five
    gone = cards - faces(having(split, None, "seen") + aside)
    down = faces(it for name in ZONES.values() for it in having(zones[name], "new", "seen", "hidden", "covered"))
    # The faces that a Tortuga turns up may be any, and cannot be counted against the split.
    return {*CARDS, PARROT} if cards[TORTUGA] else {*gone, *[PARROT] * ((gone - down).total() > down[PARROT])}
