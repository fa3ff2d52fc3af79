"""What a request for a ruling sets going: a look at the table, and each move that it shows, oldest first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.games.davy_jones.dialog.asking import first_move
from companion.games.davy_jones.dialog.laying import buy, discard, on_sale
from companion.games.davy_jones.dialog.revealing import claim, dead_hand, joker_death, kill, while_shown
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import (
    DISCARD,
    HEARTS,
    JOKER_DEATH,
    KEY_IN,
    KILL,
    LAID,
    TRADE,
    turn_screen,
)
from companion.games.davy_jones.dialog.trading import judge_offer, pick_partner, trade
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, NewShop, Trade
from companion.games.davy_jones.tracking.explain import KEY_FOR, Request
from companion.games.davy_jones.tracking.trail import Trail
from companion.games.davy_jones.tracking.ways import Declared, Way
from companion.ui.flow import Back, Flow, Retry
from companion.ui.lookout import Moved
from companion.ui.screen import Option, Screen
from companion.ui.widgets import OK, ask, choose, watch

# How long a press waits for its move.
EARLY_SECONDS = 8.0
AWAITED = {
    "discard": "Lay your card on the pile",
    "kill": "Spread your spades in the show area",
    "any": "Make your move",
}
# The moves that have no key: the title under which their cards are asked for, and which cards.
ASKED_FOR = {
    "joker-death": (JOKER_DEATH, "the Joker and your two cards"),
    "hearts": (HEARTS, "your hearts"),
    "dead-hand": ("The dead hand", "its three cards"),
}
SHOWN = {Kill: kill, Claim: claim, JokerDeath: joker_death, NewShop: dead_hand}
KEYED: dict[Declared, Callable[[Referee], Flow[None]]] = {
    "discard": discard,
    "kill": kill,
    "hearts": claim,
    "joker-death": joker_death,
    "dead-hand": dead_hand,
}
BUY_OR_TRADE = Option("trade", "Buy or trade")
DECLARED: dict[str, Declared] = {OK: "any", TRADE: "trade", BUY_OR_TRADE: "trade", DISCARD: "discard", KILL: "kill"}


def rule_on(referee: Referee, key: Declared) -> Flow[None]:
    request, retrying = Request(key, referee.match.now, referee.match.hands_free), False
    confirms = referee.lookout.habit.is_confirmed_by(key, request.at)
    if confirms and referee.lookout.trail and not referee.lookout.likely():
        return
    while trail := (yield from referee.lookout.clear_view()):
        try:
            while run := (yield from first_move(referee, trail, request)):
                yield from _carry_out(referee, trail, run)
                request = replace(request, made=(*request.made, run[0].move))
                if _is_answered(referee, trail, request):
                    return
            if (retrying and key != "dead-hand") or (request.made and key not in ASKED_FOR):
                return
            if not (again := (yield from _nothing_new(referee, request.key or "any"))):
                return
            request = Request(again, referee.match.now, request.hands_free)
        except Moved:
            # A press that was left standing so long says nothing about the move that has come at last.
            if referee.match.now - request.at > EARLY_SECONDS and key not in ASKED_FOR:
                request = replace(request, key="any")
        except Retry:
            retrying = True
    yield from keyed(referee, request.key or "any")


def keyed(referee: Referee, key: Declared = "any") -> Flow[None]:
    if key == "any":
        kinds = (BUY_OR_TRADE, DISCARD, KILL)
        key = DECLARED[kinds[(yield from choose("Key in a move", kinds, id="kind-of-move"))]]
    with suppress(Retry, Moved):
        yield from KEYED.get(key, _buy_or_trade)(referee)


def _buy_or_trade(referee: Referee) -> Flow[None]:
    table = referee.table
    partners = table.others(table.turn)
    buys = [Option(card, f"Buy {on_sale(table, card)}") for card in table.for_sale]
    trades = [Option(str(seat), f"Trade with {table.name(seat)}") for seat in partners]
    index = yield from choose(BUY_OR_TRADE, buys + trades, id="buy-or-trade")
    yield from buy(referee, table.for_sale[index]) if index < len(buys) else trade(referee, partners[index - len(buys)])


def _carry_out(referee: Referee, trail: Trail, run: Sequence[Way]) -> Flow[None]:
    """Judge and record the first of these moves."""
    arrival, cards, move, _ = run[0]
    match move:
        case Buy():
            yield from buy(referee, move.take, move.give)
        case Discard():
            yield from discard(referee, move.card)
        case Trade(give=str(offer)):
            give, allowed = yield from judge_offer(referee, offer)
            yield from trade(referee, (yield from while_shown(referee, pick_partner(referee, give))), give, allowed)
        case Trade():
            trail.settle(arrival)
            # If they back out, any card laid since may be the next player's.
            referee.lookout.habit.disputed = len(run) > 1
            partner = yield from referee.lookout.during(pick_partner(referee, past=True))
            if len(run) > 1:
                referee.record(Trade(move.seat, partner))
            else:
                yield from trade(referee, partner)
        case _:
            yield from SHOWN[type(move)](referee, cards)


def _is_answered(referee: Referee, trail: Trail, request: Request) -> bool:
    """Whatever follows a move in the show area is for the next press."""
    last = request.made[-1]
    if type(last) in SHOWN or (isinstance(last, Trade) and last.give):
        return True
    left = referee.lookout.likely()
    if trail.shown in left and trail.shown and len(trail.shown.cards) > 1 and request.key == KEY_FOR[type(last)]:
        left.remove(trail.shown)  # this press was for the move before, and theirs is yet to come
    return request.key not in ASKED_FOR and not left


def _nothing_new(referee: Referee, key: Declared) -> Flow[Declared | None]:
    """The press came early, the move is unseen, or it is a trade in private. Returns any further request."""
    lookout = referee.lookout
    if key == "trade":
        if (yield from lookout.uncover_show_area()):
            return key
        yield from trade(referee, (yield from lookout.during(pick_partner(referee), lookout.news())))
        return None
    if key in ASKED_FOR:
        title, what = ASKED_FOR[key]
        screen = Screen(title, (f"Lay {what} in the show area",), (LAID, "", KEY_IN), 0, id="lay-them", about=(key,))
        if (yield from lookout.during(ask(screen))) == LAID:
            return key
        yield from keyed(referee, key)
        return None
    screen = turn_screen(referee.table, ("Nothing new yet.", AWAITED[key], "OK: key it in"))
    waiting = watch(replace(screen, id="nothing-new", about=(key,)), seconds=EARLY_SECONDS, now=referee.match.now)
    if (answer := (yield from lookout.during(waiting, lookout.news()))) == OK:
        with suppress(Back):
            yield from keyed(referee, key)
    return DECLARED[answer] if isinstance(answer, str) and answer != OK else None
