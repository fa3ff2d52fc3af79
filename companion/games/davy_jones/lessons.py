"""Davy Jones for a table that has never played."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.lesson import Lesson, Page
from companion.engine.record import Choice

KINDS = "Do one of these: buy, discard, trade or kill. Keep your hand hidden."
BUY = "Buy: take a face-up card. Lay one of yours, as high or higher, in its place."
DISCARD = "Discard: lay a card on the pile, then draw one in secret."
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
WRONG_GUESS = "A wrong guess kills a friend."
DRAWN = "Joker: a hunter who draws it dies. Press Back and pick Joker death."
SPARED = "Davy Jones does not die of the Joker. He keeps quiet, and plays on."
HEARTS = "Hearts: with 20 in his hand, Davy presses Back and picks 20 hearts."
NOT_FOR_SALE = "The Joker is never bought, paid or traded."
UNCALLED = "If the box does not see your move, press Trade for a buy, or Discard."


def _aim(ace: str) -> tuple[Page, Page, Page]:
    return (
        ("A traitor aboard", "One is secretly Davy Jones. The rest are hunters, who die if they draw the Joker."),
        ("Davy Jones wins", f"by holding 20 or more in hearts, or if all hunters die. {ace}"),
        ("The hunters win", f"by killing him with spades worth 11 or more. {WRONG_GUESS}"),
    )


def _lesson(options: Mapping[str, Choice]) -> Lesson:
    ace = f"An ace is worth {options['ace']}."
    worth = f"Each card is worth its number. {ace}"
    jokers = "a Joker, and the court cards as roles" if options["roles"] == "cards" else "and one Joker"
    aim = f"Aim: Davy Jones wins with 20 in hearts, or if all hunters die. They win by killing him. {ace}"
    return Lesson(
        aim=_aim(ace),
        needs=f"the aces to tens of one pack, {jokers}. {ace}",
        tips={"turn": (KINDS, worth, BUY, DISCARD, UNCALLED, *TRADE, KILL, DRAWN, SPARED, HEARTS)},
        reminder=(
            aim,
            KINDS,
            BUY,
            DISCARD,
            TRADE_IN_SHORT,
            f"{KILL} {WRONG_GUESS}",
            DRAWN,
            f"{SPARED} {NOT_FOR_SALE}",
            HEARTS,
        ),
    )


LESSON = _lesson
