"""The rules of Jolly & Roger in our own words, for the printed sheet and the phone."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.record import Choice
from companion.games.jolly_roger.rules.cards import TREASURE
from companion.printing.rulebook import IF_THE_BOX_OBJECTS, Rulebook, Section

DESIGNERS = "Jolly & Roger is a game by Shaun Graham and Scott Huntington, published by Abacusspiele."
CREDIT = f"{DESIGNERS} This summary is unofficial, and fills a few gaps with rulings of its own."
HOUSE_RULES: dict[str, dict[Choice, str]] = {
    "specials": {False: "The basic game, without special cards", True: "The skilled game, with special cards"},
    "kraken": {"any": "A kraken takes any card of a crew", "last": "A kraken takes only a crew’s last card"},
    "ships_score": {True: "Ships count in the score", False: "Only the chests score"},
    "chest_totals": {False: "The box hides chest totals until the end", True: "The box shows running chest totals"},
}
# In the order that the box asks for them, each by the id of its screen.
SET_UP = {
    "set-table": "Lay the four ships in a line between you. Each takes four captains and a chest: chest 1 on the first "
    "seat’s side, and chest 2 on the other.",
    "split": "The box names the starting player, who takes the flag and divides first.",
}


def _sections(options: Mapping[str, Choice]) -> list[Section]:
    skilled = options["specials"]
    aim = [
        "Two pirates fight over four ships for eight rounds. One divides the cards and the other chooses, so make "
        "two piles that you could bear to be left with. The richer at the end is the pirate king."
    ]
    setting_up = [
        "Shuffle the 43 pirates with the 3 krakens, 2 skeletons and 2 Tortugas, and put 10 cards away unseen."
        if skilled
        else "Leave out the krakens, skeletons and Tortugas. Shuffle the 43 pirates, and put 3 away unseen.",
        *SET_UP.values(),
    ]
    a_round = [
        "The divider turns up five cards and splits them into two piles, each of one card or more.",
        "The other player chooses a pile and plays all of it, in any order. The divider then plays the other. Swap "
        "parts for the next round.",
    ]
    plays = [
        "Crew: lay a pirate face up on your side of the ship of its colour. Its strength is its number.",
        "Parrot: lay any card face down on your side of any ship. Its strength is 1.",
        "Plunder: while your captain is on the ship of its colour, put a pirate from your pile in your chest for good.",
    ]
    captains = [
        "After every card, the stronger side of each ship has its captain aboard. At equal strength nobody has.",
        "Say your rival has 4 at the blue ship. You add a blue 3, then a parrot, and their captain leaves; a blue 1 "
        "puts yours aboard, and now you may plunder a blue 5.",
    ]
    treasures = ", ".join(f"{ship} {treasure}" for ship, treasure in TREASURE.items())
    score = [
        f"Add the numbers in your chest to the treasure of each ship that you hold: {treasures}."
        if options["ships_score"]
        else "Add up the numbers in your chest. The ships themselves score nothing.",
        "The higher total wins, and equal totals are a draw.",
    ]
    box = [
        "Push the five cards into two groups, clear of the crews. Take a pile and lay all of it, "
        "leaving loot face up on your chest; the box calls it, and says which captain to move. If a step is not "
        "called, press OK, or Take A or Take B for the choice.",
        "Overlap a crew away from its ship, and leave each tag showing if "
        "there is room. Captains are best stood beside the ships’ tags.",
        IF_THE_BOX_OBJECTS,
    ]
    return [
        ("The aim", aim),
        ("Setting up", setting_up),
        ("A round", a_round),
        ("Three ways to play a card", plays),
        ("Captains", captains),
        *([("Special cards", _specials(options))] if skilled else []),
        ("The score", score),
        ("Playing with the box", box),
    ]


def _specials(options: Mapping[str, Choice]) -> list[str]:
    prey = {"any": "any one card from", "last": "the card last added to"}[str(options["kraken"])]
    return [
        "Skeleton: joins your crew at any ship, with strength 3.",
        f"Kraken: removes {prey} one of your rival’s crews, pirate or parrot, but never a face-up skeleton.",
        "Tortuga: turns all your parrots face up, except special cards. They stay at their ships and count their "
        "number, whatever their colour.",
        "A kraken or Tortuga then leaves the game, and may be spent to no effect. A special card may be played as a "
        "parrot, but never plundered.",
    ]


RULEBOOK = Rulebook(_sections, HOUSE_RULES, CREDIT, moot=lambda options: () if options["specials"] else ("kraken",))
