"""One scene, sorted into the table's areas and held against the cards that should be there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking.geometry import place, unmoved
from companion.games.davy_jones.tracking.layout import SHOW_ACROSS, Layout
from vision.scene import Scene, Sighting

# In card heights. A card this near a hand may be held in it, and a card's own face reaches this far.
HELD, FACE = 0.55, 0.3
# The centres of cards held in a fan are nearer than this.
FANNED = 0.35
# A card nearer than this to the middle of the pile or the show area is meant to be there.
OUTSKIRTS = 0.6
# A payment lands within this of where the card that it bought had lain.
OFF_PLACE = 0.8


@dataclass(frozen=True)
class View:
    at: float
    kept: Mapping[int, Sighting]  # by slot: the shop's own cards
    swapped: Mapping[int, Sighting]  # by slot: another card, where the shop's own is not to be seen
    missing: tuple[int, ...]  # slots in which nothing is seen
    pile: tuple[Sighting, ...]
    top: Sighting | None
    shown: tuple[Sighting, ...]  # from left to right
    covered: bool  # a hand lies over cards that matter, or the table never came to rest
    show_covered: bool
    pile_covered: bool

    @property
    def lost(self) -> bool:
        """Whether so little of the shop is in its areas that the camera may have been knocked far."""
        return len(self.missing) + len(self.swapped) > max(len(self.kept), 1) and not self.covered


def view_of(scene: Scene, layout: Layout, table: Table) -> View:
    def near_a_hand(point: complex, reach: float) -> bool:
        return any(hand.grown(reach * layout.height).holds(point.real, point.imag) for hand in scene.hidden)

    def lying(card: Sighting) -> bool:
        if card.label in known:
            return True
        placed = min(layout.distance(place(card), home) for home in (layout.pile, layout.show)) < OUTSKIRTS
        fanned = _in_a_fan(card, strangers, layout)
        if near_a_hand(place(card), HELD):
            return placed and not fanned
        # The fingers that hold a fan at the edge of an area are outside it, unseen.
        return placed or not fanned or layout.distance(place(card), layout.show) < SHOW_ACROSS

    known = {*table.face_up, *table.buried}
    strangers = [card for card in scene.sightings if card.label not in known]

    zones = [(layout.zone(card), card) for card in sorted(scene.sightings, key=lambda card: card.confidence)]
    shop, pile, shown = ([c for at, c in zones if at == zone and lying(c)] for zone in ("shop", "pile", "show"))
    kept = {table.shop.index(card.label): card for card in shop if _stays(card, shop, layout, table)}
    swapped = _replacements([card for card in shop if card not in kept.values()], kept, layout)
    slots = {index: slot for index, slot in enumerate(layout.slots) if slot is not None and index not in kept}
    top = scene.tops[0] if scene.tops else None
    show_covered = near_a_hand(layout.show, FACE) or any(
        at == "show" and near_a_hand(place(card), HELD) for at, card in zones
    )
    covered = near_a_hand(layout.pile, HELD) or any(near_a_hand(slot, HELD) for slot in slots.values())
    return View(
        scene.at,
        kept,
        swapped,
        tuple(index for index in range(len(layout.slots)) if index not in kept and index not in swapped),
        tuple(pile),
        top if top and lying(top) and layout.zone(top) == "pile" else None,
        tuple(sorted(shown, key=lambda card: card.x)),
        covered or show_covered or not scene.still,
        show_covered or not scene.still,
        near_a_hand(layout.pile, FACE),
    )


def _in_a_fan(card: Sighting, strangers: Sequence[Sighting], layout: Layout) -> bool:
    others = [other for other in strangers if not unmoved(other, card, layout.height)]
    return any(
        layout.distance(place(other), place(card)) < FANNED and (other.sure or not card.sure) for other in others
    )


def _stays(card: Sighting, shop: Sequence[Sighting], layout: Layout, table: Table) -> bool:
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
