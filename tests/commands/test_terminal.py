import os
import subprocess
import sys

from companion.storage import journal
from tests.web.records import DAVY_JONES


def test_a_terminal_that_lacks_the_suits_still_gets_the_verdict(tmp_path):
    header, foul = {**DAVY_JONES[0], "players": ["Anne", "Bart", "Cora"]}, {**DAVY_JONES[1], "give": "3D"}
    (record := tmp_path / "game.jsonl").write_bytes(journal.encode([header, foul]))
    command = [sys.executable, "-m", "companion", "check", record]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"3D cannot buy 9C" in done.stdout
