"""The OLED and the seven buttons in a browser, for `play` on a laptop."""

from __future__ import annotations

from collections.abc import Callable

from flask import Response, render_template
from PIL import Image

from companion.web.keys import Keys
from companion.web.server import LOOPBACK, Answer, Server, local_application


def bitmap(image: Image.Image) -> bytes:
    """A bit a pixel, row by row, as the page draws it."""
    return image.convert("1").tobytes()


def serve(
    port: int,
    pixels: Callable[[], Image.Image],
    on_key: Callable[[str, bool], None],
    preview: Callable[[], bytes | None],
    notice: Callable[[], str],
) -> Server:
    """`on_key` is told a key's name and whether it went down. `preview` gives a JPEG, and `notice` any fault."""
    app = local_application()
    keys = Keys(app, on_key)

    @app.get("/")
    def page() -> str:
        return render_template("play.html")

    @app.get("/state")
    def state() -> Response:
        return Answer.of({"oled": bitmap(pixels()), "notice": notice()}).send()

    @app.get("/preview.jpg")
    def picture() -> Response:
        jpeg = preview()
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    return Server(app, LOOPBACK, port, threads=3, tick=keys.expire)
