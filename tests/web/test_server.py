"""The server that all the pages share."""

import socket
import threading
import time
import webbrowser
from contextlib import ExitStack, closing

import pytest

from companion.web.server import LOOPBACK, Server
from tests.web.client import eventually


def test_closing_with_a_request_still_in_the_queue_says_nothing(caplog):
    queued = threading.Event()

    def slow(environ, start_response):
        queued.wait(5)
        closer.join(0.7)  # longer than the server takes to notice
        start_response("204 No Content", [])
        return []

    server = Server(slow, LOOPBACK, 0, threads=1)
    closer = threading.Thread(target=server.close)
    with ExitStack() as stack:
        for _ in range(2):
            client = stack.enter_context(socket.create_connection((LOOPBACK, server.port)))
            client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        time.sleep(0.3)
        closer.start(), queued.set(), closer.join()
    assert not caplog.messages


@pytest.mark.parametrize(("kind", "opens"), [(webbrowser.BackgroundBrowser, True), (webbrowser.GenericBrowser, False)])
def test_only_a_browser_with_a_window_of_its_own_is_opened(monkeypatch, tmp_path, kind, opens):
    opened = tmp_path / "opened"
    monkeypatch.setattr(webbrowser, "get", lambda: kind(["sh", "-c", f'echo "$0" > {opened}', "%s"]))
    with closing(Server(lambda environ, start_response: [], LOOPBACK, 0, threads=1)) as server:
        before = set(threading.enumerate())
        server.open_in_a_browser()
        for thread in set(threading.enumerate()) - before:
            thread.join()
    assert eventually(opened.exists) if opens else not opened.exists()
