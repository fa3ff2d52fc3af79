"""The fouls in a turn: those that the rules find in its lines, and those that no line could say."""

from __future__ import annotations

from collections.abc import Sequence

from companion.engine.record import Line
from companion.errors import Foul
from companion.games.jolly_roger.pieces import CARD
from companion.games.jolly_roger.rules.cards import PARROT, other, spoken
from companion.games.jolly_roger.rules.moves import correction
from companion.games.jolly_roger.rules.play import apply
from companion.games.jolly_roger.rules.state import Pile, Table
from companion.games.jolly_roger.tracking.clues import Arrival, arrivals
from companion.games.jolly_roger.tracking.explain import Explanation, Fate
from companion.games.jolly_roger.tracking.memory import Memory
from companion.games.jolly_roger.tracking.view import CHEST


def first(table: Table, lines: Sequence[Line]) -> tuple[int, Foul] | None:
    for index, line in enumerate(lines):
        try:
            table = apply(table, line)
        except Foul as foul:
            return index, foul
    return None


def unproven(table: Table, account: Explanation, lines: Sequence[Line]) -> int | None:
    """The index of a card that would be a foul on the strength of a tag that does not show: doubt before blame."""
    found = first(table, lines)
    for index, fate in enumerate(account.fates):
        shows = isinstance(fate.clue, Arrival) and fate.clue.mark.state == "seen"
        if found and fate.clue and fate.line == lines[found[0]] and not (shows or fate.told):
            return index
    return None


def was_a_parrot(table: Table, memory: Memory, card: Arrival) -> bool:
    """Whether it lies where one of the player's parrots did, and could be that parrot's face."""
    backs = [it for it in memory.marks(table.turn, card.spot) if it.role == "known" and it.face == PARROT]
    in_place = any(back.state != "seen" and abs(back.centre - card.mark.centre) < CARD.width / 2 for back in backs)
    return in_place and card.face != PARROT and (table.turn, card.face) in ((it.seat, it.card) for it in table.hidden)


def turned_parrot(card: Arrival) -> Foul:
    return Foul("Only a Tortuga turns a parrot", f"Turn it back at {card.spot}")


def stranger(table: Table, card: Arrival) -> Foul:
    if card.face == PARROT:
        return Foul("One parrot too many", "Put it back")
    if card.face in table.hand:
        return Foul(f"One {spoken(card.face)} too many", "Put it back")
    if card.face in table.dealt:
        return Foul(f"{spoken(card.face)} is not in your pile", "Put it back")
    # Nobody has turned it up, so the box does not name it.
    return Foul(f"A card at {'the chest' if card.spot == CHEST else card.spot} is not from your pile", "Put it back")


def wrong_side(table: Table, fate: Fate) -> Foul | None:
    if isinstance(fate.clue, Arrival) and fate.clue.astray:
        return Foul(f"{spoken(fate.card)} is on {table.name(other(table.turn))}'s side", "Move it to your own")
    return None


def out_of_turn(table: Table, memory: Memory) -> Foul | None:
    """To be asked while the chooser has cards still to play."""
    if any(card.glaring and card.face in (PARROT, *table.waiting) for card in arrivals(memory, other(table.turn))):
        return Foul(f"{table.name(table.turn)} plays first", "Take the others back") if table.waiting else None
    return None


def with_strangers(table: Table, lines: Sequence[Line], strangers: Sequence[Arrival]) -> list[Line]:
    """The turn with the cards that the table has allowed in it. One from the other pile is then gone from there."""
    seat, before = table.turn, []
    added: dict[str, Pile] = {}
    for card in strangers:
        if card.face in table.waiting and card.face not in table.hand:
            move = {"move": "plunder"} if card.spot == CHEST else {"move": "crew", "ship": card.spot}
            before.append({**move, "seat": seat, "card": card.face, "allowed": True})
        else:
            added[card.spot] = (*added.get(card.spot, ()), card.face)
    turn: list[Line] = [*before, *lines]
    if not added or first(table, [{**line, "allowed": True} for line in turn]):
        return turn
    for line in turn:
        table = apply(table, {**line, "allowed": True})
    for spot, faces in added.items():
        ship = None if spot == CHEST else spot
        cards = table.faces(seat, ship) if ship else table.chest(seat)
        turn.append({**correction(seat, ship, (*cards, *faces)), "allowed": True})
    return turn
