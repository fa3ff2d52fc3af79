"""The box's log on disk."""

import logging
import signal
import subprocess
import sys

import pytest

from companion.appliance import logs


def test_the_log_is_capped(tmp_path, capsys):
    with logs.logging_to(tmp_path):
        for _ in range(200):
            logging.getLogger("hardware").warning("A fault. " * 1000)
    assert logs.LOG_BYTES / 2 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * logs.LOG_BYTES


def test_a_crash_leaves_its_cause_in_the_log(tmp_path):
    script = "with logs.logging_to(folder), logs.last_words(): raise KeyError('a font')"
    start = f"from companion.appliance import logs; import pathlib; folder = pathlib.Path({str(tmp_path)!r})"
    assert subprocess.run([sys.executable, "-c", f"{start}\n{script}"], capture_output=True).returncode == 1
    assert "KeyError: 'a font'" in logs.read(tmp_path)


@pytest.mark.parametrize("rotations", [0, 1, 3])
def test_the_stack_of_a_hang_ends_the_log_however_often_that_has_rotated(tmp_path, rotations):
    script = f"""
import logging, os, pathlib, resource
from companion.appliance import logs
def hang():
    os.abort()  # as the watchdog does
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
folder = pathlib.Path({str(tmp_path)!r})
with logs.logging_to(folder), logs.last_words():
    for _ in range({rotations} + 1):
        logging.warning("A fault. " * (logs.LOG_BYTES // 10))
    hang()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == -signal.SIGABRT
    assert " in hang" in logs.read(tmp_path).rpartition("A fault.")[2]
