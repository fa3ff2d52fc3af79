"""Runs a recording through the referee again, and finds where the result leaves the recorded game."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.engine.history import History
from companion.engine.lines import read_entry
from companion.engine.match import Match
from companion.engine.record import Header, Line
from companion.engine.rules import Rules
from companion.errors import Foul, Malformed, Unusable
from companion.games import GAMES
from companion.recording import opening
from companion.recording import script as scripts
from companion.recording.script import Script, Step
from companion.replay.bookmark import Bookmark, TurnStarts
from companion.replay.first_release.comparing import is_same_step
from companion.replay.first_release.leeway import Leeway
from companion.replay.first_release.search import best_try
from companion.replay.player import Astray, Player
from companion.shell import playing
from companion.shell.table_menu import idle_table_entries
from companion.storage import journal
from companion.storage.sets import read_sets
from companion.storage.textfile import read_bytes
from companion.ui.screen import Screen
from companion.ui.stepper import Stepper
from vision.watcher import JokerError, Watcher


@dataclass(frozen=True)
class Replayed:
    """What a replay gave, and how that differs from what was recorded."""

    lines: tuple[Line, ...]  # the record that the replay made
    story: tuple[str, ...]  # a sentence for each move that stands
    checked: bool  # whether there was a recorded game or an `expect` line to hold it against
    difference: str | None
    agreeing: int  # how many lines of the recorded game it has made
    line: int | None = None  # of the recorded game's file, where they first differ
    screens: tuple[tuple[Step, Screen], ...] = ()  # each that was shown, with the step that led to it
    agreed: tuple[int, ...] = ()  # the indices of the steps that made lines, all of which agree
    as_first_release: bool = False  # it was played as version 0.1.0 ran, since it differs as the box runs today


def replay(folder: Path, on_screen: Callable[[Step, Screen], None] = lambda step, screen: None) -> Replayed:
    """Stops at the first difference. Raises Unusable, naming the file and the line, for a broken recording."""
    script = scripts.read(folder)
    player, timed = Player(script, _watcher(folder / scripts.JOKER)), script.steps[0].at is not None
    attempt = partial(_replay, script, *opening.recorded_game(script))
    result = attempt(player, None)
    if result.difference and "hands-free" not in script.settings:
        if timed:
            again = best_try(partial(attempt, player))
            result = max(result, again, key=lambda each: (not each.difference, each.agreeing))
        elif not (again := attempt(Player(script, _watcher(folder / scripts.JOKER)), Leeway(patient=True))).difference:
            result = again
    for step, screen in result.screens:
        on_screen(step, screen)
    return result


def _replay(
    script: Script, recorded: Sequence[Line] | None, numbers: Sequence[int], player: Player, leeway: Leeway | None
) -> Replayed:
    start = leeway.bookmarks[-1] if leeway and leeway.bookmarks else _beginning(script, recorded)
    made, screens, stepper = list(start.lines), list(start.screens), Stepper(start.now)
    stepper.camera = start.camera
    player.sit_at(stepper, start)
    header = opening.header(script, recorded)
    roles = opening.KnownRoles(script, header, recorded and recorded[len(made) :])
    history = _history(script, header, made)
    header = header if history else replace(header, deal={})
    match = Match(GAMES[header.game], header, stepper, roles, made.extend, dict(start.layout), history=history)
    match.hands_free = script.hands_free and not leeway
    turns = TurnStarts(stepper)
    entries = partial(idle_table_entries, "handover" in script.settings)
    stepper.start(playing.play(match, playing.Surroundings(entries, turns.begin)))

    steps, earlier = script.steps, "hands-free" not in script.settings
    difference = line = in_file = None
    agreed, compared = start.agreed, len(made) if start.step else 0
    for index, step in enumerate(steps[start.step :], start.step):
        try:
            if leeway:
                leeway.do(player, steps, index)
            else:
                player.do(step)
        except Astray as astray:
            difference = f"{_place(step, player.picture)}: {astray}; the screen says {_said(player.screen)}"
            break
        if not screens or player.screen != screens[-1][1]:
            screens.append((step, player.screen))
        last = step is steps[-1] or bool(leeway and leeway.gives_up(index, agreed))
        fresh, compared = range(compared, max(len(made), len(recorded or ()) * last)), len(made)
        fresh = fresh[: max(len(recorded or ()) - fresh.start, 0)] if script.cut_off else fresh
        if recorded and (line := _first_difference(match, made, recorded, fresh, earlier)):
            had, has = (_spelt(lines, line) for lines in (recorded, made))
            place = _place(step, player.picture)
            in_file = numbers[line - 1] if line <= len(numbers) else numbers[-1] + line - len(numbers)
            difference = f"line {in_file} of {scripts.RECORD} is {had}, but the replay has {has} at {place}"
            difference += "" if line <= len(made) else f", where the screen says {_said(player.screen)}"
            break
        agreed += (index,) if fresh else ()
        if leeway and turns.take():
            state = tuple(made), match.layout, stepper.now, stepper.camera
            leeway.bookmarks.append(Bookmark(*state, index + 1, agreed, player.late, player.picture, tuple(screens)))
    checked = recorded is not None or any(step.verb == "expect" for step in steps)
    story = tuple(match.history.story if match.history else ())
    agreeing = line - 1 if line else len(made)
    return Replayed(tuple(made), story, checked, difference, agreeing, in_file, tuple(screens), agreed, bool(leeway))


def _beginning(script: Script, recorded: Sequence[Line] | None) -> Bookmark:
    lines = tuple((recorded or ())[: script.number("from", range(len(recorded or ()) + 1), 0)])
    now = script.steps[0].at or 0.0
    # A camera that was off from the start must be so before the first screen is chosen.
    first = next((step for step in script.steps if step.verb != "begin"), None)
    off = first is not None and (first.verb, first.what, first.at) == ("camera", "off", now)
    return Bookmark(lines, opening.layout(script), now, camera=not off)


def _history(script: Script, header: Header, lines: Sequence[Line]) -> History[Any, Any] | None:
    if not lines:
        return None
    try:
        history = History(GAMES[header.game], header)
        for line in lines[1:]:
            history.follow(line)
    except (Foul, Malformed):
        cause = f"'from' takes the game from {scripts.RECORD}, so leave out {', '.join(opening.DESCRIBED)}"
        raise script.error(script.settings["from"], cause) from None
    return history


def _watcher(joker: Path) -> Watcher:
    try:
        return Watcher(read_bytes(joker) if joker.exists() else None, read_sets(joker.parent))
    except JokerError:
        raise Unusable(f"{joker}: is not a Joker that this version can read.") from None


def _first_difference(
    match: Match[Any, Any], made: Sequence[Line], recorded: Sequence[Line], among: range, earlier: bool
) -> int | None:
    """`earlier` is whether the first release may have recorded it."""
    for index in among:
        alike = _meant(match.game, made[index : index + 1]) == _meant(match.game, recorded[index : index + 1])
        if not (alike or (earlier and is_same_step(match.game, match.header, index, made, recorded))):
            return index + 1
    return None


def _meant(rules: Rules[Any, Any], lines: Sequence[Line]) -> list[object]:
    """However it is spelt. In a header, tuples and lists are alike, and so are 9d and 9D."""
    return [read_entry(rules, line) if "move" in line else json.loads(journal.encode([line]).lower()) for line in lines]


def _spelt(lines: Sequence[Line], number: int) -> str:
    return journal.encode(lines[number - 1 : number]).decode().strip() or "nothing"


def _place(step: Step, picture: Step | None) -> str:
    return f"line {step.line} of {scripts.STEPS}" + (f" ({picture.noun} {picture.what})" if picture else "")


def _said(screen: Screen) -> str:
    return f'"{screen.text}"'
