"""The screens that stand between presses: whose turn it is, the four battles, the captains and the score."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.engine.wording import counted
from companion.games.jolly_roger.rules.cards import SEATS, SHIPS, TREASURE, abbreviated, other, spoken
from companion.games.jolly_roger.rules.play import NOT_TWO_PILES, outcome
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, ROUNDS, State
from companion.games.jolly_roger.rules.telling import hides_the_hand, listed
from companion.ui.layout import lay_out
from companion.ui.screen import COLUMNS, Option, Screen
from companion.ui.widgets import ALLOW, FIX, RETRY

PILE_KEYS = (Option("pile-1", "Take A"), Option("pile-2", "Take B"), "")
READY, NO_TAGS, PLAYED = Option("ready", "Ready"), Option("no-tags", "No tags"), Option("played", "Played")
NO_SHIPS = Screen(
    "I see no ships", ("Clear their tags, and check the light",), (RETRY, FIX, ""), 0, tone="question", id="no-ships"
)
LOST = Screen(
    "I cannot follow this", ("Show every tag, or key the turn in",), (RETRY, FIX, ""), 0, tone="question", id="lost"
)
INTO_THE_CHEST, SPENT, TURN_THE_PARROTS = "Into the chest", "Spent for nothing", "Turn the parrots"
WHAT_OF, FACE_UP_AT, PARROT_AT = "What of {}?", "Face up at {}", "Parrot at {}"
CHECK_CAPTAINS = "Check all the captains"
# Four columns of four leave this much of a line for a name.
NAME_COLUMNS = 5
SMALL_TYPE_GAIN = 4  # columns
_HEADINGS = {"red": "Red", "blue": "Blu", "yellow": "Yel", "green": "Grn"}

Crews = Sequence[tuple[int, str]]  # each by its seat and its ship


def deck_order(specials: bool) -> str:
    return "Put 10 cards away" if specials else "Put 3 pirates away"


def set_the_table(players: Sequence[str], *problem: str, then: Sequence[str] = ()) -> Screen:
    chests = [f"Chest {seat}: {name}'s side" for seat, name in enumerate(players, 1)]
    lines = (*(problem or ["4 ships in a line"]), *chests, *then)
    screen = Screen("Set the table", lines, (READY, "", NO_TAGS), focus=0, id="set-table")
    return replace(screen, tone="question") if problem else screen


def waiting(state: State, unseen: Sequence[str], at_the_edge: Crews) -> Screen:
    lines = "I have yet to see", cards(unseen), *_push_in(state, at_the_edge)
    about: tuple[str | int, ...] = (state.round, state.turn, *unseen)
    return Screen(f"{state.name(state.turn)}: play on", lines, ("", "", PLAYED), focus=2, id="play-on", about=about)


def split_in_doubt(count: int, by_a_hand: bool) -> Screen:
    title = f"I see {count or 'no'} card{'s' * (count != 1)}"
    if by_a_hand:
        lines = "A hand is by them." if count == CARDS_A_ROUND else "A split is 5 cards.", "Lift your hands"
    elif count == CARDS_A_ROUND:
        title, lines = "I see no two groups", (f"{NOT_TWO_PILES}.", "Leave one wide gap between them")
    else:
        remedy = "Show every tag, clear of the crews, and lit" if count < CARDS_A_ROUND else "Take other cards away"
        lines = "A split is 5 cards.", remedy
    keys = RETRY, FIX, ALLOW if count and not by_a_hand else ""
    return Screen(title, lines, keys, 0, tone="question", id="split-doubt", about=(count,))


def turn_screen(state: State, before: State, at_the_edge: Crews = (), *, press: bool = True) -> Screen:
    """What to do now, and which captains to move since `before`. Its id is the phase."""
    about: tuple[str | int, ...] = (state.round, state.turn, *(state.piles[0] if state.piles else state.hand))
    title = _title(state, f"{state.phase}, OK" if press and state.phase != "choose" else state.phase)
    if state.phase == "choose":
        piles = [f"{key}: {cards(pile, COLUMNS - 3)}" for key, pile in zip("AB", state.piles, strict=True)]
        return Screen(title, (*piles, *battles(state)), PILE_KEYS, id=state.phase, about=about)
    left = f"{counted(len(state.hand), 'card')} to play" if hides_the_hand(state) else cards(state.hand)
    advice = left if state.hand else "5 cards in two groups"
    full, brief, push = captains(state, before), captains(state, before, brief=True), _push_in(state, at_the_edge)
    orders = full + push, brief + push, full, brief, [CHECK_CAPTAINS]
    versions = [Screen(title, (advice, *battles(state), *lines), id=state.phase, about=about) for lines in orders]
    return next((screen for screen in versions if not lay_out(screen).clipped), versions[-1])


def stalled(screen: Screen, state: State) -> Screen:
    """The standing screen, once the box has given up calling the move by itself."""
    return replace(screen, title=_title(state, "A or B?" if state.phase == "choose" else "done? OK"))


def battles(state: State) -> tuple[str, ...]:
    """A column a ship and a row a player. Brackets mark the captain."""
    totals = state.chest_totals
    heading = "\t" + "".join(f"{_HEADINGS[ship]:>4}" for ship in SHIPS) + "   $" * totals
    rows = (
        f"{short_name(state, seat)}\t"
        + "".join(_strength(state, seat, ship) for ship in SHIPS)
        + f"{state.loot(seat):>4}" * totals
        for seat in SEATS
    )
    return heading, *rows


def captains(state: State, before: State, *, brief: bool = False, aloud: bool = False) -> list[str]:
    """Which captains to move. One who boards sends the other ashore. A screen that is read `aloud` cuts no name."""
    name = state.name if aloud else partial(short_name, state)
    orders: dict[tuple[str, int], list[str]] = {}
    for ship in SHIPS:
        old, new = before.captain(ship), state.captain(ship)
        if old != new:
            order = ("to", new) if new else ("off", old or 0)
            orders.setdefault(order, []).append(ship[0].upper() if brief else ship)
    return [
        f"Captain {name(seat)} {way} {(' ' if brief else ', ').join(ships)}" for (way, seat), ships in orders.items()
    ]


def ending(state: State) -> tuple[str, Sequence[str]]:
    winners = outcome(state).winners
    title = f"{state.name(winners[0])} is pirate king" if winners else "A draw"
    rows = ["\t Chest Ships Sum"]
    rows += [
        f"{short_name(state, seat)}\t{state.loot(seat):>6}{state.treasure(seat):>6}{state.score(seat):>4}"
        for seat in SEATS
    ]
    if state.ships_score:
        held = ("+".join(str(TREASURE[ship]) for ship in SHIPS if state.captain(ship) == seat) for seat in SEATS)
        rows.append("Ships: " + " | ".join(ships or "0" for ships in held))
    return title, rows


def cards(pile: Sequence[str], room: int = COLUMNS) -> str:
    """A pile on one line, its specials cut short if need be."""
    whole = listed(pile)
    short = whole if len(whole) <= room else " ".join(map(abbreviated, pile))
    return textwrap.shorten(short, room + SMALL_TYPE_GAIN, placeholder="…")


def prey(ship: str, position: int, face: str) -> str:
    return f"{ship.capitalize()}{f' #{position}' if position else ' lost'}: {spoken(face)}"


def short_name(state: State, seat: int) -> str:
    name, others = state.name(seat), state.name(other(seat))
    if name[:NAME_COLUMNS] != others[:NAME_COLUMNS]:
        return name[:NAME_COLUMNS]
    return f"{name[: NAME_COLUMNS - 2]} {seat}"


def _push_in(state: State, at_the_edge: Crews) -> list[str]:
    return [f"Push in {short_name(state, seat)}'s {ship} crew" for seat, ship in at_the_edge[:1]]


def _title(state: State, task: str) -> str:
    return f"{state.name(state.turn)}: {task}\t{state.round}/{ROUNDS}"


def _strength(state: State, seat: int, ship: str) -> str:
    strength = state.strength(seat, ship)
    return f"{f'[{strength}]' if state.captain(ship) == seat else f'{strength} ':>4}"
