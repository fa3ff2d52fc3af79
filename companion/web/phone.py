"""The public table on any phone of the network. A Window is all that it has of the box."""

from __future__ import annotations

import secrets
from itertools import islice

import msgspec
from flask import Blueprint, Flask, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.games import GAMES
from companion.printing import rulebook
from companion.runtime.window import TOKEN_LENGTH, OutOfDate, Played, Sealed, Window
from companion.shell.phones import is_local
from companion.ui.player_names import MOST_SEATS
from companion.web import table_view
from companion.web.limits import Guesses, Unhurried
from companion.web.server import NO_GAME, Server, application, as_json, posted

NO_PICTURE = "A game is unfinished. Put its cards away, and choose Aim the camera on the box."
SEALED = "This record names a card that was laid face down. It can be had when the game is over."
PAGE = 10  # past games in one answer
SEARCHED = 50  # numbers tried for them: a deleted or damaged game leaves a gap
# Seconds that the standings may wait for unread games. Every other phone waits as long.
PATIENCE, PATIENCE_IN_PLAY = 10.0, 1.0


class _Names(msgspec.Struct):
    names: list[str]
    replacing: list[str] | None = None  # the names that the sender believes the box to have


def serve(host: str, port: int, window: Window) -> Server:
    return Server(Unhurried(app(window)), host, port, threads=1)


def app(window: Window) -> Flask:
    view = application()
    view.register_blueprint(_present(window))
    view.register_blueprint(_past(window))
    view.register_blueprint(_set_up(window))
    view.register_blueprint(table_view.routes(lambda: window))
    return view


def _page(token: str = "") -> str:
    local = is_local(request.host)
    return render_template("phone.html", games=GAMES.values(), token=token, seats=MOST_SEATS, local=local)


def _present(window: Window) -> Blueprint:
    routes = Blueprint("present", __name__)

    @routes.get("/")
    def page() -> str:
        return _page()

    @routes.get("/state")
    def state() -> Response:
        return as_json(window.snapshot)

    @routes.get("/standings")
    def standings() -> Response:
        return as_json(window.standings(PATIENCE_IN_PLAY if window.snapshot.playing else PATIENCE))

    @routes.get("/rules/<game>")
    def rules(game: str) -> Response:
        if game not in GAMES:
            abort(404, NO_GAME)
        snapshot = window.snapshot
        current = snapshot.current
        chosen = current.options if current and current.game == game else snapshot.house_rules.get(game, {})
        return as_json(rulebook.sections(GAMES[game], chosen))

    return routes


def _past(window: Window) -> Blueprint:
    routes = Blueprint("past", __name__, url_prefix="/games")

    @routes.get("")
    def games() -> Response:
        newest = window.snapshot.newest
        first = min(request.args.get("from", newest, type=int), newest)
        numbers = range(first, max(first - SEARCHED, 0), -1)
        found = list(islice(filter(None, map(window.past, numbers)), PAGE))
        older = found[-1].number - 1 if len(found) == PAGE else numbers.stop
        return as_json({"games": [_summary(game) for game in found], "older": older})

    @routes.get("/<int(max=999999999):number>")
    def game(number: int) -> Response:
        return as_json(window.past(number) or abort(404, NO_GAME))

    @routes.get("/<int(max=999999999):number>.jsonl")
    def record(number: int) -> Response:
        try:
            lines = window.record(number) or abort(404, NO_GAME)
        except Sealed:
            abort(409, SEALED)
        saved_as = {"Content-Disposition": f"attachment; filename=game-{number}.jsonl"}
        return Response(lines, mimetype="application/jsonl", headers=saved_as)

    return routes


def _summary(game: Played) -> dict[str, object]:
    result = game.table.headline if game.outcome.over else "Unfinished"
    return {"number": game.number, "game": game.game, "players": game.players, "result": result}


def _set_up(window: Window) -> Blueprint:
    """All that lies under the token of the QR code."""
    routes = Blueprint("set_up", __name__, url_prefix=f"/<string(length={TOKEN_LENGTH}):token>")
    guesses = Guesses()

    @routes.before_request
    def needs_the_token() -> ResponseReturnValue | None:
        address, token = request.remote_addr or "", (request.view_args or {}).pop("token")
        if not guesses.allowed(address):
            abort(429, "Too many wrong codes. Wait ten seconds, then scan the box's code again.")
        if secrets.compare_digest(token.upper().encode(), window.token.encode()):
            return None
        guesses.wrong(address)
        if request.endpoint != "set_up.page":
            abort(403, "This code is out of date. Scan the box's code again.")
        return redirect("/")  # a bookmark from an earlier evening still shows the table

    @routes.get("")
    def page() -> str:
        return _page(window.token)

    @routes.get("/aim.jpg")
    def aim() -> Response:
        lack = NO_PICTURE if window.cards_hidden else "The camera gives no picture."
        picture = window.picture()
        if not picture and "waiting" in request.args:  # for the page, to which no picture yet is no error
            return Response(status=204, headers={"Why": lack})
        return Response(picture or abort(409, lack), mimetype="image/jpeg")

    @routes.post("/names")
    def names() -> Response:
        offer = posted(_Names)
        try:
            seated = window.offer_names(offer.names, offer.replacing)
        except ValueError as error:
            abort(412 if isinstance(error, OutOfDate) else 409, str(error))
        return Response(status=204) if offer.replacing is None else as_json({"names": seated})

    return routes
