"""A recording gives the same game however its steps were typed and its pictures saved."""

import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.engine.roles import Role
from companion.errors import Unusable
from companion.games import GAMES
from companion.recording import opening, script
from companion.replay.photographs import Photographs
from companion.replay.replaying import replay

TYPED = Path(__file__).parents[1] / "recordings" / "typed-davy-jones"
ORIENTATION = 0x0112


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(TYPED, tmp_path / "typed"))


def read(folder, *lines):
    (folder / "presses.txt").write_text("\n".join(("format 1", "game davy-jones", *lines, "hold ok")), "utf-8")
    return script.read(folder)


def frames(folder):
    steps = script.read(folder)
    photographs = Photographs(steps)
    return [photographs.frame(step) for step in steps.steps if step.verb == "picture"]


def test_a_recording_typed_in_a_word_processor_replays_alike(folder):
    text = (folder / "presses.txt").read_text()
    for old, new in {
        "format 1": "Format: 1",
        "Anne, Bart, Cora": '"Anne", "Bart", "Cora"',
        "davy 1": "davy=Anne",
        "press Trade": "press 'Trade'  # too cheap",
        "press Discard": "press ‘Discard’",
        "press Retry": "press [Retry]\nwait 0,4 s",
        "6D cannot buy 9C": "“Not allowed / 6♦\ufe0f cannot\u00a0buy 9♣”",
        "picture buy.jpg": "picture .\\buy.jpg",
    }.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "presses.txt").unlink()
    (folder / "Presses.txt.txt").write_text(text, "utf-8")
    result = replay(folder)
    assert (result.checked, result.difference) == (True, None)


@pytest.mark.parametrize(("name", "typed"), [("O'Co", "O’Co"), ("O’Co", "O'Co"), ("Zoë", "Zoe\u0308"), ("A-B", "a–b")])
def test_a_name_is_expected_in_any_spelling_that_reads_the_same(tmp_path, name, typed):
    read(tmp_path, f"players Anne, {name}, Cora", "hold ok", f"expect {typed}")
    assert replay(tmp_path).difference is None


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ('"Anne", "Bart", "Cora"', "Anne|Bart|Cora"),
        ("“Anne, Bart, Cora”", "Anne|Bart|Cora"),
        ("'Anne' 'O'Co' 'Mary Jo'", "Anne|O'Co|Mary Jo"),
        ('"Lee, Jo"; Bart; Cora;', "Lee, Jo|Bart|Cora"),
        ("Anne, Bart, and Cora # the usual crew", "Anne|Bart|Cora"),
        ("Anne、Bart，Player #3", "Anne|Bart|Player #3"),
        ("\u200fAnne، Bart، Cora\u200e", "Anne|Bart|Cora"),
    ],
)
def test_players_are_listed_as_people_list_them(tmp_path, typed, names):
    assert "|".join(opening.header(read(tmp_path, f"players {typed}"), None).players) == names


def test_house_rules_may_be_in_quotes(tmp_path):
    header = opening.header(read(tmp_path, "players A, B, C", "first b", "rules Ace: '11', roles = “box”"), None)
    assert (header.first, header.options["ace"], header.options["roles"]) == (2, 11, "box")


@pytest.mark.parametrize(
    ("saved", "typed"),
    [
        (unicodedata.normalize("NFD", "köp.jpg"), "köp.jpg"),
        ("köp.jpg", unicodedata.normalize("NFD", "KÖP.JPG")),
        ("buy.jpg", ".\\buy.jpg"),
        ("buy.jpg", "'./buy.jpg'"),
        ("buy.heic", "buy"),
        ("Photos/buy #2.jpg", "photos\\buy #2.jpg"),
    ],
)
def test_a_picture_is_found_by_any_name_that_means_it(tmp_path, saved, typed):
    (tmp_path / saved).parent.mkdir(exist_ok=True)
    (tmp_path / saved).touch()
    steps = read(tmp_path, f"picture {typed}")
    assert steps.picture(steps.steps[0]) == tmp_path / saved


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wait 3600", "the limit is a wait of under 3600 seconds"),
        ("wait 1,000", "not a number of seconds"),
        ("wait -1", "not a number of seconds"),
        ("picture buy", "could be 'buy.jpg' or 'buy.png'"),
    ],
)
def test_a_line_that_cannot_be_followed_is_refused_with_its_cause(tmp_path, line, cause):
    (tmp_path / "buy.jpg").touch()
    (tmp_path / "buy.png").touch()
    with pytest.raises(Unusable, match=f"line 3: .*{cause}"):
        read(tmp_path, line)


def test_the_line_that_seats_a_role_is_named_by_its_game(tmp_path, monkeypatch):
    game = GAMES["davy-jones"]
    roles = replace(game.roles, single=(Role("spy", "A SPY", "Listen"),))
    monkeypatch.setitem(GAMES, game.name, replace(game, roles=roles))
    steps = read(tmp_path, "players A, B, C", "spy 2")
    known = opening.KnownRoles(steps, opening.header(steps, None), None)
    assert [known.role(seat) for seat in (1, 2, 3)] == ["hunter", "spy", "hunter"]


@pytest.mark.parametrize("names", ["joker", "shop", "buy", "kill", "deal discard", "buy discard kill"])
@pytest.mark.parametrize("orientation", [3, 6, 8])
def test_pictures_that_a_flat_phone_marked_as_turned_lie_as_the_others(folder, names, orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    for name in names.split():
        Image.open(TYPED / f"{name}.jpg").save(folder / f"{name}.jpg", exif=exif, quality="keep")
    assert all(cv2.absdiff(*pair).mean() < 1 for pair in zip(frames(folder), frames(TYPED), strict=True))


@pytest.mark.parametrize("depth", [0.02, 0.04, 0.15])
def test_a_lamps_bands_turn_no_picture_over(folder, depth):
    for number, path in enumerate(sorted(folder.glob("*.jpg"))):
        picture = cv2.imread(str(path))
        light = 1 - depth + depth * np.sin(np.arange(len(picture)) * 50 / len(picture) + 1.3 * number)
        cv2.imwrite(str(path), (picture * light[:, None, None]).astype(np.uint8))
    assert all(
        (banded / (plain + 20.0)).max() < 1.3 for banded, plain in zip(frames(folder), frames(TYPED), strict=True)
    )


def test_pictures_of_several_sizes_replay_alike_though_the_first_is_turned_too(folder):
    for name, scale in (("joker", 0.8), ("buy", 0.75), ("discard", 1.25)):
        picture = Image.open(TYPED / f"{name}.jpg")
        picture.resize(np.rint(np.multiply(picture.size, scale)).astype(int).tolist()).save(folder / f"{name}.jpg")
    Image.open(folder / "joker.jpg").rotate(90, expand=True).save(folder / "joker.jpg")
    assert replay(folder).difference is None


@pytest.mark.parametrize(
    ("size", "cause"), [((40_000, 2), "too narrow"), ((16, 9), "too small"), ((800, 600), "another shape")]
)
def test_a_picture_that_cannot_be_of_the_table_is_refused_before_any_step(folder, size, cause):
    Image.new("RGB", size).save(folder / "kill.jpg")
    with pytest.raises(Unusable, match=rf"line 26: the picture 'kill\.jpg' .*{cause}"):
        replay(folder, lambda step, screen: pytest.fail("a step was replayed"))


def test_a_video_may_stand_for_the_pictures_and_be_stopped_for_each_press(folder):
    lines = (folder / "presses.txt").read_text().splitlines()
    shots = [number for number, line in enumerate(lines) if line.startswith("picture")]
    pictures = [cv2.imread(str(folder / lines[number].split()[1])) for number in shots]
    size = pictures[0].shape[1::-1]
    writer = cv2.VideoWriter(str(folder / "our game.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 2, size)
    for second, (number, picture) in enumerate(zip(shots, pictures, strict=True)):
        writer.write(picture)
        writer.write(picture)
        lines[number] = f'video "our game.avi" until {second}.5'
    writer.release()
    (folder / "presses.txt").write_text("\n".join(lines))
    result = replay(folder)
    assert (result.checked, result.difference) == (True, None)


def test_a_photograph_cannot_be_played_until_a_time(folder):
    with pytest.raises(Unusable, match=r"line 3: 'buy\.jpg' is no video"):
        Photographs(read(folder, "picture buy.jpg until 3"))


def test_a_missing_video_is_called_a_video(folder):
    with pytest.raises(Unusable, match=r"the video 'game\.mov' is missing"):
        read(folder, "video game.mov")


def test_a_video_cannot_be_played_back_to_an_earlier_time(folder):
    writer = cv2.VideoWriter(str(folder / "game.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 2, (64, 48))
    writer.write(cv2.resize(cv2.imread(str(folder / "buy.jpg")), (64, 48)))
    writer.release()
    with pytest.raises(Unusable, match=r"line 4: 'game\.avi' cannot go back to 13.5 seconds, since line 3 .* 115"):
        Photographs(read(folder, "video Game.avi until 115\nvideo game.avi until 13.5"))
    with pytest.raises(Unusable, match=r"line 4: 'game\.avi' cannot go on, since line 3 ran it to its end"):
        Photographs(read(folder, "video game.avi\nvideo game.avi"))
