"""Further shops: finding where a dead hunter's cards have been laid."""

from __future__ import annotations

from dataclasses import replace

from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import faces
from companion.games.davy_jones.tracking.geometry import place
from companion.games.davy_jones.tracking.view import HELD
from companion.ui.flow import Flow
from companion.ui.screen import Screen
from companion.ui.widgets import OK, ask
from vision.scene import Look, Sighting

# In card heights, from the middle of the show area or the pile: a shop any nearer would be in their way.
CLEAR = 0.9


def find_new_shop(referee: Referee, count: int, joker: bool) -> Flow[None]:
    """Learn where the last cards of the shop lie."""
    sight, table = referee.sight, referee.table
    cards = table.shop[-count:]
    chores = ("Joker under the pile.",) if joker else ()
    lines = (*chores, f"Lay {faces(cards)} as a shop" + ", clear of the show area" * sight.works)
    screen = Screen("A new shop", lines, ("Skip" * sight.works, "", OK), focus=2)
    if sight.trail:
        sight.trail.layout = sight.trail.layout.with_slots(len(table.shop) - count).with_slots(len(table.shop))
    while (yield from ask(screen)) == OK and sight.works:
        if not (cards := (yield from locate(referee, cards))):
            break
        screen = replace(
            screen, lines=(f"I cannot find {faces(cards)}.", "Lay it in view, clear of pile and show area")
        )
    if sight.trail:
        sight.trail.dismiss_shown()


def locate(referee: Referee, cards: tuple[str, ...]) -> Flow[tuple[str, ...]]:
    """Search the whole table for these cards of the shop alone. Returns those that were not found."""
    sight, table = referee.sight, referee.table
    if not (trail := sight.trail) or not (
        scene := (yield from sight.picture(Look(card_height=round(trail.layout.height))))
    ):
        return cards
    trail.follow(scene, table)
    hands = [hand.grown(HELD * trail.layout.height) for hand in scene.hidden]
    lying = [card for card in scene.sightings if not any(hand.holds(card.x, card.y) for hand in hands)]
    found = {card.label: card for card in lying if card.label in cards and _is_clear(referee, card)}
    for label, card in found.items():
        trail.layout = trail.layout.with_slot(table.shop.index(label), card)
    return tuple(card for card in cards if card not in found)


def _is_clear(referee: Referee, card: Sighting) -> bool:
    layout = referee.sight.trail.layout if referee.sight.trail else None
    return bool(layout and all(layout.distance(place(card), area) > CLEAR for area in (layout.show, layout.pile)))
