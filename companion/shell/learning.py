"""The lesson for a table that has never played: the aim in three screens, and then a game with tips."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from companion.engine.game import Game
from companion.engine.lesson import OFFER, PAGE, YOUR_TURN, Page, lesson_of
from companion.games import GAMES
from companion.shell import sets
from companion.shell.evening import Evening
from companion.ui.events import Key
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import STEPS, ask, choose, key_press

HOW_TO_PLAY = Option("how-to-play", "How to play")
TEACH, SKIP = Option("teach", "Teach us"), Option("skip", "Skip")
NEXT, PLAY = Option("next", "Next"), Option("play", "Play")
TURNS = STEPS | {Key.C: 1, Key.OK: 1}


def offer(evening: Evening, game: Game[Any, Any]) -> Flow[bool]:
    """Before a game: first any cards that the box has yet to learn, and then the rules if it is the first of its kind.

    Returns whether the table took the lesson in the rules.
    """
    yield from sets.offer_to_finish(evening, game.name)
    if not game.part("lessons") or evening.store.has_game_of(game.name):
        return False
    screen = Screen("Never played?", (f"Learn {game.title} in a minute",), (SKIP, "", TEACH), focus=2, id=OFFER)
    return (yield from ask(screen)) == TEACH and (yield from learn(evening, game))


def pick_game() -> Flow[Game[Any, Any]]:
    games = [game for game in GAMES.values() if game.part("lessons")]
    return games[(yield from choose(HOW_TO_PLAY, [Option(game.name, game.title) for game in games], id=HOW_TO_PLAY.id))]


def learn(evening: Evening, game: Game[Any, Any]) -> Flow[bool]:
    """Before a game. Returns whether the table stayed to the end."""
    lesson = lesson_of(game, evening.store.house_rules(game.name))
    return lesson is not None and (yield from _pages([*_numbered(lesson.aim), ("You need", lesson.needs)]))


def remind(evening: Evening) -> Flow[None]:
    """During a game: the aim again, each way to move, and then the tips on everybody's next turn."""
    match = evening.match
    if match and (lesson := lesson_of(GAMES[match.game.name], match.header.options)):
        with evening.recorder.ignoring_keys():  # a replay shows no lesson
            moves = [(YOUR_TURN, tip) for tip in lesson.moves]
            if (yield from _pages([*_numbered(lesson.aim), *_numbered(moves)])):
                evening.start_coaching()


def _numbered(pages: Sequence[Page]) -> list[Page]:
    return [(f"{title}\t{number}/{len(pages)}", text) for number, (title, text) in enumerate(pages, 1)]


def _pages(pages: Sequence[Page]) -> Flow[bool]:
    """The key named Next does as the page's own "Next". Returns False if the rest is skipped."""
    index = 0
    while index < len(pages):
        title, text = pages[index]
        keys = (SKIP, "", NEXT if index + 1 < len(pages) else PLAY)
        try:
            key = yield from key_press(Screen(title, (text,), keys, focus=2, id=PAGE, about=(index + 1,)))
            if key is Key.A:
                return False
            index = max(0, index + TURNS.get(key, 0))
        except Back:
            if not index:
                raise
            index -= 1
    return True
