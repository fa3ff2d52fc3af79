"""One scene, sorted into the table's places. Cards that may be in someone's hand go no further than this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.games.davy_jones.rules.moves import Buy, Discard, Move
from companion.games.davy_jones.rules.state import HAND, State
from companion.games.davy_jones.tracking.layout import SHOW_ACROSS, Layout
from vision.places import place, unmoved
from vision.scene import SURE, Heap, Scene, Sighting

# A slot of the shops, the pile, or the show area.
Where: TypeAlias = int | Literal["pile", "show"]

# In card heights. A card this near a hand may be held in it, and a card's own face reaches this far.
HELD, FACE = 0.55, 0.3
# The centres of cards held in a fan are nearer than this, and those of cards that overlap nearer than this.
FANNED, TOUCHING = 0.35, 0.72
# A card nearer than this to the middle of the pile, the show area or an emptied slot is meant to be there.
OUTSKIRTS = 0.6
IN_PLACE = 0.45  # the same of one that seems to be held
# A payment lands within this of where the card that it bought had lain.
OFF_PLACE = 0.8
# In squares of a card's height: a card that shows less than this is as good as hidden.
A_CORNER = 0.04


@dataclass(frozen=True)
class Glimpse:
    """What lies at each place in one picture."""

    at: float
    kept: Mapping[int, Sighting]  # by slot: the shop's own cards
    swapped: Mapping[int, Sighting]  # by slot: another card, where the shop's own is not to be seen
    pile: Heap
    shown: tuple[Sighting, ...]  # from left to right
    cluttered: bool  # something else lies in the show area
    hidden: tuple[Where, ...]  # the places that cannot be made out
    busy: bool  # a hand lies over cards that matter, or the table never came to rest

    @property
    def labels(self) -> set[str]:
        """Of the cards that are new to the shops and the show area."""
        return {card.label for card in (*self.swapped.values(), *self.shown)}

    @property
    def lost(self) -> bool:
        """Whether so little of the shop is in its areas that the camera may have been knocked far."""
        missing = sum(isinstance(where, int) for where in self.hidden)
        return missing + len(self.swapped) > max(len(self.kept), 1) and not self.busy


def glimpse_of(scene: Scene, layout: Layout, table: State) -> Glimpse:
    def near_a_hand(point: complex, reach: float) -> bool:
        return any(hand.grown(reach * layout.height).holds(point.real, point.imag) for hand in scene.hidden)

    def lying(card: Sighting, on_a_heap: bool = False) -> bool:
        homes = (layout.pile, layout.show, *(emptied if card.whole else ()))
        fan = _fan_of(card, strangers, layout)
        off = min(layout.distance(sum(map(place, fan)) / len(fan), home) for home in homes)
        if near_a_hand(place(card), HELD):
            return off < IN_PLACE and len(fan) == 1
        # A hand may be missed, or be outside the areas.
        if len(fan) >= HAND or (not on_a_heap and any(unmoved(card, other) for other in scene.held)):
            return off < IN_PLACE
        return off < OUTSKIRTS or len(fan) == 1 or layout.distance(place(card), layout.show) < SHOW_ACROSS

    def on_pile(card: Sighting, chance: float) -> bool:
        heap = [layout.pile, *(place(other) for other in scene.sightings if other.label in (table.top, *table.buried))]
        joins = any(layout.distance(place(card), other) < TOUCHING for other in heap)
        return card.label in known or (lying(card, joins) and (joins or (card.sure and chance >= SURE)))

    known = {*table.face_up, *table.buried}
    read = {card.label for card in scene.sightings}
    emptied = [slot for slot, own in zip(layout.slots, table.shop, strict=False) if slot and own not in read]
    strangers = [card for card in scene.sightings if card.label not in known]
    zones = [(layout.zone(card), card) for card in sorted(scene.sightings, key=lambda card: card.confidence)]
    shop, shown = ([c for at, c in zones if at == zone and (c.label in known or lying(c))] for zone in ("shop", "show"))
    kept = {table.shop.index(card.label): card for card in shop if _stays(card, shop, layout, table)}
    swapped = _replacements([card for card in shop if card not in kept.values()], kept, layout)
    heap = scene.heaps[0] if scene.heaps else Heap()
    tops = tuple(
        top for top in heap.tops if layout.zone(top[0]) == "pile" and top[0].label not in table.shop and on_pile(*top)
    )

    hidden: list[Where] = [slot for slot in range(len(layout.slots)) if slot not in kept and slot not in swapped]
    hidden += ["pile"] if sum(chance for _, chance in tops) < 0.5 else []
    over_shown = any(at == "show" and near_a_hand(place(card), HELD) for at, card in zones)
    hidden += ["show"] if over_shown or near_a_hand(layout.show, FACE) or not scene.still else []
    awaited = [layout.pile, *(slot for index, slot in enumerate(layout.slots) if slot and index not in kept)]
    busy = "show" in hidden or any(near_a_hand(point, HELD) for point in awaited)
    beside = sum(layout.show_area.holds(card.x, card.y) for card in scene.sightings) - len(shown)
    # Where a card does not show both ends, something lies over it, which may be no card that was read.
    cluttered = scene.clutter > A_CORNER or beside > 0 or not all(card.whole for card in shown)
    shown.sort(key=lambda card: card.x)
    return Glimpse(scene.at, kept, swapped, Heap(tops, heap.remains), tuple(shown), cluttered, tuple(hidden), busy)


def where_laid(move: Move, table: State) -> tuple[Where, str] | None:
    """The place and the card of a buy or a discard that is made at this table."""
    match move:
        case Buy(give=give, take=take):
            return table.shop.index(take) if take in table.shop else "pile", give
        case Discard(card=card):
            return "pile", card
    return None


def _fan_of(card: Sighting, strangers: Sequence[Sighting], layout: Layout) -> list[Sighting]:
    """The card, and each that lies so close to it, or to one such, that they may be held together."""
    fan = [card]
    for member in fan:
        for other in strangers:
            close = layout.distance(place(other), place(member)) < FANNED and (other.sure or not card.sure)
            fan += [other] * (close and not any(unmoved(other, each) for each in fan))
    return fan


def _stays(card: Sighting, shop: Sequence[Sighting], layout: Layout, table: State) -> bool:
    """Whether this is one of the shop's own cards. Of two read alike, that is the one in its slot."""
    if card.label not in table.shop:
        return False
    slot = layout.slots[table.shop.index(card.label)]
    twins = [other for other in shop if other.label == card.label]
    return slot is None or card is min(twins, key=lambda twin: abs(place(twin) - slot))


def _replacements(new: Sequence[Sighting], kept: Mapping[int, Sighting], layout: Layout) -> dict[int, Sighting]:
    """Each strange card, with the nearest slot that has lost its own."""
    pairs = [
        (not card.sure, layout.distance(slot, place(card)), index, number)
        for index, slot in enumerate(layout.slots)
        if slot is not None and index not in kept
        for number, card in enumerate(new)
        if layout.distance(slot, place(card)) < OFF_PLACE
    ]
    found: dict[int, Sighting] = {}
    for _, _, index, number in sorted(pairs):
        if index not in found and new[number] not in found.values():
            found[index] = new[number]
    return found
