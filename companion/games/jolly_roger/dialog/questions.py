"""Puts a doubt to the players, and adds their answer to the hearing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from companion.engine.record import Entry
from companion.games.jolly_roger.dialog import screens
from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, PARROT, PIRATES, abbreviated, spoken
from companion.games.jolly_roger.rules.moves import Move, Split
from companion.games.jolly_roger.rules.state import Pile, State
from companion.games.jolly_roger.tracking import turn
from companion.games.jolly_roger.tracking.claims import UNFINISHED, UNNAMED, Statement
from companion.games.jolly_roger.tracking.split import BY_A_HAND
from companion.games.jolly_roger.tracking.turn import Hearing
from companion.inference.chooser import Ask, Refuse
from companion.ui.flow import Back, Flow, Retry
from companion.ui.screen import Option
from companion.ui.widgets import ALLOW, RETRY, ask, choose, confirm, refuse

NONE = Option("none", "None of these")


class Fix(Exception):
    """The players want to key the move in."""


def allowed(objection: Flow[str]) -> Flow[None]:
    """Returns only if the table overrules the box."""
    if (answer := (yield from objection)) != ALLOW:
        raise Retry if answer == RETRY else Fix


def about_the_split(verdict: Refuse[Entry[Move]] | Ask[Entry[Move]]) -> Flow[tuple[Entry[Move], ...]]:
    """The split, if the table allows it. A doubt names no card, since one may be in somebody's hand."""
    splits = [cast(Split, entry.move) for entry in (verdict.best.moves if verdict.best else ())]
    by_a_hand = cast(int, verdict.best.facts.get(BY_A_HAND, 0)) if verdict.best else 0
    doubt = screens.split_in_doubt(by_a_hand or sum(len(pile) for it in splits for pile in it.piles), bool(by_a_hand))
    yield from allowed(refuse(verdict.foul) if isinstance(verdict, Refuse) else ask(doubt))
    return (Entry(splits[0], allowed=True),)


def about_a_turn(doubt: Ask[Entry[Move]], state: State, hearing: Hearing) -> Flow[Hearing]:
    if doubt.topic == turn.PILE:
        pile = next(it for it in cast(Sequence[Pile], doubt.answers) if it != state.hand)
        words = f"Did {state.name(state.turn)} take", screens.cards(pile)
        other = yield from confirm("The other pile?", *words, doubt=True, id="other-pile", about=pile)
        return hearing._replace(pile=pile if other else state.hand)
    if doubt.topic == turn.CLAIMS:
        return (yield from _claims(cast(Sequence[frozenset[Statement]], doubt.answers), state, hearing))
    raise Retry if (yield from ask(screens.LOST)) == RETRY else Fix


def _claims(accounts: Sequence[frozenset[Statement]], state: State, hearing: Hearing) -> Flow[Hearing]:
    """List the most telling claim of each account, the likeliest account's first."""
    disputed = frozenset.union(*accounts) - frozenset.intersection(*accounts)
    rarity = {claim: sum(claim in account for account in accounts) for claim in disputed}
    ranked = (sorted(account & disputed, key=lambda claim: (rarity[claim], claim)) for account in accounts)
    claims = list(dict.fromkeys(claim for account in ranked for claim in account[:1]))
    items = [Option("/".join(map(str, claim)), _wording(claim)) for claim in claims]
    about: tuple[str | int, ...] = (state.round, state.turn, *(item.id for item in items))
    if len(claims) == 1 and claims != [UNFINISHED]:
        right = yield from confirm(f"{state.name(state.turn)}: right?", *items, doubt=True, id="claim", about=about)
        index = 0 if right else 1
    else:
        index = yield from choose(_title(claims), [*items, NONE], doubt=True, id="claims", about=about)
    if index == len(claims):
        return hearing._replace(false=hearing.false | {*claims})
    if claims[index] == UNFINISHED:
        raise Back
    return hearing._replace(true=hearing.true | {claims[index]})


def _title(claims: Sequence[Statement]) -> str:
    cards = {KRAKEN if claim.kind == "prey" else claim.face for claim in claims} - {PARROT, ""}
    if len(cards) != 1 or UNNAMED in cards:
        return "Which is true?"
    (card,) = cards
    return f"Where is {card} now?" if card in PIRATES else screens.WHAT_OF.format(spoken(card))


def _wording(claim: Statement) -> str:
    kind, face, spot, number = claim
    if face == UNNAMED:
        return f"A new card at {spot}"
    card = abbreviated(face)
    cards = f"{card}×{number}" if number > 1 else card
    count = f"{screens.INTO_THE_CHEST if spot == CHEST else screens.FACE_UP_AT.format(spot)}: {cards}"
    return {
        "count": f"{screens.PARROT_AT.format(spot)} ×{number}" if face == PARROT else count,
        "prey": screens.prey(spot, number, face),
        "spent": screens.SPENT if face == KRAKEN else screens.TURN_THE_PARROTS,
        "astray": f"{card} on the far side",
        "flipped": f"{card} was turned over",
        "unplayed": "Not played yet",
        "out of turn": "Both have played",
    }[kind]
