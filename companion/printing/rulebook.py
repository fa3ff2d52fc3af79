"""The rules of both games in our own words, as plain text for the printed sheet and the phone."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from companion.engine.record import Choice, HouseRule
from companion.games import GAMES
from companion.games.jolly_roger.rules.cards import TREASURE
from companion.printing import DESIGNERS

Section: TypeAlias = tuple[str, list[str]]

IF_THE_BOX_OBJECTS = (
    "If the box objects, it names the rule. Retry looks again, Fix corrects what it read, and Allow lets the table "
    "overrule it. Undo is in the menu, under Back."
)
CREDITS = {"jolly-roger": f"{DESIGNERS} This summary is unofficial, and fills a few gaps with rulings of its own."}
HOUSE_RULES: dict[str, dict[Choice, str]] = {
    "ace": {1: "An ace is worth 1", 11: "An ace is worth 11"},
    "roles": {"box": "The box deals the roles", "cards": "Roles are dealt as cards"},
    "victims_hand": {"pile": "A victim’s hand goes under the pile", "shop": "A victim’s hand becomes a shop"},
    "specials": {False: "The basic game, without special cards", True: "The skilled game, with special cards"},
    "kraken": {"any": "A kraken takes any card of a crew", "last": "A kraken takes only a crew’s last card"},
    "ships_score": {True: "Ships count in the score", False: "Only the chests score"},
    "chest_totals": {False: "The box hides chest totals until the end", True: "The box shows running chest totals"},
}


def sections(game: str, options: Mapping[str, Choice]) -> list[Section]:
    """Headings with their paragraphs, worded for these house rules. One left out takes its default."""
    rules = GAMES[game].house_rules
    chosen = {rule.key: options.get(rule.key, rule.default) for rule in rules}
    in_force = [_house_rule(rule, chosen[rule.key]) for rule in rules]
    credit = [("Credit", [CREDITS[game]])] if game in CREDITS else []
    return [*_WORDINGS[game](chosen), ("House rules in force", in_force), *credit]


def _house_rule(rule: HouseRule, choice: Choice) -> str:
    """A rule that has no sentence here is worded as on the OLED."""
    words = HOUSE_RULES.get(rule.key, {}).get(choice, f"{rule.label}: {rule.choices[choice]}")
    return f"{words}." if choice == rule.default else f"{words} (not the usual rule)."


def _davy_jones(options: Mapping[str, Choice]) -> list[Section]:
    roles = {
        "box": "Pass the handset round. Each player confirms their name and holds OK to see their role in private.",
        "cards": "For the roles, deal one card each face down: the jack of hearts is Davy Jones, and black court cards "
        "are hunters. To reveal a role, lay that card before the camera.",
    }[str(options["roles"])]
    spoils = {
        "pile": "the spades and their hand, unseen, go under the pile",
        "shop": "the spades go under the pile, and their hand is laid face up as a further shop",
    }[str(options["victims_hand"])]
    aim = [
        "One of you is secretly Davy Jones. The rest are hunters, and all of them win, even the dead, by killing him.",
        "Davy Jones wins the moment he shows hearts worth 20 or more, or when the last hunter dies.",
    ]
    setting_up = [
        f"Take the 40 cards from ace to ten, and one Joker. A card is worth its number, and an ace {options['ace']}. "
        "The Joker has no value.",
        "Deal three cards each, three face up as the shop, and one face up to start the pile. Only then shuffle the "
        "Joker into the deck.",
        roles,
        "The last game’s winner starts (for the hunters, the killer); in a first game the box draws lots. Play goes "
        "clockwise and skips the dead.",
    ]
    turn = [
        "Buy: take a card from any shop, or the top of the pile, and leave one of equal or higher value in its place.",
        "Trade: show a card to a living player. They offer, face down, every card they hold of equal or lower value, "
        "and you take one blind in exchange. If they hold none, your turn goes on.",
        "Discard: lay a card face up on the pile, and draw one.",
        "Kill: throw spades worth 11 or more, and nothing else, at a living player, whose role is revealed. If it is "
        f"Davy Jones, the hunters win. Otherwise that hunter is dead: {spoils}. Then draw back up to three.",
    ]
    joker = [
        "It is never bought, paid or traded, and while it tops the pile, the pile sells nothing.",
        "A hunter who draws it finishes drawing, owns up and dies. Their other two cards become a further shop, and "
        "the Joker goes under the pile.",
        "Davy Jones does not die of it. He keeps it in secret, and may discard it like any card.",
    ]
    any_time = [
        "A living player may declare a Joker death, or claim 20 hearts, without using a turn. The cards are judged "
        "first, and then the role is revealed. If the role does not fit, the reveal stands and play goes on.",
        "When a card must be drawn and the deck is empty, shuffle all of the pile but its top card into a new deck.",
    ]
    box = [
        "Move the cards, then press Trade (for a buy too), Discard or Kill. Lay offers and spades in the show area. A "
        "Joker death and 20 hearts are in the menu. A blind pick, and owning up to the Joker, are on your honour.",
        IF_THE_BOX_OBJECTS,
    ]
    return [
        ("The aim", aim),
        ("Setting up", setting_up),
        ("On your turn, do one thing", turn),
        ("The Joker", joker),
        ("At any moment", any_time),
        ("Playing with the box", box),
    ]


def _jolly_roger(options: Mapping[str, Choice]) -> list[Section]:
    skilled = options["specials"]
    aim = [
        "Two pirates fight over four ships for eight rounds. One divides the cards and the other chooses, so make "
        "two piles that you could bear to be left with. The richer at the end is the pirate king."
    ]
    setting_up = [
        "Lay the four ships in a line between you. Each takes a chest and four captains; the starting player takes "
        "the flag, and divides first.",
        "Shuffle the 43 pirates with the 3 krakens, 2 skeletons and 2 Tortugas, and put 10 cards away unseen."
        if skilled
        else "Leave out the krakens, skeletons and Tortugas. Shuffle the 43 pirates, and put 3 away unseen.",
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
        "Push the five cards into two groups, clear of the crews, and press OK. The chooser presses Take A or Take B. "
        "Play your whole pile, leaving loot face up on your chest, and press OK once. The screen says which captain "
        "to move.",
        "Keep chest 1 on the first seat’s side. Overlap a crew away from its ship, and leave each tag showing if "
        "there is room. Stand captains beside a ship’s tag, never on it.",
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


_WORDINGS = {"davy-jones": _davy_jones, "jolly-roger": _jolly_roger}
