"""Leads a match of Jolly & Roger."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate

from companion.engine.match import Match
from companion.engine.record import Line
from companion.games.jolly_roger.dialog import choosing, correcting, keyed, screens, splitting
from companion.games.jolly_roger.dialog.playing import Fix, Retry, Turn
from companion.games.jolly_roger.dialog.sight import Sight
from companion.games.jolly_roger.rules.play import apply, start
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking.chart import Chart, Uncharted
from companion.games.jolly_roger.tracking.memory import Memory
from companion.ui.flow import Back, Flow, Menu
from companion.ui.widgets import OK, ask, confirm, tell


class JollyRogerHost:
    def __init__(self, match: Match[Table, Line]) -> None:
        self._match = match
        self._sight = Sight(match)
        self._restored: Table | None = None  # by an undo, which has said where the captains go

    def setup(self) -> Flow[None]:
        yield from self._chart()
        self._match.begin()

    def turn(self) -> Flow[None]:
        match, table, sight = self._match, self._match.table, self._sight
        sight.view = None
        sight.mind_a_second_press()
        try:
            answer = yield from sight.during(ask(screens.standing(table, self._before())))
        except Back:
            raise Menu from None
        if answer != OK:
            match.play(choosing.choice(table, screens.PILE_KEYS.index(answer) + 1))
        elif sight.works:
            yield from self._judge()
        elif table.phase != "choose":
            yield from self._key_in()

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        match = self._match
        entries: dict[str, Callable[[], Flow[None]]] = {}
        if match.table.phase != "choose":
            entries["Key in a move"] = self._key_in
        entries["Skip a turn"] = self._skip
        if self._sight.works:
            entries["Re-read the table"] = partial(correcting.reread, match, self._sight)
        entries["Correct the table"] = partial(correcting.correct, match)
        if match.camera:
            entries["Find the ships"] = self._chart
        return entries

    def undone(self, lines: Sequence[Line]) -> Flow[None]:
        self._restored = self._match.table
        yield from correcting.undone(self._match, self._sight, lines)

    def ending(self) -> tuple[str, Sequence[str]]:
        return screens.ending(self._match.table)

    def _chart(self) -> Flow[None]:
        """Learn where the ships are and whose side is which, unless the game is to be played by buttons."""
        match, sight = self._match, self._sight
        if not match.camera:
            yield from tell("Set the table", "Lay the four ships in a line between you")
            return sight.keep(Memory())
        screen = screens.setting(match.header.players)
        while (yield from ask(screen)) != screens.NO_TAGS and (scene := (yield from sight.picture())):
            try:
                return sight.keep(Memory(chart=Chart.of(scene)))
            except Uncharted as problem:
                screen = screens.setting(match.header.players, str(problem))
        return sight.keep(Memory())

    def _judge(self) -> Flow[None]:
        """The move that is due, and then any that the players have finished since without a press."""
        match, sight = self._match, self._sight
        while (yield from sight.look()):
            try:
                if sight.view is None:
                    raise Retry if (yield from sight.during(ask(screens.NO_SHIPS))) == "Retry" else Fix
                yield from self._catch_up()
            except Retry:
                continue
            except Fix:
                break
            return
        if match.table.phase != "choose":
            yield from self._key_in()

    def _catch_up(self) -> Flow[None]:
        match, sight = self._match, self._sight
        due = True
        if match.table.phase == "split":
            yield from splitting.judge(match, sight)
        elif match.table.phase == "choose" and splitting.split_anew(match, sight):
            return
        if match.table.phase == "choose" and (choice := choosing.pile_taken(match.table, sight)):
            match.play(choice)
        while match.table.phase == "play" and sight.view:
            turn, moves = Turn(match, sight, sight.view), len(match.lines)
            if not due and not turn.account().complete:
                return
            yield from turn.judge()
            if len(match.lines) == moves:
                return
            due = False

    def _key_in(self) -> Flow[None]:
        table = self._match.table
        yield from self._sight.during(keyed.move(self._match))
        if table.phase == "play":
            self._sight.settle(table.turn)

    def _skip(self) -> Flow[None]:
        table = self._match.table
        playing = table.phase == "play"
        cost = "The rest of the pile is not played" if playing else "Nobody plays this round"
        if (yield from confirm(f"Skip {table.name(table.turn)}?" if playing else "Skip the round?", cost)):
            self._match.play({"move": "skip", "seat": table.turn})
            self._sight.settle(table.turn)

    def _before(self) -> Table:
        """The table before the latest turn, or this one once a split has followed."""
        *earlier, now = accumulate(self._match.lines, apply, initial=start(self._match.header))
        if not earlier or self._restored is self._match.table:
            return now
        last = earlier[-1]
        return next(t for t in earlier if (t.round, t.phase, t.turn) == (last.round, last.phase, last.turn))
