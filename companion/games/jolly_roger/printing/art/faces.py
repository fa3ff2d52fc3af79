"""Each piece put together: its frame, its picture, its index and its tag."""

from __future__ import annotations

from collections.abc import Callable

from companion.games.jolly_roger.pieces import BERTH_MM, piece
from companion.games.jolly_roger.printing.art import scenes
from companion.games.jolly_roger.printing.art.motifs import LIVERIES, Livery, coin, ribbon, tag
from companion.games.jolly_roger.printing.art.pirates import HAIRS, RANKS, SKINS, Looks
from companion.games.jolly_roger.rules.cards import TREASURE
from companion.printing.motifs import sunburst, waves
from companion.printing.pen import BOOK, GREY, INK, WHITE, Pen, box, oval

COLOURS = {colour[0]: colour for colour in map(str.upper, TREASURE)}
# A name's title, strength, picture and reminder.
SPECIALS: dict[str, tuple[str, str, Callable[[Pen], None], str]] = {
    "KRAKEN": ("Kraken", "", scenes.kraken, "Drags a card from a rival crew"),
    "SKELETON": ("Skeleton", "3", scenes.skeleton, "Joins any ship; fears no kraken"),
    "TORTUGA": ("Tortuga", "", scenes.tortuga, "Turns your parrots face up"),
    "PARROT": ("Parrot", "1", scenes.parrot, ""),
    "CHEST-1": ("Chest 1", "", scenes.chest, "Lay your plunder here, face up"),
    "CHEST-2": ("Chest 2", "", scenes.chest, "Lay your plunder here, face up"),
}
# Every piece has a bare margin, so that a cut or a back may be this far out.
MARGIN = 2.4


def draw(pen: Pen, name: str) -> None:
    """Draw a piece with its centre at the origin."""
    kind, _, which = name.partition("-")
    if kind == "CAPTAIN":
        scenes.captain(pen, LIVERIES[f"CHEST-{which}"])
    elif kind == "FLAG":
        _flag(pen)
    elif kind == "SHIP":
        _ship(pen, which)
    elif name in SPECIALS:
        _card(pen, LIVERIES[name], *SPECIALS[name])
    else:
        _pirate(pen, name[0], int(name[1]))
    if place := piece(name).tag:
        with pen.at(*place):
            tag(pen, name)


def caption(name: str) -> tuple[str, Livery]:
    """What a tagged piece is called, in a word or two, and its livery."""
    kind, _, which = name.partition("-")
    if kind == "SHIP":
        return f"{which.title()} Ship", LIVERIES[which]
    if name in SPECIALS:
        return SPECIALS[name][0], LIVERIES[name]
    return f"{COLOURS[name[0]].title()} {name[1]}", LIVERIES[COLOURS[name[0]]]


def _pirate(pen: Pen, initial: str, value: int) -> None:
    livery, (rank, bust) = LIVERIES[COLOURS[initial]], RANKS[value - 1]
    shift = list(COLOURS).index(initial)
    looks = Looks(livery, SKINS[(shift + value) % len(SKINS)], HAIRS[(3 * shift + value + 1) % len(HAIRS)])
    _card(pen, livery, f"{COLOURS[initial].title()} {rank}", str(value), lambda pen: bust(pen, looks))


def _card(pen: Pen, livery: Livery, title: str, value: str, picture: Callable[[Pen], None], reminder: str = "") -> None:
    half = 31.5 - MARGIN
    window = box(-half, -7.6, half, 44 - MARGIN, 2.4)
    with pen.inside(window):
        with pen.at(0, 13):
            sunburst(pen, livery.tint)
        with pen.at(0, 12.4, scale=1.08):
            picture(pen)
        waves(pen, half, 28.4 if reminder else 29.6, 44)
    pen.line(window)
    with pen.at(0, 33.2 if reminder else 36.4):
        ribbon(pen, title)
    if reminder:
        pen.text(reminder, 0, 40.3, 2.9, font=BOOK)
    _banners(pen, livery, value)


def _banners(pen: Pen, livery: Livery, value: str) -> None:
    """Value and emblem both show in the top 16 mm, and again down either edge, however a crew is overlapped."""
    for _ in pen.both_sides():
        pen.shape("M 16.9 -41.6 L 29.1 -41.6 29.1 -9.4 23 -13 16.9 -9.4 Z", livery.colour)
    for x, value_y, emblem_y in (-23, -34.4, -20.6), (23, -21, -34.6):
        if value:
            pen.numeral(value, x, value_y, 14.5, livery.lettering)
        with pen.at(x, emblem_y if value else -34.6):
            livery.emblem(pen, livery.lettering)


def _ship(pen: Pen, colour: str) -> None:
    livery = LIVERIES[colour]
    window = box(MARGIN - 47, MARGIN - 44, 47 - MARGIN, 44 - MARGIN, 2.4)
    with pen.inside(window):
        sunburst(pen, livery.tint)
        scenes.ship(pen, livery)
        waves(pen, 47, 33, 44)
    pen.line(window)
    for side in -1, 1:
        pen.shape(oval(side * BERTH_MM, 0, 9.8), WHITE, GREY, 0.3)
        pen.text("Captain", side * BERTH_MM, 1.4, 4.4, GREY)
        coin(pen, side * 34, -31, 8)
        pen.numeral(str(TREASURE[colour.lower()]), side * 34, -31, 12)
    with pen.at(0, 37.6, scale=0.85):
        ribbon(pen, f"The {colour.title()} Ship")


def _flag(pen: Pen) -> None:
    window = box(MARGIN - 31.5, MARGIN - 44, 31.5 - MARGIN, 44 - MARGIN, 2.4)
    with pen.inside(window):
        sunburst(pen, LIVERIES["YELLOW"].tint)
        scenes.flag(pen)
        waves(pen, 32, 29.6, 44)
    pen.line(window)
    pen.text("Jolly & Roger", 0, -32, 9, INK)
    with pen.at(0, 36.4):
        ribbon(pen, "Starting Player")
