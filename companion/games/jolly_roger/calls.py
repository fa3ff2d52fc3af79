"""Jolly & Roger, called aloud. A card that is laid face down is only ever "a parrot"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from companion.engine.wording import listed
from companion.games.jolly_roger.rules.cards import (
    CARDS,
    PARROT,
    SEATS,
    SHIPS,
    SPECIALS,
    SPOTS,
    abbreviated,
    home,
    spoken,
    worth,
)
from companion.games.jolly_roger.rules.moves import Choose, Enlist, Kraken, Move, Parrot, Plunder, Split, Tortuga
from companion.games.jolly_roger.rules.play import outcome, prey_of
from companion.games.jolly_roger.rules.state import ROUNDS, State
from companion.games.jolly_roger.rules.telling import describe
from companion.voice.part import Calls, Wording

NUMBERS = ("one", "two", "three", "four", "five")
PIRATE = r"\b[RBYG][1-5]\b"
CARD = rf"{PIRATE}|\b(?:Skeleton|Kraken|Tortuga)\b"
CUT_SHORT = {abbreviated(card): spoken(card) for card in SPECIALS}  # as a full screen has them
TERMS = (*map(spoken, CARDS), *CUT_SHORT, *map(str.capitalize, (*SPOTS, PARROT)))


def spell_out(text: str) -> str:
    text = re.sub(rf"\b({'|'.join(CUT_SHORT)})\b", lambda short: CUT_SHORT[short[0]], text)
    text = re.sub(rf"(?<=only \d) (?={PIRATE})", " of ", text)
    return re.sub(PIRATE, lambda card: _card(card[0]), re.sub(rf"({CARD}) (?={CARD})", r"\1, ", text))


def _card(card: str) -> str:
    return f"{home(card)} {NUMBERS[worth(card) - 1]}" if home(card) else f"a {card.lower()}"


def _moves(moves: Sequence[Move], states: Sequence[State]) -> Iterator[Wording]:
    for move, state in zip(moves, states, strict=False):
        yield from _move(state, move)


def _move(state: State, move: Move) -> Iterator[Wording]:
    name = state.name(move.seat)
    match move:
        case Split(piles=piles):
            yield from (f"Pile {key}: {listed(map(_card, pile))}." for key, pile in zip("AB", piles, strict=True))
        case Choose(pile=pile):
            key = "AB"[pile - 1]
            yield f"{name} takes pile {key}.", f"{name} grabs pile {key}."
        case Enlist(card=card, ship=ship):
            yield f"To the {ship} crew: {_card(card)}.", f"The {ship} crew gains {_card(card)}."
        case Parrot(ship=ship):
            yield f"A parrot on {ship}.", f"A parrot lands on the {ship} ship."
        case Plunder(card=card):
            yield f"Plunder for {name}: {_card(card)}!", f"Into the chest goes {_card(card)}!"
        case Kraken() if prey := prey_of(state, move):
            taken = "a parrot" if prey == PARROT else _card(prey)
            yield f"The kraken drags {taken} off the {move.ship} ship!", f"The kraken takes {taken}, at {move.ship}!"
        case Tortuga() if state.parrots(move.seat):
            yield f"Tortuga! Up turn the parrots of {name}."
        case _:
            yield describe(state, move)


def _captains(before: State, after: State) -> Iterator[Wording]:
    """Only how a pile leaves them, which is where the players must stand them."""
    changed = [ship for ship in SHIPS if before.captain(ship) != after.captain(ship)]
    for seat in SEATS:
        if won := [ship for ship in changed if after.captain(ship) == seat]:
            name, ships = after.name(seat), listed(won)
            yield f"{name} now commands {ships}!", f"{name} holds {ships}!"
    if level := [ship for ship in changed if after.captain(ship) is None]:
        yield f"No captain on {listed(level)}."


def _turn(state: State) -> Iterator[Wording]:
    name = state.name(state.turn)
    if state.phase == "over":
        winners = outcome(state).winners
        yield f"All hail {state.name(winners[0])}!" if winners else "A draw!"  # the recap gives the score
    elif state.phase == "split":
        this = "Last round" if state.round == ROUNDS else f"Round {state.round}"
        yield f"{this}. Your split, {name}.", f"{this}. Divide the spoils, {name}."
    elif state.phase == "choose":
        yield f"Take your pick, {name}.", f"Choose well, {name}."
    else:
        yield f"Play your pile, {name}.", f"Your play, {name}.", f"Step lively, {name}."


CALLS = Calls(_moves, _turn, spell_out, read_out=("set-table", "undone"), orders=_captains, terms=TERMS)
