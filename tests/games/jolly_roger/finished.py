"""Finished games, with no box."""

from companion.engine.history import History
from companion.games.jolly_roger import GAME
from tests.evenings import header_of


def played(*lines, **options):
    """The rounds that are left are skipped."""
    history = History(GAME, header_of("jolly-roger", **options))
    for line in lines:
        history.follow({"seat": history.table.turn, **line})
    while not history.outcome.over:
        history.follow({"move": "skip", "seat": history.table.turn})
    return history


def crew(card, ship):
    return {"move": "crew", "card": card, "ship": ship}


TWO_ROUNDS = (
    *({"move": "split", "piles": [["R2", "R1"], ["G1", "G2", "G3"]]}, {"move": "choose", "pile": 1}),
    *(crew("R2", "red"), {"move": "plunder", "card": "R1"}),
    *(crew("G1", "green"), {"move": "plunder", "card": "G2"}, {"move": "plunder", "card": "G3"}),
    *({"move": "split", "piles": [["R3"], ["B1", "B2", "B3", "B4"]]}, {"move": "choose", "pile": 1}),
    *(crew("R3", "red"), crew("B1", "blue"), crew("B2", "blue"), crew("B3", "blue"), {"move": "plunder", "card": "B4"}),
)
