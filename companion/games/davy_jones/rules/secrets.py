"""Which moves show a role, and what an undo leaves of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from companion.games.davy_jones.rules.moves import Claim, JokerDeath, Kill, Move, Peek, Redeal, Reveal
from companion.games.davy_jones.rules.state import HUNTER

# The table may play on after one mistaken reveal. Any more, and undo would be a way to try each seat for nothing.
MOST_UNPAID = 1


def reveals(move: Move) -> bool:
    return _shown(move) is not None


def is_notice(move: Move) -> bool:
    return isinstance(move, Peek | Reveal | Redeal)


def remains(kept: Sequence[Move], lost: Sequence[Move]) -> list[Move]:
    """What is known cannot be unknown: each role that was shown stays public, and each new deal stands."""
    facts: list[Move] = []
    revived: list[Reveal] = []
    left_out: list[Reveal] = []  # hunters who were dead at a new deal, and so are hunters still
    for move in lost:
        if isinstance(move, Redeal):
            facts.append(move)
            left_out = list(revived) if move.done else []
        elif fact := _shown(move):
            facts.append(fact)
            if fact.role == HUNTER and isinstance(move, Kill | JokerDeath):
                revived.append(fact)
    facts += left_out
    fishing = not all(map(is_notice, filter(reveals, lost))) and len(_unpaid([*kept, *facts])) > MOST_UNPAID
    return [*facts, Redeal()] if fishing else facts


def _unpaid(moves: Iterable[Move]) -> set[int]:
    """The seats whose present role is public only by a move that was undone."""
    known: set[int] = set()
    paid: set[int] = set()
    for move in moves:
        if isinstance(move, Redeal):
            known, paid = set(), set()
        elif fact := _shown(move):
            (known if is_notice(move) else paid).add(fact.seat)
    return known - paid


def _shown(move: Move) -> Reveal | None:
    match move:
        case Kill(victim=seat, role=str(role)) | JokerDeath(seat, role=str(role)) | Claim(seat, role=str(role)):
            return Reveal(seat, role)
        case Reveal():
            return move
    return None
