"""An account of a turn as plain statements, which the players can confirm at a glance; and those as moves and fouls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from companion.engine.record import Entry
from companion.errors import Foul
from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, PARROT, TORTUGA, home, other, spoken
from companion.games.jolly_roger.rules.moves import Enlist, Kraken, Move, Parrot, Plunder, Tortuga, correction
from companion.games.jolly_roger.rules.play import apply, foul_of
from companion.games.jolly_roger.rules.state import State


class Statement(NamedTuple):
    """One statement about a turn."""

    kind: Literal[
        "laid",  # a card of the pile went to a crew or the chest
        "astray",  # or to the other player's side
        "prey",  # a kraken took this card
        "spent",  # a kraken for nothing, or a Tortuga
        "unplayed",
        "turned",  # an earlier parrot, as a Tortuga left it
        "flipped",  # an earlier parrot, turned with no Tortuga
        "added",  # a card that is not of the pile
        "out of turn",  # the divider has begun
        "count",  # the crew now has so many of this face, or the chest has gained so many
    ]
    face: str = ""
    spot: str = ""
    number: int = 0  # that count, or the prey's position


UNFINISHED, OUT_OF_TURN = Statement("unplayed"), Statement("out of turn")
UNNAMED = "?"  # a card that no split has turned up, which the box never names


def summed(state: State, claims: Iterable[Statement]) -> frozenset[Statement]:
    """With single cards added up into counts. Two accounts that then make the same claims leave the same table."""
    sums, gains = set(), Counter[tuple[str, str]]()
    for kind, face, spot, number in claims:
        if kind in ("laid", "turned", "added", "flipped"):
            gains[face if face in (PARROT, *state.dealt) else UNNAMED, spot] += 1
            gains[PARROT, spot] -= kind in ("turned", "flipped")
        if kind not in ("laid", "turned", "added"):  # which twin a kraken took matters only under the house rule
            twins = number and state.faces(other(state.turn), spot).count(face) > 1 and not state.kraken_takes_last
            sums.add(Statement(kind, face, spot, 0 if twins else number))
    for (face, spot), gain in filter(lambda each: each[1], gains.items()):  # old loot may lie face down
        sums.add(Statement("count", face, spot, gain + (spot != CHEST and state.faces(state.turn, spot).count(face))))
    return frozenset(sums)


def foul_in(state: State, claim: Statement) -> Foul | None:
    """The fouls that no move of a record could spell. The rules find the rest."""
    card, place = spoken(claim.face), "the chest" if claim.spot == CHEST else claim.spot
    how = f"{card} is not in" if claim.face in state.dealt else f"A card at {place} is not from"
    words = {
        "astray": (f"{card} is on {state.name(other(state.turn))}'s side", "Move it to your own"),
        "flipped": ("Only a Tortuga turns a parrot", f"Turn it back at {place}"),
        "added": (f"One {card} too many" if claim.face in (PARROT, *state.hand) else f"{how} your pile", "Put it back"),
        "out of turn": (f"{state.name(state.turn)} plays first", "Take the others back"),
    }
    return Foul(*words[claim.kind]) if claim.kind in words else None


def entries(state: State, claims: Sequence[tuple[Statement, str]]) -> Iterator[tuple[Entry[Move], Foul | None]]:
    """The turn as the record would hold it if the table allowed all its fouls, each move with any that the rules find.

    Each claim comes with the card of the pile that it is about, and they are in order from the ships outwards.
    """
    seat, strangers = state.turn, [claim for claim, _ in claims if claim.kind in ("added", "flipped")]
    # One from the other pile is then gone from there.
    taken = [it for it in strangers if it.kind == "added" and it.face in {*state.waiting} - {*state.hand}]
    astray = [_laid(seat, claim, card) for claim, card in claims if claim.kind == "astray"]
    for move in (*(_laid(seat, claim, claim.face) for claim in taken), *_plays(seat, claims)):
        foul, state = foul_of(state, move), apply(state, move, allowed=True)
        yield Entry(move, allowed=bool(foul) or move in astray), foul
    for kind, face, spot, _ in (claim for claim in strangers if claim not in taken):
        cards = [*state.cards_at(seat, spot), face]
        if kind == "flipped":
            cards.remove(PARROT)
        state = apply(state, move := correction(seat, spot, tuple(cards)))
        yield Entry(move, allowed=True), None


def _plays(seat: int, claims: Sequence[tuple[Statement, str]]) -> Iterator[Move]:
    """In the order that is kindest to the player: all else before the plunder."""
    spent = sorted((it for it in claims if it[0].kind in ("prey", "spent")), key=lambda it: -it[0].number)
    yield from (Kraken(seat, claim.spot or None, claim.number or None) for claim, card in spent if card == KRAKEN)
    guessed = len({card for claim, card in claims if claim[:2] == ("laid", PARROT)}) > 1
    laid = [_laid(seat, claim, card, guessed) for claim, card in claims if claim.kind in ("laid", "astray")]
    if tortugas := sum(card == TORTUGA for _, card in spent):
        # A pirate that is face up at another colour's ship came before it, as a parrot. One face down came after.
        parrots = [it for it in laid if isinstance(it, Enlist) and home(it.card) not in (None, it.ship)]
        before = [it for at, it in enumerate(laid) if isinstance(it, Enlist) and {*parrots} & {*laid[at:]}]
        yield from (Parrot(seat, it.card, it.ship) if it in parrots else it for it in before)
        shown = [(it.spot, it.face) for it, _ in claims if it.kind == "turned"] + [(it.ship, it.card) for it in parrots]
        yield Tortuga(seat, tuple((ship, tuple(face for at, face in shown if at == ship)) for ship in dict(shown)))
        laid = [*[Tortuga(seat)] * (tortugas - 1), *(it for it in laid if all(it is not old for old in before))]
    yield from sorted(laid, key=lambda move: isinstance(move, Plunder))


def _laid(seat: int, claim: Statement, card: str, guessed: bool = False) -> Move:
    if claim.spot == CHEST:
        return Plunder(seat, claim.face)
    return Parrot(seat, card, claim.spot, guessed) if claim.face == PARROT else Enlist(seat, claim.face, claim.spot)
