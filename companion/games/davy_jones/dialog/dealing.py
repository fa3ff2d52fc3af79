"""The set-up: a guided deal that teaches the box its areas.

The shop and the pile are laid before any hand is dealt, so that no secret lies in a picture of the whole table.
"""

from __future__ import annotations

import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.engine.match import Match
from companion.errors import Foul
from companion.games.davy_jones.dialog.keying import key_card, key_cards
from companion.games.davy_jones.dialog.screens import KEY_IN, SKIP
from companion.games.davy_jones.dialog.watching import TableLookout
from companion.games.davy_jones.rules.cards import JOKER, face, faces
from companion.games.davy_jones.rules.judge import SHOP, judge_deal
from companion.games.davy_jones.rules.moves import Deal, Move
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking.layout import Layout, lies_upright
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import FIX, OK, ask, tell
from vision.places import place
from vision.scene import UNREAD, Look, Scene, Sighting

ANEW, START = Option("anew", "Anew"), Option("start", "Start")
WHERE, THAT_IS = "Where to throw spades?", "That is the show area"
# In card heights: any nearer, and a thrown spade or an untidy pile would land in the next area.
APART = 1.2
FLAWS = {"dark": "Too dark", "blurred": "Blurred", "glare": "Glare", "far": "Too far"}


def deal(match: Match[Table, Move], lookout: TableLookout) -> Flow[Deal]:
    seen = (yield from _as_before(lookout)) if lookout.works else None
    if seen is None and match.camera:
        seen = yield from _guided(lookout)
    if seen is None:
        yield from tell(
            "Lay the table", "Of the aces to tens, turn up three as the shop, and one as the pile", id="lay-unseen"
        )
    while True:
        try:
            seen = seen or (yield from _keyed())
            judge_deal(seen)
            lines = (f"Shop {faces(seen.shop)}", f"Pile {face(seen.pile)}", "Shuffle the Joker into the deck")
            about = (*seen.shop, seen.pile)
            if (
                yield from ask(Screen("Now deal 3 cards each", lines, (FIX, "", START), 2, id="deal", about=about))
            ) == START:
                return seen
        except Foul as foul:
            yield from tell("Mend the deal", foul.rule, f"{foul.remedy}, and key it in", id="mend-deal")
        seen = None


def show_joker(lookout: TableLookout, title: str, look: Look, *more: str) -> Flow[Sighting | None]:
    screen = Screen(title, ("Lay the Joker there, face up and alone.", *more), (SKIP, "", OK), focus=2, id="lay-joker")
    found = yield from _find(lookout, screen, replace(look, what="joker"), _jokers, 1)
    return found[0] if found else None


def mark_show_area(lookout: TableLookout, height: float | None, taken: Sequence[Sighting]) -> Flow[Sighting | None]:
    screen = Screen(
        WHERE, ("Lay any card there, face up, for a moment.", THAT_IS), (SKIP, "", OK), focus=2, id="lay-any"
    )
    found = yield from _find(lookout, screen, Look(card_height=height), lambda scene: _others(scene, taken), 1, taken)
    return found[0] if found else None


def layout_of(shop: Sequence[Sighting | None], pile: Sighting, show: Sighting) -> Layout:
    height = statistics.median(card.size for card in (*shop, pile) if card)
    return Layout(
        height, tuple(place(card) if card else None for card in shop), place(pile), place(show), lies_upright(show)
    )


def _guided(lookout: TableLookout) -> Flow[Deal | None]:
    lookout.learn(None)
    show = yield from show_joker(lookout, WHERE, Look(), THAT_IS)
    marks, look = ([show], Look(card_height=show.size)) if show else ([], Look())
    screen = Screen(
        "Lay the shop", ("Use aces to tens only. Lay three face up, side by side",), (KEY_IN, "", OK), 2, id="lay-shop"
    )
    if not (shop := (yield from _find(lookout, screen, look, lambda scene: _others(scene, marks), SHOP, marks))):
        return None
    marks += shop
    look = Look(card_height=statistics.median(card.size for card in marks))
    screen = Screen(
        "Turn up the discard", ("One card, a hand's width from the rest",), (KEY_IN, "", OK), 2, id="lay-pile"
    )
    if not (pile := (yield from _find(lookout, screen, look, lambda scene: _others(scene, marks), 1, marks))):
        return None
    if show := show or (yield from mark_show_area(lookout, look.card_height, [*shop, *pile])):
        lookout.learn(layout_of(shop, pile[0], show))
    return Deal(tuple(card.label for card in shop), pile[0].label)


def _as_before(lookout: TableLookout) -> Flow[Deal | None]:
    if not lookout.trail:
        return None
    layout = lookout.trail.layout.with_slots(SHOP)

    def cards(scene: Scene) -> list[Sighting]:
        shop, pile = ([card for card in _others(scene, ()) if layout.zone(card) == zone] for zone in ("shop", "pile"))
        return [*shop, *pile] if len(pile) == 1 else shop[:SHOP]

    lines = ("Lay the shop and the pile as last time. Anew: other places or another pack",)
    screen = Screen("Lay the table", lines, (ANEW, "", OK), 2, id="lay-as-before")
    found = yield from _find(lookout, screen, layout.look(), cards, SHOP + 1)
    if not found:
        return None
    *shop, pile = found
    lookout.learn(replace(layout, slots=tuple(map(place, shop)), pile=place(pile)))
    return Deal(tuple(card.label for card in shop), pile.label)


def _find(
    lookout: TableLookout,
    screen: Screen,
    look: Look,
    pick: Callable[[Scene], list[Sighting]],
    count: int,
    clear_of: Sequence[Sighting] = (),
) -> Flow[list[Sighting] | None]:
    """Look at each press of OK until so many cards are found. None if the players or the camera give up."""
    while (yield from ask(screen)) == OK and (scene := (yield from lookout.picture(look))):
        found = pick(scene)
        if len(found) > count:
            found = [card for card in found if card.sure]
        if len(found) != count:
            trouble = f"I see {len(found) or 'no'} new card{'s' * (len(found) != 1)}, not {count}"
            trouble = "I see no Joker" if look.what == "joker" else trouble
        elif any(abs(place(card) - place(other)) < APART * card.size for card in found for other in clear_of):
            trouble = "Too near the other cards"
        else:
            return found
        advice = f"{FLAWS[scene.flaws[0]]}? Mend that" if scene.flaws else "Lay them well in view"
        screen = replace(screen, lines=(f"{trouble}.", f"{advice}, then OK"))
    return None


def _jokers(scene: Scene) -> list[Sighting]:
    return [card for card in scene.sightings if card.label == JOKER][:1]


def _others(scene: Scene, taken: Sequence[Sighting]) -> list[Sighting]:
    """The cards that are neither the Joker nor already placed, from left to right."""
    known = {JOKER, UNREAD, *(card.label for card in taken)}
    new = [card for card in scene.sightings if card.label not in known]
    apart = [card for card in new if all(abs(place(card) - place(old)) > old.size / 4 for old in taken)]
    return sorted(apart, key=lambda card: card.x)


def _keyed() -> Flow[Deal]:
    while True:
        shop = yield from key_cards(Option("key-shop", "Shop, from left"), least=SHOP, most=SHOP)
        with suppress(Back):
            return Deal(shop, (yield from key_card(Option("key-pile", "Top of the pile"))))
