"""What a game's folder offers to a table that has never played."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from companion.engine.game import Game
from companion.engine.record import Choice

OFFER, PAGE = "lesson-offer", "lesson"  # the ids of its screens
YOUR_TURN = "On your turn"  # the title over its tips

Page: TypeAlias = tuple[str, str]  # a title of at most 17 characters, and what follows it


@dataclass(frozen=True)
class Lesson:
    """A game as it is taught. Its `lessons` part has a function of the house rules that gives one, named LESSON."""

    aim: tuple[Page, Page, Page]
    needs: str  # what to fetch before the set-up
    # By the id of a screen on which the box waits for a move. The first names the kinds of move; the rest say how.
    tips: Mapping[str, tuple[str, ...]]
    reminder: tuple[str, ...]  # the paragraphs of each player's printed card

    @property
    def moves(self) -> tuple[str, ...]:
        """All of the tips, each once."""
        return tuple(dict.fromkeys(tip for tips in self.tips.values() for tip in tips))


def lesson_of(game: Game[Any, Any], options: Mapping[str, Choice]) -> Lesson | None:
    """For these house rules. One left out takes its default."""
    if (part := game.part("lessons")) is None:
        return None
    lesson: Callable[[Mapping[str, Choice]], Lesson] = part.LESSON
    return lesson(game.with_defaults(options))
