"""Jolly & Roger for a table that has never played."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.lesson import Lesson
from companion.engine.record import Choice

ROUNDS = ("Split and choose", "In each of 8 rounds, one splits 5 cards in two. The other picks a pile first.")
BATTLES = ("Fight for ships", "Your cards become crews. At each ship, whoever has the stronger is captain.")
SPLIT = "Split: turn up 5 cards and push them into two piles. Your rival picks first."
CHOOSE = "Choose: press Take A or Take B. Your rival gets the other pile."
KINDS = "Play each card as crew, parrot or plunder."
PLAYS = (
    "Crew: lay a card face up on your side of the ship of its colour. It counts its number.",
    "Parrot: lay any card face down on your side of any ship. It counts 1.",
    "Plunder: as captain of a ship, lay a card of its colour on your chest, to score its number.",
)
CAPTAIN = "Captain: at each ship, the player with the stronger crew. On a tie, nobody."
UNCALLED = "If your split or your pile is not called, press OK."


def _lesson(options: Mapping[str, Choice]) -> Lesson:
    score = "Score the cards that you plunder" + (
        ", and the ships that you hold at the end." if options["ships_score"] else "."
    )
    specials = _specials(options) if options["specials"] else ()
    pack = "all 50 cards, and put 10" if specials else "the 43 pirates, and put 3"
    return Lesson(
        aim=(ROUNDS, BATTLES, ("The richer wins", score)),
        needs=f"the ships, chests and captains. Shuffle {pack} away unseen.",
        tips={"split": (SPLIT, UNCALLED), "choose": (CHOOSE,), "play": (KINDS, *PLAYS, *specials, UNCALLED)},
        reminder=(score, SPLIT, CHOOSE, *PLAYS, CAPTAIN, *specials),
    )


def _specials(options: Mapping[str, Choice]) -> tuple[str, ...]:
    prey = {"any": "any card", "last": "the last card"}[str(options["kraken"])]
    return (
        "Skeleton: lay it face up on your side of any ship. It counts 3.",
        f"Kraken: it removes {prey} of a rival crew, but never a face-up skeleton.",
        "Tortuga: it turns your parrots face up, but not special cards.",
    )


LESSON = _lesson
