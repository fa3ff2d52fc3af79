"""The demo page's server side. No request waits for the game."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import cv2
from flask import Flask, Response, abort, render_template

from companion.engine.game import Game
from companion.engine.lesson import YOUR_TURN, lesson_of
from companion.engine.record import Choice
from companion.games import GAMES
from companion.printing import rulebook
from companion.simulator.part import players_of
from companion.simulator.stage import HEIGHT, WIDTH
from companion.web import table_view
from companion.web.demo.mailbox import Mailbox
from companion.web.demo.orders import SPEEDS, Order, playable
from companion.web.part import pages_of
from companion.web.server import NO_GAME, as_json, local_application, posted

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

HAND_PX_PER_MM = 2.4  # twice the size at which the page shows a card


def app(mailbox: Mailbox) -> Flask:
    routes = local_application()
    routes.register_blueprint(table_view.routes(lambda: mailbox.window))

    @routes.get("/")
    def page() -> str:
        games = [(game, pages_of(game).demo) for game in playable()]
        facts = {"games": games, "speeds": SPEEDS, "width": WIDTH, "height": HEIGHT, "phone_url": mailbox.phone_url}
        return render_template("demo.html", **facts)

    @routes.get("/state")
    def state() -> Response:
        return as_json(mailbox.state())

    @routes.get("/frame.jpg")
    def frame() -> Response:
        return Response((mailbox.photo or abort(404, "The table is not laid yet.")).jpeg, mimetype="image/jpeg")

    @routes.get("/cards/<name>.png")
    def card(name: str) -> Response:
        return Response(_card(name), mimetype="image/png", headers={"Cache-Control": "max-age=3600"})

    @routes.get("/rules/<game>")
    def rules(game: str) -> Response:
        return as_json(rulebook.sections(*_with_house_rules(game, mailbox)))

    @routes.get("/lesson/<game>")
    def lesson(game: str) -> Response:
        taught = lesson_of(*_with_house_rules(game, mailbox)) or abort(404, "This game has no lesson.")
        return as_json([*((title, [text]) for title, text in taught.aim), (YOUR_TURN, taught.moves)])

    @routes.post("/do")
    def do() -> tuple[str, int]:
        order: Order = posted(Order)  # type: ignore[arg-type]  # msgspec takes a union, which is no `type` to mypy
        try:
            mailbox.obey(order)
        except ValueError as error:
            abort(409, str(error))
        return "", 204

    return routes


def phone_view(mailbox: Mailbox) -> WSGIApplication:
    """The real phone view, of whichever box is on the table. Each game has a box of its own."""
    unready = Response("The table is being laid.", 503, {"Refresh": "1"})
    return lambda environ, start_response: (mailbox.phone or unready)(environ, start_response)


def _with_house_rules(game: str, mailbox: Mailbox) -> tuple[Game[Any, Any], dict[str, Choice]]:
    return GAMES.get(game) or abort(404, NO_GAME), mailbox.wanted.options if mailbox.wanted else {}


@cache
def _card(name: str) -> bytes:
    packs = (players_of(game).pack for game in playable())
    pack = next((pack for pack in packs if pack.has(name)), None) or abort(404, "There is no such card.")
    return cv2.imencode(".png", pack.sprite(name, HAND_PX_PER_MM))[1].tobytes()
