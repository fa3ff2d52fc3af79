"""The server that all the pages share."""

import socket
import threading
import time
from contextlib import ExitStack

from companion.web.server import LOOPBACK, Server


def test_closing_with_a_request_still_in_the_queue_says_nothing(caplog):
    queued = threading.Event()

    def slow(environ, start_response):
        queued.wait(5)
        closing.join(0.7)  # longer than the server takes to notice
        start_response("204 No Content", [])
        return []

    server = Server(slow, LOOPBACK, 0, threads=1)
    closing = threading.Thread(target=server.close)
    with ExitStack() as stack:
        for _ in range(2):
            client = stack.enter_context(socket.create_connection((LOOPBACK, server.port)))
            client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        time.sleep(0.3)
        closing.start(), queued.set(), closing.join()
    assert not caplog.messages
