"""A game's rules in our own words, as plain text for the printed sheet and the phone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from companion.engine.game import Game
from companion.engine.record import Choice, HouseRule

Section: TypeAlias = tuple[str, list[str]]  # a heading, and its paragraphs

IF_THE_BOX_OBJECTS = (
    "If the box objects, it names the rule. Retry looks again, Fix corrects what it read, and Allow lets the table "
    "overrule it. Undo is in the menu, under Back."
)


@dataclass(frozen=True)
class Rulebook:
    """How a game is played. Its `rulebook` part has one, named RULEBOOK."""

    sections: Callable[[Mapping[str, Choice]], list[Section]]  # given the choice for every house rule
    house_rules: Mapping[str, Mapping[Choice, str]] = field(default_factory=dict)  # a sentence for each choice
    credit: str = ""
    # The house rules that the other choices leave with nothing to decide.
    moot: Callable[[Mapping[str, Choice]], tuple[str, ...]] = lambda options: ()


def rulebook_of(game: Game[Any, Any]) -> Rulebook | None:
    part = game.part("rulebook")
    return part.RULEBOOK if part else None


def sections(game: Game[Any, Any], options: Mapping[str, Choice]) -> list[Section]:
    """The rules, worded for these house rules. One left out takes its default."""
    book = rulebook_of(game) or Rulebook(lambda chosen: [("The rules", [f"{game.title} has no rule book."])])
    chosen = game.with_defaults(options)
    moot = book.moot(chosen)
    in_force = [_house_rule(book, rule, chosen[rule.key]) for rule in game.house_rules if rule.key not in moot]
    closing = ("House rules in force", in_force), ("Credit", [book.credit] if book.credit else [])
    return [*book.sections(chosen), *(section for section in closing if section[1])]


def _house_rule(book: Rulebook, rule: HouseRule, choice: Choice) -> str:
    """A rule that has no sentence in the book is worded as on the OLED."""
    words = book.house_rules.get(rule.key, {}).get(choice, f"{rule.label}: {rule.choices[choice]}")
    return f"{words}." if choice == rule.default else f"{words} (not the usual rule)."
