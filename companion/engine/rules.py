"""The pure half of a game: all that judging a record needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic

from companion.engine.recap import Moment, Recap
from companion.engine.record import Choice, Header, HouseRule, Line, Move, Outcome, PublicTable, Table

USUAL_SIZE = 4  # players


@dataclass(frozen=True)
class Rules(Generic[Table, Move]):
    """A game's moves, and what each does to its table. Both are the game's own frozen types."""

    name: str
    title: str
    seats: range
    house_rules: tuple[HouseRule, ...]
    read: Callable[[Line], Move]  # raises Malformed; sees "move" in lower case, and no undo, "allowed" or "joined"
    write: Callable[[Move], Line]
    start: Callable[[Header], Table]  # raises Malformed or Foul
    apply: Callable[[Table, Move, bool], Table]  # raises Foul; a move that the table allowed need only be possible
    outcome: Callable[[Table], Outcome]
    moves: Callable[[Table], Iterable[Move]]  # those that are legal for all that the referee knows; none once over
    public: Callable[[Table], PublicTable]
    describe: Callable[[Table, Move], str]  # a sentence for a move, given the table before it
    _: KW_ONLY
    deal_keys: tuple[str, ...] = ()  # the game's own keys in a record's header
    recap: Callable[[Sequence[Moment[Table, Move]]], Recap] = lambda moments: Recap()  # asked only once it is over
    # The rest is for a game with secrets. A move that reveals one stays in the story when it is undone.
    reveals: Callable[[Move], bool] = lambda move: False
    # Whether a step that leaves this table has written a secret, so that no phone gets the record until the end.
    seals: Callable[[Table], bool] = lambda table: False
    # A notice only tells the table that a secret was seen or changed, so there is nothing in it to undo.
    is_notice: Callable[[Move], bool] = lambda move: False
    # The notices that follow an undo, so that the table stays true; given the moves that stand and those undone.
    remains: Callable[[Sequence[Move], Sequence[Move]], Sequence[Move]] = lambda kept, lost: ()

    def with_defaults(self, options: Mapping[str, Choice]) -> dict[str, Choice]:
        """Every house rule: as given, or else at its default."""
        return {rule.key: options.get(rule.key, rule.default) for rule in self.house_rules}

    def nearest_size(self, wanted: int = USUAL_SIZE) -> int:
        """Of the numbers of players that it is for."""
        return min(self.seats, key=lambda size: abs(size - wanted))
