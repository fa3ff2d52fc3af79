import json

import cv2
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.commands.cli import main
from companion.games.jolly_roger.players.art import PiratePack
from companion.simulator.stage import Stage


def scan(*arguments):
    return CliRunner().invoke(main, ["scan", *map(str, arguments)], catch_exceptions=False)


def entries(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def photograph(*faces):
    stage = Stage(1, pack=PiratePack())
    for place, face in enumerate(faces):
        stage.lay(face, 60 + 90 * place, 70, 10)
    return Image.fromarray(stage.frame()[:450, :700, ::-1])


@pytest.fixture(scope="module")
def pair():
    return photograph("10H", "QS")


@pytest.fixture
def file(tmp_path, pair):
    pair.save(tmp_path / "pair.jpg")
    return tmp_path / "pair.jpg"


@pytest.mark.parametrize("options", [(), ("--card-height", 290)])
def test_each_card_has_one_entry_with_its_place(file, options):
    (entry,) = entries(result := scan("--json", *options, file))
    assert (result.exit_code, entry["file"], entry["unsure"], entry["ms"] > 0) == (0, str(file), [], True)
    assert [(card["card"], card["confidence"] >= 0.8) for card in entry["cards"]] == [("10H", True), ("QS", True)]
    assert (entry["cards"][0]["x"], entry["cards"][0]["y"]) == pytest.approx((195, 227), abs=20)


@pytest.mark.parametrize("options", [(), ("--card-height", 290)])
def test_tags_are_read_too(tmp_path, options):
    photograph("G5", "SHIP-RED").save(tmp_path / "tags.png")
    assert sorted(tag["tag"] for tag in entries(scan("--json", *options, tmp_path))[0]["tags"]) == ["G5", "SHIP-RED"]


def test_a_photograph_of_64_megapixels_is_read_in_its_own_pixels(tmp_path, pair):
    huge = Image.new("RGB", (9248, 6936), pair.getpixel((5, 5)))
    huge.paste(pair.resize((pair.width * 4, pair.height * 4)), (5000, 4000))
    huge.save(tmp_path / "huge.jpg")
    (entry,) = entries(scan("--json", "--card-height", 4 * 290, tmp_path))
    assert [card["card"] for card in entry["cards"]] == ["10H", "QS"]
    assert (entry["cards"][0]["x"], entry["cards"][0]["y"]) == pytest.approx((5000 + 4 * 195, 4000 + 4 * 227), abs=80)


def test_a_folder_of_all_kinds_is_read_past_a_broken_file(tmp_path, pair):
    (tmp_path / "deep").mkdir()
    (tmp_path / "0 broken.jpg").write_bytes(b"\xff\xd8\xff and no more")
    (tmp_path / "notes.txt").write_text("no picture")
    pair.convert("CMYK").save(tmp_path / "PRESS.JPG", progressive=True)
    pair.convert("RGBA").save(tmp_path / "deep/alpha.png")
    pair.save(tmp_path / "deep/kort på bordet", "WEBP")
    broken, *others = entries(result := scan("--json", "--card-height", 290, tmp_path))
    assert (result.exit_code, sorted(broken), len(result.stderr.splitlines())) == (2, ["error", "file"], 1)
    assert [[card["card"] for card in entry["cards"]] for entry in others] == [["10H", "QS"]] * 3


def test_marked_copies_overwrite_nothing_and_are_not_read_next_time(tmp_path, file):
    original = file.read_bytes()
    for _ in range(2):
        assert scan("--annotate", tmp_path / "marked", tmp_path).stdout == f"{file}: 10H QS\n"
    assert file.read_bytes() == original
    assert cv2.absdiff(cv2.imread(str(tmp_path / "marked/pair.scan.jpg")), cv2.imread(str(file))).max() > 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("nowhere.jpg",), "nowhere.jpg cannot be opened"),
        (("--card-height", "nan", "pair.jpg"), "--card-height must be"),
        (("--annotate", "pair.jpg", "pair.jpg"), "pair.jpg cannot be written to"),
    ],
)
def test_unusable_input_gets_one_sentence(monkeypatch, file, arguments, cause):
    monkeypatch.chdir(file.parent)
    result = scan(*arguments)
    assert (result.exit_code, len(result.stderr.splitlines()), result.stderr.startswith(cause)) == (2, 1, True)
