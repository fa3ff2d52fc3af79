"""Further shops: finding where a dead hunter's cards have been laid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from companion.games.davy_jones.dialog.pending import Habit
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import SKIP
from companion.games.davy_jones.rules.cards import JOKER, faces
from companion.games.davy_jones.tracking.held import HELD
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
    while (yield from _await_shop(referee, screen, cards, joker)) == OK and lookout.works:
        _place(referee, cards, (yield from lying_clear(referee)))
        if not (missing := _unplaced(referee, cards)):
            break
        screen = replace(
            screen, lines=(f"I cannot find {faces(missing)}.", "Lay it in view, clear of pile and show area")
        )
    lookout.settle_shown()


def _await_shop(referee: Referee, screen: Screen, cards: tuple[str, ...], joker: bool) -> Flow[str | Scene | None]:
    """A key; or, where moves need no press, the picture in which they are laid, and their `joker` is put away."""
    lookout = referee.lookout
    if not (lookout.works and referee.match.hands_free):
        return (yield from ask(screen))

    def is_done(scene: Scene) -> bool:
        if scene.still:
            _place(referee, cards, {label: card for label, card in _clear_in(referee, scene).items() if card.sure})
        return not (_unplaced(referee, cards) or (joker and any(card.label == JOKER for card in scene.sightings)))

    answer = yield from watch(screen, fresh(lookout.whole_look()), wake=is_done)
    if isinstance(answer, Scene):
        lookout.habit = Habit("any", referee.match.now)
    return (yield from ask(screen)) if answer is None else answer


def _unplaced(referee: Referee, cards: tuple[str, ...]) -> list[str]:
    slots = referee.lookout.trail.layout.slots if referee.lookout.trail else ()
    return [card for card, slot in zip(referee.table.shop, slots, strict=False) if card in cards and slot is None]


def lying_clear(referee: Referee) -> Flow[dict[str, Sighting]]:
    """The cards on the whole table that lie where a shop could. None may be named unless it is known to be public."""
    scene = (yield from referee.lookout.whole_table()) if referee.lookout.trail else None
    return _clear_in(referee, scene) if scene else {}


def move_slots(referee: Referee, cards: dict[int, Sighting]) -> None:
    if trail := referee.lookout.trail:
        trail.layout = trail.layout.with_cards(cards)


def _place(referee: Referee, cards: tuple[str, ...], lying: Mapping[str, Sighting]) -> None:
    move_slots(referee, {referee.table.shop.index(card): lying[card] for card in cards if card in lying})


def _clear_in(referee: Referee, scene: Scene) -> dict[str, Sighting]:
    if not (trail := referee.lookout.trail):
        return {}
    trail.follow(scene, referee.table)
    layout = trail.layout
    hands = [hand.grown(HELD * layout.height) for hand in scene.hidden]
    lying = (card for card in scene.sightings if not any(hand.holds(card.x, card.y) for hand in hands))
    taken = layout.show, layout.pile
    return {card.label: card for card in lying if all(layout.distance(place(card), at) > CLEAR for at in taken)}
