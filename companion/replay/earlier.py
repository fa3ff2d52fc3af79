"""Replays a recording made by the first release, whose box asked other questions than this one does.

Its presses do not say what they answered. So a press that now answers nothing is left out, and a question that the
players were never asked gets whichever answer agrees with the recorded game. No move is taken from that game.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Literal, TypeVar

from companion.engine.history import History
from companion.engine.lines import UNDO
from companion.engine.record import Header, Line
from companion.engine.rules import Rules
from companion.recording.script import Step
from companion.recording.spelling import plain
from companion.replay.player import Player
from companion.ui.events import ACTION_KEYS, Key
from companion.ui.lookout import LOOKING
from companion.ui.screen import Screen
from companion.ui.widgets import NO, YES

# A press that calls for a ruling has its picture by then. An answer needs none.
PICTURE_SECONDS = 0.7
# By the id of each screen that waits for a call, the keys that make one.
CALLS = {"turn": ("a", "b", "c", "ok"), "refusal": ("a",), "split": ("ok",), "play": ("ok",)}
WAITS = "looking", "hands-off", "play-on"
# What led to a difference is among the first few doubts since the last line that agreed, or the last few before.
SUSPECTS = 6
MOST_IN_A_ROW = 6
MOST_TRIES = 200  # at one difference
# That box may have gone on where this one waits for a card, or for a hand to go.
WAIT_SECONDS = 4

Presses = tuple[Key, ...]
Result = TypeVar("Result")
# Where a try could have gone another way: the index of a step, and which of the screens that followed it, or PRESS.
Doubt = tuple[int, int]
Way = Presses | Literal["left out", "late"]
PRESS = -1


@dataclass
class Leeway:
    """What one try at such a recording does differently from its steps, and where else it might have."""

    ways: Mapping[Doubt, Way] = field(default_factory=dict)
    doubts: dict[Doubt, Sequence[Way]] = field(default_factory=dict)  # in the order in which they were met
    settled: int = 0  # how many of those came before the last line that agreed
    delay: float = 0.0  # by which the steps have been put off so far

    def do(self, player: Player, steps: Sequence[Step], index: int) -> None:
        step, way = steps[index], self.ways.get((index, PRESS))
        if way == "late":
            self.doubts[index, PRESS] = ()  # so that it stands before the screens that the wait leads to
            self._wait(player, step)
            self._answer(player, index - 1, LOOKING)
        before = player.screen
        if way != "left out" and not _answers_nothing(steps, index, before):
            if step.verb == "down" and (ways := _ways_of_a_press(Key(step.what), before)):
                self.doubts[index, PRESS] = ways
            player.do(step if step.at is None else replace(step, at=step.at + self.delay))
        if index == len(steps) - 1:
            self._wait(player, step)
        self._answer(player, index, before)

    def others(self, after: Doubt | None = None) -> Iterator[tuple[Leeway, Doubt]]:
        """After a try: the same with one doubt settled another way. `after` one, only the screen that it led to."""
        met = list(self.doubts)
        suspects = met[self.settled :][:SUSPECTS] + met[: self.settled][: -SUSPECTS - 1 : -1] + met[-SUSPECTS:]
        for doubt in dict.fromkeys(met[met.index(after) + 1 :][:1] if after in met else () if after else suspects):
            yield from ((Leeway({**self.ways, doubt: way}), doubt) for way in self.doubts[doubt])

    def _wait(self, player: Player, step: Step) -> None:
        player.do(replace(step, at=None, verb="wait", what=str(WAIT_SECONDS)))
        self.delay += WAIT_SECONDS

    def _answer(self, player: Player, index: int, before: Screen) -> None:
        for number in range(MOST_IN_A_ROW):
            now = player.screen
            if (now.id, now.about) == (before.id, before.about) or (now.tone != "question" and now.selected is None):
                return
            self.doubts[index, number], before = _answers(now), now
            for key in self.ways.get((index, number), ()):
                player.tap(Key(key))


def _ways_of_a_press(key: Key, screen: Screen) -> list[Way]:
    """An answer may be to a question that is not asked now, and any key may be for a screen that has yet to come."""
    ways: list[Way] = ["left out"] if key in (*ACTION_KEYS, Key.OK) else []
    return [*ways, "late"] if screen.id in WAITS else ways


def _answers_nothing(steps: Sequence[Step], index: int, screen: Screen) -> bool:
    step = steps[index]
    if step.at is None:
        return step.verb == "press" and plain(step.what) in map(plain, (YES, NO)) and screen.id in CALLS
    soon = takewhile(lambda later: (later.at or 0) <= (step.at or 0) + PICTURE_SECONDS, steps[index:])
    calls = step.verb == "down" and step.what in CALLS.get(screen.id, ())
    return calls and not any(later.verb in ("frame", "blur") for later in soon)


def is_same_step(
    rules: Rules[Any, Any], header: Header, index: int, made: Sequence[Line], recorded: Sequence[Line]
) -> bool:
    """Whether the step that holds this line is, for all that the table could see, the same in both records.

    That box wrote the cards of one step in another order, and had other guesses at those laid face down. A step
    that the players took back may have been its mistake, so any other is as good.
    """
    if index < len(made) and index in _taken_back(recorded):
        return True
    seen = _seen(rules, header, made, index)
    return seen is not None and seen == _seen(rules, header, recorded, index)


def _taken_back(lines: Sequence[Line]) -> set[int]:
    steps: list[list[int]] = []
    undone: set[int] = set()
    for index, line in enumerate(lines[1:], 1):
        if line == UNDO:
            undone.update(steps.pop() if steps else ())
        elif line.get("joined") and steps:
            steps[-1].append(index)
        else:
            steps.append([index])
    return undone


def _seen(rules: Rules[Any, Any], header: Header, lines: Sequence[Line], index: int) -> object:
    if not 0 < index < len(lines):
        return None
    end = next((at for at in range(index + 1, len(lines)) if not lines[at].get("joined")), len(lines))
    history = History(rules, header)
    for line in lines[1:end]:
        history.follow(line)
    step = zip(history.last_step, history.entries[::-1], history.tables[-2::-1], strict=False)
    told = sorted((rules.describe(table, entry.move), entry.allowed) for _, entry, table in step)
    table = rules.public(history.table)
    rows = tuple(replace(row, cards=tuple(sorted(row.cards))) for row in table.rows)
    return end, told, replace(table, rows=rows), history.outcome


def best_try(
    attempt: Callable[[Leeway], Result], reach: Callable[[Result], int], done: Callable[[Result], bool]
) -> Result:
    """Change as little as takes the replay further into the recorded game, again and again."""

    def further(leeway: Leeway, least: int) -> tuple[Leeway, Result] | None:
        queue = deque(leeway.others())
        for _ in range(MOST_TRIES):
            if not queue:
                break
            other, doubt = queue.popleft()
            if reach(result := attempt(other)) > least:
                return other, result
            queue.extend(other.others(after=doubt))
        return None

    result = attempt(leeway := Leeway())
    while not done(result) and (better := further(leeway, reach(result))):
        leeway, result = better
    return result


def _answers(screen: Screen) -> list[Presses]:
    """A list that is no question may only be backed out of: who was picked is for the presses to say."""
    if screen.tone != "question":
        return [(Key.BACK,)]
    if screen.selected is not None:
        return [(*[Key.NEXT] * row, Key.OK) for row in range(len(screen.lines))] + [(Key.PREVIOUS, Key.OK)]
    # A step there and back, so that the key is not taken for the second half of a double press.
    return [(Key.NEXT, Key.PREVIOUS, key) for key, label in zip(ACTION_KEYS, screen.keys, strict=False) if label] + [
        (Key.BACK,)
    ]
