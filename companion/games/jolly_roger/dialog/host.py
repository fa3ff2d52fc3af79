"""Leads a match of Jolly & Roger."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.engine.match import Match
from companion.games.jolly_roger.dialog import keyed, screens
from companion.games.jolly_roger.dialog.calling import HandsFree
from companion.games.jolly_roger.dialog.captains import Captains
from companion.games.jolly_roger.dialog.correcting import correct, reread
from companion.games.jolly_roger.dialog.judging import Judge
from companion.games.jolly_roger.dialog.questions import Fix, allowed
from companion.games.jolly_roger.dialog.undoing import undone
from companion.games.jolly_roger.rules.moves import Move, Skip
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking.chart import NO_SHIPS, Chart, Uncharted, Unseen, at_the_edge
from companion.games.jolly_roger.tracking.tracker import SURVEY, Layout, Tracker
from companion.ui.flow import Back, Flow, Menu, Retry
from companion.ui.lookout import FLAWS, Lookout
from companion.ui.screen import Option
from companion.ui.widgets import OK, ask, confirm, tell
from vision.scene import Scene

READING_SECONDS = 2.0
STEEPEST = 42  # degrees from straight above, in the middle of the plan, beyond which no other flaw is to blame


class JollyRogerHost:
    """Shows whose turn it is, and hands each press to the judge or to the lists."""

    def __init__(self, match: Match[State, Move]) -> None:
        self._match = match
        self._tracker = Tracker(match)
        self._lookout = Lookout(match, self._tracker)
        self._hands_free = HandsFree(match, self._tracker, self._lookout)
        self._captains = Captains()
        self._draft: keyed.Draft | None = None

    def setup(self) -> Flow[None]:
        yield from self._chart()
        self._match.begin()

    def turn(self) -> Flow[None]:
        return self._lookout.guarded(self._turn())

    def menu(self) -> Mapping[str, Callable[[], Flow[None]]]:
        match = self._match
        entries: dict[str, Callable[[], Flow[None]]] = {}
        if match.table.phase != "choose":
            entries[Option("key-in", "Key in a move")] = self._key_in
        entries[Option("skip", "Skip a turn")] = self._skip
        if self._lookout.works:
            entries[Option("reread", "Re-read the table")] = partial(reread, match, self._tracker, self._lookout)
        entries[Option("correct", "Correct the table")] = partial(correct, match)
        if match.camera:
            entries[Option("find-ships", "Find the ships")] = self._chart
        return entries

    def undone(self, moves: Sequence[Move]) -> Flow[None]:
        assert self._match.history
        state = self._match.table
        self._captains.undo(self._match.history.tables)
        self._hands_free.bar(moves)
        self._tracker.put_right(strays="new")  # what was passed over as no part of the game is to be judged again
        yield from self._lookout.during(undone(state, moves))
        self._tracker.put_right()  # the cards go back only once the screen has said which

    def ending(self) -> tuple[str, Sequence[str]]:
        return screens.ending(self._match.table)

    def _turn(self) -> Flow[None]:
        match, state = self._match, self._match.table
        assert match.history
        before, edges = self._captains.before(match.history.tables), at_the_edge(self._tracker.zones)
        screen = screens.turn_screen(
            state, before, edges if self._lookout.works else (), press=not self._hands_free.calls
        )
        shown_at, pressed = match.now, False
        try:
            answer = yield from self._hands_free.await_move(screen, screens.stalled(screen, state))
            pressed = match.table is state
        except Back:
            pressed = True
            raise Menu from None
        finally:
            # The screen of the choice has no room for the orders. A move that is called at once cuts them short, and
            # so does a Back that was being held before they came.
            if state.phase != "choose" and (pressed or match.now - shown_at > READING_SECONDS):
                self._captains.told = state
        if answer is None:
            return
        if answer != OK:
            Judge(match, self._tracker, self._lookout).take(screens.PILE_KEYS.index(answer) + 1)
        elif not (self._lookout.works and (yield from self._judge())) and match.table.phase != "choose":
            yield from self._key_in()

    def _chart(self) -> Flow[None]:
        """Learn where the ships are and whose side is which, unless the game is to be played by buttons."""
        match, tracker, lookout = self._match, self._tracker, self._lookout
        deck = () if match.history else (screens.deck_order(bool(match.header.options["specials"])),)
        if not match.camera:
            yield from tell("Set the table", "Lay the four ships in a line between you", *deck, id="set-table")
            return tracker.keep(Layout())
        screen = screens.set_the_table(match.header.players, then=deck)
        while (yield from ask(screen)) != screens.NO_TAGS and (scene := (yield from lookout.picture(SURVEY))):
            try:
                return tracker.keep(Layout(chart=Chart.of(scene)))
            except Uncharted as problem:
                cause = self._cause(problem, scene) if isinstance(problem, Unseen) else []
                screen = screens.set_the_table(match.header.players, str(problem), *cause)
        return tracker.keep(Layout())

    def _cause(self, unseen: Unseen, scene: Scene) -> list[str]:
        """Why a tag may not be read, if the record or the picture shows a reason."""
        if unseen.chest and self._match.history and self._match.table.chest(unseen.chest):
            return ["Lift its loot for now"]
        lean = scene.plane.lean_at(complex(scene.width, scene.height) / 2) if scene.plane else 0
        if lean > STEEPEST or (lean and not scene.flaws):
            return ["Camera leans too far?"]
        if scene.flaws:
            return [f"{FLAWS[scene.flaws[0]]}?"]
        return ["Not yet taught to me?"] if str(unseen) == NO_SHIPS else []

    def _judge(self) -> Flow[bool]:
        """False if the move is to be keyed in."""
        tracker, lookout, again = self._tracker, self._lookout, False
        while (yield from lookout.still()):
            try:
                if not tracker.sees_ships:
                    yield from lookout.during(allowed(ask(screens.NO_SHIPS)))
                if again:
                    tracker.put_right()
                yield from Judge(self._match, tracker, lookout).catch_up()
            except Retry:
                again = True
            except Fix:
                return False
            else:
                return True
        return False

    def _key_in(self) -> Flow[None]:
        state = self._match.table
        self._hands_free.bar()
        if state.phase == "play":
            yield from self._lookout.during(keyed.turn(self._match))
            self._tracker.settle(state.turn)
            return
        if not self._draft or self._draft.state is not state:
            self._draft = keyed.Draft(state)
        yield from self._lookout.during(keyed.split(self._match, self._draft))
        self._draft = None

    def _skip(self) -> Flow[None]:
        state = self._match.table
        playing = state.phase == "play"
        cost = "The rest of the pile is not played" if playing else "Nobody plays this round"
        if (yield from confirm(f"Skip {state.name(state.turn)}?" if playing else "Skip the round?", cost, id="skip")):
            self._match.play(Skip(state.turn))
            self._hands_free.bar()
            self._tracker.settle(state.turn)
