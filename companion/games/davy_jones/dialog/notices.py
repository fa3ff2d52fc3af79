"""Telling the table which roles were seen, on the screen between moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile

from companion.engine.match import Match
from companion.games.davy_jones.rules.moves import Buy, Discard, Kill, Move, Peek, Redeal, Reveal, Skip, Trade
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.rules.telling import looked_at
from companion.ui.layout import lay_out
from companion.ui.screen import Screen

# Whoever peeks may hold the handset for their own move too, so the notice waits for the next player's.
TURNS = 2


def under_peeks(match: Match[State, Move], news: Sequence[str], screen: Callable[[list[str]], Screen]) -> list[str]:
    """The news, under every recent peek. Where room is short, the peeks stay, and the end of the news."""
    lines = list(news)
    peeks = [looked_at(match.table, seats)] if (seats := _peeked(match)) else []
    while lines and lay_out(screen([*peeks, *lines])).clipped:
        del lines[0]
    return [*peeks, *lines]


def left_public(match: Match[State, Move]) -> list[str]:
    """The roles shown since the last move that stands. A new deal makes those before it stale."""
    sentences: list[str] = []
    for told in takewhile(lambda told: told.lasting, reversed(match.told)):
        if isinstance(told.move, Reveal | Redeal) and told.sentence not in sentences:
            sentences.insert(0, told.sentence)
        if isinstance(told.move, Redeal):
            break
    return sentences


def _peeked(match: Match[State, Move]) -> list[int]:
    seats, turns = set(), 0
    for told in reversed(match.told):
        turns += isinstance(told.move, Buy | Trade | Discard | Kill | Skip) and not told.lasting
        if turns == TURNS or told.move == Redeal(done=False):
            break
        if isinstance(told.move, Peek):
            seats.add(told.move.seat)
    return sorted(seats)
