"""The moves, and their lines in a record. Whatever cannot be read as one is Malformed; the rules judge the rest."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any, TypeAlias

from companion.engine.record import Line, check_keys
from companion.errors import Malformed
from companion.games.jolly_roger.rules.cards import CARDS, CHEST, KRAKEN, PARROT, SHIPS, TORTUGA
from companion.games.jolly_roger.rules.state import Pile


@dataclass(frozen=True)
class Split:
    """The divider offers two piles."""

    seat: int
    piles: tuple[Pile, ...]


@dataclass(frozen=True)
class Choose:
    """The taker takes pile 1 or 2."""

    seat: int
    pile: int


@dataclass(frozen=True)
class Enlist:
    """A card joins a crew, face up."""

    seat: int
    card: str
    ship: str


@dataclass(frozen=True)
class Parrot:
    """A card joins a crew, face down."""

    seat: int
    card: str
    ship: str
    guessed: bool = False  # it may really be another of the cards laid face down in this turn


@dataclass(frozen=True)
class Plunder:
    """A card goes into the chest."""

    seat: int
    card: str


@dataclass(frozen=True)
class Kraken:
    """A kraken takes a card from one of the other player's crews, or with no ship is spent for nothing."""

    seat: int
    ship: str | None = None
    position: int | None = None


@dataclass(frozen=True)
class Tortuga:
    """A Tortuga turns the player's parrots."""

    seat: int
    turned: tuple[tuple[str, Pile], ...] = ()  # ships, each with the faces that its parrots show afterwards


@dataclass(frozen=True)
class Skip:
    """The rest of a pile is not played, or before the choice the whole round."""

    seat: int


@dataclass(frozen=True)
class CorrectCrew:
    """What is really in a crew."""

    seat: int
    ship: str
    crew: Pile


@dataclass(frozen=True)
class CorrectChest:
    """What is really in a chest."""

    seat: int
    chest: Pile


Play: TypeAlias = Enlist | Parrot | Plunder | Kraken | Tortuga
Move: TypeAlias = Split | Choose | Play | Skip | CorrectCrew | CorrectChest

KINDS: dict[type[Move], str] = {
    Split: "split",
    Choose: "choose",
    Enlist: "crew",
    Parrot: "parrot",
    Plunder: "plunder",
    Kraken: "kraken",
    Tortuga: "tortuga",
    Skip: "skip",
    CorrectCrew: "correct",
    CorrectChest: "correct",
}


def read(line: Line) -> Move:
    name = str(line.get("move")).lower()
    if not (kinds := [kind for kind, its in KINDS.items() if its == name]):
        raise Malformed(f"has {line.get('move')!r:.30}, which is no move of Jolly & Roger")
    kind = kinds[-1 if "chest" in line else 0]
    check_keys(line, ["move", *(key.name for key in fields(kind))])
    # A kraken's prey needs both of its keys.
    whole = kind is Kraken and (line.get("ship"), line.get("position")) != (None, None)
    given = [key.name for key in fields(kind) if whole or key.default is MISSING or line.get(key.name) is not None]
    return kind(**{key: _READERS[key](line.get(key), key) for key in given})


def write(move: Move) -> Line:
    given = {key.name: value for key in fields(move) if (value := getattr(move, key.name)) != key.default}
    plain = {key: dict(_lists(value)) if key == "turned" else _lists(value) for key, value in given.items()}
    return {"move": KINDS[type(move)], **plain}


def correction(seat: int, spot: str, cards: Pile) -> CorrectCrew | CorrectChest:
    return CorrectChest(seat, cards) if spot == CHEST else CorrectCrew(seat, spot, cards)


def played_card(move: Move) -> str | None:
    if isinstance(move, Enlist | Parrot | Plunder):
        return move.card
    return {Kraken: KRAKEN, Tortuga: TORTUGA}.get(type(move))


def _lists(value: Any) -> Any:
    return list(map(_lists, value)) if isinstance(value, tuple) else value


def _number(value: object, key: str) -> int:
    if type(value) is not int:
        raise Malformed(f'needs a whole number as its "{key}"')
    return value


def _flag(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise Malformed(f'has a "{key}" that is neither true nor false')
    return value


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise Malformed(f'needs {"lists" if key == "piles" else "a list"} of cards as its "{key}"')
    return list(value)


def _cards(value: object, key: str) -> Pile:
    return tuple(_card(card, key) for card in _list(value, key))


def _card(value: object, key: str) -> str:
    if value is None:
        raise Malformed(f'names no card in its "{key}"')
    faces = (*CARDS, PARROT) if key in ("crew", "turned") else CARDS
    if isinstance(value, str) and value.upper() in faces:
        return value.upper()
    raise Malformed(f"has {value!r:.30}, which is no card of Jolly & Roger")


def _ship(value: object, key: str) -> str:
    if isinstance(value, str) and value.lower() in SHIPS:
        return value.lower()
    raise Malformed(f'needs red, blue, yellow or green as its "{key}"')


def _turned(value: object, key: str) -> tuple[tuple[str, Pile], ...]:
    if not isinstance(value, Mapping):
        raise Malformed(f'needs a list of cards for each ship as its "{key}"')
    return tuple((_ship(ship, "ship"), _cards(faces, key)) for ship, faces in value.items())


_READERS: dict[str, Callable[[object, str], Any]] = {
    **dict.fromkeys(("seat", "pile", "position"), _number),
    **dict.fromkeys(("crew", "chest"), _cards),
    "piles": lambda value, key: tuple(_cards(pile, key) for pile in _list(value, key)),
    "card": _card,
    "ship": _ship,
    "guessed": _flag,
    "turned": _turned,
}
