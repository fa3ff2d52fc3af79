"""`demo` in the terminal."""

import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.simulator import headless
from companion.web import demo

REPORT = {"moves": 6, "presses": 1, "questions": 1, "over": True, "record": "game.jsonl"}
FAULTS = dict.fromkeys(("misjudged", "untellable", "leaks", "fouls", "fouls_caught"), 0)


@pytest.fixture(autouse=True)
def quick_games(monkeypatch):
    monkeypatch.setattr(headless, "play", lambda game, cast, *rest: {"seed": cast.seed, **REPORT, **FAULTS})
    monkeypatch.setattr(demo, "serve", lambda *arguments: pytest.fail("It opened the page"))


def test_several_games_are_played_in_the_terminal_without_being_told_to():
    result = CliRunner().invoke(main, ["demo", "--games", "2", "--seed", "7"])
    assert result.exit_code == 0 and "Seed 7:" in result.stdout and "Seed 8:" in result.stdout


def test_the_summary_counts_one_of_a_thing_in_the_singular():
    assert "6 moves, 1 press, 1 question, 0 misjudged" in CliRunner().invoke(main, ["demo", "--headless"]).stdout
