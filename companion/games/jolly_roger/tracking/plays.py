"""The fates of a turn as moves, in the order that is kindest to the player: all else before the plunder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from companion.engine.record import Entry
from companion.errors import Foul
from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, PARROT, SHIPS, TORTUGA, home
from companion.games.jolly_roger.rules.moves import Enlist, Kraken, Move, Parrot, Plunder, Tortuga, correction
from companion.games.jolly_roger.rules.play import apply, foul_of
from companion.games.jolly_roger.rules.state import Pile, State
from companion.games.jolly_roger.tracking.fates import Fate


def entries(state: State, fates: Sequence[Fate]) -> tuple[tuple[Entry[Move], ...], list[Foul]]:
    """The turn as the record would hold it if the table allowed all its fouls, and those that the rules find."""
    seat, hand = state.turn, state.hand
    own = [[it for it in fates if it.card == card][hand[:index].count(card)] for index, card in enumerate(hand)]
    strangers = [fate for fate in fates if fate.deed.kind in ("added", "flipped")]
    # One from the other pile is then gone from there.
    taken = [it for it in strangers if it.deed.kind == "added" and it.deed.face in {*state.waiting} - {*hand}]
    astray = [_laid(seat, fate) for fate in own if fate.deed.kind == "astray"]
    turn, broken = [], []
    for move in (*(_laid(seat, fate) for fate in taken), *_plays(seat, own, fates)):
        foul = foul_of(state, move)
        broken += [foul] if foul else []
        turn.append(Entry(move, allowed=bool(foul) or move in astray))
        state = apply(state, move, allowed=True)
    for kind, face, spot, _ in (fate.deed for fate in strangers if fate not in taken):
        cards = list(state.cards_at(seat, spot))
        if kind == "flipped" and PARROT in cards:
            cards.remove(PARROT)
        move = correction(seat, spot, (*cards, face))
        turn.append(Entry(move, allowed=True))
        state = apply(state, move)
    return tuple(turn), broken


def _plays(seat: int, own: Sequence[Fate], fates: Sequence[Fate]) -> Iterator[Move]:
    spent = sorted((fate.deed for fate in own if fate.deed.kind == "spent"), key=lambda deed: -deed.number)
    yield from (Kraken(seat, deed.spot or None, deed.number or None) for deed in spent if deed.face == KRAKEN)
    # Backs are alike, so the cards go to them in the pile's order: first to those that were seen beyond doubt.
    backs = [fate for fate in own if fate.deed.face == PARROT]
    guessed = len({fate.card for fate in backs}) > 1
    backs.sort(key=lambda fate: (fate.doubt, SHIPS.index(fate.deed.spot), fate.out))
    laid = [backs.pop(0)._replace(card=it.card) if it.deed.face == PARROT else it for it in own]
    laid = sorted((fate for fate in laid if fate.deed.kind != "spent"), key=lambda fate: fate.out)
    crews = [_laid(seat, fate, guessed) for fate in laid if fate.deed.spot != CHEST]
    tortugas = sum(deed.face == TORTUGA for deed in spent)
    yield from _round_a_tortuga(seat, crews, fates, tortugas) if tortugas else crews
    yield from (_laid(seat, fate) for fate in laid if fate.deed.spot == CHEST)


def _laid(seat: int, fate: Fate, guessed: bool = False) -> Move:
    _, face, spot, _ = fate.deed
    if spot == CHEST:
        return Plunder(seat, face)
    return Parrot(seat, fate.card, spot, guessed) if face == PARROT else Enlist(seat, face, spot)


def _round_a_tortuga(seat: int, laid: list[Move], fates: Sequence[Fate], tortugas: int) -> list[Move]:
    """A pirate that is face up at another colour's ship came before it, as a parrot. One face down came after."""
    turned: dict[str, Pile] = {}
    for _, face, ship, _ in (fate.deed for fate in fates if fate.deed.kind == "turned"):
        turned[ship] = (*turned.get(ship, ()), face)
    before: list[Move] = []
    after: list[Move] = []
    for index, move in enumerate(laid):
        if isinstance(move, Enlist) and _off_colour(move):
            turned[move.ship] = (*turned.get(move.ship, ()), move.card)
            before.append(Parrot(seat, move.card, move.ship))
        else:
            early = isinstance(move, Enlist) and any(map(_off_colour, laid[index:]))
            (before if early else after).append(move)
    return [*before, Tortuga(seat, tuple(turned.items())), *[Tortuga(seat)] * (tortugas - 1), *after]


def _off_colour(move: Move) -> bool:
    return isinstance(move, Enlist) and home(move.card) not in (None, move.ship)
