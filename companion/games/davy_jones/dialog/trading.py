"""A blind trade, and the check of the card that was taken."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.errors import Foul
from companion.games.davy_jones.dialog.keying import key_card, key_rank, key_seat
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.dialog.screens import DONE, KEY_IN, LAID, objection
from companion.games.davy_jones.rules.cards import RANKS, face, rank_of
from companion.games.davy_jones.rules.clashes import must_offer
from companion.games.davy_jones.rules.moves import Trade
from companion.games.davy_jones.tracking import explain
from companion.inference.chooser import Accept, Ask, Wait, decide
from companion.ui.flow import Back, Flow, Prompt, Result, Retry
from companion.ui.lookout import Moved
from companion.ui.screen import Option, Screen
from companion.ui.widgets import YES, ask, back_let_go, tell
from vision.scene import UNREAD

UNFAIR = Foul("That trade is unfair", "Give the card back")
CHECK = Option("check", "Check")
CARD_GIVEN, CARD_TAKEN = Option("card-given", "Card given"), Option("card-taken", "Card taken")


def pick_partner(referee: Referee, give: str | None = None, *, past: bool = False) -> Flow[int]:
    """A `past` trade had no press, so the list says whose it was, and that press, coming late, picks nobody."""
    table, quick = referee.table, referee.match.hands_free and not past
    title = f"{table.name(table.turn)}'s trade" if past else f"Trade {face(give)} with" if give else "Trade with"
    about = (table.turn, give) if give else (table.turn,)
    return key_seat(Option("partner", title), table, table.others(table.turn), about, quick=quick)


def judge_offer(referee: Referee, give: str) -> Flow[tuple[str | None, bool]]:
    seat = referee.table.turn
    anyone = referee.table.others(seat)[0]

    def fix() -> Flow[Trade]:
        return Trade(seat, anyone, (yield from key_card(Option("card-offered", "Card offered"))))

    move, allowed = yield from referee.rule(Trade(seat, anyone, give), fix)
    return move.give, allowed


def trade(referee: Referee, partner: int, give: str | None = None, allowed: bool = False) -> Flow[None]:
    referee.lookout.settle_shown()
    move = Trade(referee.table.turn, partner, give)
    referee.lookout.note_trade(move, allowed)
    yield from blind_pick(referee, move, allowed)


def blind_pick(referee: Referee, move: Trade, allowed: bool) -> Flow[None]:
    """Back calls the trade off. No action key does, since the next player may press theirs without looking."""
    table, lookout = referee.table, referee.lookout
    trader, partner = table.name(move.seat), table.name(move.partner)
    cards = f"cards worth {table.worth(move.give)} or less" if move.give else "equal or lower cards"
    lines: tuple[str, ...] = (f"{partner}: offer all {cards}.", f"{trader}: take one blind", "None? Press Back")
    verdict = decide(explain.trade_left_open(table, move), pressed=True, can_wait=False)
    surely = isinstance(verdict, Accept) and bool(verdict.best.moves)
    # Where the next move will show that the trade was made, Done can be left out.
    spare = surely and referee.match.hands_free and lookout.works
    title = "Blind trade" + "\tplay on" * spare
    about: tuple[str | int, ...] = (move.seat, move.partner, "play-on") if spare else (move.seat, move.partner)
    screen = Screen(title, lines, (DONE, CHECK, ""), focus=0, id="blind-trade", about=about)
    lines = (f"If {partner} had nothing to offer, press Back",)
    doubt = Screen(f"Did {trader} trade?", lines, (YES, "", ""), 0, tone="question", id="traded", about=(move.seat,))
    checked = False
    try:
        try:
            while (yield from _unless_play_goes_on(referee, move.give, ask(screen))) == CHECK:
                checked = True
                with suppress(Back, Retry):
                    move, overruled = yield from _check(referee, move)
                    allowed |= overruled
                    break
        except Moved:
            if not surely:
                yield from lookout.during(ask(doubt))
    except Back:
        # Held, it is the way to the menu, after which the trade goes on.
        yield from back_let_go(Prompt(screen))
        why = must_offer(table, move) if referee.match.hands_free and not checked else None
        if not why or (yield from referee.confirm("Call the trade off?", objection(why), id="must-offer", about=())):
            # A card that lies there already may be the next player's.
            lookout.trade, lookout.habit.disputed = None, True
            lookout.look_again()
        return
    referee.record(move, allowed)
    lookout.end_trade(checked=bool(move.take))


def _unless_play_goes_on(referee: Referee, give: str | None, flow: Flow[Result]) -> Flow[Result]:
    """Raises Moved if somebody moves, with no press for the end of the trade."""

    def moved() -> bool:
        arrivals = referee.lookout.likely()
        # One new card in the show area may be the one that was taken.
        return any(it.where != "show" or sum(card.label != give for card in it.cards) > 1 for it in arrivals)

    return referee.lookout.during(flow, moved)


def _check(referee: Referee, move: Trade) -> Flow[tuple[Trade, bool]]:
    if move.give and referee.lookout.works:
        lines = ("Lay it in the show area, or key it in unseen",)
        screen = Screen("The card taken", lines, (LAID, "", KEY_IN), focus=0, id="check")
        while (yield from _unless_play_goes_on(referee, move.give, ask(screen))) != KEY_IN:
            trail = yield from referee.lookout.clear_view()
            verdict = decide(
                explain.card_checked(trail, referee.table, move) if trail else (), pressed=True, can_wait=False
            )
            if not isinstance(verdict, Wait) and verdict.best and verdict.best.moves[0].take != UNREAD:
                return (yield from _check_in_public(referee, verdict.best.moves[0], isinstance(verdict, Ask)))
            screen = replace(screen, lines=("I see no new card in the show area",))
    return move, (yield from _unless_play_goes_on(referee, move.give, _check_in_private(referee, move)))


def _check_in_public(referee: Referee, move: Trade, in_doubt: bool) -> Flow[tuple[Trade, bool]]:
    def fix() -> Flow[Trade]:
        return replace(move, take=(yield from key_card(CARD_TAKEN)))

    if in_doubt and (take := move.take):
        question = referee.confirm(f"I read {face(take)}. Right?", "In the show area", id="checked", about=(take,))
        move = move if (yield from question) else (yield from fix())
    return (yield from referee.rule(move, fix))


def _check_in_private(referee: Referee, move: Trade) -> Flow[bool]:
    """Only "fair" or "unfair" is said aloud. Returns whether the table allowed an unfair one."""
    table = referee.table
    ranks = sorted(RANKS, key=lambda rank: -table.worth(rank + "S"))
    while True:
        # An offer is mostly a high card.
        give = move.give or (yield from key_rank(CARD_GIVEN, {rank: Option(rank, rank) for rank in ranks[:3]}))
        # The screen may be left lying, so it spells out only an offer that all have seen.
        limit = str(table.worth(give)) if move.give else "it"
        if table.can_buy(give, (yield from key_rank(CARD_TAKEN, _either_side(ranks, give, limit)))):
            yield from tell("A fair trade", "The card stays secret", id="fair")
            return False
        if (yield from referee.refuse(UNFAIR)):
            return True


def _either_side(ranks: Sequence[str], give: str, limit: str) -> dict[str, Option]:
    """A rank that is fair and one that is not, of `ranks` from the dearest: that is all that the check must know."""
    fair = {rank_of(give): Option("up-to", f"Up to {limit}")} if rank_of(give) in ranks else {}
    return fair | ({ranks[0]: Option("over", f"Over {limit}")} if rank_of(give) in ranks[1:] else {})
