"""Leads a game of Davy Jones, from the roles to the winner."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.events import Key, Press
from companion.flow import Back, Flow, Menu
from companion.games.davy_jones.dialog import dealing, mending, pressing, revealing, screens, shops, showing
from companion.games.davy_jones.dialog.keying import key_seat
from companion.games.davy_jones.dialog.ruling import Referee, Retry
from companion.games.davy_jones.dialog.sight import Sight
from companion.games.davy_jones.rules.cards import JOKER
from companion.games.davy_jones.rules.moves import JokerDeath, NewShop, Peek, Skip, cards_played, read_move
from companion.games.davy_jones.rules.state import Table
from companion.match import Match
from companion.record import Line
from companion.widgets import ask, confirm, peek, tell
from vision.scene import Look

# The same key again within this time is a nervous finger: nobody has read the new screen yet.
TWICE_SECONDS = 0.6
DEEPEST = pressing.DEEPEST


class DavyHost:
    def __init__(self, match: Match[Table]) -> None:
        self._match = match
        self._sight = Sight(match)
        self._referee = Referee(match, self._sight)
        self._fresh_moves = 1
        self._shop_size: int | None = None  # as of the last turn; the places of any further cards are yet to be learnt
        self._last_press: Press | None = None

    def setup(self) -> Flow[None]:
        yield from dealing.deal_roles(self._match, range(1, len(self._match.header.players) + 1))
        deal = yield from dealing.deal(self._match, self._sight)
        self._match.begin(shop=list(deal.shop), pile=deal.pile)

    def turn(self) -> Flow[None]:
        yield from self._once_only(self._turn())

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        referee = self._referee
        moves = {
            "Joker death": self._joker_death,
            "20 hearts": self._claim,
            "Key in a move": partial(pressing.keyed, referee),
            "Skip a turn": self._skip,
        }
        entries = moves if self._match.table.unlaid is None else {}
        if self._match.header.options["roles"] == "box":
            entries["Peek at a role"] = self._peek
        if self._sight.works:
            entries["Re-read the table"] = partial(mending.reread, referee)
        entries["Correct the table"] = partial(mending.correct, referee)
        if self._match.camera:
            entries["Learn the areas"] = partial(mending.learn_areas, referee)
        if self._sight.works:
            entries["Learn the Joker"] = self._learn_joker
        return entries

    def undone(self, lines: Sequence[Line]) -> Flow[None]:
        self._fresh_moves = 1
        yield from mending.undone(self._referee, lines)

    def ending(self) -> tuple[str, Sequence[str]]:
        return screens.ending(self._match)

    def _turn(self) -> Flow[None]:
        match, table = self._match, self._match.table
        known = len(table.shop) if self._shop_size is None else self._shop_size
        self._shop_size = len(table.shop)
        try:
            if table.unlaid is not None:
                with suppress(Retry):
                    yield from shops.lay_out_hand(self._referee, table.unlaid)
                return
            if len(table.shop) > known:
                yield from shops.find_new_shop(self._referee, len(table.shop) - known, self._joker_was_laid())
            key = yield from self._sight.during(ask(screens.turn_screen(table, screens.news(match, self._fresh_moves))))
        except Back:
            raise Menu from None
        played = len(match.lines)
        try:
            yield from pressing.pressed(self._referee, key)
        finally:
            self._fresh_moves = min(max(len(match.lines) - played, 1), DEEPEST)

    def _joker_was_laid(self) -> bool:
        move = read_move(self._match.lines[-1])
        return isinstance(move, JokerDeath | NewShop) and JOKER in cards_played(move)

    def _once_only(self, flow: Flow[None]) -> Flow[None]:
        """Drop the second half of a double press, which would answer the screen that the first half brought up."""
        prompt, now = next(flow), self._match.now
        while True:
            event = yield prompt
            if isinstance(event, Press) and self._is_double(
                event, listed=getattr(prompt.screen, "selected", None) is not None
            ):
                prompt = replace(prompt, timeout=prompt.timeout and prompt.timeout - (event.at - now))
            else:
                try:
                    prompt = flow.send(event)
                except StopIteration:
                    return
            now = event.at

    def _is_double(self, press: Press, listed: bool) -> bool:
        # Lists are keyed through at speed, and so is all else without a camera.
        last, self._last_press = self._last_press, None if listed else press
        if not self._sight.works or last is None or press.key in (Key.NEXT, Key.PREVIOUS, Key.BACK):
            return False
        return last.key is press.key and press.at - last.at < TWICE_SECONDS

    def _joker_death(self) -> Flow[None]:
        yield from self._declare(
            "Joker death", "the Joker and your two cards", showing.is_dead_hand, revealing.joker_death
        )

    def _claim(self) -> Flow[None]:
        yield from self._declare("20 hearts", "your hearts", partial(showing.wins, self._match.table), revealing.claim)

    def _declare(
        self,
        title: str,
        what: str,
        plain: Callable[[revealing.Cards], bool],
        judge: Callable[[Referee, revealing.Cards | None], Flow[None]],
    ) -> Flow[None]:
        yield from pressing.catch_up(self._referee)
        while True:
            with suppress(Retry):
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
        yield from peek(seat, table.name(seat))

    def _learn_joker(self) -> Flow[None]:
        if not (trail := self._sight.trail):
            return
        look = Look(areas=(trail.layout.show_area,), card_height=round(trail.layout.height))
        if (yield from dealing.show_joker(self._sight, "In the show area", look)):
            yield from tell("Joker learnt", "Pick it up again")
