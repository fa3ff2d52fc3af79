"""The box's log on disk."""

import logging

from companion.appliance import logs


def test_the_log_is_capped(tmp_path, capsys):
    with logs.logging_to(tmp_path):
        for _ in range(200):
            logging.getLogger("hardware").warning("A fault. " * 1000)
    assert logs.LOG_BYTES / 2 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * logs.LOG_BYTES
