"""The rules of Davy Jones in our own words, for the printed sheet and the phone."""

from __future__ import annotations

from collections.abc import Mapping

from companion.engine.record import Choice
from companion.printing.rulebook import IF_THE_BOX_OBJECTS, Rulebook, Section
from companion.ui.roles import READY

HOUSE_RULES: dict[str, dict[Choice, str]] = {
    "ace": {1: "An ace is worth 1", 11: "An ace is worth 11"},
    "roles": {"box": "The box deals the roles", "cards": "Roles are dealt as cards"},
    "victims_hand": {"pile": "A victim’s hand goes under the pile", "shop": "A victim’s hand becomes a shop"},
}


def set_up(options: Mapping[str, Choice]) -> dict[str, str]:
    """The steps in the order that the box asks for them, each by the id of its screen."""
    roles = {
        "box": {READY: "Pass the handset round. Each holds OK to see their role in private, and then presses Next."},
        "cards": {
            "role-cards": "Deal one role each, face down: the jack of hearts is Davy Jones, and black court cards are "
            "hunters. To reveal a role, lay that card before the camera."
        },
    }[str(options["roles"])]
    return roles | {
        "lay-joker": "Lay the Joker face up where you will show cards to the box. That is the show area.",
        "lay-shop": "Shuffle the deck, and lay three cards face up, side by side, as the shop.",
        "lay-pile": "Turn up one card, a hand’s width away, to start the pile.",
        "deal": "Deal three cards each. Only then pick up the Joker and shuffle it into the deck.",
    }


def _sections(options: Mapping[str, Choice]) -> list[Section]:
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
        *(f"{number}. {words}" for number, words in enumerate(set_up(options).values(), 1)),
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
        "To buy or discard, lay your card; the box calls it. If it does not, press Trade for a buy, or Discard.",
        "To trade or kill, lay your card or your spades in the show area, and press Trade or Kill. A Joker death and "
        "20 hearts are in the menu. A blind pick, and owning up to the Joker, are on your honour.",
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


RULEBOOK = Rulebook(_sections, HOUSE_RULES)
