"""When a step of a game by the first release counts as the same as a step of its replay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.engine.history import History
from companion.engine.lines import UNDO
from companion.engine.record import Header, Line
from companion.engine.rules import Rules


def is_same_step(
    rules: Rules[Any, Any], header: Header, index: int, made: Sequence[Line], recorded: Sequence[Line]
) -> bool:
    """Whether the step that holds this line is, for all that the table could see, the same in both records.

    That box wrote the cards of one step in another order, and had other guesses at those laid face down. A step
    that the players took back may have been its mistake, so any other is as good.
    """
    if index < len(made) and index in _taken_back(recorded):
        return made[index] != UNDO
    seen = _seen(rules, header, made, index)
    return seen is not None and seen == _seen(rules, header, recorded, index)


def _taken_back(lines: Sequence[Line]) -> set[int]:
    steps: list[list[int]] = []
    undone: set[int] = set()
    for index, line in enumerate(lines[1:], 1):
        if line == UNDO:
            undone.update(steps.pop() if steps else ())
        elif line.get("joined") and steps:
            steps[-1].append(index)
        else:
            steps.append([index])
    return undone


def _seen(rules: Rules[Any, Any], header: Header, lines: Sequence[Line], index: int) -> object:
    if not 0 < index < len(lines):
        return None
    end = next((at for at in range(index + 1, len(lines)) if not lines[at].get("joined")), len(lines))
    history = History(rules, header)
    for line in lines[1:end]:
        history.follow(line)
    step = zip(history.last_step, history.entries[::-1], history.tables[-2::-1], strict=False)
    told = sorted((rules.describe(table, entry.move), entry.allowed) for _, entry, table in step)
    table = rules.public(history.table)
    rows = tuple(replace(row, cards=tuple(sorted(row.cards))) for row in table.rows)
    return end, told, replace(table, rows=rows), history.outcome
