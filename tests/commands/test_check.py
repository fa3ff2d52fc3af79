import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.commands.cli import main

GAME = (Path(__file__).parents[1] / "formats" / "record-1-davy-jones.jsonl").read_text()
HEADER = GAME.splitlines()[0]


def check(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def record(tmp_path):
    def save(content, name="game.jsonl"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def test_a_finished_game_has_a_recap_and_no_other_has(record):
    unfinished = "".join(GAME.splitlines(keepends=True)[:-1])
    records = (GAME, unfinished, GAME + '{"move":"undo"}\n', GAME + '{"move":"skip","seat":1}\n')
    finished, *others = (json.loads(check("--json", record(each)).stdout)["recap"] for each in records)
    assert finished[0].startswith("Bart was Davy Jones")
    assert others == [[], [], []]


def test_every_shared_record_gets_its_verdict(shared):
    for wanted in json.loads((shared / "records" / "verdicts.json").read_text()):
        result = check("--json", shared / "records" / wanted.pop("file"))
        assert wanted.items() <= json.loads(result.stdout).items()
        assert result.exit_code == (0 if wanted["legal"] else 1)


@pytest.mark.parametrize(
    "saved",
    [
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.encode("utf-16-be"),
        GAME.replace("\n", "\r\n"),
        GAME.replace("\n", "\r"),
        "\n" + GAME.replace("\n", "\n  \n"),
        GAME.lower().replace("anne", "Anne").replace("bart", "Bart").replace("cora", "Cora"),
        GAME.rstrip(),
    ],
    ids=["bom", "utf-16", "utf-16-unmarked", "crlf", "cr", "blank-lines", "lower-case", "no-last-newline"],
)
def test_a_record_reads_the_same_however_it_was_saved(record, saved):
    clean = check("--json", record(GAME)).stdout
    assert json.loads(clean)["winner"] == "hunters"
    assert check("--json", record(saved)).stdout == clean


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1, "not UTF-8"),
        (b"\0" * 100, 1, "binary"),
        (HEADER + "\n" + "[" * 100_000 + "\n", 2, "nested"),
        (HEADER + '\n{"move":' + "[" * 50 + "]" * 50 + "}\n", 2, "nested"),
        (GAME.replace('"take":"4H"}', '"take":"4'), 2, "cut short"),
        (HEADER[:40], 1, "cut short"),
        (GAME.rstrip()[:-1] + "]", 6, "not JSON"),
        (GAME.rstrip()[:-1] + ")", 6, "not JSON"),
        (GAME.encode() + '\xa0{"move":"undo"}'.encode("cp1252"), 7, "not UTF-8"),
        (GAME + GAME, 7, "second header"),
        (GAME.replace('"format":1', '"format":2'), 1, "format 2"),
        (GAME.replace('"ace":1', '"ace":true'), 1, "ace"),
        (GAME.replace('"ace":1', '"aces":1'), 1, "aces"),
        (GAME.replace("davy-jones", "poker"), 1, "game"),
        (GAME.replace('"2C"', '"2X"'), 4, "2X"),
        (GAME.replace('"seat":2', '"seat":2,"seat":1'), 3, "twice"),
        (GAME.replace('"discard"', '"dance"'), 4, "dance"),
        (GAME.replace('"Anne"', r'"\ud800"'), 1, "half"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_an_unusable_record_gets_one_sentence_with_its_line_and_the_cause(record, content, line, cause):
    path = record(content)
    result = check(path)
    assert result.exit_code == 2
    [sentence] = result.stderr.splitlines()
    assert sentence.startswith(f"{path}: line {line}: ")
    assert cause in sentence.removeprefix(str(path))


@pytest.mark.parametrize("rubbish", [b"", b"\0" * 40, "é".encode()[:1]])
def test_a_last_line_torn_anywhere_costs_only_that_move(record, rubbish):
    whole, last = GAME.rstrip().rsplit("\n", 1)
    for kept in range(1, len(last)):
        verdict = json.loads(check("--json", record(f"{whole}\n{last[:kept]}".encode() + rubbish)).stdout)
        assert (verdict["legal"], verdict["over"], verdict["torn"]) == (True, False, 6)


def test_null_options_are_the_usual_rules(record):
    header = json.dumps(json.loads(HEADER) | {"options": None})
    assert json.loads(check("--json", record(header)).stdout)["legal"]


def test_one_bad_file_does_not_stop_the_others(record, tmp_path):
    foul = record(GAME.replace('"9D"', '"3D"'), "foul.jsonl")
    result = check("--json", tmp_path / "absent.jsonl", tmp_path, foul, record(GAME))
    absent, folder, fouled, good = map(json.loads, result.stdout.splitlines())
    assert (set(absent), set(folder)) == ({"file", "error"},) * 2
    assert (fouled["line"], fouled["reason"]) == (2, "3♦ cannot buy 4♥")
    assert good["legal"]
    assert result.exit_code == 2
