"""What all the pages share: a Flask application with its guards, and a small server on a thread."""

from __future__ import annotations

import logging
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from flask import Blueprint, Flask, Response, abort, render_template, request, send_file
from waitress import create_server, wasyncore
from werkzeug.exceptions import HTTPException

from companion.errors import Unusable
from companion.games import GAMES
from companion.web.part import pages_of
from companion.web.peers import is_another_user

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

LOOPBACK = "127.0.0.1"
LARGEST_BODY = 2048  # seven names fit many times over
LARGEST_HEADERS = 16384  # room for the cookies that other programs leave on localhost
CONNECTIONS = 200
IDLE_SECONDS = 10  # a stalled client loses its connection after this
TICK_SECONDS = 0.25
NO_GAME = "There is no such game."

FONTS = {
    "heading": Path(__file__).parents[1] / "simulator" / "fonts" / "Bitter-Bold.ttf",
    "text": Path(__file__).parents[1] / "printing" / "fonts" / "Alegreya-Medium.ttf",
    "title": Path(__file__).parents[1] / "printing" / "fonts" / "PirataOne-Regular.ttf",
}
_LOCAL_NAMES = (LOOPBACK, "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Shape = TypeVar("Shape")


def as_json(value: object) -> Response:
    """With no body, if the asker has this answer already."""
    response = Response(msgspec.json.encode(value), mimetype="application/json")
    response.add_etag()
    response.make_conditional(request)
    return response


def posted(shape: type[Shape]) -> Shape:
    """The request's body, checked. Only a page's own script can post JSON to it, so nothing else is taken."""
    if not request.is_json:
        abort(415, "Send JSON.")
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        abort(400, f"The request is not understood: {error}.")


def application() -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY

    @app.get(f"/fonts/<any({', '.join(FONTS)}):name>.ttf")
    def font(name: str) -> Response:
        return send_file(FONTS[name])

    app.register_blueprint(_games_parts())

    @app.errorhandler(HTTPException)
    def in_one_sentence(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    @app.after_request
    def guarded(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def _games_parts() -> Blueprint:
    """Each game's own script and style, and the module that gathers the scripts."""
    routes = Blueprint("parts", __name__, url_prefix="/parts")
    parts = {name: pages_of(game) for name, game in GAMES.items()}
    scripts = {name: part.script for name, part in parts.items() if part.script}

    @routes.get("/all.js")
    def all_scripts() -> Response:
        return Response(render_template("parts.js", games=scripts), mimetype="text/javascript")

    @routes.get("/<game>/script.js")
    def script(game: str) -> Response:
        return send_file(scripts.get(game) or abort(404, "There is no such script."))

    @routes.get("/all.css")
    def all_styles() -> Response:
        return Response(b"".join(part.style.read_bytes() for part in parts.values() if part.style), mimetype="text/css")

    return routes


def local_application() -> Flask:
    """For a page that can press keys and show roles: no other site, and no other user, may reach it."""
    app = application()

    @app.before_request
    def from_its_own_page() -> None:
        host = request.headers.get("Host", "")
        # A site that points its own name at this machine still sends that name.
        if urlsplit(f"//{request.host}").hostname not in _LOCAL_NAMES:
            abort(403, "This page is served only as localhost.")
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and request.path != "/"
        if foreign or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "Other sites may not use this page.")
        connection = request.environ.get("waitress.client_disconnected")  # a method of the connection's own
        if is_another_user(connection, int(request.environ.get("REMOTE_PORT", 0)), int(request.environ["SERVER_PORT"])):
            abort(403, "This page is only for the user who started the program.")

    return app


class Server:
    """Serves until closed. One thread moves all the bytes, so a stalled client holds no worker."""

    def __init__(
        self, app: WSGIApplication, host: str, port: int, threads: int, tick: Callable[[], None] = lambda: None
    ) -> None:
        try:
            listener = socket.create_server((host, port))
        except (OSError, OverflowError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
            raise Unusable(f"Cannot listen on port {port} of {host}: {cause}.") from error
        address, port = listener.getsockname()
        self.port: int = port
        self.url = f"http://{address}:{port}/"
        # Requests are meant to queue, and a warning for each would flood the log.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._sockets: dict[int, Any] = {}
        self._waitress = create_server(
            app,
            self._sockets,
            sockets=[listener],
            threads=threads,
            connection_limit=CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=IDLE_SECONDS // 2,
            max_request_body_size=LARGEST_BODY,
            max_request_header_size=LARGEST_HEADERS,
            log_socket_errors=False,
        )
        self._tick = tick
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def open_in_a_browser(self) -> None:
        with suppress(webbrowser.Error):
            # Where there is no desktop, this would be a text browser that takes over the terminal and runs no script.
            if type(browser := webbrowser.get()) is not webbrowser.GenericBrowser:
                threading.Thread(target=browser.open, args=(self.url,), daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closing.is_set():
            wasyncore.loop(TICK_SECONDS, map=self._sockets, count=1)
            self._tick()
        # Requests that still wait go with their connections. Cancelling them first would only add a warning.
        self._waitress.task_dispatcher.shutdown(cancel_pending=False)
        wasyncore.close_all(self._sockets)
