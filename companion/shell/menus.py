"""The main menu, and the way from it into a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from companion.engine.game import Game
from companion.engine.match import Match
from companion.games import GAMES
from companion.shell import checks, choices, learning, playing, recordings, sets
from companion.shell.evening import Evening, SavedGame
from companion.shell.mishaps import tell_of_mishap, tell_of_mistake
from companion.shell.names import NAMES, edit_seats, seat_table, seated
from companion.shell.phones import PHONE_VIEW, phone_view
from companion.shell.power import SHUT_DOWN, shut_down
from companion.shell.standings import STANDINGS, TALLY, standings, tally
from companion.shell.table_menu import table_entries
from companion.storage.settings.fallback import Mistake
from companion.ui.flow import Back, Flow, Menu
from companion.ui.player_names import MOST_SEATS
from companion.ui.screen import Option
from companion.ui.widgets import choose, confirm

TITLE = "Pirate Companion"
RESUME, REOPEN = Option("resume", "Resume game"), Option("reopen", "Reopen last game")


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
    store, mishap = evening.store, evening.find_saved()
    if mistake:
        yield from tell_of_mistake(mistake)
    if store.memory_mishap:
        with suppress(Back):
            yield from tell_of_mishap(store.memory_mishap)
    yield from sets.tell_of_unusable(evening)
    left = store.memory.left == store.newest
    if evening.unfinished and left:
        return
    if mishap == "roles-lost":
        store.remember(left=store.newest)  # so that it is said once
    if mishap:
        yield from tell_of_mishap(mishap)
    elif evening.unfinished:
        yield from _play(evening, evening.unfinished.take_up)


def _main_entries(evening: Evening) -> Mapping[Option, Callable[[], Flow[None]]]:
    entries = {RESUME: partial(_resume, evening, evening.unfinished)} if evening.unfinished else {}
    entries |= {Option(game.name, game.title): partial(_new_game, evening, game) for game in GAMES.values()}
    if evening.saved and evening.saved.over:
        entries[REOPEN] = partial(_play, evening, evening.saved.take_up)
    eye, senses, in_the_open = evening.eye, evening.senses, partial(checks.of_the_camera, evening.cards)
    return entries | {
        learning.HOW_TO_PLAY: partial(_learn, evening),
        TALLY: partial(tally, evening),
        STANDINGS: partial(standings, evening.store.results, evening.senses),
        NAMES: partial(edit_seats, evening.store, MOST_SEATS),
        choices.HOUSE_RULES: partial(choices.house_rules, evening.store),
        choices.voice_entry(evening.store.voice): partial(choices.switch_voice, evening.store),
        choices.HANDS_FREE: partial(choices.hands_free, evening.store),
        PHONE_VIEW: partial(phone_view, evening),
        checks.AIM: partial(in_the_open, partial(checks.aim, eye, senses)),
        checks.PACK: partial(in_the_open, partial(checks.pack, eye, senses, partial(sets.teach, evening, "cards"))),
        sets.TEACH: partial(in_the_open, partial(sets.teach, evening)),
        checks.BUTTONS: checks.buttons,
        checks.PANEL: checks.panel,
        SHUT_DOWN: partial(shut_down, evening),
    }


def _resume(evening: Evening, game: SavedGame) -> Flow[None]:
    yield from sets.offer_to_finish(evening, game.header.game, game.header.options)
    if not evening.roles_lost or (yield from confirm("Deal new roles?", "The old ones are lost", id="replace-roles")):
        yield from _play(evening, game.take_up)


def _new_game(evening: Evening, game: Game[Any, Any]) -> Flow[None]:
    yield from _seat_and_play(evening, game, coached=(yield from learning.offer(evening, game)))


def _learn(evening: Evening) -> Flow[None]:
    game = yield from learning.pick_game()
    if (yield from learning.learn(evening, game)):
        yield from sets.offer_to_finish(evening, game.name)
        yield from _seat_and_play(evening, game, coached=True)


def _seat_and_play(evening: Evening, game: Game[Any, Any], coached: bool) -> Flow[None]:
    size = yield from seat_table(evening.store, game)

    def take_up() -> Match[Any, Any]:
        match = evening.new_match(game, seated(evening.store.memory.names, size))
        if coached:
            evening.start_coaching()
        return match

    yield from _play(evening, take_up)


def _play(evening: Evening, take_up: Callable[[], Match[Any, Any]]) -> Flow[None]:
    recorder = evening.recorder
    around = playing.Surroundings(
        partial(table_entries, evening),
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
