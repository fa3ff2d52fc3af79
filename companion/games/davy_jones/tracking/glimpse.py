"""One scene, sorted into the table's places. Cards that may be in someone's hand go no further than this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Literal, TypeAlias

from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.held import FACE, Holding, near_a_hand
from companion.games.davy_jones.tracking.layout import PILE, SHOP, Layout
from vision.places import overlap, place
from vision.scene import Heap, Scene, Sighting

# A slot of the shops, the pile, or the show area.
Where: TypeAlias = int | Literal["pile", "show"]

# In card heights: a payment lands within this of where the card that it bought had lain.
OFF_PLACE = 0.8
ASIDE = 0.6  # and a card that is slid out of the pile, to be bought, lies farther than this from it
# In squares of a card's height: a card that shows less than this is as good as hidden.
A_CORNER = 0.04


@dataclass(frozen=True)
class Glimpse:
    """What lies at each place in one picture."""

    at: float
    kept: Mapping[int, Sighting]  # by slot: the shop's own cards
    swapped: Mapping[int, Sighting]  # by slot: another card, where the shop's own is not to be seen
    pile: Heap
    aside: frozenset[str]  # those of its cards that lie off both its place and its top
    shown: tuple[Sighting, ...]  # from left to right
    cluttered: bool  # something else lies in the show area
    veiled: bool  # none can be named there, but one face shows under a hand
    hidden: tuple[Where, ...]  # the places that cannot be made out
    blind: tuple[Where, ...]  # those of them that the players can see and use: it is the picture that fails
    busy: bool  # a hand lies over cards that matter, or the table never came to rest

    @property
    def labels(self) -> set[str]:
        """Of the cards that are new to the shops and the show area."""
        return {card.label for card in (*self.swapped.values(), *self.shown)}

    def shows_on_top(self, label: str) -> bool:
        return bool((top := self.pile.top) and top.sure and top.label == label)

    @property
    def lost(self) -> bool:
        """Whether so little of the shop is in its areas that the camera may have been knocked far."""
        missing = sum(isinstance(where, int) for where in self.hidden)
        return missing + len(self.swapped) > max(len(self.kept), 1) and not self.busy


def glimpse_of(scene: Scene, layout: Layout, table: State) -> Glimpse:
    holding, by_a_hand = Holding(scene, layout, table), partial(near_a_hand, scene, layout)
    zones = [(layout.zone(card), card) for card in sorted(scene.sightings, key=lambda card: card.confidence)]
    shop, shown = ([c for at, c in zones if at == zone and holding.lies(c)] for zone in ("shop", "show"))
    kept = {table.shop.index(card.label): card for card in shop if _stays(card, shop, layout, table)}
    swapped = _replacements([card for card in shop if card not in kept.values()], kept, layout)
    heap = scene.heaps[0] if scene.heaps else Heap()
    piled = (top for top in heap.tops if layout.zone(top[0]) == "pile" and top[0].label not in table.shop)
    tops = tuple(top for top in piled if holding.lies_on_the_pile(*top))

    hidden: list[Where] = [slot for slot in range(len(layout.slots)) if slot not in kept and slot not in swapped]
    hidden += ["pile"] if sum(chance for _, chance in tops) < 0.5 else []
    if "pile" in hidden and any(card.label == table.top for card in shown):
        shown = []  # the camera has been moved, and this is the pile
    over_shown = any(at == "show" and by_a_hand(place(card)) for at, card in zones)
    hidden += ["show"] if over_shown or by_a_hand(layout.show, FACE) or not scene.still else []
    awaited = [layout.pile, *(slot for index, slot in enumerate(layout.slots) if slot and index in swapped)]
    # Only skin is known for a hand, so whatever is hidden while one is in view may be under its sleeve.
    busy = "show" in hidden or bool(hidden and scene.hands) or any(map(by_a_hand, awaited))
    beside = sum(layout.show_area.holds(card.x, card.y) for card in scene.sightings) - len(shown)
    # Where a card does not show both ends, something lies over it, which may be no card that was read.
    cluttered = scene.clutter > A_CORNER or beside > 0 or not all(card.whole for card in shown)
    cluttered |= any(overlap(one, other) for one, other in combinations(shown, 2))  # which may cover a third
    veiled = scene.veiled and "show" in hidden and not shown and beside <= 1
    homes = [layout.pile, *(place(card) for card, _ in tops[:1])]
    aside = frozenset(it.label for it, _ in tops if all(layout.distance(place(it), at) > ASIDE for at in homes))
    row, pile = tuple(sorted(shown, key=lambda card: card.x)), Heap(tops, heap.remains)
    blind = _blind(hidden, scene, layout, heap.top, busy)
    return Glimpse(scene.at, kept, swapped, pile, aside, row, cluttered, veiled, tuple(hidden), blind, busy)


def _blind(
    hidden: Sequence[Where], scene: Scene, layout: Layout, top: Sighting | None, busy: bool
) -> tuple[Where, ...]:
    """A glass hides a card or two. If the light is bad there, or most are gone, nothing need lie over them."""
    watched: dict[Where, str] = {index: SHOP for index, slot in enumerate(layout.slots) if slot is not None}
    watched["pile"] = PILE
    gone = [where for where in hidden if where in watched]
    spoilt = {each.place for each in scene.spoilt if each.flaw in ("dark", "glare")}
    failed = [] if busy else [where for where in gone if watched[where] in spoilt or 2 * len(gone) > len(watched)]
    # A top in plain view that may be held is not named, but is far likelier a move than a glass is.
    withheld = top and top.sure and top.whole and layout.zone(top) == "pile"
    return tuple(where for where in gone if where in failed or (where == "pile" and withheld))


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
