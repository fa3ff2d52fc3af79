"""Davy Jones's share of the pages. Its cards are ordinary ones, which the pages draw unaided."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from companion.games.davy_jones.rules.cards import suit_of
from companion.games.davy_jones.rules.judge import TO_KILL
from companion.games.davy_jones.rules.moves import Kill, Move, Peek
from companion.games.davy_jones.rules.state import State
from companion.ui.events import Key
from companion.web.part import LIST_KEYS, Advice, DemoPart, Pages

if TYPE_CHECKING:
    from companion.simulator.stage import Stage
    from companion.ui.screen import Screen

REVEAL = "reveal"  # the screen before any role is made public; it is about that seat, the mover and the cards
PEEK = "peek"  # the table menu's entry


def _dress(stage: Stage) -> None:
    """Clear of where the crew lays its cards."""
    from companion.simulator.props import Coins, Glass  # the phone view must not load the simulator

    stage.lay(Glass(), 46, 350)
    stage.lay(Coins(5), 676, 366)


def _objection(screen: Screen, table: State, visitor: int, laid: Collection[str]) -> str:
    """The box believes any cards that are keyed in. The crew looks at the table before it lets a role be revealed."""
    if screen.id != REVEAL or screen.about[0] in (visitor, *table.roles):
        return ""
    _, mover, *cards = screen.about
    if mover != visitor:
        return "Nobody declares for another player. Press Back, and choose your own name."
    if table.worth(*(card for card in laid if suit_of(card) == "S")) < TO_KILL or not {*cards} <= {*laid}:
        return f"The crew reveals a role only for {TO_KILL} in spades, thrown on the table. Press Back."
    return ""


def _fate(table: State, moves: Sequence[Move], visitor: int) -> str:
    """The crew owns up to a visitor's Joker for them, so they may never have seen it."""
    for move in moves:
        if isinstance(move, Kill) and move.victim == visitor:
            return f"{table.name(move.seat)} threw spades at you."
    return "You drew the Joker, which kills a hunter."


PAGES = Pages(
    # The pack has each card once, so one that lies face up is in nobody's hand.
    outlined=lambda table: {card for row in table.rows for card in row.cards},
    demo=DemoPart(
        dress=_dress,
        dare="Or try to cheat: buy a high card with a low one, or kill with too few spades.",
        advice={
            REVEAL: Advice("Hold OK for a second, or press Back to think again.", (Key.OK,)),
            **dict.fromkeys(("whose-hearts", "whose-joker"), Advice("Choose your own name, then press OK.", LIST_KEYS)),
            "offer-redeal": Advice("Choose whether all get new roles.", (Key.A, Key.C)),
            "must-redeal": Advice("Press OK, and all get new roles.", (Key.OK,)),
            "turn-doubt": Advice(
                "The box will not call that. Press Trade or Discard to have it judged.", (Key.A, Key.B)
            ),
        },
        peek=lambda options: PEEK if options["roles"] == "box" else "",
        is_peek=lambda move: isinstance(move, Peek),
        is_out=lambda table, seat: seat in table.dead,
        fate=_fate,
        objection=_objection,
    ),
)
