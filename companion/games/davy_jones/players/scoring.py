"""Holds the moves that the box announces against the real ones."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from companion.engine.match import Match
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Deed
from companion.games.davy_jones.players.handset import cards_in
from companion.games.davy_jones.rules.cards import JOKER
from companion.games.davy_jones.rules.moves import Buy, Discard, Move, Play, Trade, cards_played
from companion.games.davy_jones.rules.state import State
from companion.ui.screen import Screen


class Ledger:
    """What has been done on the table, and how much of it the box has got right."""

    def __init__(self, match: Match[State, Move]) -> None:
        self.untold: list[Deed] = []  # done, and not yet announced by the box
        self._match = match
        self._right = 0

    @property
    def wrong(self) -> list[Play]:
        """The announced moves, from the first that is not the next real one."""
        self.untold[:] = [deed for deed in self.untold if deed.stands or not deed.finished]
        recorded = self._plays()[self._right :]
        while recorded and self.untold and self.untold[0].stands and _same(recorded[0], self.untold[0].move):
            del recorded[0], self.untold[0]
            self._right += 1
        return recorded

    def is_untellable(self, wrong: Play) -> bool:
        """Whether no picture and no press could have told the real move from this one."""
        if not self.untold or (deed := self.untold[0]).key in deed.keys_pressed:
            return False
        other_kind = isinstance(wrong, Buy | Discard) and deed.on_pile and cards_played(wrong) == deed.cards
        return not deed.was_in_view or (other_kind and not deed.old_top_showed)

    def take_as_right(self) -> None:
        self.untold.clear()
        self._right = len(self._plays())

    def agrees(self, dealer: Dealer) -> bool:
        """Whether the box has every move, and the real table."""
        table = self._match.table
        if self.wrong or self.untold:
            return False
        if dealer.over or table.winner:
            return dealer.over and bool(table.winner)
        believed = sorted(table.shop), table.top, table.living, table.turn
        return believed == (sorted(dealer.shop), dealer.pile[-1], tuple(dealer.hands), dealer.turn)

    def _plays(self) -> list[Play]:
        return [move for move in self._match.moves if isinstance(move, Play)]


def leaks(screens: Iterable[Screen], secret: Collection[str]) -> int:
    """Lists for keying in name every card, and the rules name the Joker, whatever the camera saw."""
    told = (screen.text for screen in screens if screen.selected is None or screen.id in ("partner", "order"))
    return sum(any(card in secret and card != JOKER for card in cards_in(text)) for text in told)


def _same(recorded: Play, real: Play) -> bool:
    """A trade may be recorded without its cards, and cards that are thrown together have no order."""
    if isinstance(recorded, Trade) and isinstance(real, Trade):
        cards = recorded.give in (None, real.give) and recorded.take in (None, real.take)
        return cards and (recorded.seat, recorded.partner) == (real.seat, real.partner)
    facts = ("seat", "take", "victim", "role")
    alike = type(recorded) is type(real) and all(getattr(recorded, f, 0) == getattr(real, f, 0) for f in facts)
    return alike and sorted(cards_played(recorded)) == sorted(cards_played(real))
