"""The OLED, the seven buttons and the table in a browser, for `play` on a laptop."""

from __future__ import annotations

from collections.abc import Callable

from flask import Response, render_template

from companion.games import GAMES
from companion.runtime.display import Display
from companion.runtime.window import Window
from companion.web import peers, screens, table_view
from companion.web.keys import Keys
from companion.web.outlines import outline
from companion.web.part import pages_of
from companion.web.server import LOOPBACK, Server, as_json, local_application


def serve(port: int, latest: Callable[[], Display], on_key: Callable[[str, bool], None], window: Window) -> Server:
    """`on_key` is told a key's name and whether it went down."""
    app = local_application()
    entry = peers.lock(app)
    keys = Keys(app, on_key, lambda: latest().screen.private)
    screens.lend_private(app, keys, latest)
    app.register_blueprint(table_view.routes(lambda: window))

    @app.get("/")
    def page() -> str:
        return render_template("play.html")

    @app.get("/state")
    def state() -> Response:
        return as_json(_state(latest(), window))

    @app.get("/preview.jpg")
    def picture() -> Response:
        jpeg = window.picture()
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @app.post("/cards-put-away")
    def cards_put_away() -> tuple[str, int]:
        window.cards_put_away()
        return "", 204

    server = Server(app, LOOPBACK, port, threads=3, tick=keys.expire)
    server.url += entry
    return server


def _state(display: Display, window: Window) -> dict[str, object]:
    snapshot = window.snapshot
    return {
        "screen": screens.public(display),
        "notice": display.notice,
        "camera": display.camera,
        "cards_hidden": window.cards_hidden,
        "playing": snapshot.playing,
        "current": snapshot.current,
        "drawing": _drawing(display, window),
    }


def _drawing(display: Display, window: Window) -> dict[str, object] | None:
    """In place of the camera's picture: the areas, and where the box sees what the record says is public."""
    scene, current = display.scene, window.snapshot.current
    if not (scene and current):
        return None
    public = pages_of(GAMES[current.game]).outlined(current.table)
    marks = [outline(seen) for seen in scene.sightings if seen.sure and seen.label in public]
    return {"width": scene.width, "height": scene.height, "areas": display.areas, "marks": marks}
