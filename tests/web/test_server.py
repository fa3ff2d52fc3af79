"""The server that all the pages share."""

import socket
import threading
import webbrowser
from contextlib import ExitStack, closing

import pytest

from companion.web.server import LOOPBACK, Server
from tests.waiting import eventually


def test_closing_with_a_request_still_in_the_queue_says_nothing(caplog):
    def slow(environ, start_response):
        begun.set()
        eventually(lambda: workers.stop_count)  # until the server has noticed that it is to close
        start_response("204 No Content", [])
        return []

    begun = threading.Event()
    with ExitStack() as clients, closing(Server(slow, LOOPBACK, 0, threads=1)) as server:
        workers = server._waitress.task_dispatcher
        for _ in range(2):
            client = clients.enter_context(socket.create_connection((LOOPBACK, server.port)))
            client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        eventually(lambda: begun.is_set() and workers.queue)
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
    if opens:
        assert eventually(lambda: opened.exists() and opened.read_text()) == f"http://127.0.0.1:{server.port}/\n"
    else:
        assert not opened.exists()
