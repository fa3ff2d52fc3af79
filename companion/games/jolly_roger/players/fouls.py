"""Each kind of foul that a camera can see, done with the real cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from random import Random

from companion.engine.record import Line
from companion.errors import Foul
from companion.games.jolly_roger.players.board import Board, Card
from companion.games.jolly_roger.rules.cards import KRAKEN, PIRATES, SHIPS, SPECIALS, TORTUGA, home, other
from companion.games.jolly_roger.rules.moves import read
from companion.games.jolly_roger.rules.play import apply, foul_of, played_card, plays
from companion.games.jolly_roger.rules.state import Table

EXTRA_PARROT, OUT_OF_TURN = "one parrot too many", "playing out of turn"
SPLIT_FOULS = {
    "four cards": "I see 4 cards",
    "six cards": "I see 6 cards",
    "one pile": "A split is two piles",
    "a card from outside the pack": "in a basic game",
}
# A foul counts as caught only if the box says this of it.
RULES = SPLIT_FOULS | {
    "the wrong colour": "cannot crew",
    "the wrong side": "'s side",
    "a special as crew": "is no crew",
    "a special as loot": "is no loot",
    "plunder without a captain": "needs your captain",
    "forbidden prey": "A kraken ",
    "a parrot left unturned": "turns all your parrots",
    "a special turned up": "Specials stay face down",
    "a parrot turned without a Tortuga": "Only a Tortuga",
    "a card from the other pile": "is not in your pile",
    EXTRA_PARROT: "One parrot too many",
    OUT_OF_TURN: "plays first",
}
# How much likelier than the rest these are taken, since the chance of them comes seldom.
SELDOM = dict.fromkeys(("forbidden prey", "a parrot left unturned", "a special turned up", "a special as crew"), 8)


@dataclass(frozen=True)
class Trick:
    kind: str
    plan: Sequence[Line]  # the legal turn, in the order that it is played
    instead: Line | None = None  # of its last line
    besides: Callable[[], None] = lambda: None  # after that


def of_the_split(kind: str, groups: Sequence[Sequence[Card]], table: Table) -> list[list[Card]] | None:
    few, many = sorted((list(group) for group in groups), key=len)
    left = table.undealt - Counter(card.name for card in (*few, *many))
    return {
        "four cards": [few, many[1:]],
        "six cards": [[*few, Card(next(iter(left)))], many],
        "one pile": [few + many],
        "a card from outside the pack": None if table.specials else [few, [Card(KRAKEN), *many[1:]]],
    }[kind]


def of_a_turn(table: Table, plan: Sequence[Line], board: Board, chance: Random) -> Trick | None:
    kinds: dict[str, list[Trick]] = {}
    for trick in (*_misplays(table, plan, board), *_extras(table, plan, board, chance)):
        kinds.setdefault(trick.kind, []).append(trick)
    if not kinds:
        return None
    return chance.choice(chance.choices(list(kinds.values()), [SELDOM.get(kind, 1) for kind in kinds])[0])


def card_of(line: Line) -> str:
    return played_card(read(line)[1]) or ""


def _misplays(table: Table, plan: Sequence[Line], board: Board) -> Iterator[Trick]:
    """One card is kept for last, and played wrongly."""
    seat = table.turn
    for index, line in enumerate(plan):
        order = [*plan[:index], *plan[index + 1 :], line]
        try:
            *_, before, _ = accumulate(order, apply, initial=table)
        except Foul:
            continue
        card = card_of(line)
        for wrong in plays(before, card):
            if not foul_of(before, wrong):
                continue
            if wrong["move"] == "plunder":
                yield Trick("plunder without a captain" if card in PIRATES else "a special as loot", order, wrong)
            elif wrong["move"] == "kraken":
                if board.shows(board.crews[other(seat), wrong["ship"]][wrong["position"] - 1]):
                    yield Trick("forbidden prey", order, wrong)
            elif card not in PIRATES:
                yield Trick("a special as crew", order, wrong)
            elif TORTUGA not in table.hand:  # or it would look just like a parrot that was turned
                yield Trick("the wrong colour", order, wrong)
        twins = (*table.waiting, *(parrot.name for parrot in board.parrots(other(seat))))
        if line["move"] == "crew" and card not in twins and card not in table.faces(other(seat), line["ship"]):
            yield Trick("the wrong side", order, {**line, "seat": other(seat)})
        for parrot in board.parrots(seat) if line["move"] == "tortuga" and table.hand.count(TORTUGA) == 1 else ():
            if _stays_in_view(parrot, seat, plan, board):
                kind = "a special turned up" if parrot.name in SPECIALS else "a parrot left unturned"
                yield Trick(kind, order, besides=partial(board.flip, parrot))


def _extras(table: Table, plan: Sequence[Line], board: Board, chance: Random) -> Iterator[Trick]:
    """The turn is legal, and then one thing more is done."""
    seat = table.turn
    if TORTUGA in table.hand:
        return
    for card in board.loose:
        ship = home(card.name)
        if ship and card.name in table.waiting and card.name not in (*table.hand, *table.faces(seat, ship)):
            line = {"move": "crew", "seat": seat, "ship": ship}
            yield Trick("a card from the other pile", plan, besides=partial(board.do, line, card))
            if card_of(plan[-1]) in PIRATES and card.name not in table.faces(other(seat), ship):
                yield Trick(OUT_OF_TURN, plan, besides=partial(board.do, {**line, "seat": other(seat)}, card))
    laid = {line.get("ship") for line in plan}
    clear = [ship for ship in SHIPS if ship not in laid and all(card.up for card in board.crews[seat, ship])]
    if clear and all(line["move"] != "kraken" for line in plan):  # or it could be the kraken itself
        line = {"move": "parrot", "seat": seat, "ship": chance.choice(clear)}
        yield Trick(EXTRA_PARROT, plan, besides=partial(board.do, line, Card("G1")))
    for ship in SHIPS:
        for parrot in board.crews[seat, ship]:
            alone = parrot.name not in (*table.hand, *table.faces(seat, ship))
            if alone and not parrot.up and _stays_in_view(parrot, seat, plan, board):
                yield Trick("a parrot turned without a Tortuga", plan, besides=partial(board.flip, parrot))


def _stays_in_view(card: Card, seat: int, plan: Sequence[Line], board: Board) -> bool:
    laid = [line["ship"] for line in plan if line["move"] in ("crew", "parrot")]
    return any(ship not in laid and card in board.crews[seat, ship][-1:] for ship in SHIPS)
