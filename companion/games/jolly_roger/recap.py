"""The recap: how the lead went, with the chests counted that the players could not see, and what decided it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from companion.engine.recap import Moment, Recap
from companion.engine.wording import counted, listed
from companion.games.jolly_roger.rules.cards import SEATS, SHIPS, TREASURE, other, spoken
from companion.games.jolly_roger.rules.moves import Move
from companion.games.jolly_roger.rules.state import ROUNDS, State

Moments: TypeAlias = Sequence[Moment[State, Move]]

TIMES = {1: "once", 2: "twice"}


def recap(moments: Moments) -> Recap:
    # The table at the start and after each round. A correction made after the end belongs to the last.
    ends = {min(each.before.round, ROUNDS): each.after for each in moments}
    rounds = [moments[0].before, *ends.values()]
    end = rounds[-1]
    ahead = {seat: [state.score(seat) - state.score(other(seat)) for state in rounds] for seat in SEATS}
    # A draw is told from the side of the player who had the best round.
    king = max(SEATS, key=lambda seat: (end.score(seat), max(new - old for old, new in pairwise(ahead[seat]))))
    leads = ahead[king]
    sentences = (
        _result(end, king),
        *(_takings(end, seat) for seat in (king, other(king))),
        *_race(end, king, leads),
        *_swing(moments, king, leads),
        *_battles(moments, king),
        *_haul(rounds),
    )
    return Recap(sentences, tuple(ahead[1][1:]))


def _result(end: State, king: int) -> str:
    won, lost = end.score(king), end.score(other(king))
    if won == lost:
        return f"Eight rounds, and nothing in it: {end.name(1)} and {end.name(2)} drew with {won} each."
    margin = "a single point" if won - lost == 1 else f"{won - lost} points"
    return f"{end.name(king)} is the pirate king by {margin}, {won} to {lost}."


def _takings(end: State, seat: int) -> str:
    chest = f"{end.name(seat)}'s chest held {end.loot(seat) or 'nothing'}"
    ships = [ship for ship in SHIPS if end.captain(ship) == seat]
    if not end.ships_score:
        return f"{chest}."
    if not ships:
        return f"{chest}, with no ship to add to it."
    return f"{chest}, and the {listed(ships)} ship{'s' * (len(ships) > 1)} brought {end.treasure(seat)}."


def _race(end: State, king: int, leads: Sequence[int]) -> Iterator[str]:
    """`leads` are the king's, from the start."""
    name, loser = end.name(king), end.name(other(king))
    changes = len(list(groupby(lead > 0 for lead in leads if lead))) - 1
    if changes > 1:
        yield f"The lead changed hands {_times(changes)}."
    behind = f"{loser} was {-min(leads)} ahead after round {leads.index(min(leads))}"
    since = max(number for number, lead in enumerate(leads) if lead <= 0) + 1
    at_last = "snatched it" if leads[-2] < 0 else "broke the tie"
    won = f"{name} {at_last} in the last round" if since == ROUNDS else f"{name} led from round {since} to the end"
    if clauses := [behind] * (min(leads) < 0) + [won] * (leads[-1] > 0):
        yield f"{', but '.join(clauses)}."


def _swing(moments: Moments, king: int, leads: Sequence[int]) -> Iterator[str]:
    """The round that did most for the king, and its split."""
    swings = {number: after - before for number, (before, after) in enumerate(pairwise(leads), 1)}
    number = max(reversed(swings), key=swings.__getitem__)
    chosen = [each for each in moments if each.before.round == number and each.before.piles and each.after.waiting]
    if swings[number] <= 0 or not chosen:
        return
    offer, state = chosen[0].before, chosen[0].after
    taken, left = (" ".join(map(spoken, pile)) for pile in (state.hand, state.waiting))
    yield f"Round {number} did most for {state.name(king)}, with a swing of {counted(swings[number], 'point')}."
    yield f"{state.name(offer.divider)} made that split. {state.name(offer.turn)} took {taken}, and left {left}."


def _battles(moments: Moments, king: int) -> Iterator[str]:
    """The ship that was fought over most, and the closest one whose loss would have lost the game."""
    end = moments[-1].after
    changes = {ship: len(list(groupby(filter(None, _captains(moments, ship))))) - 1 for ship in SHIPS}
    if (most := max(changes.values())) > 1:
        hardest = [ship for ship in SHIPS if changes[ship] == most]
        which = "ships were fought over most: each" if hardest[1:] else "ship was fought over most: it"
        yield f"The {listed(hardest)} {which} changed hands {_times(most)}."
    margin = end.score(king) - end.score(other(king))
    decisive = [ship for ship in SHIPS if end.captain(ship) == king and 0 < margin < 2 * TREASURE[ship]]
    if decisive and end.ships_score:
        ship = min(decisive, key=lambda ship: end.strength(king, ship) - end.strength(other(king), ship))
        held = f"{end.strength(king, ship)} to {end.strength(other(king), ship)}"
        since = max(at for at, captain in enumerate((None, *_captains(moments, ship))) if captain != king)
        number = min(moments[since].before.round, ROUNDS)
        yield f"The {ship} ship fell to {end.name(king)} in round {number}, and its battle ended {held}."
        yield f"With that one ship, {end.name(other(king))} would have won."


def _captains(moments: Moments, ship: str) -> list[int | None]:
    """After each move."""
    return [each.after.captain(ship) for each in moments]


def _haul(rounds: Sequence[State]) -> Iterator[str]:
    steps = list(enumerate(pairwise(rounds), 1))
    best = (max((new.loot(seat) - old.loot(seat), at, seat) for at, (old, new) in steps) for seat in SEATS)
    (less, *_), (loot, number, seat) = sorted(best)
    if loot > less:
        yield f"The richest plunder was {rounds[0].name(seat)}'s: {loot} into the chest in round {number}."
    elif loot > 0:
        yield f"Each player's richest round put {loot} into the chest."


def _times(number: int) -> str:
    return TIMES.get(number, f"{number} times")
