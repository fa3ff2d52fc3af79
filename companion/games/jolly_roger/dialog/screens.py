"""The screens that stand between presses: whose turn it is, the four battles, the captains and the score."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from companion.games.jolly_roger.rules.cards import SEATS, SHIPS, TREASURE, other, spoken
from companion.games.jolly_roger.rules.play import outcome
from companion.games.jolly_roger.rules.state import ROUNDS, Table
from companion.games.jolly_roger.rules.telling import listed
from companion.ui.layout import lay_out
from companion.ui.screen import COLUMNS, Screen

PILE_KEYS = ("Take A", "Take B", "")
NO_TAGS = "No tags"
NO_SHIPS = Screen(
    "I see no ships", ("Clear their tags, and check the light",), ("Retry", "Fix", ""), 0, tone="question"
)
# Four columns of four leave this much of a line for a name.
NAME_COLUMNS = 5
SMALL_TYPE_GAIN = 4  # columns
_HEADINGS = {"red": "Red", "blue": "Blu", "yellow": "Yel", "green": "Grn"}


def setting(players: Sequence[str], problem: str = "") -> Screen:
    chests = [f"Chest {seat}: {name}'s side" for seat, name in enumerate(players, 1)]
    lines = (problem or "4 ships in a line", *chests)
    return Screen("Set the table", lines, ("Ready", "", NO_TAGS), focus=0, tone="question" if problem else "plain")


def waiting(table: Table, unseen: Sequence[str]) -> Screen:
    return Screen(
        f"{table.name(table.turn)}: play on", ("I have yet to see", cards(unseen)), ("", "", "Played"), focus=2
    )


def standing(table: Table, before: Table) -> Screen:
    """What to do now, and which captains to move since `before`."""
    title = (
        f"{table.name(table.turn)}: {table.phase}{'' if table.phase == 'choose' else ', OK'}\t{table.round}/{ROUNDS}"
    )
    if table.phase == "choose":
        piles = [f"{key}: {cards(pile, COLUMNS - 3)}" for key, pile in zip("AB", table.piles, strict=True)]
        return Screen(title, (*piles, *battles(table)), PILE_KEYS)
    advice = cards(table.hand) if table.hand else "5 cards in two groups"
    orders = captains(table, before), captains(table, before, brief=True), ["Check all the captains"]
    versions = [Screen(title, (advice, *battles(table), *lines)) for lines in orders]
    return next((screen for screen in versions if not lay_out(screen).clipped), versions[-1])


def battles(table: Table) -> tuple[str, ...]:
    """A column a ship and a row a player. Brackets mark the captain."""
    totals = table.chest_totals
    heading = "\t" + "".join(f"{_HEADINGS[ship]:>4}" for ship in SHIPS) + "   $" * totals
    rows = (
        f"{short_name(table, seat)}\t"
        + "".join(_strength(table, seat, ship) for ship in SHIPS)
        + f"{table.loot(seat):>4}" * totals
        for seat in SEATS
    )
    return heading, *rows


def captains(table: Table, before: Table, *, brief: bool = False) -> list[str]:
    """Which captains to move. One who boards sends the other ashore."""
    orders: dict[tuple[str, int], list[str]] = {}
    for ship in SHIPS:
        old, new = before.captain(ship), table.captain(ship)
        if old != new:
            order = ("to", new) if new else ("off", old or 0)
            orders.setdefault(order, []).append(ship[0].upper() if brief else ship)
    return [
        f"Captain {short_name(table, seat)} {way} {(' ' if brief else ', ').join(ships)}"
        for (way, seat), ships in orders.items()
    ]


def ending(table: Table) -> tuple[str, Sequence[str]]:
    winners = outcome(table).winners
    title = f"{table.name(winners[0])} is pirate king" if winners else "A draw"
    rows = ["\t Chest Ships Sum"]
    rows += [
        f"{short_name(table, seat)}\t{table.loot(seat):>6}{table.treasure(seat):>6}{table.score(seat):>4}"
        for seat in SEATS
    ]
    if table.ships_score:
        held = ("+".join(str(TREASURE[ship]) for ship in SHIPS if table.captain(ship) == seat) for seat in SEATS)
        rows.append("Ships: " + " | ".join(ships or "0" for ships in held))
    return title, rows


def cards(pile: Sequence[str], room: int = COLUMNS) -> str:
    """A pile on one line, its specials cut short if need be."""
    whole = listed(pile)
    short = whole if len(whole) <= room else " ".join(spoken(card)[:4] for card in pile)
    return textwrap.shorten(short, room + SMALL_TYPE_GAIN, placeholder="…")


def short_name(table: Table, seat: int) -> str:
    name, rival = table.name(seat), table.name(other(seat))
    if name[:NAME_COLUMNS] != rival[:NAME_COLUMNS]:
        return name[:NAME_COLUMNS]
    return f"{name[: NAME_COLUMNS - 2]} {seat}"


def _strength(table: Table, seat: int, ship: str) -> str:
    strength = table.strength(seat, ship)
    return f"{f'[{strength}]' if table.captain(ship) == seat else f'{strength} ':>4}"
