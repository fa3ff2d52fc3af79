"""Buys and discards: the moves that lay one card in a shop or on the pile."""

from __future__ import annotations

from collections.abc import Sequence

from companion.games.davy_jones.dialog.keying import key_card
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import DISCARD, TRADE
from companion.games.davy_jones.rules.cards import JOKER, face
from companion.games.davy_jones.rules.moves import Buy, Discard
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking.trail import Beneath, Laid
from companion.ui.flow import Flow
from companion.ui.screen import Screen
from companion.ui.widgets import ask, choose
from vision.scene import UNREAD

NO_MOVE = "No move"
# Time enough for another move, with no press, in a place that the camera could not see.
UNSEEN_SECONDS = 2.5


def seen_move(referee: Referee, laid: Laid, key: str | None, doubt: bool = False) -> Flow[bool]:
    """Judge a card that the camera saw laid. False if the players say that it was no move."""
    table = referee.table
    take = table.shop[laid.where] if isinstance(laid.where, int) else table.top
    card = laid.card.label
    doubt |= laid.doubtful or laid.unseen > UNSEEN_SECONDS
    doubt |= laid.twin and not (key == TRADE and table.can_buy(card, take))
    if doubt or card not in table.unseen or table.surprises(table.turn, [card]):
        answer = yield from referee.sight.during(ask(_reading(laid, take, table.name(table.turn))))
        if answer == NO_MOVE:
            return False
        card = (yield from key_card("Card laid", courts=True)) if answer == "Fix" else JOKER if card == UNREAD else card
    # A picture that had this card wrong says nothing sure about the one beneath it.
    beneath = laid.beneath if card == laid.card.label else None
    if laid.where == "pile" and not (yield from _bought(referee, card, beneath, key)):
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


def first_of(referee: Referee, rivals: Sequence[Laid]) -> Flow[Laid]:
    """Which card was laid first, where the pictures do not tell."""
    if len({laid.where for laid in rivals}) == 1:
        return rivals[0]
    items = [f"{_name(laid)} {_whereabouts(referee.table, laid)}" for laid in rivals]
    return rivals[(yield from referee.sight.during(choose("Which came first?", items, doubt=True)))]


def on_sale(table: Table, card: str) -> str:
    return face(card) + (" from the pile" if card == table.top else "")


def _bought(referee: Referee, card: str, beneath: Beneath, key: str | None) -> Flow[bool]:
    """A buy from the pile can look just like a discard. The key says which, unless the picture says otherwise.

    The key is None for a move that nobody pressed for, and OK where the press may have been for another move.
    """
    table = referee.table
    affordable = table.can_buy(card, table.top)
    if affordable and key == TRADE and beneath != "stays":
        return True
    if beneath == "stays" and not (affordable and key == TRADE):
        return False
    if beneath is None and (key == DISCARD or (key is None and not affordable)):
        return False
    lines = (f"{table.name(table.turn)} laid {face(card)} on the pile.", "No means a discard")
    return (yield from referee.confirm(f"Was {face(table.top)} taken?", *lines))


def _reading(laid: Laid, take: str, name: str) -> Screen:
    where = f"{name} laid it on the pile" if laid.where == "pile" else f"{name} laid it in place of {face(take)}"
    if laid.card.label == UNREAD:
        return Screen("Is it the Joker?", (where, "I cannot read it"), ("Yes", "Fix", NO_MOVE), 1, tone="question")
    title = f"Was {_name(laid)} played?" if laid.doubtful and laid.card.sure else f"I read {_name(laid)}. Right?"
    return Screen(title, (where,), ("Yes", "Fix", NO_MOVE), 0, tone="question")


def _name(laid: Laid) -> str:
    return "A card" if laid.card.label == UNREAD else face(laid.card.label)


def _whereabouts(table: Table, laid: Laid) -> str:
    return f"for {face(table.shop[laid.where])}" if isinstance(laid.where, int) else "on the pile"
