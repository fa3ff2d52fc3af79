"""The cards of a game, as the box asks for them in a lesson."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Teachable:
    """What a table may teach the box of a game. Its `teachable` part has one, named TEACHABLE."""

    kind: Literal["cards", "tags"]  # the looks that the taught faces answer
    back: str  # the name of a card's back, which is taught first and then heads every row
    rows: Mapping[str, tuple[str, ...]]  # the faces of each row, by its title
    words: Callable[[str], str]  # a face's name, for people
    extras: tuple[str, ...] = ()  # those that few games need, which are taught one at a time
    optional: Mapping[str, str] = field(default_factory=dict)  # the house rule that alone needs a row, by its title

    def unneeded(self, house_rules: Mapping[str, object]) -> set[str]:
        """The titles of the rows that a game can do without."""
        return {title for title, rule in self.optional.items() if not house_rules.get(rule)}
