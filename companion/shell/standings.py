"""The standings on the OLED: a list of the players, and a page for each."""

from __future__ import annotations

from contextlib import suppress

from companion.engine.match import Senses
from companion.engine.recap import counted
from companion.engine.standings import Standing
from companion.storage.results import Results
from companion.ui.flow import Back, Flow
from companion.ui.screen import LONGEST_NAME, Option, Screen
from companion.ui.widgets import choose, key_press, tell, watch

STANDINGS = Option("standings", "Standings")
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
        index = yield from choose(f"Wins in {counted(found.games, 'game')}", rows, index, id=STANDINGS.id)
        with suppress(Back):
            yield from key_press(_page(found.players[index]))


def _page(player: Standing) -> Screen:
    roles = [f"{each.title}\t{_share(each.wins, each.games)}" for each in player.roles]
    lines = (*roles, f"Streak {player.streak}\tBest {player.best_streak}")
    return Screen(f"{player.name[:LONGEST_NAME]}\t{_share(player.wins, player.games)}", lines, id="standing")


def _share(wins: int, games: int) -> str:
    return f"{wins} of {games}"
