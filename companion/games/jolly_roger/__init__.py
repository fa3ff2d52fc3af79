"""Jolly & Roger: split five cards, choose a pile, and battle for four ships."""

from __future__ import annotations

from companion.engine.game import Game, Host
from companion.engine.match import Match
from companion.games.jolly_roger.recap import recap
from companion.games.jolly_roger.rules import moves, play, telling
from companion.games.jolly_roger.rules.state import State


def _host(match: Match[State, moves.Move]) -> Host:
    from companion.games.jolly_roger.dialog.host import JollyRogerHost

    return JollyRogerHost(match)


GAME = Game(
    name="jolly-roger",
    title="Jolly & Roger",
    seats=range(2, 3),
    house_rules=play.HOUSE_RULES,
    read=moves.read,
    write=moves.write,
    start=play.start,
    apply=play.apply,
    outcome=play.outcome,
    moves=play.legal_moves,
    public=telling.public,
    describe=telling.describe,
    recap=recap,
    seals=telling.hides_the_hand,
    host=_host,
    folder=__name__,
    skilled={"specials": True},
)
