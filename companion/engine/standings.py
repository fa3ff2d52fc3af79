"""Each player's games, wins and streaks, added up from the results of finished games."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import NamedTuple


class Result(NamedTuple):
    """How one player fared in one finished game."""

    name: str
    game: str
    role: str | None  # None in a game without roles
    won: bool


@dataclass(frozen=True)
class RoleStanding:
    """A player's games in one role, or of one game that has no roles."""

    game: str
    role: str | None
    title: str  # the role or the game, for people
    games: int
    wins: int


@dataclass(frozen=True)
class Standing:
    """One player's line. A streak is wins in a row, of any game; a draw ends it."""

    name: str  # as it was last spelt
    games: int
    wins: int
    streak: int
    best_streak: int
    roles: tuple[RoleStanding, ...]


@dataclass(frozen=True)
class Standings:
    """All the players, the most wins first."""

    games: int = 0
    players: tuple[Standing, ...] = ()
    unread: int = 0  # saved games that are still being read, and are not counted yet


def rank(results: Iterable[Sequence[Result]], titles: dict[tuple[str, str | None], str]) -> tuple[Standing, ...]:
    """`results` come oldest first. `titles` has each game and role, in the order in which to list them."""
    careers: dict[str, list[Result]] = {}
    for seats in results:
        for key, seat in {_key(seat.name): seat for seat in seats}.items():
            careers.setdefault(key, []).append(seat)
    players = [_standing(career, titles) for career in careers.values()]
    return tuple(sorted(players, key=lambda player: (-player.wins, player.games, _key(player.name))))


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def _standing(career: Sequence[Result], titles: dict[tuple[str, str | None], str]) -> Standing:
    played = Counter((seat.game, seat.role) for seat in career)
    won = Counter((seat.game, seat.role) for seat in career if seat.won)
    roles = tuple(RoleStanding(*key, title, played[key], won[key]) for key, title in titles.items() if played[key])
    wins = [seat.won for seat in career]
    best = max(sum(run) for _, run in groupby(wins))
    return Standing(career[-1].name.strip(), len(wins), sum(wins), sum(takewhile(bool, reversed(wins))), best, roles)
