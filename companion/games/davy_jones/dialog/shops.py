"""Further shops: finding where a dead hunter's cards have been laid."""

from __future__ import annotations

from dataclasses import replace

from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import SKIP
from companion.games.davy_jones.rules.cards import faces
from companion.games.davy_jones.tracking.held import HELD
from companion.ui.flow import Flow
from companion.ui.screen import Screen
from companion.ui.widgets import OK, ask
from vision.places import place
from vision.scene import Sighting

# In card heights, from the middle of the show area or the pile: a shop any nearer would be in their way.
CLEAR = 0.9


def find_new_shop(referee: Referee, count: int, joker: bool) -> Flow[None]:
    """Learn where the last cards of the shop lie."""
    lookout, table = referee.lookout, referee.table
    cards = table.shop[-count:]
    chores = ("Joker under the pile.",) if joker else ()
    lines = (*chores, f"Lay {faces(cards)} as a shop" + ", clear of the show area" * lookout.works)
    screen = Screen("A new shop", lines, (SKIP if lookout.works else "", "", OK), focus=2, id="new-shop")
    if lookout.trail:
        lookout.trail.layout = lookout.trail.layout.with_slots(len(table.shop) - count).with_slots(len(table.shop))
    while (yield from ask(screen)) == OK and lookout.works:
        if not (cards := (yield from locate(referee, cards))):
            break
        screen = replace(
            screen, lines=(f"I cannot find {faces(cards)}.", "Lay it in view, clear of pile and show area")
        )
    lookout.settle_shown()


def locate(referee: Referee, cards: tuple[str, ...]) -> Flow[tuple[str, ...]]:
    """Search the whole table for these cards of the shop alone. Returns those that were not found."""
    lying = yield from lying_clear(referee)
    move_slots(referee, {referee.table.shop.index(card): lying[card] for card in cards if card in lying})
    return tuple(card for card in cards if card not in lying)


def lying_clear(referee: Referee) -> Flow[dict[str, Sighting]]:
    """The cards on the whole table that lie where a shop could. None may be named unless it is known to be public."""
    if not (trail := referee.lookout.trail) or not (scene := (yield from referee.lookout.whole_table())):
        return {}
    trail.follow(scene, referee.table)
    hands = [hand.grown(HELD * trail.layout.height) for hand in scene.hidden]
    lying = [card for card in scene.sightings if not any(hand.holds(card.x, card.y) for hand in hands)]
    return {card.label: card for card in lying if _is_clear(referee, card)}


def move_slots(referee: Referee, cards: dict[int, Sighting]) -> None:
    if trail := referee.lookout.trail:
        trail.layout = trail.layout.with_cards(cards)


def _is_clear(referee: Referee, card: Sighting) -> bool:
    layout = referee.lookout.trail.layout if referee.lookout.trail else None
    return bool(layout and all(layout.distance(place(card), area) > CLEAR for area in (layout.show, layout.pile)))
