"""Buys and discards: the moves that lay one card in a shop or on the pile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from companion.flow import Flow
from companion.games.davy_jones.dialog.keying import key_card
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import DISCARD, TRADE
from companion.games.davy_jones.rules.cards import JOKER, face
from companion.games.davy_jones.rules.moves import Buy, Discard
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.table.trail import Laid
from companion.screen import Screen
from companion.widgets import ask, choose
from vision.scene import UNREAD

NO_MOVE = "No move"


def seen_move(referee: Referee, laid: Laid, key: str | None, doubt: bool = False) -> Flow[bool]:
    """Judge a card that the camera saw laid. False if the players say that it was no move."""
    table = referee.table
    take = table.shop[laid.where] if isinstance(laid.where, int) else table.top
    card = laid.card.label
    if doubt or laid.doubtful or card not in table.unseen or table.surprises(table.turn, [card]):
        answer = yield from referee.sight.during(ask(_reading(laid, take)))
        if answer == NO_MOVE:
            return False
        card = (yield from key_card("Card laid")) if answer == "Fix" else JOKER if card == UNREAD else card
    if laid.where == "pile" and not (
        yield from _bought(referee, replace(laid, card=replace(laid.card, label=card)), key)
    ):
        yield from discard(referee, card)
    else:
        yield from buy(referee, take, card)
    return True


def buy(referee: Referee, take: str, give: str | None = None) -> Flow[None]:
    table = referee.table

    def fix() -> Flow[Buy]:
        wanted = yield from choose(
            "Card taken", [on_sale(table, card) for card in table.face_up], table.face_up.index(take)
        )
        return Buy(table.turn, (yield from key_card("Card paid")), table.face_up[wanted])

    move = Buy(table.turn, give or (yield from key_card("Card paid")), take)
    yield from referee.play(*(yield from referee.rule(move, fix)))


def discard(referee: Referee, card: str | None = None) -> Flow[None]:
    def keyed() -> Flow[Discard]:
        return Discard(referee.table.turn, (yield from key_card("Card discarded")))

    move = Discard(referee.table.turn, card) if card else (yield from keyed())
    yield from referee.play(*(yield from referee.rule(move, keyed)))


def first_of(referee: Referee, rivals: Sequence[Laid], key: str | None) -> Flow[Laid]:
    """Which of the cards that came in one picture was laid first. The key belongs to the last."""
    places = [laid.where for laid in rivals]
    if len(set(places)) == 1:
        return rivals[0]
    if len(rivals) == 2 and "pile" in places and key in (TRADE, DISCARD):
        return rivals[(places.index("pile") + (key == DISCARD)) % 2]
    items = [f"{_name(laid)} {_whereabouts(referee.table, laid)}" for laid in rivals]
    return rivals[(yield from referee.sight.during(choose("Which came first?", items, doubt=True)))]


def on_sale(table: Table, card: str) -> str:
    return face(card) + (" from the pile" if card == table.top else "")


def _bought(referee: Referee, laid: Laid, key: str | None) -> Flow[bool]:
    """A buy from the pile can look just like a discard. The key says which, unless the picture says otherwise."""
    table, card = referee.table, laid.card.label
    affordable = table.can_buy(card, table.top)
    if key == TRADE:
        if laid.beneath == "gone" or (affordable and laid.beneath is None):
            return True
        plain_discard = laid.beneath == "stays" and not affordable
    else:
        plain_discard = laid.beneath == "stays" or (laid.beneath is None and (key == DISCARD or not affordable))
    if plain_discard:
        return False
    lines = (f"{table.name(table.turn)} laid {face(card)} on the pile.", "No means a discard")
    return (yield from referee.confirm(f"Was {face(table.top)} taken?", *lines))


def _reading(laid: Laid, take: str) -> Screen:
    where = "Laid on the pile" if laid.where == "pile" else f"Laid in place of {face(take)}"
    if laid.card.label == UNREAD:
        return Screen("Is it the Joker?", (where, "I cannot read it"), ("Yes", "Fix", NO_MOVE), 1, tone="question")
    return Screen(f"I read {_name(laid)}. Right?", (where,), ("Yes", "Fix", NO_MOVE), 0, tone="question")


def _name(laid: Laid) -> str:
    return "A card" if laid.card.label == UNREAD else face(laid.card.label)


def _whereabouts(table: Table, laid: Laid) -> str:
    return f"for {face(table.shop[laid.where])}" if isinstance(laid.where, int) else "on the pile"
