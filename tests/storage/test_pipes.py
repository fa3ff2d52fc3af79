"""A named pipe where the box expects a file of its own. Opening one would wait for ever."""

import os
from contextlib import closing

import pytest

from companion.simulator.rig import Rig
from tests.evenings import saved_game


@pytest.mark.parametrize(
    ("name", "screen"),
    [
        ("memory.json", "damaged-memory"),
        ("joker.bin", "turn"),
        ("results.json", "turn"),
        ("vault/000002.json", "roles-lost"),
        ("games/000001.jsonl", "turn"),
    ],
)
def test_the_box_starts_and_answers_its_pages(tmp_path, name, screen):
    for _ in range(2):
        saved_game(tmp_path, "davy-jones")
    (tmp_path / name).unlink(missing_ok=True)
    os.mkfifo(tmp_path / name)
    with closing(Rig(tmp_path)) as rig:
        assert rig.screen.id == screen
        assert (rig.box.window.record(1) is None) == name.startswith("games")
        assert rig.box.window.standings(None).unread == 0
