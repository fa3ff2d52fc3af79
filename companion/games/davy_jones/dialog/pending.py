"""What one dialog leaves for the next, beside the trail: a press, a move that was called, or a trade under way."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from companion.games.davy_jones.rules.cards import REAL
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Trade
from companion.games.davy_jones.rules.state import State
from companion.ui.events import Key
from companion.ui.lookout import CONFIRM_SECONDS

Kept = TypeVar("Kept")
TRADE = "trade"  # in the layout, while one is under way


class Habit(msgspec.Struct):
    """What play with no press must remember."""

    key: str | None = None  # that of the move last called with no press, until it is pressed
    at: float = 0.0
    disputed: bool = False  # what lies there now has been undone, refused or left half ruled, and needs a press

    def is_confirmed_by(self, key: str, now: float) -> bool:
        """Whether this press may be the one for that move. Only the first press can."""
        own, self.key = self.key, None
        return own is not None and key in (own, "any") and 0 <= now - self.at < CONFIRM_SECONDS


class SavePoint(msgspec.Struct):
    """When a trail was saved."""

    lines: int = -1  # of the record: the trail is of no use at another length
    chore_at: int | None = None  # which move has left the table a chore that is not yet done
    press: tuple[Key, float] | None = None  # the last, which a second could repeat


def kept(saved: Mapping[str, Any], key: str, kind: type[Kept]) -> Kept:
    """A blank one, if it is missing or unsound."""
    try:
        return msgspec.convert(saved.get(key), kind)
    except msgspec.ValidationError:
        return kind()


def save_trade(move: Trade, allowed: bool, moves: int) -> dict[str, Any]:
    return {TRADE: [moves, move.partner, move.give, allowed]}


def has_trade(saved: Mapping[str, Any]) -> bool:
    """Whether one was under way when this was saved, whatever the record has lost since."""
    return TRADE in saved


def load_trade(saved: Mapping[str, Any], table: State, moves: int) -> tuple[Trade, bool] | None:
    """The trade that was under way after so many moves, and whether the table allowed its offer."""
    try:
        after, partner, give, allowed = msgspec.convert(saved.get(TRADE), tuple[int, int, str | None, bool])
    except msgspec.ValidationError:
        return None
    move = Trade(table.turn, partner, give)
    sound = after == moves and (give is None or give in REAL) and foul_in(table, move, allowed) is None
    return (move, allowed) if sound else None
