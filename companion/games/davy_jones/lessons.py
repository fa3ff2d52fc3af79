"""Davy Jones for a table that has never played."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.lesson import Lesson, Page
from companion.engine.record import Choice

KINDS = "Do one of these: buy, discard, trade or kill. Keep your hand hidden."
BUY = "Buy: take a face-up card. Lay one of yours, as high or higher, in its place."
DISCARD = "Discard: lay a card on the pile, and draw one. The box calls it."
TRADE = (
    "Trade: to swap with a player, lay a card in the show area and press Trade.",
    "Your trade partner offers, face down, all their cards of equal or lower worth.",
    "Swap yours for one of those, blind, and press Done. No offer? Your turn goes on.",
)
# The printed card has no room for all three.
TRADE_IN_SHORT = (
    "Trade: lay a card in the show area, press Trade, and swap it blind for one of a player's equal or lower cards."
)
KILL = "Kill: lay spades worth 11 or more in the show area, and press Kill."
MOVES = (BUY, DISCARD, *TRADE, KILL)
AT_ANY_TIME = (
    "Joker: a hunter who draws it dies. Press Back and pick Joker death.",
    "Davy Jones does not die of the Joker. He keeps quiet, and plays on.",
    "Hearts: once his add up to 20, Davy presses Back and picks 20 hearts.",
)
UNCALLED = "If a buy is not called, press Trade. For a discard, press Discard."


def _aim(ace: str) -> tuple[Page, Page, Page]:
    return (
        ("A traitor aboard", "One of you is secretly Davy Jones. The rest of you are hunters."),
        ("Davy Jones wins", f"by holding 20 or more in hearts, or if all hunters die. {ace}"),
        ("The hunters win", "by killing him with spades worth 11 or more. A wrong guess kills a friend."),
    )


def _lesson(options: Mapping[str, Choice]) -> Lesson:
    ace = f"An ace is worth {options['ace']}."
    worth = f"Each card is worth its number. {ace}"
    jokers = "a Joker, and the court cards as roles" if options["roles"] == "cards" else "and one Joker"
    aim = f"Aim: Davy Jones collects 20 in hearts. The hunters find him and kill him. {ace}"
    return Lesson(
        aim=_aim(ace),
        needs=f"the aces to tens of one pack, {jokers}. {ace}",
        tips={"turn": (KINDS, worth, *MOVES, *AT_ANY_TIME, UNCALLED)},
        reminder=(aim, KINDS, BUY, DISCARD, TRADE_IN_SHORT, KILL, *AT_ANY_TIME),
    )


LESSON = _lesson
