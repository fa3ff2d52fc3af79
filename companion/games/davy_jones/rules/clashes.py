"""What the hand memory has against a move, or against the hands laid down at the end.

A clash is cause for a question and never a foul, since a misread card or a wrong key can put the memory out.
Its sentence cites only what the whole table saw.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from companion.games.davy_jones.rules.cards import JOKER, PACK, face, faces
from companion.games.davy_jones.rules.hand_memory import HAND, HandMemory, How
from companion.games.davy_jones.rules.moves import Kill, Move, NewShop, Trade, cards_played
from companion.games.davy_jones.rules.state import DAVY, State

MOST_CITED = 3  # cards; a screen has room for no more


def clash(table: State, move: Move) -> str | None:
    """Why memory doubts this move, such as "Bart bought 9♣". None if it has nothing against it."""
    if isinstance(move, Trade):
        return _trade(table, move)
    seat = table.unlaid if isinstance(move, NewShop) else getattr(move, "seat", None)
    return None if seat is None else clash_in_hand(table, seat, cards_played(move))


def clash_in_hand(table: State, seat: int, cards: Sequence[str]) -> str | None:
    """Why memory doubts that this seat has these cards."""
    if (grounds := _grounds(table.memory, lambda memory: memory.with_hand(seat, cards) is None)) is None:
        return None
    crowded = seat not in table.dead and not set(grounds.cards) <= set(cards)
    return _traced(table, grounds) + f", so {table.name(seat)} has no room" * crowded


def must_offer(table: State, trade: Trade) -> str | None:
    """Why memory doubts a partner who says that they have nothing to offer for the card shown."""

    def has_one(memory: HandMemory) -> bool:
        return all(not cheap.isdisjoint(hand) for hand in memory.hands(trade.partner))

    cheap = {card for card in table.memory.cards if trade.give and table.can_buy(trade.give, card)} - {trade.give}
    if (grounds := _grounds(table.memory, has_one)) is None:
        return None
    if all(each.seat == trade.partner for each in grounds.seen):
        return _cited(table, grounds)
    return f"{_cited(table, grounds)}, and then came a trade with {table.name(trade.partner)}"


def hands_left(table: State, last: Move) -> dict[int, int]:
    """How many cards each seat holds when this move has ended the game. Nobody draws or buries after that."""
    sizes = dict.fromkeys(table.living, HAND)
    if isinstance(last, Kill):
        sizes |= {last.victim: HAND, last.seat: HAND - len(last.spades)}
    return {seat: size for seat, size in sorted(sizes.items()) if size > 0}


def audit(table: State, hands: Mapping[int, Sequence[str]], redealt: bool = False) -> list[str]:
    """What does not add up in these whole hands, laid down once the game is over. Seats may be left out.

    If the roles were `redealt`, a hunter may have drawn the Joker as Davy Jones.
    """
    found: list[str] = []
    laid: dict[str, int] = {}
    for seat, hand in hands.items():
        faults: list[str] = []
        for card in hand:
            faults += _misplaced(table, seat, card, laid.get(card), redealt)
            laid[card] = seat
        found += faults or _unlike_memory(table, seat, hand)
        if not faults:
            table = table.remembering(table.memory.with_hand(seat, hand, len(hand)) or table.memory)
    return found


def _unlike_memory(table: State, seat: int, hand: Sequence[str]) -> Iterator[str]:
    if grounds := _grounds(table.memory, lambda memory: memory.with_hand(seat, hand, len(hand)) is None):
        yield f"{_traced(table, grounds)}, but {table.name(seat)} has {faces(hand)}"


def _misplaced(table: State, seat: int, card: str, laid_by: int | None, redealt: bool) -> Iterator[str]:
    has = f"{table.name(seat)} has {'the ' * (card == JOKER)}{face(card)}"
    if card not in PACK:
        yield f"{has}, which is not in this game"
    elif laid_by is not None:
        yield f"{has} twice" if laid_by == seat else f"{has}, and so has {table.name(laid_by)}"
    elif card not in table.unseen:
        yield f"{has}, which I had in the {'shop' if card in table.shop else 'pile'}"
    elif card == JOKER and table.roles.get(seat) != DAVY and not redealt:
        yield f"{has}, which kills a hunter who draws it"


def _trade(table: State, move: Trade) -> str | None:
    for seat, card in ((move.seat, move.give), (move.partner, move.take)):
        if card and (why := clash_in_hand(table, seat, [card])):
            return why
    traded = partial(table.traded, move.seat, move.partner, move.give, move.take)
    if grounds := _grounds(table.memory, lambda memory: traded(memory) is None):
        return f"{_cited(table, grounds)}, so {table.name(move.partner)} had none to offer"
    return None


def _grounds(memory: HandMemory, holds: Callable[[HandMemory], bool]) -> HandMemory | None:
    """None unless it holds, and only because of something remembered."""
    return grounds if holds(memory) and (grounds := memory.grounds(holds)).seen else None


def _traced(table: State, grounds: HandMemory) -> str:
    """As `_cited`, with where a single card has gone since."""
    holders = sorted(set().union(*grounds.holders.values()))
    if len(grounds.seen) > 1 or len(holders) > 2:
        return _cited(table, grounds)
    if holders == [grounds.seen[0].seat]:
        return _cited(table, grounds) + ", and died with it" * (holders[0] in table.dead)
    return f"{_cited(table, grounds)}, and {' or '.join(map(table.name, holders))} should hold it"


def _cited(table: State, grounds: HandMemory) -> str:
    """Such as "Bart bought 9♣ 4♥ and got 7♦"."""
    deeds: dict[int, dict[How, list[str]]] = {}
    for card, seat, how in grounds.seen[:MOST_CITED]:
        deeds.setdefault(seat, {}).setdefault(how, []).append(card)
    return ", ".join(
        f"{table.name(seat)} {' and '.join(f'{how} {faces(cards)}' for how, cards in own.items())}"
        for seat, own in deeds.items()
    )
