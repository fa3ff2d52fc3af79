"""The crew goes through the roles and the guided deal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from companion.games.davy_jones.players.cloth import Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Spread
from companion.games.davy_jones.players.handset import Handset, cards_in
from companion.games.davy_jones.rules.cards import JOKER, face, faces
from companion.ui.events import Key

TRIES = 3
MOST_SCREENS = 40


def set_up(handset: Handset, cloth: Cloth, dealer: Dealer) -> Iterator[str]:
    rig, tries = handset.rig, 0
    for _ in range(MOST_SCREENS):
        if seat := handset.on_turn:
            dealer.turn = seat
            yield f"The shop is {faces(dealer.shop)} and the pile {face(dealer.pile[-1])}. {rig.screen.title}"
            return
        title = handset.title
        if title.startswith("Pass to"):
            _peek(handset, dealer)
        elif title == "Now deal 3 cards each":
            _check_the_deal(handset, cloth, dealer)
        elif title in ("Shop, from left", "Top of the pile"):
            handset.key_in(*(dealer.shop if title.startswith("Shop") else dealer.pile))
        else:
            cloth.arrange(_asked_for(handset, cloth.spread, dealer), by=1)
            if tries:
                cloth.spread_out()
            tries += 1
            rig.tap(Key.OK if tries <= TRIES else Key.A)
            handset.await_look()
        if handset.title != title:
            tries = 0


def _peek(handset: Handset, dealer: Dealer) -> None:
    for seat, role in handset.rig.take_roles().items():
        if "DAVY JONES" in role.lines:
            dealer.davy = seat


def _asked_for(handset: Handset, spread: Spread, dealer: Dealer) -> Spread:
    dealt = Spread.of(dealer)
    match handset.title:
        case "Where to throw spades?" if handset.says("Lay any card"):
            return replace(spread, shown=("KS",))
        case "Where to throw spades?":
            return replace(spread, shown=spread.shown or (JOKER,))
        case "Lay the shop":
            return replace(spread, shop=dealt.shop)
        case "Turn up the discard" | "Lay the table":
            return replace(dealt, shown=spread.shown)
    return spread


def _check_the_deal(handset: Handset, cloth: Cloth, dealer: Dealer) -> None:
    *shop, pile = cards_in(" ".join(handset.rig.screen.lines[:2]))
    if (shop, [pile]) != (dealer.shop, dealer.pile):
        handset.answer("Fix")
        return
    cloth.arrange(Spread.of(dealer), by=1)
    cloth.stack_deck(len(dealer.deck))
    handset.answer("Start")
