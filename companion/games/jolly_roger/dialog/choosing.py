"""A choice that was made with the hands, and with no key or the wrong one."""

from __future__ import annotations

from dataclasses import replace

from companion.engine.match import Match
from companion.engine.record import Line
from companion.games.jolly_roger.dialog import keyed, screens
from companion.games.jolly_roger.dialog.sight import Sight
from companion.games.jolly_roger.rules.play import apply
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking.clues import UNSEEN, astray
from companion.games.jolly_roger.tracking.explain import explain
from companion.ui.flow import Flow
from companion.ui.widgets import confirm


def choice(table: Table, pile: int) -> Line:
    return {"move": "choose", "seat": table.turn, "pile": pile}


def pile_taken(table: Table, sight: Sight) -> Line | None:
    """The choice that the chooser's side of the table shows, if it shows one."""
    if sight.view is None:
        return None
    choices = [choice(table, pile) for pile in (1, 2)]
    accounts = [(explain(apply(table, line), sight.memory, sight.view), line) for line in choices]
    (best, line), (worse, _) = sorted(accounts, key=lambda account: account[0].cost)
    plain = (
        best.begun and not best.strangers and (best.complete or worse.strangers) and best.cost + UNSEEN <= worse.cost
    )
    return line if plain else None


def check_the_pile(match: Match[Table, Line], sight: Sight) -> Flow[None]:
    """Ask, if what the chooser has played could be the pile whose key was not pressed."""
    table, memory, view = match.table, sight.memory, sight.view
    if not (view and table.waiting and keyed.is_last_step(match, "choose")):
        return
    own = explain(table, memory, view)
    other = explain(replace(table, hand=table.waiting, waiting=table.hand), memory, view)
    # Where the divider's pile lies, or has gone, tells which it is.
    telltale = not own.complete and ((own.lying and not other.lying) or astray(memory, table))
    fits = all(fate.line and fate.cost < UNSEEN for fate in other.fates)
    likelier = fits or (other.begun and (telltale or other.cost + UNSEEN <= own.cost))
    if likelier and (not other.strangers or len(other.strangers) < len(own.strangers)):
        words = f"Did {table.name(table.turn)} take", screens.cards(table.waiting)
        if (yield from sight.during(confirm("The other pile?", *words, doubt=True))):
            pile = 2 if match.lines[-1]["pile"] == 1 else 1
            match.undo()
            match.play(choice(table, pile))
