"""A record that a person typed gets the clean record's verdict, or a sentence that names the cause."""

import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.errors import LaterFormat
from companion.games.davy_jones.rules.moves import KINDS
from companion.storage import journal
from companion.storage.jsonlines import MOST_LINES

FORMATS = Path(__file__).parents[1] / "formats"
GAME = (FORMATS / "record-1-davy-jones.jsonl").read_text()
HEADER = GAME.splitlines()[0]
NO_DEAL = (FORMATS / "record-1-jolly-roger.jsonl").read_text().splitlines()[0]
MOVES = [
    {"move": "buy", "seat": 1, "give": "9D", "take": "4H", "allowed": False, "joined": False},
    {"move": "trade", "seat": 1, "partner": 2, "give": "6D", "take": "8D"},
    {"move": "discard", "seat": 1, "card": "2C"},
    {"move": "kill", "seat": 1, "victim": 2, "spades": ["5S", "6S"], "role": "hunter", "shop": ["AH", "2H", "3H"]},
    {"move": "shop", "shop": ["AH", "2H", "3H"]},
    {"move": "joker", "seat": 3, "shop": ["3C", "8D"], "role": "hunter"},
    {"move": "claim", "seat": 1, "hearts": ["10H", "9H", "AH"], "role": "davy"},
    {"move": "skip", "seat": 1},
    {"move": "correct", "shop": ["AH"], "pile": "2H", "turn": 2, "deck": 3, "shuffled": True, "bought": "3H"},
    {"move": "reveal", "seat": 1, "role": "davy"},
    {"move": "redeal", "done": True},
    {"move": "peek", "seat": 1},
    {"move": "undo", "joined": False},
]


@pytest.fixture
def check(tmp_path):
    def verdict(*lines):
        path = tmp_path / "game.jsonl"
        path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines) + "\n")
        result = CliRunner().invoke(main, ["check", "--json", str(path)], catch_exceptions=False)
        return json.loads(result.stdout.replace(str(path), "FILE"))

    return verdict


def renamed(line, key, typed):
    return {typed if name == key else name: value for name, value in line.items()}


def slips(key):
    return key.capitalize(), key.upper(), key + " ", key + key[-1], key[0] + key[2:]


def test_every_mistyped_key_of_every_move_is_named_with_the_key_that_was_meant(check):
    assert {move["move"] for move in MOVES} == {*KINDS, "undo"}
    for move in MOVES:
        assert "error" not in check(HEADER, move)
        assert 'has the key "remarks"' in check(HEADER, move | {"remarks": "x"})["error"]
        for key in move:
            for typed in slips(key):
                wanted = f'FILE: line 2: has the unknown key "{typed}"; did you mean "{key}"?'
                assert check(HEADER, renamed(move, key, typed)) == {"error": wanted, "file": "FILE"}


@pytest.mark.parametrize("text", [HEADER, NO_DEAL], ids=["with a deal", "with none"])
def test_every_mistyped_or_misplaced_key_of_a_header_is_named(check, text):
    header = json.loads(text)
    assert '"remarks"' in check(header | {"remarks": "x"})["error"]
    for key in header:
        for typed in slips(key):
            assert f'"{typed}"; did you mean "{key}"?' in check(renamed(header, key, typed))["error"]
    for rule, value in header["options"].items():
        assert f'the house rule "{rule}" beside "options"' in check(header | {rule: value})["error"]
        assert rule.upper() in check(header | {"options": {rule.upper(): value}})["error"]


@pytest.mark.parametrize("key", ["allowed", "joined"])
@pytest.mark.parametrize("value", ["false", "true", "no", 0, 1])
@pytest.mark.parametrize("move", [MOVES[2], {"move": "undo"}], ids=["discard", "undo"])
def test_a_mark_is_true_or_false_and_nothing_like_them(check, move, key, value):
    assert f'for "{key}", which must be true or false' in check(HEADER, move | {key: value})["error"]


def test_a_mistyped_key_after_a_foul_is_named_too(check):
    assert '"Card"' in check(HEADER, MOVES[1], renamed(MOVES[2], "card", "Card"))["error"]


@pytest.mark.parametrize("name", ["record-1-davy-jones.jsonl", "record-1-jolly-roger.jsonl"])
def test_letter_case_whole_numbers_and_asides_change_no_verdict(check, name):
    header, *moves = map(json.loads, (FORMATS / name).read_text().splitlines())
    moves += [{"move": "undo"}]
    typed = [
        {key: float(value) if type(value) is int else value for key, value in move.items()}
        | {"move": move["move"].upper()}
        for move in moves
    ]
    clean = check(header, *moves)
    assert clean["legal"]
    assert check("```json", "// Friday", header | {"game": header["game"].title()}, "# so", *typed, "```") == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"move":"skip","seat":1,}', "comma"),
        ('{"move":"skip","seat":1},', "comma"),
        ("{“move”:“skip”,“seat”:1}", "quotes"),
        ("{'move':'skip','seat':1}", "quotes"),
        ('{"move":"skip",\u00a0"seat":1}', "invisible"),
        ('{"move":"skip","seat":"1"}', "no quotes"),
        ('{"move":"skip","seat":1,"allowed":True}', "lower case"),
        ("[", "brackets"),
    ],
)
def test_a_slip_in_the_json_is_named(check, line, cause):
    assert cause in check(HEADER, line)["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{}\n" * 2_700_000, "more than 100,000 lines"), ("[" + "{}," * 2_700_000 + "{}]", "too long")],
    ids=["many lines", "one line"],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(check, text, cause):
    assert cause in check(HEADER, text)["error"]


def test_a_record_of_just_the_most_lines_is_judged(check):
    assert check(HEADER, "\n" * (MOST_LINES - 3), MOVES[2])["legal"]
    assert "more than" in check(HEADER, "\n" * (MOST_LINES - 2), MOVES[2])["error"]


def test_a_later_format_is_told_from_damage_whatever_else_it_holds(tmp_path):
    (tmp_path / "game.jsonl").write_text('{"format":2,"novelty":true}\nno longer JSON\n')
    with pytest.raises(LaterFormat, match=r"format 2.*upgrade"):
        journal.judge(tmp_path / "game.jsonl")


def test_a_pipe_a_device_and_a_folder_are_refused_unopened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    result = CliRunner().invoke(main, ["check", str(tmp_path / "pipe"), os.devnull, str(tmp_path)])
    assert result.exit_code == 2
    assert [line.endswith(", not a file.") for line in result.stderr.splitlines()] == [True] * 3
