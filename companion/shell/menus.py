"""The main menu, and all that the box does between games."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from companion.engine.game import Game
from companion.engine.match import Match
from companion.games import GAMES
from companion.shell import checks, playing
from companion.shell.evening import Evening
from companion.shell.names import MOST_SEATS, edit_seats, seated
from companion.ui.flow import Back, Flow, Menu
from companion.ui.screen import ROWS, Screen
from companion.ui.widgets import OK, ask, choose, confirm, key_press, tell, watch
from hardware.faults import DeviceFault

TITLE = "Pirate Companion"
USUAL_CREW = 4
# The panel goes dark a moment after the power-off is asked for, so the last screen is shown before that.
FAREWELL_SECONDS = 2.5
Entries = dict[str, Callable[[], Flow[None]]]


def shell(evening: Evening) -> Flow[None]:
    with suppress(Back, Menu):
        yield from _wake_up(evening)
    label = ""
    while True:
        entries = _main_entries(evening)
        labels = list(entries)
        try:
            label = labels[(yield from choose(TITLE, labels, labels.index(label) if label in labels else 0))]
            yield from entries[label]()
        except (Back, Menu):
            pass
        except Exception as error:
            evening.on_bug(error)


def _wake_up(evening: Evening) -> Flow[None]:
    whole = evening.find_unfinished()
    if evening.unfinished and evening.store.memory.left != evening.store.newest:
        yield from _play(evening, evening.unfinished)
        return
    # No clock is to be trusted, so an evening begins when the box starts with no game to go on with.
    evening.store.remember(tally={})
    if not whole:
        yield from tell("Saved game damaged", "It was set aside, not deleted. Please start a new one")


def _main_entries(evening: Evening) -> Entries:
    entries: Entries = {"Resume game": partial(_play, evening, evening.unfinished)} if evening.unfinished else {}
    entries |= {game.title: partial(_new_game, evening, game) for game in GAMES.values()}
    return entries | {
        "Tonight's tally": partial(_tally, evening),
        "Names": partial(edit_seats, evening.store, MOST_SEATS),
        "House rules": partial(_house_rules, evening),
        "Phone view": partial(_phone_view, evening),
        "Aim the camera": partial(checks.aim, evening.eye, evening.senses),
        "Test my pack": partial(checks.pack, evening.eye, evening.senses),
        "Test the buttons": checks.buttons,
        "Test the screen": checks.panel,
        "Shut down": partial(_shut_down, evening),
    }


def _new_game(evening: Evening, game: Game[Any, Any]) -> Flow[None]:
    size = game.seats[0]
    if len(game.seats) > 1:
        last = evening.store.memory.crew
        start = game.seats.index(last if last in game.seats else USUAL_CREW)
        size = game.seats[(yield from choose("How many?", [f"{size} players" for size in game.seats], start))]
        evening.store.remember(crew=size)
    while True:
        # A name from a phone shows at the next press, and is used in any case.
        names = seated(evening.store.memory.names, size)
        rows = tuple(", ".join(names[seat : seat + 2]) for seat in range(0, size, 2))
        if (yield from ask(Screen("Seated clockwise", rows, ("Start", "", "Names"), focus=0))) == "Start":
            break
        yield from edit_seats(evening.store, size)
    yield from _play(evening, partial(evening.new_match, game, size))


def _play(evening: Evening, take_up: Callable[[], Match[Any, Any]]) -> Flow[None]:
    around = playing.Surroundings(
        table_entries(partial(_save_misread, evening), partial(_phone_view, evening), partial(_shut_down, evening)),
        on_turn=lambda: evening.recorder.turn(evening.senses.now),
        on_bug=evening.on_bug,
    )
    evening.eye.settle()
    while True:
        match = take_up()
        evening.recorder.begin(match, evening.record_lines)
        try:
            rematch = yield from playing.play(match, around)
        except Exception:
            evening.put_down()
            raise
        evening.recorder.end(evening.senses.now)
        evening.put_down()
        if not rematch:
            return
        take_up = partial(evening.new_match, match.game, len(match.header.players))


def table_entries(*dialogs: Callable[[], Flow[None]]) -> Entries:
    """The box's own entries in the table menu. A replay needs the same labels in the same order."""
    return dict(zip(("Save that misread", "Phone view", "Shut down"), dialogs, strict=True))


def idle_table_entries() -> Entries:
    """For a replay: entries that take the same presses as the box's own, and do nothing."""
    return table_entries(partial(tell, "Misread"), partial(_glance, Screen("Phone view")), _decline)


def _glance(screen: Screen) -> Flow[None]:
    yield from key_press(screen)


def _decline() -> Flow[None]:
    if (yield from confirm("Shut down?")):
        yield from tell("Shutting down")


def _save_misread(evening: Evening) -> Flow[None]:
    try:
        folder = evening.recorder.save_last_move(evening.senses.now)
    except OSError:
        yield from tell("Not saved", "The disk is full or read-only")
        return
    if folder is None:
        yield from tell("Nothing to save", "The camera has judged no move yet")
    else:
        yield from tell("Misread saved", "The last move is in", f"{folder.parent.name[:14]}/{folder.name}")


def _tally(evening: Evening) -> Flow[None]:
    rows = [f"{name}\t{wins}" for name, wins in evening.tally()] or ["No wins yet"]
    games, top = len(evening.store.memory.tally), 0
    while True:
        keys = ("Clear" if games else "", "More" if len(rows) > ROWS else "", "OK")
        answer = yield from ask(
            Screen(f"Wins in {games} game{'s' * (games != 1)}", tuple(rows[top : top + ROWS]), keys, 2)
        )
        if answer != "More":
            break
        top = top + ROWS if top + ROWS < len(rows) else 0
    if answer == "Clear" and (yield from confirm("Clear the tally?", "The saved games stay")):
        evening.store.remember(tally={})


def _house_rules(evening: Evening) -> Flow[None]:
    games = list(GAMES.values())
    game = games[(yield from choose("House rules of", [game.title for game in games]))]
    index = 0
    while True:
        values = evening.store.house_rules(game.name)
        rows = [f"{rule.label}\t{rule.choices[values[rule.key]]}" for rule in game.house_rules]
        index = yield from choose("OK changes a rule", rows, index)
        rule = game.house_rules[index]
        choices = list(rule.choices)
        evening.store.set_house_rule(game.name, rule.key, choices[(choices.index(values[rule.key]) + 1) % len(choices)])


def _phone_view(evening: Evening) -> Flow[None]:
    if (address := evening.phone_address()) is None:
        yield from _glance(
            Screen("No phone view", ("It is switched off, or the box is on no network",), ("", "", OK), 2)
        )
        return
    host, _, token = address.removeprefix("HTTP://").partition("/")
    title = "Local only" if host.startswith(("127.", "LOCALHOST", "[::1]")) else "Scan me"
    yield from _glance(Screen(title, ("or open", *host.replace(":", " :").split(), f"/{token}"), qr=address))


def _shut_down(evening: Evening) -> Flow[None]:
    saved = not evening.store.disk.catch_up()
    if not (yield from confirm("Shut down?", "All is saved" if saved else "The newest moves are NOT saved")):
        return
    farewell = Screen("Shutting down", ("Unplug ten seconds after this goes dark",))
    yield from watch(farewell, seconds=FAREWELL_SECONDS, now=evening.senses.now)
    try:
        evening.power_off()
    except DeviceFault:
        yield from tell("Could not shut down", "Run the installer again")
        return
    yield from ask(farewell)
