"""Davy Jones: one secret traitor, an ordinary pack, and three to seven players."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.engine.game import Game, Host
from companion.engine.roles import Role, SecretRoles
from companion.games.davy_jones.rules import play, secrets, telling
from companion.games.davy_jones.rules.moves import Move, Redeal, as_line, read_move
from companion.games.davy_jones.rules.state import DAVY, HUNTER, Table

if TYPE_CHECKING:
    from companion.engine.match import Match


def _host(match: Match[Table, Move]) -> Host:
    # Judging a record needs no dialog.
    from companion.games.davy_jones.dialog.host import DavyHost

    return DavyHost(match)


GAME: Game[Table, Move] = Game(
    name="davy-jones",
    title="Davy Jones",
    seats=range(3, 8),
    house_rules=play.HOUSE_RULES,
    read=read_move,
    write=as_line,
    start=play.start,
    apply=play.play,
    outcome=play.outcome,
    moves=play.legal_moves,
    public=telling.public,
    describe=telling.sentence,
    deal_keys=("shop", "pile"),
    reveals=secrets.reveals,
    is_notice=secrets.is_notice,
    remains=secrets.remains,
    host=_host,
    folder=__name__,
    roles=SecretRoles(
        single=(Role(DAVY, "DAVY JONES", "Get 20 hearts"),),
        common=Role(HUNTER, "A HUNTER", "Kill Davy with 11 spades"),
        in_the_box=lambda header: header.options["roles"] == "box",
        redeal=Redeal(),
    ),
)
