"""What the players really did, as they remember it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.games.jolly_roger.players.board import Board, Card
from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, PARROT, SHIPS, other
from companion.games.jolly_roger.rules.moves import Enlist, Kraken, Play, Plunder, Tortuga
from companion.games.jolly_roger.rules.state import Pile, State

Due = tuple[str | int, ...]  # the phase, the round and the seat


def due(state: State) -> Due:
    return state.phase, state.round, state.turn


@dataclass(frozen=True)
class Played:
    """One card of a turn."""

    play: Play
    card: Card
    prey: tuple[str, int] | None = None  # its face, and its position before the turn


@dataclass
class Go:
    """A split, a choice or a turn."""

    before: State
    crews: dict[tuple[int, str], list[Card]]  # as they were before it
    piles: Sequence[Pile] = ()  # both of a split, or else the one that was taken
    played: list[Played] = field(default_factory=list)
    faces: dict[str, Pile] = field(default_factory=dict)  # the player's crews, as the turn left them
    loot: Pile = ()  # and what it added to the chest
    foul: str = ""  # its kind, until it is put right
    wrong_key: bool = False  # the other pile's key was pressed
    after: State | None = None

    @classmethod
    def at(cls, state: State, board: Board) -> Go:
        return cls(state, {berth: list(crew) for berth, crew in board.crews.items()})

    def look_at(self, board: Board) -> None:
        """Remember how the turn has left the table."""
        seat = self.before.turn
        self.faces = {ship: tuple(card.face for card in board.crews[seat, ship]) for ship in SHIPS}
        self.loot = tuple(it.card.name for it in self.played if isinstance(it.play, Plunder))

    def is_true(self, claim: str, exactly: bool = True) -> bool:
        """Of a claim's id. Not `exactly`, one twin is as good as another for a kraken's prey."""
        kind, face, spot, number = claim.split("/")
        plays = [it.play for it in self.played]
        match kind:
            case "count" if spot == CHEST:
                return self.loot.count(face) == int(number)
            case "count":
                named = (it if it in (PARROT, *self.before.dealt) else "?" for it in self.faces.get(spot, ()))
                return Counter(named)[face] == int(number)
            case "prey":
                prey = [it.prey for it in self.played if it.prey and getattr(it.play, "ship", None) == spot]
                return any(its == face and (int(number) in (0, at) or not exactly) for its, at in prey)
            case "spent":
                return (Kraken if face == KRAKEN else Tortuga)(self.before.turn) in plays
            case "astray":
                return Enlist(other(self.before.turn), face, spot) in plays
            case "flipped":
                return "turned without" in self.foul
            case "out of turn":
                return "out of turn" in self.foul
        return len(plays) < len(self.before.hand)
