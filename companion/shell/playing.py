"""One match from set-up to the last screen: the host's turns, the table menu and undo."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.engine.game import Game, Host
from companion.engine.match import Match
from companion.games import GAMES
from companion.shell.ending import MENU, REMATCH, UNDO, ending
from companion.ui.flow import Back, Flow, Menu
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, choose, confirm, tell

LEAVE_GAME = Option("leave", "Leave game")
GO_ON, RESTART, LEAVE = Option("go-on", "Go on"), Option("restart", "Restart"), Option("leave", "Leave")


class _Ended(Exception):
    """The table is done with this match."""

    def __init__(self, rematch: bool) -> None:
        self.rematch = rematch


class _Restarted(Exception):
    """The table wants the set-up from its beginning, with new roles."""


def reraise(error: Exception) -> None:
    raise error


@dataclass(frozen=True)
class Surroundings:
    """What the rest of the box adds to a match."""

    menu: Callable[[Game[Any, Any]], Mapping[str, Callable[[], Flow[None]]]] = lambda game: {}
    on_turn: Callable[[], None] = lambda: None
    on_menu: Callable[[], None] = lambda: None
    on_bug: Callable[[Exception], None] = reraise


def play(match: Match[Any, Any], around: Surroundings) -> Flow[bool]:
    """Returns whether the table wants a rematch."""
    match.finish_undo()
    new_host = partial(GAMES[match.game.name].host, match)
    host = new_host()
    step: Callable[[], Flow[None]] | None = None
    while True:
        wanted, step = step, None
        try:
            yield from (wanted or partial(_go_on, match, host, around))()
        except _Ended as ended:
            return ended.rematch
        except _Restarted:
            host = new_host()
        except (Back, Menu) as escape:
            if match.history is None:
                step = None if wanted and isinstance(escape, Back) else _offer_to_leave
            elif isinstance(escape, Menu):
                step = partial(_table_menu, match, host, around)
        except Exception as error:
            # The record is whole, whatever became of the host.
            around.on_bug(error)
            host, step = new_host(), _apologise


def _go_on(match: Match[Any, Any], host: Host, around: Surroundings) -> Flow[None]:
    if match.history is None:
        yield from host.setup()
    elif match.to_put_back:
        yield from _put_back(match, host)
    elif match.history.outcome.over:
        yield from _ending(match, host)
    else:
        around.on_turn()
        yield from host.turn()


def _ending(match: Match[Any, Any], host: Host) -> Flow[None]:
    recap = match.history.recap.sentences if match.history else ()
    try:
        answer = yield from ending(*host.ending(), recap, _epilogues(match))
    except Back:
        raise Menu from None
    if answer == UNDO:
        yield from _undo(match, host)
    elif answer in (REMATCH, MENU):
        raise _Ended(rematch=answer == REMATCH)


def _epilogues(match: Match[Any, Any]) -> dict[str, Callable[[], Flow[None]]]:
    return {label: partial(dialog, match) for label, dialog in GAMES[match.game.name].epilogues.items()}


def _table_menu(match: Match[Any, Any], host: Host, around: Surroundings) -> Flow[None]:
    around.on_menu()
    over = match.game.outcome(match.table).over
    own = {} if over or match.to_put_back else host.menu()  # a move would take the place of those orders
    last = _epilogues(match) if over else {}
    undo: Callable[[], Flow[None]] = partial(_undo, match, host)
    entries = {UNDO: undo, **own, **around.menu(GAMES[match.game.name]), **last, LEAVE_GAME: _leave}
    labels = list(entries)
    yield from entries[labels[(yield from choose("Table menu", labels, id="table-menu"))]]()


def _undo(match: Match[Any, Any], host: Host) -> Flow[None]:
    yield from _put_back(match, host)  # for the undo before, if the menu broke that off
    if match.history is None or not (lost := match.history.undoable):
        why = "What was shown cannot be taken back" if match.told else "No move has been made"
        yield from tell("Nothing to undo", why, id="nothing-to-undo")
        return
    title = "Undo this?" if len(lost) == 1 else f"Undo {len(lost)} moves, from"
    if not (yield from confirm(title, lost[0].sentence, id="undo")):
        return
    if any(match.game.reveals(told.move) for told in lost):
        lines = ("Undo cannot make it a secret again.", "Undo all the same?")
        if not (yield from confirm("A role was revealed", *lines, id="undo-reveal")):
            return
    match.undo()
    match.must_put_back()
    yield from _put_back(match, host)


def _put_back(match: Match[Any, Any], host: Host) -> Flow[None]:
    """The menu and a restart leave these orders due, from their first page."""
    try:
        if moves := match.to_put_back:
            yield from host.undone([move for move in moves if not match.game.is_notice(move)])
    except Menu:
        raise
    except Exception:
        match.have_put_back()
        raise
    match.have_put_back()


def _leave() -> Flow[None]:
    if (yield from confirm("Leave the game?", "It stays saved until you start another", id="leave-game")):
        raise _Ended(rematch=False)


def _offer_to_leave() -> Flow[None]:
    lines = ("Restart forgets all that was dealt",)
    screen = Screen("Stop setting up?", lines, (GO_ON, RESTART, LEAVE), focus=0, id="stop-setup")
    if (answer := (yield from ask(screen))) == RESTART:
        raise _Restarted
    if answer == LEAVE:
        raise _Ended(rematch=False)


def _apologise() -> Flow[None]:
    yield from tell("Something went wrong", "No move is lost.", "Hold Back for the menu", id="bug")
