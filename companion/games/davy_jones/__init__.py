"""Davy Jones: one secret traitor, an ordinary pack, and three to seven players."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.engine.game import Game, Host
from companion.engine.roles import Role, SecretRoles
from companion.games.davy_jones.recap import recap
from companion.games.davy_jones.rules import play, secrets, telling
from companion.games.davy_jones.rules.moves import Move, Redeal, as_line, read_move
from companion.games.davy_jones.rules.state import DAVY, HUNTER, State
from companion.ui.screen import Option

if TYPE_CHECKING:
    from companion.engine.match import Match
    from companion.ui.flow import Flow


def _host(match: Match[State, Move]) -> Host:
    # Judging a record needs no dialog.
    from companion.games.davy_jones.dialog.host import DavyHost

    return DavyHost(match)


def _audit(match: Match[State, Move]) -> Flow[None]:
    from companion.games.davy_jones.dialog.audit import audit

    return audit(match)


GAME: Game[State, Move] = Game(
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
    recap=recap,
    reveals=secrets.reveals,
    is_notice=secrets.is_notice,
    remains=secrets.remains,
    host=_host,
    epilogues={Option("audit", "Audit the hands"): _audit},
    folder=__name__,
    roles=SecretRoles(
        single=(Role(DAVY, "DAVY JONES", "Get 20 in hearts"),),
        common=Role(HUNTER, "A HUNTER", "Spades worth 11 kill Davy", title="Hunter"),
        in_the_box=lambda header: header.options["roles"] == "box",
        redeal=Redeal(),
    ),
)
