"""The main menu, and all that the box does between games."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from companion.engine.game import Game
from companion.engine.match import Match
from companion.games import GAMES
from companion.shell import checks, playing, recordings, sets, teaching, voice
from companion.shell.evening import Evening, Mishap, Unfinished
from companion.shell.hotspot import gather_phones, why_no_network
from companion.shell.mistake import tell_of
from companion.shell.names import NAMES, edit_seats, seat_table, seated
from companion.shell.standings import STANDINGS, standings
from companion.storage.settings.fallback import Mistake
from companion.storage.store import MemoryMishap
from companion.ui.flow import Back, Flow, Menu
from companion.ui.screen import ROWS, Option, Screen
from companion.ui.widgets import OK, ask, choose, confirm, key_press, live, tell, watch
from hardware.faults import DeviceFault

TITLE = "Pirate Companion"
# The panel goes dark a moment after the power-off is asked for, so the last screen is shown before that.
FAREWELL_SECONDS = 2.5
RESUME, HOUSE_RULES = Option("resume", "Resume game"), Option("house-rules", "House rules")
HANDS_FREE = Option("hands-free", "Hands-free moves")
MISREAD = Option("save-misread", "Save that misread")
PHONE_VIEW, SHUT_DOWN = Option("phone-view", "Phone view"), Option("shut-down", "Shut down")
CLEAR, MORE = Option("clear", "Clear"), Option("more", "More")
LATER = "is in a later format; upgrade to open it."
UNSAVED = "Names and wins will not be saved"
MISHAPS: dict[Mishap | MemoryMishap, tuple[str, ...]] = {
    "later-format": ("From a later version", f"The last game {LATER} It stays saved"),
    "unreadable": ("Saved game locked", "The box may not read it. It stays saved"),
    "damaged": ("Saved game damaged", "It was set aside, not deleted. Please start a new one"),
    "roles-lost": ("The roles are lost", "The moves are all saved. The game can go on with new roles"),
    "later-memory": ("From a later version", f"memory.json {LATER}", UNSAVED),
    "locked-memory": ("A file is locked", "The box may not read memory.json.", UNSAVED),
    "damaged-memory": (
        "A file was damaged",
        "Names, house rules and tonight's tally start afresh.",
        "The games are all saved",
    ),
}
FAREWELL = Screen("Shutting down", ("Unplug ten seconds after this goes dark",), id="farewell")
LAPTOP_FAREWELL = Screen(FAREWELL.title, ("The program ends, and this page can be closed",), id="laptop-farewell")
Entries = dict[str, Callable[[], Flow[None]]]


def shell(evening: Evening, mistake: Mistake | None = None) -> Flow[None]:
    with suppress(Back, Menu):
        yield from _wake_up(evening, mistake)
    last = ""
    while True:
        entries = _main_entries(evening)
        labels = list(entries)
        try:
            start = next((index for index, label in enumerate(labels) if label.id == last), 0)
            label = labels[(yield from choose(TITLE, labels, start, id="main-menu"))]
            last = label.id
            yield from entries[label]()
        except (Back, Menu):
            pass
        except Exception as error:
            evening.on_bug(error)


def _wake_up(evening: Evening, mistake: Mistake | None) -> Flow[None]:
    store, mishap = evening.store, evening.find_unfinished()
    if mistake:
        yield from tell_of(mistake)
    if store.memory_mishap:
        with suppress(Back):
            yield from tell(*MISHAPS[store.memory_mishap], id=store.memory_mishap)
    yield from sets.tell_of_unusable(evening)
    left = store.memory.left == store.newest
    if evening.unfinished and left:
        return
    if mishap == "roles-lost":
        store.remember(left=store.newest)  # so that it is said once
    if mishap:
        yield from tell(*MISHAPS[mishap], id=mishap)
    elif evening.unfinished:
        yield from _play(evening, evening.unfinished.take_up)


def _main_entries(evening: Evening) -> Mapping[Option, Callable[[], Flow[None]]]:
    entries = {RESUME: partial(_resume, evening, evening.unfinished)} if evening.unfinished else {}
    entries |= {Option(game.name, game.title): partial(_new_game, evening, game) for game in GAMES.values()}
    eye, senses, in_the_open = evening.eye, evening.senses, partial(checks.of_the_camera, evening.cards)
    return entries | {
        teaching.HOW_TO_PLAY: partial(_learn, evening),
        Option("tally", "Tonight's tally"): partial(_tally, evening),
        STANDINGS: partial(standings, evening.store.results, evening.senses),
        NAMES: partial(edit_seats, evening.store, max(game.seats[-1] for game in GAMES.values())),
        HOUSE_RULES: partial(_house_rules, evening),
        voice.entry(evening.voice): partial(voice.switch, evening),
        HANDS_FREE: partial(_hands_free, evening),
        PHONE_VIEW: partial(_phone_view, evening),
        checks.AIM: partial(in_the_open, partial(checks.aim, eye, senses)),
        checks.PACK: partial(in_the_open, partial(checks.pack, eye, senses, partial(sets.teach, evening, "cards"))),
        sets.TEACH: partial(in_the_open, partial(sets.teach, evening)),
        checks.BUTTONS: checks.buttons,
        checks.PANEL: checks.panel,
        SHUT_DOWN: partial(_shut_down, evening),
    }


def _resume(evening: Evening, game: Unfinished) -> Flow[None]:
    yield from sets.offer_to_finish(evening, game.header.game, game.header.options)
    if not evening.roles_lost or (yield from confirm("Deal new roles?", "The old ones are lost", id="replace-roles")):
        yield from _play(evening, game.take_up)


def _new_game(evening: Evening, game: Game[Any, Any]) -> Flow[None]:
    yield from _seat_and_play(evening, game, learning=(yield from teaching.offer(evening, game)))


def _learn(evening: Evening) -> Flow[None]:
    game = yield from teaching.pick_game()
    if (yield from teaching.teach(evening, game)):
        yield from sets.offer_to_finish(evening, game.name)
        yield from _seat_and_play(evening, game, learning=True)


def _seat_and_play(evening: Evening, game: Game[Any, Any], learning: bool) -> Flow[None]:
    size = yield from seat_table(evening.store, game.seats)

    def take_up() -> Match[Any, Any]:
        match = evening.new_match(game, seated(evening.store.memory.names, size))
        if learning:
            evening.start_coaching()
        return match

    yield from _play(evening, take_up)


def _play(evening: Evening, take_up: Callable[[], Match[Any, Any]]) -> Flow[None]:
    recorder = evening.recorder
    around = playing.Surroundings(
        partial(_table_entries, evening),
        on_turn=lambda: recorder.turn(evening.senses.now),
        on_menu=recorder.menu,
        on_bug=evening.on_bug,
    )
    evening.eye.settle()
    while True:
        # Taken up first, so that no names come from a phone while the question stands.
        match = take_up()
        try:
            whole = recorder.everything and (yield from recordings.make_room(recorder, "do not record"))
            recorder.begin(match, evening.record_lines, whole)
            rematch = yield from playing.play(match, around)
        except Exception:
            evening.put_down()
            raise
        recorder.end(evening.senses.now)
        evening.put_down()
        if not rematch:
            return
        yield from sets.offer_to_finish(evening, match.game.name)
        take_up = partial(evening.new_match, match.game, match.header.players)


def _table_entries(evening: Evening, game: Game[Any, Any]) -> Entries:
    """The box's own entries in the table menu. A replay needs as many, in the same order."""
    lesson: Entries = {teaching.HOW_TO_PLAY: partial(teaching.remind, evening)} if game.part("lessons") else {}
    return lesson | {
        voice.entry(evening.voice): partial(voice.switch, evening),
        MISREAD: partial(recordings.save_misread, evening),
        PHONE_VIEW: partial(_phone_view, evening),
        SHUT_DOWN: partial(_shut_down, evening),
    }


def idle_table_entries(hosted: bool, game: Game[Any, Any]) -> Entries:
    """For a replay: entries that take the same presses as the box's own, and do nothing.

    Unless it is `hosted`, the recording counts its presses down a menu that has no lesson and no voice.
    """
    host = [*[teaching.HOW_TO_PLAY] * bool(game.part("lessons")), voice.entry(on=False)] if hosted else []
    return dict.fromkeys(host, _nothing) | {
        MISREAD: partial(tell, "Misread", id="misread-saved"),
        PHONE_VIEW: partial(_glance, Screen(PHONE_VIEW, id=PHONE_VIEW.id)),
        SHUT_DOWN: _decline,
    }


def _nothing() -> Flow[None]:
    yield from ()


def _glance(screen: Screen) -> Flow[None]:
    yield from key_press(screen)


def _decline() -> Flow[None]:
    if (yield from _confirm_shut_down()):
        yield from tell(FAREWELL.title, id=FAREWELL.id)


def _tally(evening: Evening) -> Flow[None]:
    rows = [f"{name}\t{wins}" for name, wins in evening.tally()] or ["No wins yet"]
    games, top = len(evening.store.memory.tally), 0
    title = f"Wins in {games} game{'s' * (games != 1)}"
    keys = (CLEAR if games else "", MORE if len(rows) > ROWS else "", OK)
    while (answer := (yield from ask(Screen(title, tuple(rows[top : top + ROWS]), keys, 2, id="tally")))) == MORE:
        top = top + ROWS if top + ROWS < len(rows) else 0
    if answer == CLEAR and (yield from confirm("Clear the tally?", "The saved games stay", id="clear-tally")):
        evening.store.remember(tally={})


def _hands_free(evening: Evening) -> Flow[None]:
    ways = (Option("on", "Call plain moves"), Option("off", "Wait for a press"))
    picked = yield from choose("The box is to", ways, int(not evening.store.hands_free), id=HANDS_FREE.id)
    evening.store.set_hands_free(picked == 0)


def _house_rules(evening: Evening) -> Flow[None]:
    games = [game for game in GAMES.values() if game.house_rules]
    titles = [Option(game.name, game.title) for game in games]
    game = games[(yield from choose("House rules of", titles, id="house-rules-of"))]
    index = 0
    while True:
        values = evening.store.house_rules(game.name)
        rows = [Option(rule.key, f"{rule.label}\t{rule.choices[values[rule.key]]}") for rule in game.house_rules]
        index = yield from choose("OK changes a rule", rows, index, id=HOUSE_RULES.id)
        rule = game.house_rules[index]
        choices = list(rule.choices)
        evening.store.set_house_rule(game.name, rule.key, choices[(choices.index(values[rule.key]) + 1) % len(choices)])


def is_local(host: str) -> bool:
    """Whether an address with this host opens only on the computer that serves it."""
    return host.upper().startswith(("127.", "LOCALHOST", "[::1]"))


def _phone_view(evening: Evening) -> Flow[None]:
    if evening.hotspot:
        with evening.recorder.ignoring_keys():  # a replay has no hotspot
            yield from gather_phones(evening.hotspot, on_a_network=evening.phone_address() is not None)
    yield from live(partial(_phone_code, evening))


def _phone_code(evening: Evening) -> Screen:
    if (address := evening.phone_address()) is None:
        why = why_no_network(evening.hotspot) if evening.hotspot else "It is switched off, or the box is on no network"
        return Screen("No phone view", (why,), ("", "", OK), 2, id="no-phone-view")
    host, _, token = address.removeprefix("HTTP://").partition("/")
    title = "Local only" if is_local(host) else "Scan me"
    lines = ("or open", *host.replace(":", " :").split(), f"/{token}", "TV: /table")
    return Screen(title, lines, qr=address, id=PHONE_VIEW.id)


def _confirm_shut_down(*lines: str) -> Flow[bool]:
    return confirm("Shut down?", *lines, id=SHUT_DOWN.id)


def _shut_down(evening: Evening) -> Flow[None]:
    disk, saved = evening.store.disk, "All is saved"
    if disk.catch_up():
        saved = "The newest moves are kept in a spare place" if disk.safe else "The newest moves are NOT saved"
    if not (yield from _confirm_shut_down(saved)):
        return
    farewell = LAPTOP_FAREWELL if evening.on_a_laptop else FAREWELL
    yield from watch(farewell, seconds=FAREWELL_SECONDS, now=evening.senses.now)
    try:
        evening.power_off()
    except DeviceFault:
        yield from tell("Could not shut down", "Run the installer again", id="no-shut-down")
        return
    yield from ask(farewell)
