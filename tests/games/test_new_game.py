"""A third game is one folder and one word in the registry, and nothing else in the product names a game."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from companion.games import FOLDERS, GAMES
from companion.printing import rulebook
from companion.simulator.handset import Handset
from companion.simulator.rig import Rig
from companion.storage import journal
from tests.games import doubloons

PACKAGE = Path(__file__).parents[2] / "companion"
PLAYERS = ["Anne", "Bart", "Cora"]


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "doubloons", doubloons.GAME)


@pytest.fixture(scope="module")
def companion(tmp_path_factory):
    """The command, run from a copy of the package to which the game was added as docs/new-game.md says."""
    games = shutil.copytree(PACKAGE, tmp_path_factory.mktemp("source") / "companion") / "games"
    shutil.copytree(Path(doubloons.__file__).parent, games / "doubloons", dirs_exist_ok=True)
    registry = games / "__init__.py"
    if "doubloons" not in FOLDERS:  # a reader of that page may have added it already
        registry.write_text(re.sub(r"(?m)^(FOLDERS = .*)\)$", r'\1, "doubloons")', registry.read_text()))
    for name in "vision", "hardware":
        (games.parents[1] / name).symlink_to(PACKAGE.with_name(name))

    def run(*arguments):
        command = [sys.executable, "-m", "companion", *map(str, arguments)]
        return subprocess.run(command, cwd=games.parents[1], capture_output=True, text=True)

    return run


def test_it_is_played_by_keys_from_the_menu_and_resumes_after_a_restart(registered, tmp_path):
    rig = Rig(tmp_path)
    rig.start("doubloons", PLAYERS, {"last_coin": "loses"})
    for choice in "ok", "take-1", "take-2", "take-1":
        Handset(rig).answer(choice)
    first = rig.match.header.first
    rig.close()

    rig = Rig(tmp_path)
    assert (rig.screen.id, rig.match.table.heap, rig.match.table.turn) == ("turn", 36, first)
    for _ in range(12):
        Handset(rig).answer("take-3")
    assert rig.screen.title == f"{PLAYERS[first - 1]} wins"
    assert journal.judge(rig.record).history.outcome.winner == first


def test_a_game_with_no_house_rules_does_not_upset_their_menu(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, "doubloons", replace(doubloons.GAME, house_rules=()))
    rig = Rig(tmp_path)
    rig.pick("House rules")
    assert list(rig.screen.lines) == [game.title for game in GAMES.values() if game.house_rules]


def test_check_judges_its_records(companion, tmp_path):
    header = {"format": 1, "game": "doubloons", "players": PLAYERS[:2], "first": 1}
    lines = [header, {"move": "take", "seat": 1, "coins": 3}, {"move": "take", "seat": 2, "coins": 4}]
    for name, length in ("fair", 2), ("greedy", 3):
        (tmp_path / name).write_bytes(journal.encode(lines[:length]))
    result = companion("check", "--json", tmp_path / "fair", tmp_path / "greedy")
    fair, greedy = map(json.loads, result.stdout.splitlines())
    assert (fair["legal"], greedy["line"], greedy["reason"]) == (True, 3, "3 coins are the most")


def test_replay_plays_its_typed_recordings(companion, tmp_path):
    steps = "format 1", "game Doubloons", "players Anne, Bart", "press OK", "press Take 2", "press Take 3", "expect 35"
    (tmp_path / "presses.txt").write_text("\n".join(steps))
    result = companion("replay", "--json", tmp_path)
    assert (result.returncode, json.loads(result.stdout)["story"]) == (0, ["Anne took 2", "Bart took 3"])


def test_the_help_names_it(companion):
    assert "Doubloons" in companion("--help").stdout
    assert "2 to 3 for Doubloons" in " ".join(companion("demo", "--help").stdout.split())


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["demo"], "Doubloons has no simulated players, so there is no demo of it."),
        (["print", "deck", "deck.pdf"], "Doubloons has no deck to print."),
        (["print", "rules", "rules.pdf"], "Doubloons has no rule book to print."),
    ],
)
def test_a_command_that_needs_a_part_which_it_lacks_says_so(companion, arguments, sentence):
    result = companion(*arguments, "--game", "doubloons")
    assert (result.returncode, result.stderr.strip()) == (2, sentence)


def test_the_rules_of_the_other_games_are_still_printed(companion, tmp_path):
    assert "Doubloons has no rule book" in companion("print", "rules", tmp_path / "rules.pdf").stdout
    assert (
        len(pypdfium2.PdfDocument(tmp_path / "rules.pdf"))
        == sum(bool(game.part("rulebook")) for game in GAMES.values()) + 1
    )


def test_a_phone_shows_its_house_rules_though_it_has_no_rule_book():
    assert ("House rules in force", ["Last coin: wins."]) in rulebook.sections(doubloons.GAME, {})


def test_only_the_registry_names_a_game_outside_its_folder():
    words = "|".join(word for folder in FOLDERS for word in folder.split("_"))
    names = re.compile(f"(?<![a-z])(?i:{words})".encode())
    files = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file())
    # Compiled code and typefaces are not the project's words.
    written = (file for file in files if not {"__pycache__", "fonts", *FOLDERS} & set(file.parts))
    naming = [str(file) for file in written if names.search(bytes(file) + (PACKAGE / file).read_bytes())]
    assert naming == ["games/__init__.py"]
