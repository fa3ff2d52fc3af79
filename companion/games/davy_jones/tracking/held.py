"""Which cards of a scene lie on the table, and which may be in someone's hand and so must not be named."""

from __future__ import annotations

from companion.games.davy_jones.rules.state import HAND, State
from companion.games.davy_jones.tracking.layout import SHOW_ACROSS, Layout
from vision.places import place, unmoved
from vision.scene import JOKER, SURE, Scene, Sighting

# In card heights. A card this near a hand may be held in it, and a card's own face reaches this far.
HELD, FACE = 0.55, 0.3
# The centres of cards held in a fan are nearer than this, and those of cards that overlap nearer than this.
FANNED, TOUCHING = 0.35, 0.72
ONE_FAN = 0.42  # the same of a fan whose middle card is not read
BESIDE = 0.9  # and of two that lie side by side, with a finger between them
# A card nearer than this to the middle of the pile, the show area or an emptied slot is meant to be there.
OUTSKIRTS = 0.6
IN_PLACE = 0.45  # the same of one that seems to be held


def near_a_hand(scene: Scene, layout: Layout, point: complex, reach: float = HELD) -> bool:
    return scene.has_a_hand_near(point, reach * layout.height)


class Holding:
    """The hands and the strange cards of one scene. A card that all have seen is no secret, wherever it is."""

    def __init__(self, scene: Scene, layout: Layout, table: State) -> None:
        self._scene, self._layout, self._public = scene, layout, {*table.face_up, *table.buried}
        read = {card.label for card in scene.sightings}
        self._emptied = [slot for slot, own in zip(layout.slots, table.shop, strict=False) if slot and own not in read]
        self._heap = [layout.pile, *(place(it) for it in scene.sightings if it.label in (table.top, *table.buried))]

    def lies(self, card: Sighting, on_a_heap: bool = False) -> bool:
        if card.label in self._public:
            return True
        layout, fan = self._layout, self._fan_of(card)
        homes = (layout.pile, layout.show, *(self._emptied if card.whole else ()))
        off = min(layout.distance(sum(map(place, fan)) / len(fan), home) for home in homes)
        if near_a_hand(self._scene, layout, place(card)):
            return off < IN_PLACE and len(fan) == 1
        # A hand may be missed, or be outside the areas.
        at_the_edge = any(layout.distance(place(card), place(other)) < ONE_FAN for other in self._scene.held)
        # The Joker is the dearest secret, and where it is really laid the rest of its hand follows.
        lone_joker = card.label == JOKER and [it for it in self._scene.sightings if layout.zone(it) == "show"] == [card]
        if len(fan) >= HAND or (at_the_edge and not on_a_heap) or lone_joker:
            return off < IN_PLACE
        return off < OUTSKIRTS or len(fan) == 1 or layout.distance(place(card), layout.show) < SHOW_ACROSS

    def lies_on_the_pile(self, card: Sighting, chance: float) -> bool:
        off = min(self._layout.distance(place(card), other) for other in self._heap)
        joins, beside = off < TOUCHING, off < BESIDE and card.sure and chance >= SURE
        return card.label in self._public or (self.lies(card, joins) and (joins or beside))

    def _fan_of(self, card: Sighting) -> list[Sighting]:
        """The card, and each that lies so close to it, or to one such, that they may be held together."""
        fan = [card]
        for member in fan:
            for other in (it for it in self._scene.sightings if it.label not in self._public):
                close = self._layout.distance(place(other), place(member)) < FANNED and (other.sure or not card.sure)
                if close and not any(unmoved(other, each) for each in fan):
                    fan.append(other)
        return fan
