"""The rules of Jolly & Roger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.engine.record import Header, HouseRule, Outcome
from companion.engine.wording import counted
from companion.errors import Foul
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
from companion.games.jolly_roger.rules.moves import (
    Choose,
    CorrectChest,
    CorrectCrew,
    Enlist,
    Kraken,
    Move,
    Parrot,
    Play,
    Plunder,
    Skip,
    Split,
    Tortuga,
    played_card,
)
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, Hidden, Pile, State

HOUSE_RULES = (
    HouseRule("specials", "Game", {False: "basic", True: "skilled"}),
    HouseRule("kraken", "Kraken takes", {"any": "any", "last": "last"}),
    HouseRule("ships_score", "Ships score", {True: "yes", False: "no"}),
    HouseRule("chest_totals", "Chest totals", {False: "hidden", True: "shown"}),
)
LEFT_UNTURNED = "A Tortuga turns all your parrots"
SPECIAL_TURNED = "Specials stay face down"
NOT_TWO_PILES = "A split is two piles"


def start(header: Header) -> State:
    options = header.options
    return State(
        header.players,
        header.first,
        specials=bool(options["specials"]),
        kraken_takes_last=options["kraken"] == "last",
        ships_score=bool(options["ships_score"]),
        chest_totals=bool(options["chest_totals"]),
    )


def apply(state: State, move: Move, allowed: bool = False) -> State:
    """The state after this move. One that the table has `allowed` need only be possible."""
    if move.seat not in SEATS:
        raise Foul("There are only two seats")
    if isinstance(move, CorrectChest):
        return _withdrawing(state, state.chest(move.seat), move.chest).with_chest(move.seat, move.chest)
    if isinstance(move, CorrectCrew):
        return _correct(_withdrawing(state, state.faces(move.seat, move.ship), move.crew), move)
    _check_turn(state, move)
    if not allowed and (foul := foul_of(state, move)):
        raise foul
    return _carry_out(state, move)


def outcome(state: State) -> Outcome:
    scores = tuple(state.score(seat) for seat in SEATS)
    if state.phase != "over":
        return Outcome(scores=scores)
    winners = tuple(seat for seat in SEATS if state.score(seat) > state.score(other(seat)))
    return Outcome(True, winners[0] if winners else "draw", scores, winners, starts_next=other(state.first))


def legal_moves(state: State) -> Iterator[Move]:
    """Every legal choice or play. Of the millions of splits, one for each run of five among the undealt cards."""
    seat = state.turn
    if state.phase == "split":
        deck = sorted(state.undealt.elements(), key=lambda card: card[::-1])
        for index in range(len(deck) - CARDS_A_ROUND + 1):
            five, cut = deck[index : index + CARDS_A_ROUND], 1 + index % (CARDS_A_ROUND - 1)
            yield Split(seat, (tuple(five[:cut]), tuple(five[cut:])))
    if state.phase == "choose":
        yield from (Choose(seat, pile) for pile in (1, 2))
    for card in dict.fromkeys(state.hand):
        yield from (play for play in plays(state, card) if not foul_of(state, play))


def plays(state: State, card: str) -> Iterator[Play]:
    """All that hands can do with this card on the player's turn, fouls included."""
    seat = state.turn
    if card == KRAKEN:
        for ship in SHIPS:
            yield from (Kraken(seat, ship, index + 1) for index in range(len(state.crew(other(seat), ship))))
        yield Kraken(seat)
    if card == TORTUGA:
        yield Tortuga(seat)
    yield from (Enlist(seat, card, ship) for ship in SHIPS)
    yield Plunder(seat, card)
    yield from (Parrot(seat, card, ship) for ship in SHIPS)


def prey_of(state: State, move: Kraken) -> str | None:
    """The face of the card that a kraken takes."""
    return state.faces(other(move.seat), move.ship)[move.position - 1] if move.ship and move.position else None


def _check_turn(state: State, move: Move) -> None:
    if state.phase == "over":
        raise Foul("The game is over")
    phase = {Split: "split", Choose: "choose", Skip: state.phase}.get(type(move), "play")
    if move.seat != state.turn or phase != state.phase:
        raise Foul(f"{state.name(state.turn)} must {state.phase} first")


def foul_of(state: State, move: Move) -> Foul | None:
    """The rule that this move of the player on turn would break."""
    if (card := played_card(move)) and card not in state.hand:
        return Foul(f"{spoken(card)} is not in your pile", "Put it back")
    match move:
        case Split():
            return _split_foul(state, move.piles)
        case Enlist() if move.card in (KRAKEN, TORTUGA):
            return Foul(f"A {spoken(move.card)} is no crew", "Spend it, or lay it face down")
        case Enlist() if move.card != SKELETON and home(move.card) != move.ship:
            return Foul(f"{move.card} cannot crew {move.ship}", f"Move it to {home(move.card)}, or turn it face down")
        case Plunder():
            return _plunder_foul(state, move.card)
        case Kraken(ship=str(ship), position=int(position)):
            return _kraken_foul(state, ship, position)
        case Tortuga():
            return _tortuga_foul(state, move)
    return None


def _split_foul(state: State, piles: tuple[Pile, ...]) -> Foul | None:
    cards = Counter(card for pile in piles for card in pile)
    if cards.total() != CARDS_A_ROUND:
        return Foul(f"A split is five cards, not {cards.total()}", "Lay out five")
    if len(piles) != 2 or not all(piles):
        return Foul(NOT_TWO_PILES, "Put a card or more in each")
    for card in cards - state.undealt:
        copies = pack(state.specials)[card]
        so_many = f"{copies} {card}" if card in PIRATES else counted(copies, spoken(card))
        rule = f"The pack has only {so_many}" if copies else f"No {spoken(card)} in a basic game"
        return Foul(rule, "Turn up another card")
    return None


def _plunder_foul(state: State, card: str) -> Foul | None:
    ship = home(card)
    if ship is None:
        return Foul(f"A {spoken(card)} is no loot", "Take it off the chest")
    if state.captain(ship) != state.turn:
        return Foul(f"{card} needs your captain on {ship}", "Take it off the chest")
    return None


def _kraken_foul(state: State, ship: str, position: int) -> Foul | None:
    faces = state.faces(other(state.turn), ship)
    if faces[position - 1 : position] == (SKELETON,):
        return Foul("A kraken cannot take a skeleton", "Put it back")
    if state.kraken_takes_last and 0 < position < len(faces):
        return Foul("A kraken takes only a crew's last card", "Put it back")
    return None


def _tortuga_foul(state: State, move: Tortuga) -> Foul | None:
    faces = Counter(face for shown in _turned(state, move).values() for face in shown)
    if any(face in SPECIALS for face in faces):
        return Foul(SPECIAL_TURNED, "Turn it back")
    pool = Counter(entry.card for entry in state.hidden if entry.seat == state.turn)
    unnamed = pool.pop(PARROT, 0)
    pool[PARROT] = sum(pool[card] for card in SPECIALS)
    unexplained = faces - pool
    if unexplained.total() <= unnamed:
        return None
    if PARROT in unexplained:
        return Foul(LEFT_UNTURNED, "Turn the rest")
    return Foul(f"{next(iter(unexplained))} was never your parrot", "Put the right card back")


def _carry_out(state: State, move: Move) -> State:
    seat = state.turn
    match move:
        case Split():
            return _split(state, move.piles)
        case Choose():
            return _choose(state, move.pile)
        case Skip():
            return state.holding(())
        case Enlist():
            state = state.joined_by(seat, move.ship, move.card, up=True)
        case Parrot():
            state = state.joined_by(seat, move.ship, move.card, up=False, guessed=move.guessed)
        case Plunder():
            state = state.with_chest(seat, (*state.chest(seat), move.card))
        case Kraken(ship=str(ship), position=int(position)):
            state = _kraken(state, ship, position)
        case Tortuga():
            state = _tortuga(state, move)
    card = played_card(move)
    if card not in state.hand:  # the table allowed a card of the other pile
        state = replace(state, waiting=_without(state.waiting, card))
    return state.holding(_without(state.hand, card))


def _without(pile: Pile, card: str | None) -> Pile:
    rest = list(pile)
    if card in rest:
        rest.remove(card)
    return tuple(rest)


def _split(state: State, piles: tuple[Pile, ...]) -> State:
    if len(piles) != 2 or not any(piles):
        raise Foul(NOT_TWO_PILES)
    return replace(state, piles=piles, dealt=(*state.dealt, *piles[0], *piles[1]))


def _choose(state: State, pile: int) -> State:
    if pile not in (1, 2):
        raise Foul("There are only two piles", "Choose one of them")
    return replace(state, piles=(), player=state.turn, waiting=state.piles[2 - pile]).holding(state.piles[pile - 1])


def _kraken(state: State, ship: str, position: int) -> State:
    victim = other(state.turn)
    crew = state.crew(victim, ship)
    if not 1 <= position <= len(crew):
        raise Foul(f"{state.name(victim)} has no such card at {ship}")
    return state.with_crew(victim, ship, crew[: position - 1] + crew[position:])


def _turned(state: State, move: Tortuga) -> dict[str, Pile]:
    """What each of the player's parrots shows after a Tortuga. What the move says was turned up stands."""
    shown = {}
    for ship in SHIPS:
        parrots = [mate.card for mate in state.crew(state.turn, ship) if not mate.up]
        shown[ship] = dict(move.turned).get(ship, tuple(card if card in PIRATES else PARROT for card in parrots))
        if len(shown[ship]) != len(parrots):
            raise Foul(f"Parrots at {ship}: {len(parrots)}, not {len(shown[ship])}")
    return shown


def _tortuga(state: State, move: Tortuga) -> State:
    seat = state.turn
    hidden = [entry for entry in state.hidden if entry.seat != seat]
    for ship, shown in _turned(state, move).items():
        faces, crew = iter(shown), []
        for mate in state.crew(seat, ship):
            if not mate.up and (face := next(faces)) != PARROT:
                mate = replace(mate, card=face, up=True, guessed=False)
            elif not mate.up:
                # One that was guessed to be a pirate has proved to be a special, and nobody has seen which.
                mate = replace(mate, card=PARROT if mate.card in PIRATES else mate.card, guessed=False)
                hidden.append(Hidden(seat, mate.round, mate.card))
            crew.append(mate)
        state = state.with_crew(seat, ship, tuple(crew))
    return replace(state, hidden=tuple(hidden))


def _withdrawing(state: State, old: Pile, new: Pile) -> State:
    return replace(state, corrections=(state.corrections[0] + old, state.corrections[1] + new))


def _correct(state: State, move: CorrectCrew) -> State:
    seat = move.seat
    old = list(state.crew(seat, move.ship))
    parrots = tuple(sorted({card for mate in old if not mate.up for card in (mate.card, *mate.or_else)}))
    state = state.with_crew(seat, move.ship, ())
    for face in move.crew:
        if kept := next((mate for mate in old if mate.face == face), None):
            old.remove(kept)
            state = state.with_crew(seat, move.ship, (*state.crew(seat, move.ship), kept))
        else:
            state = state.joined_by(seat, move.ship, face, up=face != PARROT, guessed=face == PARROT)
    if all(mate.up for mate in old):
        return state
    # A correction does not say which parrot it took off, so each that is left may be any of those that lay there.
    crew = (mate if mate.up else replace(mate, guessed=True, or_else=parrots) for mate in state.crew(seat, move.ship))
    return state.with_crew(seat, move.ship, tuple(crew))
