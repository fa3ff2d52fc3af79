"""The set-up: a guided deal that teaches the box its areas.

The shop and the pile are laid before any hand is dealt, so that no secret lies in a picture of the whole table.
"""

from __future__ import annotations

import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.engine.match import Match
from companion.engine.wording import counted
from companion.errors import Foul
from companion.games.davy_jones.dialog.keying import KeyedDeal
from companion.games.davy_jones.dialog.screens import KEY_IN, SKIP
from companion.games.davy_jones.dialog.watching import TableLookout
from companion.games.davy_jones.rules.cards import JOKER, face, faces
from companion.games.davy_jones.rules.judge import SHOP_CARDS, judge_deal
from companion.games.davy_jones.rules.moves import Deal, Move
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.layout import Layout, lies_upright
from companion.ui.flow import Back, Flow
from companion.ui.lookout import FLAWS
from companion.ui.screen import Option, Screen
from companion.ui.widgets import FIX, OK, ask, tell
from vision.places import place, plain_knock
from vision.plane import Plane
from vision.scene import UNREAD, Look, Scene, Sighting

ANEW, START = Option("anew", "Anew"), Option("start", "Start")
WHERE, THAT_IS = "Where to throw spades?", "That is the show area"
# In card heights: any nearer, and a thrown spade or an untidy pile would land in the next area.
APART = 1.2
# With the Joker gone, a shift of the shop may be the camera's or a hand's. Beyond this, the show area hangs on which.
DOUBTFUL_SHIFT = 0.9
LAY_SHOP = Screen(
    "Lay the shop",
    ("Use aces to tens only. Lay three face up, side by side, after a shuffle",),
    (KEY_IN, "", OK),
    2,
    id="lay-shop",
)
LAY_PILE = Screen(
    "Turn up the discard", ("One card, a hand's width from the rest",), (KEY_IN, "", OK), 2, id="lay-pile"
)


@dataclass(frozen=True)
class Found:
    """The cards that the set-up has found so far, in the plane that they show."""

    cards: tuple[Sighting, ...] = ()
    plane: Plane | None = None

    def look(self) -> Look:
        height = statistics.median(card.size for card in self.cards) if self.cards else None
        return Look(card_height=height, plane=self.plane)

    def now(self, scene: Scene) -> list[Sighting]:
        """Where they lie in a later picture. The camera is often aimed anew between two steps."""
        cards = [card.carried(self.plane, scene.plane) for card in self.cards]
        seen = {card.label: card for card in scene.sightings if card.sure}
        pairs = [(place(card), place(seen[card.label])) for card in cards if card.label in seen]
        motion = plain_knock(pairs, cards[-1].size) if pairs else None
        if motion and JOKER not in seen and abs(motion.end - motion.start) > DOUBTFUL_SHIFT * cards[-1].size:
            cards = [card for card in cards if card.label != JOKER]  # so that the show area is asked for again
        cards = [*map(motion.card, cards)] if motion else cards
        return [card if card.label == JOKER else seen.get(card.label, card) for card in cards]


NOTHING = Found()


def deal(match: Match[State, Move], lookout: TableLookout, keyed: KeyedDeal) -> Flow[Deal]:
    seen = None if keyed.begun else (yield from _laid(match, lookout))
    while True:
        dealt = seen or (yield from keyed.key())
        try:
            judge_deal(dealt)
            while (yield from _to_fix(dealt)):
                with suppress(Back):
                    dealt = yield from keyed.key_anew()
                    seen = None
                    judge_deal(dealt)
            return dealt
        except Foul as foul:
            yield from tell("Mend the deal", foul.rule, f"{foul.remedy}, and key it in", id="mend-deal")
            keyed.forget()
        except Back:
            if seen:
                raise
        seen = None


def _laid(match: Match[State, Move], lookout: TableLookout) -> Flow[Deal | None]:
    """Have the shop and the pile laid. None if they must be keyed in."""
    seen = (yield from _as_before(lookout)) if lookout.works else None
    if seen is None and match.camera:
        seen = yield from _guided(lookout)
    if seen is None:
        yield from tell(
            "Lay the table", "Of the aces to tens, turn up three as the shop, and one as the pile", id="lay-unseen"
        )
    return seen


def _to_fix(dealt: Deal) -> Flow[bool]:
    lines = (f"Shop {faces(dealt.shop)}", f"Pile {face(dealt.pile)}", "Then: Shuffle the Joker into the deck")
    screen = Screen("Now deal 3 cards each", lines, (FIX, "", START), 2, id="deal", about=(*dealt.shop, dealt.pile))
    return (yield from ask(screen)) != START


def show_joker(lookout: TableLookout, title: str, look: Look, *more: str) -> Flow[Found | None]:
    screen = Screen(title, ("Lay the Joker there, face up and alone.", *more), (SKIP, "", OK), focus=2, id="lay-joker")
    return _find(lookout, screen, replace(look, what="joker"), 1, _jokers)


def mark_show_area(lookout: TableLookout, taken: Found, *more: str) -> Flow[Sighting | None]:
    lines = "Lay any card there, face up, for a moment.", THAT_IS, *more
    screen = Screen(WHERE, lines, (SKIP, "", OK), focus=2, id="lay-any")
    found = yield from _find(lookout, screen, taken.look(), 1, _others, taken)
    return found.cards[-1].carried(found.plane, taken.plane) if found else None


def layout_of(shop: Sequence[Sighting | None], pile: Sighting, show: Sighting, plane: Plane | None) -> Layout:
    height = statistics.median(card.size for card in (*shop, pile) if card)
    slots = tuple(place(card) if card else None for card in shop)
    return Layout(height, slots, place(pile), place(show), lies_upright(show), plane)


def _guided(lookout: TableLookout) -> Flow[Deal | None]:
    lookout.learn(None)
    found: Found | None = (yield from show_joker(lookout, WHERE, Look(survey=True), THAT_IS)) or NOTHING
    for screen, count in ((LAY_SHOP, SHOP_CARDS), (LAY_PILE, 1)):
        found = found and (yield from _find(lookout, screen, replace(found.look(), survey=True), count, _others, found))
    if not found:
        return None
    joker, shop, pile = found.cards[: -SHOP_CARDS - 1], found.cards[-SHOP_CARDS - 1 : -1], found.cards[-1]
    if show := joker[0] if joker else (yield from mark_show_area(lookout, found, "Skip: key in every move")):
        lookout.learn(layout_of(shop, pile, show, found.plane), [show])
    return Deal(tuple(card.label for card in shop), pile.label)


def _as_before(lookout: TableLookout) -> Flow[Deal | None]:
    if not lookout.trail:
        return None
    layout = lookout.trail.layout.with_slots(SHOP_CARDS)
    left_over: list[Sighting] = []

    def cards(scene: Scene, taken: Sequence[Sighting]) -> list[Sighting]:
        seen = _others(scene, taken)
        left_over[:] = (card for card in scene.sightings if layout.zone(card) == "show")
        shop, pile = ([card for card in seen if layout.zone(card) == zone] for zone in ("shop", "pile"))
        return [*shop, *pile] if len(pile) == 1 else shop[:SHOP_CARDS]

    lines = ("Lay the shop and the pile as last time. Anew: other places or another pack",)
    screen = Screen("Lay the table", lines, (ANEW, "", OK), 2, id="lay-as-before")
    found = yield from _find(lookout, screen, layout.look(), SHOP_CARDS + 1, cards)
    if not found:
        return None
    *shop, pile = found.cards
    lookout.learn(replace(layout, slots=tuple(map(place, shop)), pile=place(pile), plane=found.plane), left_over)
    return Deal(tuple(card.label for card in shop), pile.label)


def _find(
    lookout: TableLookout,
    screen: Screen,
    look: Look,
    count: int,
    pick: Callable[[Scene, Sequence[Sighting]], list[Sighting]],
    before: Found = NOTHING,
) -> Flow[Found | None]:
    """Look at each press of OK until so many more cards are found. None if the players or the camera give up."""
    while (yield from ask(screen)) == OK and (scene := (yield from lookout.picture(look))):
        taken = before.now(scene)
        found = pick(scene, taken)
        if len(found) > count:
            found = [card for card in found if card.sure]
        them = "it" if count == 1 else "them"
        advice = f"{FLAWS[scene.flaws[0]]}? Mend that" if scene.flaws else f"Lay {them} well in view"
        about: tuple[str, ...] = ()
        if len(found) != count:
            trouble = f"I see {counted(len(found), 'new card')}, not {count}" if found else "I see no new card"
            trouble = "I see no Joker" if look.what == "joker" else trouble
        elif any(abs(place(card) - place(other)) < APART * card.size for card in found for other in taken):
            trouble, advice, about = "Too near the other cards", "Move it further off", ("too-near",)
        else:
            return Found((*taken, *found), scene.plane)
        screen = replace(screen, lines=(f"{trouble}.", f"{advice}, then OK"), about=about)
    return None


def _jokers(scene: Scene, taken: Sequence[Sighting]) -> list[Sighting]:
    return [card for card in scene.sightings if card.label == JOKER][:1]


def _others(scene: Scene, taken: Sequence[Sighting]) -> list[Sighting]:
    """The cards that are neither the Joker nor already placed, from left to right."""
    known = {JOKER, UNREAD, *(card.label for card in taken)}
    new = [card for card in scene.sightings if card.label not in known]
    apart = [card for card in new if all(abs(place(card) - place(old)) > old.size / 4 for old in taken)]
    return sorted(apart, key=lambda card: card.x)
