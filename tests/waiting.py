"""Waiting for another thread, another process or the browser."""

import time

# Seconds. No wait in these tests is meant to run out: a limit only ends a test that has failed.
PATIENCE = 90


def eventually(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
