"""Leads a game of Davy Jones, from the roles to the winner."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.engine.match import Match
from companion.games.davy_jones.dialog import (
    calling,
    correcting,
    dealing,
    pressing,
    revealing,
    screens,
    trading,
    undoing,
)
from companion.games.davy_jones.dialog.keying import KeyedDeal, key_seat
from companion.games.davy_jones.dialog.roles import RoleDeal
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.watching import TableLookout
from companion.games.davy_jones.rules.moves import Move, Peek, Redeal, Skip
from companion.games.davy_jones.rules.state import State
from companion.ui.flow import Back, Flow, Menu
from companion.ui.roles import peek
from companion.ui.screen import Option
from companion.ui.widgets import confirm, tell
from vision.scene import Look

MOST_NEWS = 2  # moves that the screen between turns has room to tell


class DavyHost:
    """The shell's Host for this game."""

    def __init__(self, match: Match[State, Move]) -> None:
        self._match = match
        self._lookout = TableLookout(match)
        self._referee = Referee(match, self._lookout)
        self._fresh_moves = 1
        self._roles: RoleDeal | None = None  # while they are being handed out
        self._keyed_deal = KeyedDeal()

    def setup(self) -> Flow[None]:
        return self._lookout.attending(self._setup())

    def turn(self) -> Flow[None]:
        return self._lookout.attending(self._turn())

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        referee = self._referee
        moves: dict[str, Callable[[], Flow[None]]] = {
            screens.JOKER_DEATH: partial(pressing.rule_on, referee, "joker-death"),
            screens.HEARTS: partial(pressing.rule_on, referee, "hearts"),
            Option("key-in", "Key in a move"): partial(pressing.keyed, referee),
            Option("skip", "Skip a turn"): self._skip,
        }
        entries = {} if self._match.table.unlaid or self._match.table.redealing else moves
        if self._match.header.options["roles"] == "box":
            entries[Option("peek", "Peek at a role")] = self._peek
        if self._lookout.works:
            entries[Option("reread", "Re-read the table")] = partial(correcting.reread, referee)
        entries[Option("correct", "Correct the table")] = partial(correcting.correct, referee)
        if self._match.camera:
            entries[Option("learn-areas", "Learn the areas")] = partial(correcting.learn_areas, referee)
        if self._lookout.works:
            entries[Option("learn-joker", "Learn the Joker")] = self._learn_joker
        return {label: partial(self._entry, dialog) for label, dialog in entries.items()}

    def undone(self, moves: Sequence[Move]) -> Flow[None]:
        self._fresh_moves, self._roles = 1, None
        return self._lookout.attending(undoing.undone(self._referee, moves), len(moves))

    def ending(self) -> tuple[str, Sequence[str]]:
        return screens.ending(self._match)

    def _entry(self, dialog: Callable[[], Flow[None]]) -> Flow[None]:
        return self._lookout.attending(dialog())

    def _setup(self) -> Flow[None]:
        yield from self._hand_out_roles(range(1, len(self._match.header.players) + 1))
        deal = yield from dealing.deal(self._match, self._lookout, self._keyed_deal)
        self._match.begin(shop=list(deal.shop), pile=deal.pile)
        self._roles = None

    def _hand_out_roles(self, seats: Sequence[int]) -> Flow[None]:
        self._roles = self._roles or RoleDeal(self._match, seats)
        yield from self._roles.hand_out()

    def _turn(self) -> Flow[None]:
        match, table = self._match, self._match.table
        if self._lookout.trade:
            yield from trading.blind_pick(self._referee, *self._lookout.trade)
            return
        if (at := self._lookout.chore_at) is not None:
            yield from self._lookout.chore(at, revealing.call_chores(self._referee, at))
            return
        try:
            if table.redealing:
                yield from self._hand_out_roles(table.living)
                self._referee.record(Redeal(done=True), joined=True)
                self._roles = None
                return
            if table.unlaid is not None:
                yield from revealing.call_for_dead_hand(self._referee, table.unlaid)
                yield from pressing.rule_on(self._referee, "dead-hand")
                return
            screen = screens.turn_screen(table, screens.news(match, self._fresh_moves))
            key = yield from calling.await_move(self._referee, screen)
        except Back:
            raise Menu from None
        played = len(match.moves)
        try:
            if key:
                yield from pressing.rule_on(self._referee, pressing.DECLARED[key])
        finally:
            self._fresh_moves = min(max(len(match.moves) - played, 1), MOST_NEWS)

    def _skip(self) -> Flow[None]:
        table = self._match.table
        skipped, following = table.name(table.turn), table.name(table.others(table.turn)[0])
        if (yield from confirm(f"Skip {skipped}?", f"{following} goes next", id="skip")):
            self._referee.record(Skip(table.turn))

    def _peek(self) -> Flow[None]:
        table = self._match.table
        seat = yield from key_seat(Option("whose-role", "Whose role?"), table, table.living)
        self._referee.record(Peek(seat), joined=True)
        yield from peek(self._match, seat)

    def _learn_joker(self) -> Flow[None]:
        if not (trail := self._lookout.trail):
            return
        look = Look(areas=(trail.layout.show_area,), card_height=round(trail.layout.height), plane=trail.layout.plane)
        if (yield from dealing.show_joker(self._lookout, "In the show area", look)):
            yield from tell("Joker learnt", "Pick it up again", id="joker-learnt")
