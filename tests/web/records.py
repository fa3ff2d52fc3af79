"""Saved games for the phone to show, and where to tempt the pages with a hand of cards."""

from companion.storage import journal

# A palm here holds its fan inside the areas of the simulated table.
FAN_MM = {"davy-jones": (525, 365), "jolly-roger": (250, 300)}

DAVY_JONES = (
    {"format": 1, "game": "davy-jones", "first": 1, "shop": ["4H", "9C", "2D"], "pile": "7D"},
    {"move": "buy", "seat": 1, "give": "10D", "take": "9C"},
    {"move": "discard", "seat": 2, "card": "3H"},
    {"move": "kill", "seat": 3, "victim": 2, "spades": ["5S", "6S"], "role": "davy"},
)
JOLLY_ROGER = (
    {"format": 1, "game": "jolly-roger", "first": 1, "options": {"specials": True, "kraken": "last"}},
    {"move": "split", "seat": 1, "piles": [["R3", "R5", "G1"], ["SKELETON", "R2"]]},
    {"move": "choose", "seat": 2, "pile": 1},
    {"move": "crew", "seat": 2, "card": "R3", "ship": "red"},
    {"move": "plunder", "seat": 2, "card": "R5"},
    {"move": "parrot", "seat": 2, "card": "G1", "ship": "blue"},
    {"move": "crew", "seat": 1, "card": "SKELETON", "ship": "blue"},
    {"move": "crew", "seat": 1, "card": "R2", "ship": "red"},
    {"move": "split", "seat": 2, "piles": [["Y4"], ["KRAKEN", "B1", "TORTUGA", "G5"]]},
)


def save(store, number, lines, players):
    header, *moves = lines
    store.record_path(number).parent.mkdir(parents=True, exist_ok=True)
    store.record_path(number).write_bytes(journal.encode([{**header, "players": players}, *moves]))
