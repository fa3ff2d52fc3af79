"""Holds the box's record against the real table. Only the tally, never a player's answer, comes from here."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from companion.engine.match import Match
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.handset import cards_in
from companion.games.davy_jones.rules.cards import JOKER
from companion.games.davy_jones.rules.moves import Move, Play, Trade, cards_played
from companion.games.davy_jones.rules.state import Table
from companion.ui.screen import Screen


def plays_in(match: Match[Table, Move]) -> list[Play]:
    return [move for move in match.moves if isinstance(move, Play)]


def agrees(match: Match[Table, Move], dealer: Dealer, since: tuple[int, int]) -> bool:
    """Whether the box has the real table, and the real moves after so many recorded and so many real ones."""
    table, recorded, real = match.table, plays_in(match)[since[0] :], dealer.played[since[1] :]
    if len(recorded) != len(real) or not all(map(_same, recorded, real)):
        return False
    if dealer.over or table.winner:
        return dealer.over and bool(table.winner)
    believed = sorted(table.shop), table.top, table.living, table.turn
    return believed == (sorted(dealer.shop), dealer.pile[-1], tuple(dealer.hands), dealer.turn)


def leaks(screens: Iterable[Screen], secret: Collection[str]) -> int:
    """Lists for keying in name every card, and the rules name the Joker, whatever the camera saw."""
    told = (
        screen.text for screen in screens if screen.selected is None or screen.title.startswith(("Trade", "Which c"))
    )
    return sum(any(card in secret and card != JOKER for card in cards_in(text)) for text in told)


def _same(recorded: Play, real: Play) -> bool:
    """A trade may be recorded without its cards, and cards that are thrown together have no order."""
    if isinstance(recorded, Trade) and isinstance(real, Trade):
        cards = recorded.give in (None, real.give) and recorded.take in (None, real.take)
        return cards and (recorded.seat, recorded.partner) == (real.seat, real.partner)
    facts = ("seat", "take", "victim", "role")
    alike = type(recorded) is type(real) and all(getattr(recorded, f, 0) == getattr(real, f, 0) for f in facts)
    return alike and sorted(cards_played(recorded)) == sorted(cards_played(real))
