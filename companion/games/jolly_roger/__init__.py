"""Jolly & Roger: split five cards, choose a pile, and battle for four ships."""

from __future__ import annotations

from companion.engine.game import Game, Host
from companion.engine.match import Match
from companion.engine.record import Line
from companion.games.jolly_roger.rules import play, telling
from companion.games.jolly_roger.rules.state import Table


def _host(match: Match[Table, Line]) -> Host:
    from companion.games.jolly_roger.dialog.host import JollyRogerHost

    return JollyRogerHost(match)


GAME: Game[Table, Line] = Game(
    name="jolly-roger",
    title="Jolly & Roger",
    seats=range(2, 3),
    house_rules=play.HOUSE_RULES,
    read=lambda line: line,
    write=lambda line: line,
    start=play.start,
    apply=lambda table, line, allowed: play.apply(table, {**line, "allowed": True} if allowed else line),
    outcome=play.outcome,
    moves=play.legal_moves,
    public=telling.public,
    describe=telling.describe,
    host=_host,
    folder=__name__,
    skilled={"specials": True},
)
