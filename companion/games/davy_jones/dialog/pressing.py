"""What a press of Trade, Discard, Kill or OK sets going: a look at the table, or keyed entry."""

from __future__ import annotations

from contextlib import suppress

from companion.games.davy_jones.dialog.laying import buy, discard, first_of, on_sale, seen_move
from companion.games.davy_jones.dialog.revealing import kill
from companion.games.davy_jones.dialog.ruling import Referee, Retry
from companion.games.davy_jones.dialog.screens import DISCARD, KEYS, KILL, TRADE, turn_screen
from companion.games.davy_jones.dialog.shops import locate
from companion.games.davy_jones.dialog.showing import shown_move
from companion.games.davy_jones.dialog.sight import LOOKING, Moved
from companion.games.davy_jones.dialog.trading import pick_partner, trade
from companion.games.davy_jones.rules.cards import face
from companion.games.davy_jones.rules.moves import Discard, Trade, cards_played
from companion.games.davy_jones.tracking.trail import Laid, Trail
from companion.ui.flow import Back, Flow
from companion.ui.widgets import OK, choose, confirm, watch

# How long a press waits for its move.
EARLY_SECONDS = 8.0
# A card is taken from the shop a moment before its payment is laid.
SWAP_SECONDS = 2.0
# A card laid this long before the press may be the last player's, so the key says nothing about it.
LATE_SECONDS = 6.0
DEEPEST = 2
AWAITED = {DISCARD: "Lay your card on the pile", KILL: "Throw your spades in the show area", OK: "Make your move"}


def pressed(referee: Referee, key: str) -> Flow[None]:
    retrying, at = False, referee.match.now
    while (yield from referee.sight.still()) and (trail := referee.sight.trail):
        try:
            if _any_news(trail):
                yield from _explain(referee, trail, key)
            elif not retrying and (again := (yield from _nothing_new(referee, trail, key))):
                key, at = again, referee.match.now
                continue
            return
        except Moved:
            # A press that was left standing so long says nothing about the move that has come at last.
            key = OK if referee.match.now - at > EARLY_SECONDS else key
        except Retry:
            retrying = True
    yield from keyed(referee, key)


def keyed(referee: Referee, key: str = OK) -> Flow[None]:
    table = referee.table
    if key == OK:
        key = KEYS[(yield from choose("Key in a move", ["Buy or trade", DISCARD, KILL]))]
    with suppress(Retry, Moved):
        if key == DISCARD:
            yield from discard(referee)
        elif key == KILL:
            yield from kill(referee)
        else:
            partners = table.others(table.turn)
            items = [f"Buy {on_sale(table, card)}" for card in table.for_sale]
            index = yield from choose("Buy or trade", items + [f"Trade with {table.name(seat)}" for seat in partners])
            if index < len(items):
                yield from buy(referee, table.for_sale[index])
            else:
                yield from trade(referee, partners[index - len(items)])


def catch_up(referee: Referee) -> Flow[None]:
    """Judge any move for which nobody has pressed, before one that is made out of turn."""
    while (yield from referee.sight.still()) and (trail := referee.sight.trail):
        with suppress(Retry):
            yield from _catch_up(referee, trail, _news(trail), None)
            return


def _news(trail: Trail) -> list[Laid]:
    return [laid for laid in trail.laid if not laid.faint]


def _any_news(trail: Trail) -> bool:
    return bool(_news(trail)) or any(card.sure for card in trail.shown)


def _explain(referee: Referee, trail: Trail, key: str) -> Flow[None]:
    """Judge all that has been laid, oldest first. More than one move means that a press was forgotten."""
    news = _news(trail)
    later = not news or key == KILL or (key != DISCARD and trail.shown_at > news[-1].at)
    shown = later and any(card.sure for card in trail.shown)
    moved = yield from _catch_up(referee, trail, news, None if shown else key)
    if shown and trail.shown:
        yield from shown_move(referee, key)
    elif not moved:
        raise Moved


def _catch_up(referee: Referee, trail: Trail, news: list[Laid], key: str | None) -> Flow[bool]:
    """Returns whether any of it was a move."""
    deep, now, moved = len(news) > DEEPEST, referee.match.now, False
    while news:
        rivals = [laid for laid in news if laid.at - laid.unseen <= news[0].at and laid.where != "show"]
        laid = yield from first_of(referee, rivals if news[0] in rivals else news[:1])
        news.remove(laid)
        own = None if news or key is None else key if now - laid.at < LATE_SECONDS else OK
        if laid.where == "show":
            made = yield from _unpressed_trade(referee, trail, laid, last=not news, sure=own == TRADE)
        else:
            made = yield from seen_move(referee, laid, own, deep or (laid.twin and moved))
        if not made:
            trail.dismiss(laid)
        elif key == (DISCARD if isinstance(referee.match.moves[-1], Discard) else TRADE):
            key = OK  # it may have been this player's press, come late
        # A reading that was fixed to a later card of the news was a phantom, and that card is now accounted for.
        if made and (same := next((later for later in news if _accounted_for(referee, later, laid)), None)):
            news.remove(same)
            trail.dismiss(laid)
        moved |= made
    return moved


def _accounted_for(referee: Referee, later: Laid, judged: Laid) -> bool:
    played = cards_played(referee.match.moves[-1])
    return later.where == judged.where != "show" and later.card.label in played


def _unpressed_trade(referee: Referee, trail: Trail, laid: Laid, last: bool, sure: bool) -> Flow[bool]:
    """The card is not named: it may only have passed through the show area in someone's hand."""
    table = referee.table
    title = f"Did {table.name(table.turn)} trade?"
    if not sure and not (yield from referee.confirm(title, "A card was shown and taken away")):
        return False
    trail.dismiss(laid)
    partner = yield from referee.sight.during(pick_partner(referee))
    if last and not trail.shown:
        yield from trade(referee, partner)
    else:
        referee.record(Trade(table.turn, partner))
    return True


def _nothing_new(referee: Referee, trail: Trail, key: str) -> Flow[str | None]:
    """The press came early, the move is unseen, or it is a trade in private. Returns any key pressed instead."""
    sight, table = referee.sight, referee.table

    def moved() -> bool:
        return _any_news(trail)

    unseen = sight.view.missing if sight.view and key in (TRADE, OK) else ()
    if (unseen or trail.shown or _faint(trail, key)) and (yield from sight.until(moved, LOOKING, SWAP_SECONDS)):
        raise Moved
    for laid in _faint(trail, key):
        if (yield from seen_move(referee, laid, key)):
            return None
        trail.dismiss(laid)
    if trail.shown and key != DISCARD:
        yield from shown_move(referee, key)
        return None
    missing = tuple(table.shop[slot] for slot in sight.view.missing) if sight.view and unseen else ()
    for card in ((yield from locate(referee, missing)) if missing else ())[:DEEPEST]:
        question = confirm(
            f"Was {face(card)} bought?", "I cannot see it. If not, lay it in view by the others", doubt=True
        )
        if (yield from sight.during(question, moved)):
            yield from buy(referee, card)
            return None
    if key == TRADE:
        yield from trade(referee, (yield from sight.during(pick_partner(referee), moved)))
        return None
    screen = turn_screen(table, ("Nothing new yet.", AWAITED[key], "OK: key it in"))
    answer = yield from sight.during(watch(screen, seconds=EARLY_SECONDS, now=referee.match.now), moved)
    if answer == OK:
        with suppress(Back):
            yield from keyed(referee, key)
    return answer if isinstance(answer, str) and answer != OK else None


def _faint(trail: Trail, key: str) -> list[Laid]:
    return [laid for laid in trail.laid if key != KILL and (key != DISCARD or laid.where == "pile")]
