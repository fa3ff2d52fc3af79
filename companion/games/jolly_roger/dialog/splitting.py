"""Judges the split."""

from __future__ import annotations

from dataclasses import replace

from companion.engine.match import Match
from companion.engine.record import Line
from companion.errors import Foul
from companion.games.jolly_roger.dialog import keyed
from companion.games.jolly_roger.dialog.sight import LOOKING, Sight
from companion.games.jolly_roger.rules.cards import other
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Table
from companion.games.jolly_roger.tracking import clues, split
from companion.games.jolly_roger.tracking.split import Split
from companion.ui.flow import Flow
from companion.ui.screen import Screen
from companion.ui.widgets import ask, refuse

# After a press that came early, how long the table may lie still before the box gives up waiting; and in all.
STILL_SECONDS, PATIENCE_SECONDS = 3.0, 15.0


def judge(match: Match[Table, Line], sight: Sight) -> Flow[None]:
    """After a press and a picture. Returns with the split recorded, or with nothing to judge."""
    while True:
        until = match.now + PATIENCE_SECONDS
        while not (seen := _seen(match.table, sight)).whole and match.now < until:
            if (yield from sight.wait(LOOKING, STILL_SECONDS)) is False:
                break
        line = _line(match.table, seen)
        try:
            if seen.whole:
                match.play(line)
                return
            answer = yield from sight.during(ask(_doubt(seen)))
        except Foul as foul:
            answer = yield from sight.during(refuse(foul))
        if answer == "Allow":
            match.play({**line, "allowed": True})
            return
        if answer == "Fix" or not (yield from sight.look()):
            yield from sight.during(keyed.move(match))
            return


def split_anew(match: Match[Table, Line], sight: Sight) -> bool:
    """Take back the split if the divider has since regrouped the same five cards."""
    table, memory = match.table, sight.memory
    seen = split.find(sight.view.loose if sight.view else (), memory.litter)
    old, new = (sorted(map(sorted, piles)) for piles in (table.piles, seen.piles))
    same_cards = sorted(table.piles[0] + table.piles[1]) == sorted(seen.piles[0] + seen.piles[1])
    if not (seen.whole and same_cards and old != new and keyed.is_last_step(match, "split")):
        return False
    match.undo()
    match.play(_line(match.table, seen))
    sight.keep(replace(memory, offer=seen))
    return True


def _seen(table: Table, sight: Sight) -> Split:
    memory = sight.memory
    seen = split.find(sight.view.loose if sight.view else (), memory.litter)
    # The press was forgotten, and the chooser has begun to play.
    overtaken = any(arrival.glaring for arrival in clues.arrivals(memory, other(table.divider)))
    return memory.offer if memory.offer.whole and overtaken and not seen.whole else seen


def _line(table: Table, seen: Split) -> Line:
    return {"move": "split", "seat": table.turn, "piles": [list(pile) for pile in seen.piles]}


def _doubt(seen: Split) -> Screen:
    """It names no card: one of them may be in somebody's hand."""
    keys = ("Retry", "Fix", "Allow" if seen.count else "")
    if seen.count == CARDS_A_ROUND:
        title, lines = "I see no two groups", ("A split is two piles.", "Leave one wide gap between them")
    else:
        remedy = "Show every tag, clear of the crews" if seen.count < CARDS_A_ROUND else "Take other cards away"
        title, lines = f"I see {seen.count or 'no'} card{'s' * (seen.count != 1)}", ("A split is 5 cards.", remedy)
    return Screen(title, lines, keys, focus=0, tone="question")
