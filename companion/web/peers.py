"""Keeps a machine's other users from a page: by who owns the connection, or else by a key."""

from __future__ import annotations

import os
import secrets
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path

from flask import Flask, abort, redirect, request
from werkzeug import Response

# Linux lists every socket with its owner. Other systems have no such list.
TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
LOCAL, REMOTE, OWNER = 1, 2, 7  # its columns
OPEN_AT_ONCE = 32  # a browser keeps six connections to a server


def lock(app: Flask) -> str:
    """Where the system does not say who has connected, the page needs a key. Returns what its address must end with."""
    if any(table.exists() for table in TABLES):
        return ""
    key = secrets.token_urlsafe(16)

    def fits(given: str) -> bool:
        return secrets.compare_digest(given.encode(), key.encode())

    @app.before_request
    def with_the_key() -> Response | None:
        cookie = f"key-{request.environ['SERVER_PORT']}"
        if fits(request.args.get("key", "")):
            (response := redirect("/")).set_cookie(cookie, key, httponly=True, samesite="Strict")
            return response
        if not fits(request.cookies.get(cookie, "")):
            abort(403, "Open the whole address that the program printed.")
        return None

    return f"?key={key}"


@lru_cache(OPEN_AT_ONCE)
def is_another_user(connection: Hashable, their_port: int, our_port: int) -> bool:
    """Whether the socket that is connected from that port to ours belongs to someone else. Root is no one else.

    The lists are slow to read, so the answer is kept. `connection` must be new for each, as a port is soon used again.
    """
    ours = {"0", str(os.getuid()), os.environ.get("SUDO_UID")}
    rows = (line.split() for table in TABLES if table.exists() for line in table.read_text().splitlines()[1:])
    ports = f":{their_port:04X}", f":{our_port:04X}"
    return any((row[LOCAL][-5:], row[REMOTE][-5:]) == ports and row[OWNER] not in ours for row in rows)
