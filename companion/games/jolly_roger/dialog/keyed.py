"""Moves by buttons alone. The first item of every list is legal, so the way on is never hidden."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.engine.match import Match
from companion.engine.record import Line
from companion.errors import Foul
from companion.games.jolly_roger.dialog.screens import cards
from companion.games.jolly_roger.rules.cards import CARDS, PARROT, SHIPS, home, other, spoken
from companion.games.jolly_roger.rules.play import foul_of, plays
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Table
from companion.ui.flow import Back, Flow
from companion.ui.widgets import choose, refuse

SPECIAL = "special"


def split(table: Table) -> Flow[Line]:
    """Back takes off the last card."""
    sizes = range(1, CARDS_A_ROUND)
    size = sizes[(yield from choose("The split is", [f"{n} in A, {CARDS_A_ROUND - n} in B" for n in sizes]))]
    five: list[str] = []
    while len(five) < CARDS_A_ROUND:
        title = f"A: {_so_far(five)}" if len(five) < size else f"B: {_so_far(five[size:])}"
        try:
            five.append((yield from card(title, table.undealt - Counter(five))))
        except Back:
            if not five:
                raise
            five.pop()
    return {"move": "split", "seat": table.turn, "piles": [five[:size], five[size:]]}


def card(title: str, among: Iterable[str]) -> Flow[str]:
    """One of these cards, by its colour and then its number."""
    groups: dict[str, list[str]] = {}
    for face in sorted(set(among), key=(*CARDS, PARROT).index):
        groups.setdefault(home(face) or (spoken(face) if face == PARROT else SPECIAL), []).append(face)
    colours, index = list(groups), 0
    while True:
        index = yield from choose(title, [colour.capitalize() for colour in colours], index)
        faces = groups[colours[index]]
        if faces == [PARROT]:
            return PARROT
        try:
            return faces[(yield from choose(title, [spoken(face) for face in faces]))]
        except Back:
            continue


def play(table: Table) -> Flow[Line]:
    """What became of one card of the pile."""
    hand = list(dict.fromkeys(table.hand))
    while True:
        index = (yield from choose("Which card next?", [spoken(face) for face in hand])) if hand[1:] else 0
        try:
            return (yield from fate(table, hand[index]))
        except Back:
            if not hand[1:]:
                raise


def fate(table: Table, face: str) -> Flow[Line]:
    lines = sorted(plays(table, face), key=lambda line: rank(table, line))
    return lines[(yield from choose(what_of(face), [wording(table, line) for line in lines]))]


def what_of(face: str) -> str:
    return f"What of {spoken(face)}?"


def wording(table: Table, line: Line) -> str:
    """A play as a line of a list, without its card."""
    match line["move"]:
        case "crew":
            return f"Face up at {line['ship']}"
        case "parrot":
            return f"Parrot at {line['ship']}"
        case "plunder":
            return "Into the chest"
        case "kraken" if "ship" in line:
            prey = table.faces(other(table.turn), line["ship"])[line["position"] - 1]
            return f"{line['ship'].capitalize()} #{line['position']}: {spoken(prey)}"
        case "tortuga" if table.parrots(table.turn):
            return "Turn the parrots"
    return "Spent for nothing"


def turned(table: Table) -> Flow[Line]:
    """A Tortuga. It asks about those parrots whose card nobody has named."""
    line: dict[str, object] = {"move": "tortuga", "seat": table.turn}
    if not any(mate.guessed for _, mate in table.parrots(table.turn)):
        return line
    shown: dict[str, list[str]] = {ship: [] for ship in SHIPS}
    for ship, mate in table.parrots(table.turn):
        faces = table.may_show(mate, [face for faces in shown.values() for face in faces])
        position = table.crew(table.turn, ship).index(mate) + 1
        shown[ship].append((yield from _parrot(ship, position, faces)) if faces[1:] else faces[0])
    return line | {"turned": {ship: faces for ship, faces in shown.items() if faces}}


def _parrot(ship: str, position: int, faces: Sequence[str]) -> Flow[str]:
    items = ["Still face down" if face == PARROT else spoken(face) for face in faces]
    return faces[(yield from choose(f"{ship.capitalize()} #{position} shows", items))]


def move(match: Match[Table, Line]) -> Flow[None]:
    """Key in the split, or all that is left of a turn. Each card is a step of its own."""
    start = match.table
    while (table := match.table).phase == start.phase and (table.round, table.turn) == (start.round, start.turn):
        line = yield from (split(table) if table.phase == "split" else play(table))
        if line["move"] == "tortuga":
            line = yield from turned(table)
        try:
            match.play(line)
        except Foul as foul:
            if (yield from refuse(foul)) == "Allow":
                match.play({**line, "allowed": True})


def is_last_step(match: Match[Table, Line], move: str) -> bool:
    """Whether an undo would take back one such move, and nothing else."""
    return match.history is not None and [line["move"] for line in match.history.last_step] == [move]


def rank(table: Table, line: Line) -> tuple[bool, bool]:
    """Legal plays first. Fouls follow, for the table to allow, the unlikeliest last."""
    foul = foul_of(table, line) is not None
    return foul, foul and line["move"] == "crew"


def _so_far(pile: Sequence[str]) -> str:
    return f"{cards(pile, 16)} ?" if pile else "?"
