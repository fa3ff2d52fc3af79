"""Leads a game of Davy Jones, from the roles to the winner."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from companion.engine.match import Match
from companion.games.davy_jones.dialog import (
    correcting,
    dealing,
    pressing,
    revealing,
    screens,
    showing,
    trading,
    undoing,
)
from companion.games.davy_jones.dialog.keying import key_seat
from companion.games.davy_jones.dialog.roles import Roles
from companion.games.davy_jones.dialog.ruling import Referee, Retry
from companion.games.davy_jones.dialog.sight import Moved, Sight
from companion.games.davy_jones.rules.moves import Move, Peek, Redeal, Skip
from companion.games.davy_jones.rules.state import HAND, Table
from companion.ui.flow import Back, Flow, Menu
from companion.ui.roles import peek
from companion.ui.screen import Option
from companion.ui.widgets import ask, confirm, tell
from vision.scene import Look


class DavyHost:
    def __init__(self, match: Match[Table, Move]) -> None:
        self._match = match
        self._sight = Sight(match)
        self._referee = Referee(match, self._sight)
        self._fresh_moves = 1
        self._roles: Roles | None = None  # while they are being handed out

    def setup(self) -> Flow[None]:
        return self._sight.attending(self._setup())

    def turn(self) -> Flow[None]:
        return self._sight.attending(self._turn())

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        referee = self._referee
        moves: dict[str, Callable[[], Flow[None]]] = {
            "Joker death": self._joker_death,
            "20 hearts": self._claim,
            "Key in a move": partial(pressing.keyed, referee),
            "Skip a turn": self._skip,
        }
        entries = {} if self._match.table.unlaid or self._match.table.redealing else moves
        if self._match.header.options["roles"] == "box":
            entries[Option("peek", "Peek at a role")] = self._peek
        if self._sight.works:
            entries["Re-read the table"] = partial(correcting.reread, referee)
        entries["Correct the table"] = partial(correcting.correct, referee)
        if self._match.camera:
            entries["Learn the areas"] = partial(correcting.learn_areas, referee)
        if self._sight.works:
            entries["Learn the Joker"] = self._learn_joker
        return {label: partial(self._entry, dialog) for label, dialog in entries.items()}

    def undone(self, moves: Sequence[Move]) -> Flow[None]:
        self._fresh_moves, self._roles = 1, None
        return self._sight.attending(undoing.undone(self._referee, moves))

    def ending(self) -> tuple[str, Sequence[str]]:
        return screens.ending(self._match)

    def _entry(self, dialog: Callable[[], Flow[None]]) -> Flow[None]:
        return self._sight.attending(dialog())

    def _setup(self) -> Flow[None]:
        yield from self._hand_out_roles(range(1, len(self._match.header.players) + 1))
        deal = yield from dealing.deal(self._match, self._sight)
        self._match.begin(shop=list(deal.shop), pile=deal.pile)
        self._roles = None

    def _hand_out_roles(self, seats: Sequence[int]) -> Flow[None]:
        self._roles = self._roles or Roles(self._match, seats)
        yield from self._roles.hand_out()

    def _turn(self) -> Flow[None]:
        match, table = self._match, self._match.table
        if self._sight.trade:
            yield from trading.blind_pick(self._referee, *self._sight.trade)
            return
        try:
            if table.redealing:
                yield from self._hand_out_roles(table.living)
                self._referee.record(Redeal(done=True), joined=True)
                self._roles = None
                return
            if table.unlaid is not None:
                with suppress(Retry):
                    yield from showing.lay_out_hand(self._referee, table.unlaid)
                return
            key = yield from self._sight.during(ask(screens.turn_screen(table, screens.news(match, self._fresh_moves))))
        except Back:
            raise Menu from None
        played = len(match.moves)
        try:
            yield from pressing.pressed(self._referee, key)
        finally:
            self._fresh_moves = min(max(len(match.moves) - played, 1), pressing.DEEPEST)

    def _joker_death(self) -> Flow[None]:
        what = "the Joker and your two cards"
        yield from self._declare("Joker death", what, lambda cards: len(cards) == HAND, revealing.joker_death)

    def _claim(self) -> Flow[None]:
        def plain(cards: revealing.Cards) -> bool:
            return showing.wins(self._match.table, cards) or showing.is_whole(cards)

        yield from self._declare("20 hearts", "your hearts", plain, revealing.claim)

    def _declare(
        self,
        title: str,
        what: str,
        plain: Callable[[revealing.Cards], bool],
        judge: Callable[[Referee, revealing.Cards | None], Flow[None]],
    ) -> Flow[None]:
        yield from pressing.catch_up(self._referee)
        while True:
            with suppress(Retry, Moved):
                yield from judge(self._referee, (yield from showing.declared(self._referee, title, what, plain)))
                return
            if not (yield from self._sight.still()) or not (self._sight.trail and self._sight.trail.shown):
                return

    def _skip(self) -> Flow[None]:
        table = self._match.table
        if (
            yield from confirm(
                f"Skip {table.name(table.turn)}?", f"{table.name(table.others(table.turn)[0])} goes next"
            )
        ):
            self._referee.record(Skip(table.turn))

    def _peek(self) -> Flow[None]:
        table = self._match.table
        seat = yield from key_seat("Whose role?", table, table.living)
        self._referee.record(Peek(seat), joined=True)
        yield from peek(self._match, seat)

    def _learn_joker(self) -> Flow[None]:
        if not (trail := self._sight.trail):
            return
        look = Look(areas=(trail.layout.show_area,), card_height=round(trail.layout.height))
        if (yield from dealing.show_joker(self._sight, "In the show area", look)):
            yield from tell("Joker learnt", "Pick it up again")
