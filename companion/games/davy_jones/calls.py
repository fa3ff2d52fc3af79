"""Davy Jones, called aloud. A role is named only by a move that has revealed it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from companion.engine.wording import listed
from companion.games.davy_jones.rules.cards import JOKER, rank_of, suit_of
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, Move, Redeal, Trade
from companion.games.davy_jones.rules.state import DAVY, State
from companion.games.davy_jones.rules.telling import sentence
from companion.voice.part import Calls, Wording

RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"} | dict(
    zip(map(str, range(2, 11)), ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), strict=True)
)
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
PIPS = dict(zip("♠♥♦♣", SUITS, strict=True))
FACE = rf"(10|[2-9AJQK])([{''.join(PIPS)}])"
# The screens that tell the table what to do with the cards.
READ_OUT = (
    *("role-cards", "lay-joker", "lay-any", "lay-shop", "lay-pile", "lay-as-before", "lay-unseen", "deal", "mend-deal"),
    *("blind-trade", "fair", "reshuffle", "dead-hand", "new-shop", "undone", "offer-redeal", "must-redeal"),
    *("no-such-role", "turn-blind", "audit-hand", "audit-read", "audit-clash", "audit-over", "audit-clean"),
)


def spell_out(text: str) -> str:
    text = re.sub(rf"(?<=[{''.join(PIPS)}]) (?={FACE})", ", ", text)
    text = re.sub(r"(=\d+) is ", r"\1, which is ", text)
    return re.sub(FACE, lambda face: _card(face[1] + PIPS[face[2]]), text).replace("only one the ", "only one ")


def _card(card: str) -> str:
    return "the Joker" if card == JOKER else f"the {RANKS[rank_of(card)]} of {SUITS[suit_of(card)]}"


def _moves(moves: Sequence[Move], tables: Sequence[State]) -> Iterator[Wording]:
    for move, table in zip(moves, tables, strict=False):
        if isinstance(move, Kill | JokerDeath | Claim):
            yield from _reveal(table, move)
        else:
            yield _plain(table, move)


def _plain(table: State, move: Move) -> Wording:
    match move:
        case Buy(seat, give, take):
            name, paid, bought = table.name(seat), _card(give), _card(take)
            return (
                f"Sold to {name}: {bought}, for {paid}.",
                f"{name} pays {paid}, for {bought}.",
                f"{name} buys {bought}, with {paid}.",
            )
        case Discard(seat, card):
            name, laid = table.name(seat), _card(card)
            return f"{name} discards {laid}.", f"{name} drops {laid}.", f"{name} tosses {laid} overboard."
        case Trade(seat, partner, give, take):
            name, other = table.name(seat), table.name(partner)
            cards = (f": {_card(give)}" if give else "") + (f", for {_card(take)}" if take else "")
            return f"{name} trades with {other}{cards}.", f"A shady deal between {name} and {other}{cards}."
        case Redeal(done=True):
            return "New roles are dealt. Trust nobody."
    return spell_out(sentence(table, move))


def _reveal(table: State, move: Kill | JokerDeath | Claim) -> Iterator[Wording]:
    name, is_davy = table.name(move.seat), move.role == DAVY
    match move:
        case Kill(victim=seat, spades=spades):
            victim = table.name(seat)
            yield f"{name} throws {listed(map(_card, spades))}, at {victim}!"
            hunter = f"Alas, {victim} was a hunter.", f"A hunter! Farewell, {victim}.", f"Poor {victim} was a hunter."
            yield f"And {victim} is Davy Jones!" if is_davy else hunter
        case JokerDeath():
            yield f"The Joker has come for {name}!"
            dies = "One more hunter feeds the fishes.", "A hunter goes down to the deep."
            yield f"But {name} is Davy Jones, and lives!" if is_davy else dies
        case Claim(hearts=hearts):
            yield f"{name} shows {table.worth(*hearts)} in hearts!"
            yield f"And {name} is Davy Jones!" if is_davy else f"But {name} is only a hunter. Play on."


def _turn(table: State) -> Iterator[Wording]:
    if table.winner == DAVY and table.victor:
        yield f"Davy Jones wins. Well played, {table.name(table.victor)}!"
    elif table.winner:
        yield "The hunters win! Rum all round.", "The hunters win! The seas are safe."
    elif not table.redealing and table.unlaid is None:
        name = table.name(table.turn)
        yield f"Your turn, {name}.", f"Over to you, {name}.", f"Step lively, {name}.", f"Your move, {name}."


CALLS = Calls(_moves, _turn, spell_out, READ_OUT, terms=("Joker", "Davy"))
