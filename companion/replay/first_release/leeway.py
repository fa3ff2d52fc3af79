"""One try at a recording by the first release. `search` chooses among such tries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from companion.recording.script import Step
from companion.recording.spelling import plain
from companion.replay.bookmark import Bookmark
from companion.replay.player import FRAME_SECONDS, PAUSE_SECONDS, Player
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Screen
from companion.ui.widgets import NO, STEPS, YES

# A press that calls for a ruling has its picture by then, if the table is still. An answer needs none.
PICTURE_SECONDS = 0.7
# By the id of each screen that waits for a call, the keys that make one.
CALLS = {"turn": ("a", "b", "c", "ok"), "refusal": ("a",), "split": ("ok",), "play": ("ok",)}
CALLS["turn-covered"] = CALLS["turn"]
TURNS = "turn", "turn-covered", "split", "choose", "play"
WAITS = "looking", "hands-off", "play-on"
# That box may have gone on where this one waits for a card, or for a hand to go.
WAIT_SECONDS = 8
# What led to a difference is among the few doubts on either side of a line that agreed, or the last few met.
SUSPECTS = 10
# A line may agree by chance, or a move late, when the presses are already out of step.
LINES_BACK = 3
# Changes come in runs, since one dialog stands in for another: each is among so many doubts after the one before.
RUN = 4
# A try that makes no line in so many steps, a few turns' worth, is stuck, and each further picture is slow to explain.
HORIZON = 50
MOST_IN_A_ROW = 8

Presses = tuple[Key, ...]
Way = Presses | Literal["wait", "made", "left out"]
PAST_A_NOTICE: list[Way] = [(Key.OK,), (Key.BACK,)]


class Doubt(NamedTuple):
    """A place at which a try could go another way."""

    step: int
    about: Literal["before", "gesture", "after"]
    screen: str
    number: int = 0  # of the screens that follow one another there


@dataclass
class Leeway:
    """What one try does differently from the steps, and where else it might have."""

    ways: Mapping[Doubt, Way] = field(default_factory=dict)
    doubts: dict[Doubt, Sequence[Way]] = field(default_factory=dict)  # in the order in which they were met
    bookmarks: list[Bookmark] = field(default_factory=list)  # the try starts at the last that it is given
    patient: bool = False  # it goes on to the last step, however long it makes no line
    _leaving_out: range = range(0)  # the steps of a gesture
    _keying: int = 0  # the last step made in a list: one keyed move can take more steps than several turns
    _met: object = None  # the last screen that could have had another answer

    def do(self, player: Player, steps: Sequence[Step], index: int) -> None:
        step = steps[index]
        if player.screen.selected is not None:
            self._keying = index
        if step.at is None:
            answer = step.verb == "press" and plain(step.what) in map(plain, (YES, NO))
            if not (answer and player.screen.id in CALLS):
                player.do(step)
        else:
            self._do_timed(player, steps, index)
        if index == len(steps) - 1:
            _outwait(player)
            self._add(player, index, "after")

    def changed(self, doubt: Doubt, way: Way) -> Leeway:
        """After a try: the same with one doubt settled another way, taken up shortly before that."""
        bookmarks = [bookmark for bookmark in self.bookmarks if bookmark.step <= doubt.step]
        start = bookmarks[-1].step if bookmarks else 0
        doubts = {each: ways for each, ways in self.doubts.items() if each.step < start}
        return Leeway({**self.ways, doubt: way}, doubts, bookmarks)

    def gives_up(self, index: int, agreed: Sequence[int]) -> bool:
        """Whether it is stuck at this step. Lines agreed at those steps."""
        return not self.patient and bool(agreed) and index > max(agreed[-1], self._keying) + HORIZON

    def suspects(self, agreed: Sequence[int]) -> Iterator[tuple[int, Doubt]]:
        """The doubts that may have led to a difference, each with its distance. Lines agreed at those steps."""
        met = list(self.doubts)
        yield from enumerate(met[::-1][:SUSPECTS])
        for age, step in enumerate((-1, *agreed)[::-1][:LINES_BACK]):
            earlier, later = [each for each in met if each.step <= step], [each for each in met if each.step > step]
            yield from enumerate(later[:SUSPECTS], age * RUN)
            yield from enumerate(earlier[::-1][:SUSPECTS], age * RUN)

    def deciding_nothing(self) -> Iterator[Leeway]:
        """After a try: the same with one of the last few notices passed or waits sat out, as that box had fewer."""
        notices = [doubt for doubt, ways in self.doubts.items() if list(ways) == PAST_A_NOTICE]
        waits = [doubt for doubt, ways in self.doubts.items() if "wait" in ways]
        return (self.changed(doubt, self.doubts[doubt][0]) for doubt in (*notices[::-1][:RUN], *waits[::-1][:RUN]))

    def following(self, doubt: Doubt) -> Iterator[tuple[int, Doubt]]:
        """The doubts that came next after this one, each with its distance.

        Questions that come of cutting a wait short are part of that change: no recorded press was meant for them.
        """
        met = list(self.doubts)
        for distance, later in enumerate(met[met.index(doubt) + 1 :][:RUN] if doubt in met else (), RUN):
            brought_up = later.number and distance == RUN and (doubt.screen in WAITS or doubt.number)
            yield 1 if brought_up else distance, later

    def gesture_after(self, doubt: Doubt) -> Doubt | None:
        return next((each for each in self.doubts if each.about == "gesture" and each.step > doubt.step), None)

    def _do_timed(self, player: Player, steps: Sequence[Step], index: int) -> None:
        step = steps[index]
        player.wait_for(step)
        if (gesture := _gesture(steps, index)) or step.verb == "end":
            self._add(player, index, "before")
        if gesture:
            ways: list[Way] = ["made", "left out"]
            ways = ways[::-1] if _calls_for_no_picture(steps, gesture[-1], player.screen) else ways
            doubt = Doubt(index, "gesture", player.screen.id)
            way = self.ways.get(doubt, ways[0])
            self.doubts[doubt] = [other for other in ways if other != way]
            self._leaving_out = gesture if way == "left out" else range(0)
        if step.verb != "down" or index not in self._leaving_out:
            player.do(step)
        self._add(player, index, "after")

    def _add(self, player: Player, index: int, when: Literal["before", "after"]) -> None:
        """Do whatever this try adds here. A question is answered as it comes, and the rest just before a gesture."""
        for number in range(MOST_IN_A_ROW):
            screen = player.screen
            new, self._met = (screen.id, screen.about) != self._met, (screen.id, screen.about)
            if not (number or (when == "before" if screen.id in (*TURNS, *WAITS) else new)):
                return
            doubt = Doubt(index, when, screen.id, number)
            way = self.ways.get(doubt, ())
            self.doubts[doubt] = [other for other in (*_additions(screen), ()) if other != way]
            if not way:
                return
            if isinstance(way, tuple):
                _press(player, way)
            else:
                _outwait(player)


def _gesture(steps: Sequence[Step], index: int) -> range:
    """The steps of the gesture that begins here, if one does: any presses of Next and Previous, then another."""

    def decides(step: Step) -> bool:
        return step.verb == "down" and Key(step.what) not in STEPS

    if steps[index].verb != "down":
        return range(0)
    last = next((steps[at] for at in reversed(range(index)) if steps[at].verb == "down"), None)
    end = next((at for at in range(index, len(steps)) if decides(steps[at])), index)
    return range(index, end + 1) if last is None or decides(last) else range(0)


def _calls_for_no_picture(steps: Sequence[Step], index: int, screen: Screen) -> bool:
    """Whether this press would now call for a ruling, though that box did not look at the table on it."""
    step = steps[index]
    soon = takewhile(lambda later: (later.at or 0) <= (step.at or 0) + PICTURE_SECONDS, steps[index:])
    # With no picture for a few turns, the game is being played by buttons, and no press ever has one.
    lately = steps[max(index - HORIZON, 0) : index]
    return step.what in CALLS.get(screen.id, ()) and _has_picture(lately) and not _has_picture(soon)


def _has_picture(steps: Iterable[Step]) -> bool:
    return any(step.verb in ("frame", "blur") for step in steps)


def _additions(screen: Screen) -> list[Way]:
    """What a try may add at this screen. It picks no player and no card to key in, and overrules no refusal."""
    keys: list[Way] = [(key,) for key in screen.labels]
    if screen.private or screen.id in (roles.READY, roles.HOLDING):  # a pause could turn a tap into a look
        return []
    if screen.id in WAITS:
        return ["wait", *keys]
    if screen.id in TURNS:
        return [(Key.OK,), *keys[:1]]  # a trade that shows no card is judged only by its own key
    if screen.tone == "question" and screen.selected is not None:
        return [*((*[Key.NEXT] * row, Key.OK) for row in range(len(screen.lines))), (Key.PREVIOUS, Key.OK), (Key.BACK,)]
    if screen.tone == "question":
        return [*keys, (Key.BACK,)]
    return [(Key.BACK,)] if screen.selected is not None or screen.focus is None else PAST_A_NOTICE


def _press(player: Player, keys: Presses) -> None:
    """With a pause on either side, so that no key is taken for half of a double press."""
    player.delay(PAUSE_SECONDS)
    for key in keys:
        player.tap(key)
    player.show_table()
    player.delay(PAUSE_SECONDS)


def _outwait(player: Player) -> None:
    for _ in range(round(WAIT_SECONDS / FRAME_SECONDS)):
        if player.screen.id not in WAITS:
            return
        player.show_table()
        player.delay(FRAME_SECONDS)
