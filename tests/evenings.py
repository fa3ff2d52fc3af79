"""Ways to get a game going, for tests of what both games share."""

from itertools import islice
from random import Random

from companion.engine.history import History
from companion.engine.record import Header
from companion.games import GAMES
from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.storage import journal
from companion.storage.store import Store
from companion.storage.vault import Vault
from companion.ui.events import Key

DEALS = {"davy-jones": {"shop": ["4H", "9C", "2D"], "pile": "7D"}, "jolly-roger": {}}
SOME_MOVES = 400


def header_of(game, players=None, **options):
    defaults = {rule.key: rule.default for rule in GAMES[game].house_rules}
    return Header(game, NAMES[: players or GAMES[game].seats[0]], 1, defaults | options, DEALS.get(game, {}))


def some_move(history, random, quiet=False):
    """Each kind of move is as likely as another. A quiet one reveals no role, and so ends no Davy Jones."""
    kinds = {}
    for line in map(history.game.write, islice(history.game.moves(history.table), SOME_MOVES)):
        if not (quiet and "role" in line):
            kinds.setdefault(line["move"], []).append(line)
    return random.choice(random.choice(list(kinds.values())))


def saved_game(folder, game, moves=0, players=None, davy=1, seed=0, **options):
    """A state folder with this game in progress, which a box then resumes. It stops short of a move that ends it."""
    store, header, random = Store(folder), header_of(game, players, **options), Random(seed)
    history = History(GAMES[game], header)
    for _ in range(moves):
        line = some_move(history, random, quiet=True)
        if GAMES[game].outcome(GAMES[game].apply(history.table, GAMES[game].read(line), False)).over:
            break
        history.follow(line)
    number = store.newest + 1
    if header.options.get("roles") == "box":
        Vault(store.vault_path(number), store.disk, random, GAMES[game].roles).deal([davy])
    store.disk.put(store.record_path(number), journal.encode([header.as_line(), *history.lines]))
    return history


def fumble(rig, random):
    """One press by someone who has not read the manual. It never depends on what the screen says."""
    chance = random.random()
    if chance < 0.12:
        rig.hold(Key.OK, 1.0)
    elif chance < 0.13:
        rig.hold(Key.BACK, 1.5)
    else:
        rig.tap(random.choices(list(Key), (6, 4, 4, 5, 10, 20, 1))[0])


def playing(folder, game, moves, sloppy=False, record=False):
    """A box and its table, once the bots have made so many moves."""
    rig, stage, crew = seat_bots(game, Cast(NAMES[: GAMES[game].seats[0]], 7, {}, sloppy), folder, record)
    for _ in crew.play():
        if crew.tally.moves >= moves:
            break
    return rig, stage
