"""The bots go through the roles and the guided deal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from companion.games.davy_jones import GAME
from companion.games.davy_jones.players.cloth import Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Spread
from companion.games.davy_jones.players.handset import CardKeys
from companion.games.davy_jones.rules.cards import JOKER, face, faces
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Screen

TRIES = 3
MOST_SCREENS = 40


def set_up(handset: CardKeys, cloth: Cloth, dealer: Dealer) -> Iterator[str]:
    rig, tries = handset.rig, 0
    for _ in range(MOST_SCREENS):
        if seat := handset.on_turn:
            dealer.turn = seat
            yield f"The shop is {faces(dealer.shop)} and the pile {face(dealer.pile[-1])}. {rig.screen.title}"
            return
        asked = handset.id
        if handset.called_for_a_role:
            take_a_role(handset, dealer)
        elif asked == "deal":
            _check_the_deal(handset, cloth, dealer)
        elif asked in ("key-shop", "key-pile"):
            handset.key_in(*(dealer.shop if asked == "key-shop" else dealer.pile))
        else:
            cloth.arrange(_asked_for(handset, cloth.spread, dealer), by=1)
            if tries:
                cloth.spread_out(pile_too="too-near" in handset.about)
            tries += 1
            rig.tap(Key.OK if tries <= TRIES else Key.A)
            handset.await_look()
        if handset.id != asked:
            tries = 0


def is_davy(screen: Screen) -> bool:
    return screen.private and GAME.roles is not None and GAME.roles.single[0].name in screen.lines


def take_a_role(handset: CardKeys, dealer: Dealer) -> None:
    """The player who is called looks, and passes the handset on."""
    seat = int(handset.about[0])
    handset.rig.let_go()  # of a visitor's keys
    if is_davy(handset.rig.look_at_role()):
        dealer.davy = seat
    handset.rig.press(roles.PASS_ON)


def _asked_for(handset: CardKeys, spread: Spread, dealer: Dealer) -> Spread:
    dealt = Spread.of(dealer)
    match handset.id:
        case "lay-any":
            return replace(spread, shown=("KS",))
        case "lay-joker":
            return replace(spread, shown=spread.shown or (JOKER,))
        case "lay-shop":
            return replace(spread, shop=dealt.shop)
        case "lay-pile" | "lay-as-before" | "lay-unseen":
            return replace(dealt, shown=spread.shown)
    return spread


def _check_the_deal(handset: CardKeys, cloth: Cloth, dealer: Dealer) -> None:
    if handset.about != (*dealer.shop, *dealer.pile):
        handset.answer("fix")
        return
    cloth.arrange(Spread.of(dealer), by=1)
    cloth.stack_deck(len(dealer.deck))
    handset.answer("start")
