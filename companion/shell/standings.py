"""Wins on the OLED: tonight's tally, and the standings, with a page for each player."""

from __future__ import annotations

from contextlib import suppress

from companion.engine.match import Senses
from companion.engine.standings import Standing
from companion.engine.wording import counted
from companion.shell.evening import Evening
from companion.storage.results import Results
from companion.ui.flow import Back, Flow
from companion.ui.screen import LONGEST_NAME, ROWS, Option, Screen
from companion.ui.widgets import OK, ask, choose, confirm, key_press, tell, watch

STANDINGS, TALLY = Option("standings", "Standings"), Option("tally", "Tonight's tally")
CLEAR, MORE = Option("clear", "Clear"), Option("more", "More")
# An evening's games are read within the first. The second is far longer than a count takes, so keys stay lively.
PATIENCE_SECONDS, RECOUNT_SECONDS = 0.5, 1.0


def standings(results: Results, senses: Senses) -> Flow[None]:
    found = results.standings(PATIENCE_SECONDS)
    while found.unread:
        screen = Screen(STANDINGS, ("Reading the saved games.", f"{found.unread} to go"), id="standings-unread")
        yield from watch(screen, seconds=RECOUNT_SECONDS, now=senses.now)
        found = results.standings(0)
    if not found.players:
        yield from tell(STANDINGS, "No game has been finished yet", id="no-standings")
        return
    rows = [Option(each.name, f"{each.name[:LONGEST_NAME]}\t{_share(each.wins, each.games)}") for each in found.players]
    index = 0
    while True:
        index = yield from choose(_wins_in(found.games), rows, index, id=STANDINGS.id)
        with suppress(Back):
            yield from key_press(_page(found.players[index]))


def tally(evening: Evening) -> Flow[None]:
    rows = [f"{name}\t{wins}" for name, wins in evening.tally()] or ["No wins yet"]
    games, top = len(evening.store.memory.tally), 0
    title = _wins_in(games)
    keys = (CLEAR if games else "", MORE if len(rows) > ROWS else "", OK)
    while (answer := (yield from ask(Screen(title, tuple(rows[top : top + ROWS]), keys, 2, id="tally")))) == MORE:
        top = top + ROWS if top + ROWS < len(rows) else 0
    if answer == CLEAR and (yield from confirm("Clear the tally?", "The saved games stay", id="clear-tally")):
        evening.store.remember(tally={})


def _wins_in(games: int) -> str:
    return f"Wins in {counted(games, 'game')}"


def _page(player: Standing) -> Screen:
    roles = [f"{each.title}\t{_share(each.wins, each.games)}" for each in player.roles]
    lines = (*roles, f"Streak {player.streak}\tBest {player.best_streak}")
    return Screen(f"{player.name[:LONGEST_NAME]}\t{_share(player.wins, player.games)}", lines, id="standing")


def _share(wins: int, games: int) -> str:
    return f"{wins} of {games}"
