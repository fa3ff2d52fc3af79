"""A record's lines as typed moves. Whatever cannot be read as one is Malformed; the rules judge the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from companion.engine.record import Line
from companion.errors import Malformed
from companion.games.jolly_roger.rules.cards import CARDS, PARROT, SHIPS
from companion.games.jolly_roger.rules.state import Pile


@dataclass(frozen=True)
class Split:
    piles: tuple[Pile, ...]


@dataclass(frozen=True)
class Choose:
    pile: int


@dataclass(frozen=True)
class Crew:
    card: str
    ship: str


@dataclass(frozen=True)
class Parrot:
    card: str
    ship: str
    guessed: bool


@dataclass(frozen=True)
class Plunder:
    card: str


@dataclass(frozen=True)
class Kraken:
    ship: str | None = None
    position: int = 0


@dataclass(frozen=True)
class Tortuga:
    turned: Mapping[str, Pile]  # by ship, the face that each parrot there shows afterwards


@dataclass(frozen=True)
class Skip:
    pass


@dataclass(frozen=True)
class Correct:
    ship: str | None  # None for the chest
    cards: Pile


Move: TypeAlias = Split | Choose | Crew | Parrot | Plunder | Kraken | Tortuga | Skip | Correct


def read(line: Line) -> tuple[int, Move]:
    """The seat and its move."""
    move = _move(line)
    return _number(line, "seat"), move


def correction(seat: int, ship: str | None, cards: Sequence[str]) -> Line:
    """The line that says what is really in a crew, or with no ship in the chest."""
    return {"move": "correct", "seat": seat} | ({"ship": ship, "crew": list(cards)} if ship else {"chest": list(cards)})


def flag(line: Line, key: str) -> bool:
    value = line.get(key, False)
    if not isinstance(value, bool):
        raise Malformed(f'has a "{key}" that is neither true nor false')
    return value


def _move(line: Line) -> Move:
    match line.get("move"):
        case "split":
            return Split(tuple(_cards(pile, "piles") for pile in _list(line.get("piles"), "piles")))
        case "choose":
            return Choose(_number(line, "pile"))
        case "crew":
            return Crew(_card(line.get("card"), "card"), _ship(line.get("ship")))
        case "parrot":
            return Parrot(_card(line.get("card"), "card"), _ship(line.get("ship")), flag(line, "guessed"))
        case "plunder":
            return Plunder(_card(line.get("card"), "card"))
        case "kraken" if line.get("ship") is None and line.get("position") is None:
            return Kraken()
        case "kraken":
            return Kraken(_ship(line.get("ship")), _number(line, "position"))
        case "tortuga":
            return Tortuga(_turned(line.get("turned", {})))
        case "skip":
            return Skip()
        case "correct" if "chest" in line:
            return Correct(None, _cards(line["chest"], "chest"))
        case "correct":
            return Correct(_ship(line.get("ship")), _cards(line.get("crew"), "crew", backs=True))
    raise Malformed(f"has {_quoted(line.get('move'))}, which is no move of Jolly & Roger")


def _number(line: Line, key: str) -> int:
    value = line.get(key)
    if not isinstance(value, int) or isinstance(value, bool):
        raise Malformed(f'needs a whole number as its "{key}"')
    return value


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise Malformed(f'needs {"lists" if key == "piles" else "a list"} of cards as its "{key}"')
    return list(value)


def _cards(value: object, key: str, *, backs: bool = False) -> Pile:
    return tuple(_card(card, key, backs=backs) for card in _list(value, key))


def _card(value: object, key: str, *, backs: bool = False) -> str:
    if value is None:
        raise Malformed(f'names no card in its "{key}"')
    if isinstance(value, str) and (value.upper() in CARDS or (backs and value.upper() == PARROT)):
        return value.upper()
    raise Malformed(f"has {_quoted(value)}, which is no card of Jolly & Roger")


def _ship(value: object) -> str:
    if isinstance(value, str) and value.lower() in SHIPS:
        return value.lower()
    raise Malformed('needs red, blue, yellow or green as its "ship"')


def _turned(value: object) -> dict[str, Pile]:
    if not isinstance(value, Mapping):
        raise Malformed('needs a list of cards for each ship as its "turned"')
    return {_ship(ship): _cards(faces, "turned", backs=True) for ship, faces in value.items()}


def _quoted(value: object) -> str:
    return f"{value!r:.30}"
