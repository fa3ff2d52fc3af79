"""The screen between moves, and the last one."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.engine.match import Match
from companion.games.davy_jones.dialog.notices import left_public, under_peeks
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import Claim, JokerDeath, Kill, Move
from companion.games.davy_jones.rules.state import DAVY, HUNTER, State
from companion.games.davy_jones.rules.telling import headline
from companion.ui.screen import COLUMNS, ROWS, Option, Screen

TRADE, DISCARD, KILL = KEYS = Option("trade", "Trade"), Option("discard", "Discard"), Option("kill", "Kill")
JOKER_DEATH, HEARTS = Option("joker-death", "Joker death"), Option("hearts", "20 hearts")
KEY_IN, LAID, NO_MOVE = Option("key-in", "Key in"), Option("laid", "Laid"), Option("no-move", "No move")
HANDS_OFF = "Hands off the cards, please"
MOST_NAMED = 2  # cards that fit on a line
DONE, SKIP = Option("done", "Done"), Option("skip", "Skip")


def turn_screen(table: State, lines: Sequence[str]) -> Screen:
    return Screen(headline(table), tuple(lines), KEYS, id="turn", about=(table.turn,))


def stalled(table: State, *, by_a_hand: bool) -> Screen:
    """Something has been laid that the box cannot call by itself."""
    if by_a_hand:
        return replace(turn_screen(table, (HANDS_OFF,)), id="turn-hand")
    lines = ("What was that move?", f"Press {TRADE} for a buy, or {DISCARD}")
    return replace(turn_screen(table, lines), id="turn-doubt", tone="question")


def out_of_sight(match: Match[State, Move], cards: Sequence[str]) -> Screen:
    """It is no question, since a glass may stand there for a while and do no harm. Many cards are told aloud."""
    screen = partial(turn_screen, match.table)
    if len(cards) <= MOST_NAMED:
        lines = under_peeks(match, [*_newest(match, 1), f"I cannot see {faces(cards)}"], screen)
        return replace(screen(lines), id="turn-covered")
    lines = under_peeks(match, [f"I cannot see {len(cards)} cards. If the camera has moved, press OK"], screen)
    return replace(screen(lines), id="turn-blind")


def objection(why: str) -> str:
    """A clash with the hand memory, as far as a question has room for it."""
    return f"But {why.partition(', ')[0]}"


def news(match: Match[State, Move], moves: int) -> list[str]:
    """What the newest moves were, and as much of the table as then fits."""
    table = match.table
    lines = under_peeks(match, _newest(match, moves), partial(turn_screen, table))
    pile = f"Pile {face(table.top)}\tDeck {table.deck}"
    for rest in ([f"Shop {faces(table.shop)}", pile], [pile]):
        if sum(len(textwrap.wrap(line.replace("\t", " "), COLUMNS)) for line in (*lines, *rest)) <= ROWS:
            return [*lines, *rest]
    return lines


def reshuffle(table: State, move: Move) -> str:
    """All that a move calls for, in order, when it has emptied the deck."""
    top = face(table.top)
    if isinstance(move, Kill):
        return f"{_burial(table)} Shuffle all but {top}. Then draw {len(move.spades)}"
    return f"Shuffle the pile, all but {top}, into a new deck. Then draw"


def _burial(table: State) -> str:
    return f"Spades{' and hand' * (table.victims_hand == 'pile')} under the pile."


def after_a_kill(match: Match[State, Move]) -> list[str]:
    """What is left to do after the last one. If the deck ran out, it was all called with the shuffle."""
    assert match.history
    moves = zip(reversed(match.moves), match.history.tables[-2::-1], strict=True)
    kill, before = next((move, table) for move, table in moves if isinstance(move, Kill))
    drawn = len(kill.spades)
    return [f"{_burial(before)} {before.name(kill.seat)} draws {drawn}"] * (drawn <= before.deck)


def _newest(match: Match[State, Move], moves: int) -> list[str]:
    table = match.table
    if shown := left_public(match):
        return shown
    if match.history and isinstance(move := match.history.fresh, Kill) and table.victims_hand == "pile":
        return [f"{table.name(move.victim)} was a hunter", *after_a_kill(match)]
    watches = match.camera and "slots" in match.layout
    first = "Make your move" if match.hands_free and watches else "Move, then press."
    return [told.sentence for told in match.told if not told.lasting][-moves:] or [first, "Back opens the menu"]


def ending(match: Match[State, Move]) -> tuple[str, list[str]]:
    table = match.table
    davy = next(seat for seat, role in table.roles.items() if role == DAVY)
    return headline(table), [f"{table.name(davy)} was Davy Jones", _how(table, match.moves[-1])]


def _how(table: State, last: Move) -> str:
    match last:
        case Claim(hearts=hearts):
            return f"{faces(hearts)} make {table.worth(*hearts)}"
        case Kill(seat=seat, role=role) if role != HUNTER:
            return f"Killed by {table.name(seat)}"
        case Kill(victim=seat) | JokerDeath(seat=seat):
            return f"{table.name(seat)} was the last hunter"
    return ""
