"""Further shops: finding where a dead hunter's cards have been laid."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import SKIP
from companion.games.davy_jones.rules.cards import faces
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.held import IN_PLACE, near_a_hand
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Trail
from companion.ui.flow import Flow, fresh
from companion.ui.screen import Screen
from companion.ui.widgets import OK, ask, watch
from vision.places import place
from vision.scene import Scene, Sighting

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
    while (yield from _await_shop(referee, screen, cards)) == OK and lookout.works:
        _place(referee, cards, lying := (yield from lying_clear(referee)))
        if not (cards := tuple(card for card in cards if card not in lying)):
            break
        screen = replace(
            screen, lines=(f"I cannot find {faces(cards)}.", "Lay it in view, clear of pile and show area")
        )
    lookout.settle_shown()


def _await_shop(referee: Referee, screen: Screen, cards: tuple[str, ...]) -> Flow[str | Scene | None]:
    """A key; or, where moves need no press, the picture in which play has gone on. Till then it follows the cards."""
    trail, table = referee.lookout.trail, referee.table
    if not (trail and referee.lookout.works and referee.match.hands_free):
        return (yield from ask(screen))

    def has_gone_on(scene: Scene) -> bool:
        if not scene.still:
            return False
        lying = _lying(scene, trail, table)
        _place(referee, cards, _clear(lying, trail.layout))
        layout = trail.layout
        placed = all(layout.slots[table.shop.index(card)] for card in cards)
        laid = (card for card in lying if card.whole and card.label in table.unseen)
        homes = layout.pile, *filter(None, layout.slots)
        return placed and any(layout.distance(place(card), home) < IN_PLACE for card in laid for home in homes)

    answer = yield from watch(screen, fresh(referee.lookout.whole_look()), wake=has_gone_on)
    return (yield from ask(screen)) if answer is None else answer


def lying_clear(referee: Referee) -> Flow[dict[str, Sighting]]:
    """The cards on the whole table that lie where a shop could. None may be named unless it is known to be public."""
    if not ((trail := referee.lookout.trail) and (scene := (yield from referee.lookout.whole_table()))):
        return {}
    lying = _lying(scene, trail, referee.table)
    return _clear(lying, trail.layout)


def move_slots(referee: Referee, cards: dict[int, Sighting]) -> None:
    if trail := referee.lookout.trail:
        trail.layout = trail.layout.with_cards(cards)


def _place(referee: Referee, cards: tuple[str, ...], lying: Mapping[str, Sighting]) -> None:
    move_slots(referee, {referee.table.shop.index(card): lying[card] for card in cards if card in lying})


def _lying(scene: Scene, trail: Trail, table: State) -> list[Sighting]:
    """The cards that no hand is near. The areas follow the camera first."""
    trail.follow(scene, table)
    return [card for card in scene.sightings if not near_a_hand(scene, trail.layout, place(card))]


def _clear(cards: Iterable[Sighting], layout: Layout) -> dict[str, Sighting]:
    taken = layout.show, layout.pile
    return {card.label: card for card in cards if all(layout.distance(place(card), at) > CLEAR for at in taken)}
