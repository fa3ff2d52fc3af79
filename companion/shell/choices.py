"""What the table sets on the OLED: the voice, hands-free moves and the house rules."""

from __future__ import annotations

from companion.games import GAMES
from companion.storage.store import Store
from companion.ui.flow import Flow
from companion.ui.screen import Option
from companion.ui.widgets import choose

HOUSE_RULES, HANDS_FREE = Option("house-rules", "House rules"), Option("hands-free", "Hands-free moves")


def voice_entry(on: bool) -> Option:
    return Option("voice", f"Voice\t{'on' if on else 'off'}")


def switch_voice(store: Store) -> Flow[None]:
    """Asks nothing, so that hushing the box is quick."""
    store.set_voice(not store.voice)
    yield from ()


def hands_free(store: Store) -> Flow[None]:
    ways = (Option("on", "Call plain moves"), Option("off", "Wait for a press"))
    picked = yield from choose("The box is to", ways, int(not store.hands_free), id=HANDS_FREE.id)
    store.set_hands_free(picked == 0)


def house_rules(store: Store) -> Flow[None]:
    games = [game for game in GAMES.values() if game.house_rules]
    titles = [Option(game.name, game.title) for game in games]
    game = games[(yield from choose("House rules of", titles, id="house-rules-of"))]
    index = 0
    while True:
        values = store.house_rules(game.name)
        rows = [Option(rule.key, f"{rule.label}\t{rule.choices[values[rule.key]]}") for rule in game.house_rules]
        index = yield from choose("OK changes a rule", rows, index, id=HOUSE_RULES.id)
        rule = game.house_rules[index]
        choices = list(rule.choices)
        store.set_house_rule(game.name, rule.key, choices[(choices.index(values[rule.key]) + 1) % len(choices)])
