"""Moves by buttons alone. The first item of every list is legal, so the way on is never hidden."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.engine.match import Match
from companion.errors import Foul
from companion.games.jolly_roger.dialog import screens
from companion.games.jolly_roger.rules.cards import CARDS, PARROT, SHIPS, home, pack, spoken
from companion.games.jolly_roger.rules.moves import Enlist, Kraken, Move, Parrot, Play, Plunder, Split, Tortuga
from companion.games.jolly_roger.rules.play import foul_of, plays, prey_of
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, State
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option
from companion.ui.widgets import ALLOW, choose, passable, refuse

SPECIAL = "special"
ALL_CARDS, ELSEWHERE = Option("all-cards", "All"), -1


@dataclass
class Draft:
    """A split, as far as it has been keyed in. It outlasts the lists, which a hold of Back ends."""

    state: State
    size: int = 0  # of the first pile
    five: list[str] = field(default_factory=list)


def split(match: Match[State, Move], draft: Draft) -> Flow[None]:
    """A tap of Back takes off the last card, and so does a refusal."""
    state, five = draft.state, draft.five
    if not five:
        sizes = [Option(str(n), f"{n} in A, {CARDS_A_ROUND - n} in B") for n in range(1, CARDS_A_ROUND)]
        draft.size = 1 + (yield from choose("The split is", sizes, id="key-split"))
    while match.table is state:
        first, second = tuple(five[: draft.size]), tuple(five[draft.size :])
        if len(five) == CARDS_A_ROUND:
            with suppress(Back):
                yield from _enter(match, Split(state.turn, (first, second)))
            five.pop()
            continue
        title = f"A: {_so_far(first)}" if len(first) < draft.size else f"B: {_so_far(second)}"
        lists = card(title, state.undealt - state.withdrawn - Counter(five), pack(state.specials))
        if face := (yield from passable(lists) if five else lists):
            five.append(face)
        else:
            five.pop()


def turn(match: Match[State, Move]) -> Flow[None]:
    """All that is left of it. Each card is a step of its own."""
    seat = match.table.turn
    while (state := match.table).phase == "play" and state.turn == seat:
        play = yield from _play(state)
        yield from _enter(match, (yield from _turned(state)) if isinstance(play, Tortuga) else play)


def _enter(match: Match[State, Move], keyed: Move) -> Flow[None]:
    try:
        match.play(keyed)
    except Foul as foul:
        if (yield from refuse(foul)) == ALLOW:
            match.play(keyed, allowed=True)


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
