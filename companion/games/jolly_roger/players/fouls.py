"""Each kind of foul that a camera can see, done with the real cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from random import Random

from companion.errors import Foul
from companion.games.jolly_roger.players.board import Board, Card
from companion.games.jolly_roger.rules.cards import KRAKEN, PARROT, PIRATES, SHIPS, SPECIALS, TORTUGA, home, other
from companion.games.jolly_roger.rules.moves import (
    Enlist,
    Kraken,
    Parrot,
    Play,
    Plunder,
    Tortuga,
    played_card,
)
from companion.games.jolly_roger.rules.play import LEFT_UNTURNED, SPECIAL_TURNED, apply, foul_of, plays
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking.claims import Statement, foul_in

EXTRA_PARROT, OUT_OF_TURN = "one parrot too many", "playing out of turn"
SPLIT_FOULS = "four cards", "six cards", "one pile", "a card from outside the pack"
# How much likelier than the rest these are taken, since the chance of them comes seldom.
SELDOM = dict.fromkeys(("forbidden prey", "a parrot left unturned", "a special turned up", "a special as crew"), 8)


@dataclass(frozen=True)
class Trick:
    """A turn with one foul in it."""

    kind: str
    rule: str  # it counts as caught only if the box names this
    plan: Sequence[Play]  # the legal turn, in the order that it is played
    instead: Play | None = None  # of its last play
    besides: tuple[complex, Callable[[], None]] | None = None  # after that: where, and what


def of_the_split(kind: str, groups: Sequence[Sequence[Card]], state: State) -> list[list[Card]] | None:
    few, many = sorted((list(group) for group in groups), key=len)
    left = state.undealt - Counter(card.name for card in (*few, *many))
    return {
        "four cards": [few, many[1:]],
        "six cards": [[*few, Card(next(iter(left)))], many],
        "one pile": [few + many],
        "a card from outside the pack": None if state.specials else [few, [Card(KRAKEN), *many[1:]]],
    }[kind]


def of_a_turn(state: State, plan: Sequence[Play], board: Board, chance: Random) -> Trick | None:
    kinds: dict[str, list[Trick]] = {}
    for trick in (*_misplays(state, plan, board), *_extras(state, plan, board, chance)):
        kinds.setdefault(trick.kind, []).append(trick)
    if not kinds:
        return None
    return chance.choice(chance.choices(list(kinds.values()), [SELDOM.get(kind, 1) for kind in kinds])[0])


def _misplays(state: State, plan: Sequence[Play], board: Board) -> Iterator[Trick]:
    """One card is kept for last, and played wrongly."""
    seat = state.turn
    for index, play in enumerate(plan):
        order = [*plan[:index], *plan[index + 1 :], play]
        try:
            *_, before, _ = accumulate(order, apply, initial=state)
        except Foul:
            continue
        card = played_card(play) or ""
        for wrong in plays(before, card):
            if (foul := foul_of(before, wrong)) and (kind := _kind(state, wrong, board)):
                yield Trick(kind, foul.rule, order, wrong)
        twins = (*state.waiting, *(parrot.name for parrot in board.parrots(other(seat))))
        if isinstance(play, Enlist) and card not in (*twins, *state.faces(other(seat), play.ship)):
            rule = _rule(state, Statement("astray", card, play.ship))
            yield Trick("the wrong side", rule, order, replace(play, seat=other(seat)))
        for parrot in board.parrots(seat) if isinstance(play, Tortuga) and state.hand.count(TORTUGA) == 1 else ():
            if _stays_in_view(parrot, seat, plan, board):
                special = parrot.name in SPECIALS
                kind, rule = (
                    ("a special turned up", SPECIAL_TURNED) if special else ("a parrot left unturned", LEFT_UNTURNED)
                )
                yield Trick(kind, rule, order, besides=(parrot.at, partial(board.flip, parrot)))


def _kind(state: State, wrong: Play, board: Board) -> str | None:
    """None where no camera could tell it from a legal play."""
    pirate = played_card(wrong) in PIRATES
    if isinstance(wrong, Plunder):
        return "plunder without a captain" if pirate else "a special as loot"
    if prey := board.prey_of(wrong):
        return "forbidden prey" if board.shows(prey) else None
    if not pirate:
        return "a special as crew"
    return None if TORTUGA in state.hand else "the wrong colour"  # or it would look just like a parrot that was turned


def _extras(state: State, plan: Sequence[Play], board: Board, chance: Random) -> Iterator[Trick]:
    """The turn is legal, and then one thing more is done."""

    def laying(play: Play, card: Card) -> tuple[complex, Callable[[], None]]:
        return board.place_of(play), partial(board.do, play, card)

    seat = state.turn
    if TORTUGA in state.hand:
        return
    for card in board.loose:
        ship = home(card.name)
        if ship and card.name in state.waiting and card.name not in (*state.hand, *state.faces(seat, ship)):
            rule = _rule(state, Statement("added", card.name, ship))
            yield Trick("a card from the other pile", rule, plan, besides=laying(Enlist(seat, card.name, ship), card))
            if played_card(plan[-1]) in PIRATES and card.name not in state.faces(other(seat), ship):
                theirs = laying(Enlist(other(seat), card.name, ship), card)
                yield Trick(OUT_OF_TURN, _rule(state, Statement("out of turn")), plan, besides=theirs)
    clear = [ship for ship in SHIPS if ship not in _ships(plan) and all(card.up for card in board.crews[seat, ship])]
    if clear and not any(isinstance(play, Kraken) for play in plan):  # or it could be the kraken itself
        extra = Parrot(seat, "G1", chance.choice(clear))
        yield Trick(
            EXTRA_PARROT, _rule(state, Statement("added", PARROT, extra.ship)), plan, besides=laying(extra, Card("G1"))
        )
    for ship in SHIPS:
        for parrot in board.crews[seat, ship]:
            alone = parrot.name not in (*state.hand, *state.faces(seat, ship))
            if alone and not parrot.up and _stays_in_view(parrot, seat, plan, board):
                rule, flip = _rule(state, Statement("flipped", parrot.name, ship)), partial(board.flip, parrot)
                yield Trick("a parrot turned without a Tortuga", rule, plan, besides=(parrot.at, flip))


def _rule(state: State, claim: Statement) -> str:
    foul = foul_in(state, claim)
    assert foul
    return foul.rule


def _ships(plan: Sequence[Play]) -> set[str]:
    return {play.ship for play in plan if isinstance(play, Enlist | Parrot)}


def _stays_in_view(card: Card, seat: int, plan: Sequence[Play], board: Board) -> bool:
    return any(ship not in _ships(plan) and card in board.crews[seat, ship][-1:] for ship in SHIPS)
