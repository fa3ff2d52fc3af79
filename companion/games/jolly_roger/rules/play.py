"""The rules of Jolly & Roger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.engine.record import Header, HouseRule, Line, Outcome
from companion.errors import Foul
from companion.games.jolly_roger.rules import moves
from companion.games.jolly_roger.rules.cards import (
    KRAKEN,
    PARROT,
    PIRATES,
    SEATS,
    SHIPS,
    SKELETON,
    SPECIALS,
    TORTUGA,
    home,
    other,
    pack,
    spoken,
)
from companion.games.jolly_roger.rules.moves import Choose, Correct, Crew, Kraken, Parrot, Plunder, Skip, Split, Tortuga
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Hidden, Pile, Table

HOUSE_RULES = (
    HouseRule("specials", "Game", {False: "basic", True: "skilled"}),
    HouseRule("kraken", "Kraken takes", {"any": "any", "last": "last"}),
    HouseRule("ships_score", "Ships score", {True: "yes", False: "no"}),
    HouseRule("chest_totals", "Chest totals", {False: "hidden", True: "shown"}),
)


def start(header: Header) -> Table:
    options = {rule.key: header.options.get(rule.key, rule.default) for rule in HOUSE_RULES}
    return Table(
        header.players,
        header.first,
        specials=bool(options["specials"]),
        kraken_takes_last=options["kraken"] == "last",
        ships_score=bool(options["ships_score"]),
        chest_totals=bool(options["chest_totals"]),
    )


def apply(table: Table, line: Line) -> Table:
    """The table after this line. One that the table `allowed` need only be possible."""
    seat, move = moves.read(line)
    allowed = moves.flag(line, "allowed")
    if seat not in SEATS:
        raise Foul("There are only two seats")
    if isinstance(move, Correct):
        return _correct(table, seat, move)
    _check_turn(table, seat, move)
    if not allowed and (foul := _foul(table, move)):
        raise foul
    return _carry_out(table, move)


def outcome(table: Table) -> Outcome:
    scores = tuple(table.score(seat) for seat in SEATS)
    if table.phase != "over":
        return Outcome(scores=scores)
    winners = tuple(seat for seat in SEATS if table.score(seat) > table.score(other(seat)))
    return Outcome(True, winners[0] if winners else "draw", scores, winners, starts_next=other(table.first))


def legal_moves(table: Table) -> Iterator[Line]:
    """Every legal choice or play. Of the millions of splits, one for each run of five among the undealt cards."""
    seat = table.turn
    if table.phase == "split":
        deck = sorted(table.undealt.elements(), key=lambda card: card[::-1])
        for index in range(len(deck) - CARDS_A_ROUND + 1):
            five, cut = deck[index : index + CARDS_A_ROUND], 1 + index % (CARDS_A_ROUND - 1)
            yield {"move": "split", "seat": seat, "piles": [five[:cut], five[cut:]]}
    if table.phase == "choose":
        yield from ({"move": "choose", "seat": seat, "pile": pile} for pile in (1, 2))
    for card in dict.fromkeys(table.hand):
        yield from (line for line in plays(table, card) if not foul_of(table, line))


def plays(table: Table, card: str) -> Iterator[Line]:
    """All that hands can do with this card on the player's turn, fouls included."""
    seat = table.turn
    if card == KRAKEN:
        for ship in SHIPS:
            for index in range(len(table.crew(other(seat), ship))):
                yield {"move": "kraken", "seat": seat, "ship": ship, "position": index + 1}
    if card in (KRAKEN, TORTUGA):
        yield {"move": card.lower(), "seat": seat}
    yield from ({"move": "crew", "seat": seat, "card": card, "ship": ship} for ship in SHIPS)
    yield {"move": "plunder", "seat": seat, "card": card}
    yield from ({"move": "parrot", "seat": seat, "card": card, "ship": ship} for ship in SHIPS)


def foul_of(table: Table, line: Line) -> Foul | None:
    """The rule that this play of the player on turn would break."""
    return _foul(table, moves.read(line)[1])


def played_card(move: moves.Move) -> str | None:
    if isinstance(move, Crew | Parrot | Plunder):
        return move.card
    return {Kraken: KRAKEN, Tortuga: TORTUGA}.get(type(move))


def _check_turn(table: Table, seat: int, move: moves.Move) -> None:
    if table.phase == "over":
        raise Foul("The game is over")
    phase = {Split: "split", Choose: "choose", Skip: table.phase}.get(type(move), "play")
    if seat != table.turn or phase != table.phase:
        raise Foul(f"{table.name(table.turn)} must {table.phase} first")


def _foul(table: Table, move: moves.Move) -> Foul | None:
    if (card := played_card(move)) and card not in table.hand:
        return Foul(f"{spoken(card)} is not in your pile", "Put it back")
    match move:
        case Split():
            return _split_foul(table, move.piles)
        case Crew() if move.card in (KRAKEN, TORTUGA):
            return Foul(f"A {spoken(move.card)} is no crew", "Spend it, or lay it face down")
        case Crew() if move.card != SKELETON and home(move.card) != move.ship:
            return Foul(f"{move.card} cannot crew {move.ship}", f"Move it to {home(move.card)}, or turn it face down")
        case Plunder():
            return _plunder_foul(table, move.card)
        case Kraken(ship=str(ship)):
            return _kraken_foul(table, ship, move.position)
        case Tortuga():
            return _tortuga_foul(table, move)
    return None


def _split_foul(table: Table, piles: tuple[Pile, ...]) -> Foul | None:
    cards = Counter(card for pile in piles for card in pile)
    if cards.total() != CARDS_A_ROUND:
        return Foul(f"A split is five cards, not {cards.total()}", "Lay out five")
    if len(piles) != 2 or not all(piles):
        return Foul("A split is two piles", "Put a card or more in each")
    for card in cards - table.undealt:
        copies = pack(table.specials)[card]
        rule = f"The pack has only {copies} {spoken(card)}" if copies else f"No {spoken(card)} in a basic game"
        return Foul(rule, "Turn up another card")
    return None


def _plunder_foul(table: Table, card: str) -> Foul | None:
    ship = home(card)
    if ship is None:
        return Foul(f"A {spoken(card)} is no loot", "Take it off the chest")
    if table.captain(ship) != table.turn:
        return Foul(f"{card} needs your captain on {ship}", "Take it off the chest")
    return None


def _kraken_foul(table: Table, ship: str, position: int) -> Foul | None:
    faces = table.faces(other(table.turn), ship)
    if faces[position - 1 : position] == (SKELETON,):
        return Foul("A kraken cannot take a skeleton", "Put it back")
    if table.kraken_takes_last and 0 < position < len(faces):
        return Foul("A kraken takes only a crew's last card", "Put it back")
    return None


def _tortuga_foul(table: Table, move: Tortuga) -> Foul | None:
    faces = Counter(face for shown in _turned(table, move).values() for face in shown)
    if any(face in SPECIALS for face in faces):
        return Foul("Specials stay face down", "Turn it back")
    pool = Counter(entry.card for entry in table.hidden if entry.seat == table.turn)
    unnamed = pool.pop(PARROT, 0)
    pool[PARROT] = sum(pool[card] for card in SPECIALS)
    unexplained = faces - pool
    if unexplained.total() <= unnamed:
        return None
    if PARROT in unexplained:
        return Foul("A Tortuga turns all your parrots", "Turn the rest")
    return Foul(f"{next(iter(unexplained))} was never your parrot", "Put the right card back")


def _carry_out(table: Table, move: moves.Move) -> Table:
    seat = table.turn
    match move:
        case Split():
            return _split(table, move.piles)
        case Choose():
            return _choose(table, move.pile)
        case Skip():
            return table.holding(())
        case Crew():
            table = table.joined_by(seat, move.ship, move.card, up=True)
        case Parrot():
            table = table.joined_by(seat, move.ship, move.card, up=False, guessed=move.guessed)
        case Plunder():
            table = table.with_chest(seat, (*table.chest(seat), move.card))
        case Kraken(ship=str(ship)):
            table = _kraken(table, ship, move.position)
        case Tortuga():
            table = _tortuga(table, move)
    card = played_card(move)
    if card not in table.hand:  # the table allowed a card of the other pile
        table = replace(table, waiting=_without(table.waiting, card))
    return table.holding(_without(table.hand, card))


def _without(pile: Pile, card: str | None) -> Pile:
    rest = list(pile)
    if card in rest:
        rest.remove(card)
    return tuple(rest)


def _split(table: Table, piles: tuple[Pile, ...]) -> Table:
    if len(piles) != 2 or not any(piles):
        raise Foul("A split is two piles")
    return replace(table, piles=piles, dealt=(*table.dealt, *piles[0], *piles[1]))


def _choose(table: Table, pile: int) -> Table:
    if pile not in (1, 2):
        raise Foul("There are only two piles", "Choose one of them")
    return replace(table, piles=(), player=table.turn, waiting=table.piles[2 - pile]).holding(table.piles[pile - 1])


def _kraken(table: Table, ship: str, position: int) -> Table:
    victim = other(table.turn)
    crew = table.crew(victim, ship)
    if not 1 <= position <= len(crew):
        raise Foul(f"{table.name(victim)} has no such card at {ship}")
    return table.with_crew(victim, ship, crew[: position - 1] + crew[position:])


def _turned(table: Table, move: Tortuga) -> dict[str, Pile]:
    """What each of the player's parrots shows after a Tortuga. What the line says was turned up stands."""
    shown = {}
    for ship in SHIPS:
        parrots = [mate.card for mate in table.crew(table.turn, ship) if not mate.up]
        shown[ship] = move.turned.get(ship, tuple(card if card in PIRATES else PARROT for card in parrots))
        if len(shown[ship]) != len(parrots):
            raise Foul(f"Parrots at {ship}: {len(parrots)}, not {len(shown[ship])}")
    return shown


def _tortuga(table: Table, move: Tortuga) -> Table:
    seat = table.turn
    hidden = [entry for entry in table.hidden if entry.seat != seat]
    for ship, shown in _turned(table, move).items():
        faces, crew = iter(shown), []
        for mate in table.crew(seat, ship):
            if not mate.up and (face := next(faces)) != PARROT:
                mate = replace(mate, card=face, up=True, guessed=False)
            elif not mate.up:
                # One that was guessed to be a pirate has proved to be a special, and nobody has seen which.
                mate = replace(mate, card=PARROT if mate.card in PIRATES else mate.card, guessed=False)
                hidden.append(Hidden(seat, mate.round, mate.card))
            crew.append(mate)
        table = table.with_crew(seat, ship, tuple(crew))
    return replace(table, hidden=tuple(hidden))


def _correct(table: Table, seat: int, move: Correct) -> Table:
    if move.ship is None:
        return table.with_chest(seat, move.cards)
    old = list(table.crew(seat, move.ship))
    table = table.with_crew(seat, move.ship, ())
    for face in move.cards:
        if kept := next((mate for mate in old if mate.face == face), None):
            old.remove(kept)
            table = table.with_crew(seat, move.ship, (*table.crew(seat, move.ship), kept))
        else:
            table = table.joined_by(seat, move.ship, face, up=face != PARROT, guessed=face == PARROT)
    return table
