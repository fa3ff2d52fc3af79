"""Buys and discards: the moves that lay one card in a shop or on the pile."""

from __future__ import annotations

from companion.games.davy_jones.dialog.keying import CARD_DISCARDED, CARD_PAID, key_card
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import face
from companion.games.davy_jones.rules.moves import Buy, Discard
from companion.games.davy_jones.rules.state import State
from companion.ui.flow import Flow
from companion.ui.screen import Option
from companion.ui.widgets import choose


def buy(referee: Referee, take: str, give: str | None = None) -> Flow[None]:
    table = referee.table

    def fix() -> Flow[Buy]:
        items = [Option(card, on_sale(table, card)) for card in table.face_up]
        wanted = yield from choose("Card taken", items, table.face_up.index(take), id="card-bought")
        return Buy(table.turn, (yield from key_card(CARD_PAID)), table.face_up[wanted])

    move = Buy(table.turn, give or (yield from key_card(CARD_PAID)), take)
    yield from referee.play(*(yield from referee.rule(move, fix)))


def discard(referee: Referee, card: str | None = None) -> Flow[None]:
    def keyed() -> Flow[Discard]:
        return Discard(referee.table.turn, (yield from key_card(CARD_DISCARDED)))

    move = Discard(referee.table.turn, card) if card else (yield from keyed())
    yield from referee.play(*(yield from referee.rule(move, keyed)))


def on_sale(table: State, card: str) -> str:
    return face(card) + (" from the pile" if card == table.top else "")
