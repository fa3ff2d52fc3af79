"""Davy Jones for a table that has never played."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.lesson import Lesson
from companion.engine.record import Choice

AIM = (
    ("A traitor aboard", "One of you is secretly Davy Jones. The rest of you are hunters."),
    ("Davy Jones wins", "when he holds hearts worth 20 or more, or when all the hunters are dead."),
    ("The hunters win", "by killing him with spades worth 11 or more. A wrong guess kills a friend."),
)
KINDS = "Do one of these: buy, discard, trade or kill. Keep your hand hidden."
MOVES = (
    "Buy: take a face-up card. Lay one of yours, as high or higher, in its place.",
    "Discard: lay a card on the pile, and draw one. The box calls it.",
    "Trade: to swap with a player, lay a card in the show area and press Trade.",
    "Kill: lay spades worth 11 or more in the show area, and press Kill.",
)
AT_ANY_TIME = (
    "Joker: a hunter who draws it dies. Press Back and pick Joker death.",
    "Davy Jones does not die of the Joker. He keeps quiet, and plays on.",
    "Hearts: once his add up to 20, Davy presses Back and picks 20 hearts.",
)
UNCALLED = "If a buy is not called, press Trade. For a discard, press Discard."


def _lesson(options: Mapping[str, Choice]) -> Lesson:
    values = f"An ace is worth {options['ace']}."
    jokers = "a Joker, and the court cards as roles" if options["roles"] == "cards" else "and one Joker"
    aim = f"Aim: Davy Jones collects 20 in hearts. The hunters find him and kill him. {values}"
    return Lesson(
        aim=AIM,
        needs=f"the aces to tens of one pack, {jokers}. {values}",
        tips={"turn": (KINDS, *MOVES, *AT_ANY_TIME, UNCALLED)},
        reminder=(aim, KINDS, *MOVES, *AT_ANY_TIME),
    )


LESSON = _lesson
