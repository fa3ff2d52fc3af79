"""Moves by buttons alone. The first item of every list is legal, so the way on is never hidden."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from companion.engine.match import Match
from companion.errors import Foul
from companion.games.jolly_roger.dialog import screens
from companion.games.jolly_roger.rules.cards import CARDS, PARROT, SHIPS, home, pack, spoken
from companion.games.jolly_roger.rules.moves import Enlist, Kraken, Move, Parrot, Play, Plunder, Split, Tortuga
from companion.games.jolly_roger.rules.play import foul_of, plays, prey_of
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, State
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option
from companion.ui.widgets import ALLOW, choose, refuse

SPECIAL = "special"
ALL_CARDS, ELSEWHERE = Option("all-cards", "All"), -1


def move(match: Match[State, Move]) -> Flow[None]:
    """Key in the split, or all that is left of a turn. Each card is a step of its own."""
    start = match.table
    while (state := match.table).phase == start.phase and (state.round, state.turn) == (start.round, start.turn):
        keyed = yield from (_split(state) if state.phase == "split" else _play(state))
        if isinstance(keyed, Tortuga):
            keyed = yield from _turned(state)
        try:
            match.play(keyed)
        except Foul as foul:
            if (yield from refuse(foul)) == ALLOW:
                match.play(keyed, allowed=True)


def _split(state: State) -> Flow[Move]:
    """Back takes off the last card."""
    sizes = [Option(str(n), f"{n} in A, {CARDS_A_ROUND - n} in B") for n in range(1, CARDS_A_ROUND)]
    size = 1 + (yield from choose("The split is", sizes, id="key-split"))
    five: list[str] = []
    while len(five) < CARDS_A_ROUND:
        title = f"A: {_so_far(five)}" if len(five) < size else f"B: {_so_far(five[size:])}"
        try:
            likely = state.undealt - state.withdrawn - Counter(five)
            five.append((yield from card(title, likely, pack(state.specials))))
        except Back:
            if not five:
                raise
            five.pop()
    return Split(state.turn, (tuple(five[:size]), tuple(five[size:])))


def card(title: str, among: Collection[str], or_else: Collection[str] = ()) -> Flow[str]:
    """One of these cards, by its colour and then its number. A key leads to the others, since the record may err."""
    groups: dict[str, list[str]] = {}
    for face in sorted(set(among), key=(*CARDS, PARROT).index):
        groups.setdefault(home(face) or (spoken(face) if face == PARROT else SPECIAL), []).append(face)
    colours, index = list(groups), 0
    keys = [(ELSEWHERE, ALL_CARDS)] * (not set(or_else) <= set(among))
    while True:
        items = [Option(it, it.capitalize()) for it in colours]
        if (index := (yield from choose(title, items, index, id="key-colour", shortcuts=keys))) == ELSEWHERE:
            break
        faces = groups[colours[index]]
        if faces == [PARROT]:
            return PARROT
        with suppress(Back):
            if (chosen := (yield from choose(title, _options(faces), id="key-card", shortcuts=keys))) == ELSEWHERE:
                break
            return faces[chosen]
    with suppress(Back):
        return (yield from card(title, or_else))
    return (yield from card(title, among, or_else))


def _play(state: State) -> Flow[Move]:
    """What became of one card of the pile. Fouls follow the legal plays, for the table to allow."""
    hand = list(dict.fromkeys(state.hand))
    while True:
        face = hand[(yield from choose("Which card next?", _options(hand), id="key-next")) if hand[1:] else 0]
        fouls = {play: foul_of(state, play) is not None for play in plays(state, face)}
        ranked = sorted(fouls, key=lambda play: (fouls[play], fouls[play] and isinstance(play, Enlist)))
        items = [_option(state, play) for play in ranked]
        try:
            return ranked[
                (yield from choose(screens.WHAT_OF.format(spoken(face)), items, id="key-play", about=(face,)))
            ]
        except Back:
            if not hand[1:]:
                raise


def _option(state: State, play: Play) -> Option:
    """A play as an item of a list, without its card."""
    match play:
        case Enlist():
            return Option(f"crew/{play.ship}", screens.FACE_UP_AT.format(play.ship))
        case Parrot():
            return Option(f"parrot/{play.ship}", screens.PARROT_AT.format(play.ship))
        case Plunder():
            return Option("plunder", screens.INTO_THE_CHEST)
        case Kraken(ship=str(ship), position=int(position)):
            face = prey_of(state, play) or ""
            return Option(f"prey/{face}/{ship}/{position}", screens.prey(ship, position, face))
    turns = isinstance(play, Tortuga) and state.parrots(state.turn)
    return Option("spent", screens.TURN_THE_PARROTS if turns else screens.SPENT)


def _turned(state: State) -> Flow[Move]:
    """A Tortuga. It asks about those parrots whose card nobody has named."""
    if not any(mate.guessed for _, mate in state.parrots(state.turn)):
        return Tortuga(state.turn)
    shown: dict[str, list[str]] = {ship: [] for ship in SHIPS}
    for ship, mate in state.parrots(state.turn):
        faces = state.may_show(mate, [face for faces in shown.values() for face in faces])
        position = state.crew(state.turn, ship).index(mate) + 1
        items = [Option(face, "Still face down" if face == PARROT else spoken(face)) for face in faces]
        question = choose(f"{ship.capitalize()} #{position} shows", items, id="key-turned", about=(ship, position))
        shown[ship].append(faces[(yield from question) if faces[1:] else 0])
    return Tortuga(state.turn, tuple((ship, tuple(faces)) for ship, faces in shown.items() if faces))


def _options(faces: Iterable[str]) -> list[Option]:
    return [Option(face, spoken(face)) for face in faces]


def _so_far(pile: Sequence[str]) -> str:
    return f"{screens.cards(pile, 16)} ?" if pile else "?"
