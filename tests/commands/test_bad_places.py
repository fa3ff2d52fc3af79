"""Commands that meet a path which cannot be opened, or a disk that is full."""

import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.commands.cli import main

TYPED = Path(__file__).parents[1] / "recordings" / "typed-davy-jones"
TOO_LONG = "x" * 300


def on_a_full_disk(*arguments, stdout=subprocess.PIPE):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    command = [sys.executable, "-m", "companion", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, preexec_fn=fill)


@pytest.mark.parametrize(
    ("arguments", "read"),
    [
        (("scan", TOO_LONG, TYPED / "deal.jpg"), "9C"),
        (("replay", f"{TOO_LONG}/presses.txt", TYPED), "as recorded"),
        (("bench", "--against", TOO_LONG), ""),
    ],
    ids=["scan", "replay", "bench"],
)
def test_a_path_that_cannot_be_opened_is_named_and_stops_no_other(arguments, read):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert (result.exit_code, "name too long" in result.stderr, read in result.stdout) == (2, True, True)


def test_a_report_that_has_no_room_is_not_taken_for_a_foul(tmp_path):
    with (tmp_path / "report.txt").open("w") as report:
        done = on_a_full_disk("check", TYPED / "game.jsonl", stdout=report)
    assert (done.returncode, done.stderr) == (2, "The output: file too large.\n")


def test_a_game_that_cannot_be_kept_leaves_the_recording_as_it_was(tmp_path):
    folder = Path(shutil.copytree(TYPED, tmp_path / "typed", ignore=shutil.ignore_patterns("game.jsonl")))
    before = sorted(folder.iterdir())
    done = on_a_full_disk("replay", "--keep", folder)
    assert (done.returncode, "cannot be written" in done.stderr, sorted(folder.iterdir())) == (2, True, before)
