import json
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.simulator.stage import Stage
from companion.simulator.tabletop import tabletop
from tests.vision.faces.sets import PLAIN, picture

STORED = Path(__file__).parents[1] / "formats/set-1.set"
NAMES = {"R3": "red 3", "R5": "röd 5", "Y3": "yellow-3"}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def save(path, pixels):
    path.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())
    return path


def refusal(result):
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    return result.stderr


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "faces").mkdir()
    for turns, (card, name) in enumerate(NAMES.items()):
        save(tmp_path / f"faces/{name}.png", np.rot90(picture(card, PLAIN), turns))
    return tmp_path / "faces"


@pytest.fixture
def table(tmp_path):
    stage = Stage(1, pack=BoxedPack(PLAIN))
    for place, card in enumerate(("Y3", "R5", "10H", "R3")):
        stage.lay(card, 60 + 95 * place, 70, 50 * place)
    return save(tmp_path / "table.jpg", stage.frame()[:450, :1350])


def read(table, *options):
    entry = json.loads(run("scan", "--json", *options, table).stdout)
    return [card["card"] for card in entry["cards"]], entry["unsure"]


@pytest.mark.parametrize("options", [(), ("--card-height", 290)])
def test_scan_reports_a_taught_sets_cards_by_the_names_of_their_pictures(folder, table, options):
    assert run("teach", folder, file := folder.parent / "mine.set").stdout == f"{file}: 3 faces\n"
    assert read(table, "--set", file, *options) == (["yellow-3", "röd 5", "red 3"], [])


def test_a_set_of_format_1_is_still_read(table):
    assert read(table, "--set", STORED) == (["Y3", "R5", "R3"], [])


def test_a_set_that_has_no_colour_is_read_in_a_black_and_white_picture(folder, table):
    (folder / "yellow-3.png").unlink()
    for path in (table, *folder.iterdir()):
        save(path, cv2.cvtColor(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR), cv2.COLOR_BGR2GRAY))
    run("teach", folder, file := folder.parent / "mine.set")
    assert "röd 5" in read(table, "--set", file)[0]


def test_two_pictures_of_one_face_are_refused_by_name_and_the_old_set_stays(folder):
    dimmer = cv2.resize((picture("R3", PLAIN) * 0.7).astype(np.uint8)[::-1, ::-1], None, fx=0.8, fy=0.8)
    again, file = save(folder / "again.jpg", dimmer), folder.parent / "mine.set"
    file.write_bytes(old := STORED.read_bytes())
    assert f"{again} and {folder / 'red 3.png'} are too alike" in refusal(run("teach", folder, file))
    assert file.read_bytes() == old


@pytest.mark.parametrize(
    ("name", "pixels", "cause"),
    [
        ("blank.png", np.full((200, 140, 3), 230, np.uint8), "too little print"),
        ("speck.png", np.zeros((9, 6, 3), np.uint8), "too small"),
        ("red 3.jpg", picture("B1"), "named for the same card"),
    ],
)
def test_a_picture_that_cannot_be_taught_is_named(folder, name, pixels, cause):
    path = save(folder / name, pixels)
    sentence = refusal(run("teach", folder, folder.parent / "mine.set"))
    assert str(path) in sentence and cause in sentence


def test_a_folder_without_pictures_is_named(tmp_path):
    assert f"{tmp_path} holds no pictures" in refusal(run("teach", tmp_path, tmp_path / "mine.set"))
    assert f"{tmp_path / 'none'} is not a folder" in refusal(run("teach", tmp_path / "none", tmp_path / "mine.set"))


def test_a_face_in_a_format_that_is_not_read_is_named_and_a_sidecar_is_not(folder):
    for name in ("red 4.pdf", "red 3.AAE", ".DS_Store"):
        (folder / name).write_bytes(b"%PDF")
    result = run("teach", folder, folder.parent / "mine.set")
    assert (result.exit_code, result.stderr) == (0, "Left out, as no picture in a format that is read: red 4.pdf.\n")


def test_a_name_that_ends_in_a_slash_makes_no_file(folder):
    assert "names a folder" in refusal(run("teach", folder, f"{folder.parent}/sets/"))
    assert not (folder.parent / "sets").exists()


def test_a_picture_is_not_written_over(folder):
    before = (path := folder / "red 3.png").read_bytes()
    assert f"{path} is no taught set" in refusal(run("teach", folder, path))
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["notes.txt", "faces/unnamed", "notes.set"])
def test_no_other_file_is_written_over(folder, name):
    (path := folder.parent / name).write_bytes(before := cv2.imencode(".png", picture("B1"))[1].tobytes())
    assert f"{path} is no taught set" in refusal(run("teach", folder, path))
    assert path.read_bytes() == before


def test_another_program_s_archive_is_not_written_over(folder):
    with zipfile.ZipFile(path := folder.parent / "live.set", "w") as archive:
        archive.writestr("song.xml", "a year's work")
    assert f"{path} is no taught set" in refusal(run("teach", folder, path))
    assert zipfile.ZipFile(path).namelist() == ["song.xml"]


@pytest.mark.parametrize(
    ("name", "old"),
    [("mine", STORED.read_bytes()), ("mine", b""), ("mine.set", b"PK"), ("mine.set", STORED.read_bytes()[:900])],
    ids=len,
)
def test_a_set_is_written_over_even_if_it_is_damaged(folder, name, old):
    (file := folder.parent / name).write_bytes(old)
    assert run("teach", folder, file).exit_code == 0 and file.read_bytes() != old


def photograph_each(folder):
    for turn, (card, name) in enumerate(NAMES.items()):
        placing = cv2.getRotationMatrix2D((0, 0), 4 + 9 * turn, 1)
        placing[:, 2] = 90, 140
        photo = cv2.warpAffine(picture(card, PLAIN), placing, (480, 520), borderValue=(40, 70, 30))
        save(folder / f"{name}.png", photo)
    return folder / f"{name}.png", photo


@pytest.mark.parametrize("crumb", [0, 8])
def test_cards_that_were_photographed_on_a_table_are_cut_from_it(folder, table, crumb):
    path, photo = photograph_each(folder)
    photo[20 : 20 + crumb, 440 : 440 + crumb] = 230
    save(path, photo)
    run("teach", folder, file := folder.parent / "mine.set")
    assert read(table, "--set", file) == (["yellow-3", "röd 5", "red 3"], [])


@pytest.mark.parametrize("surface", [2, 5], ids=["light wood", "dark wood"])
@pytest.mark.parametrize("askew", [0, 1])
def test_cards_are_cut_from_a_table_that_has_a_grain(folder, table, surface, askew):
    for turn, (card, name) in enumerate(NAMES.items()):
        placing = cv2.getRotationMatrix2D((0, 0), askew * (4 * turn - 5), 1)
        placing[:, 2] = 130, 120
        photo = cv2.resize(tabletop(surface), (480, 520))
        cv2.warpAffine(picture(card, PLAIN), placing, (480, 520), photo, borderMode=cv2.BORDER_TRANSPARENT)
        save(folder / f"{name}.png", photo)
    run("teach", folder, file := folder.parent / "mine.set")
    assert read(table, "--set", file) == (["yellow-3", "röd 5", "red 3"], [])


def test_the_panel_is_not_cut_from_a_card_that_was_cropped_a_little_askew(tmp_path):
    (folder := tmp_path / "faces").mkdir()
    for number in range(1, 4):
        card = np.full((440, 315, 3), 235, np.uint8)
        card[130:310, 25:290] = cv2.resize(picture("B1"), (265, 180))
        cv2.putText(card, f"No {number}", (30, 95), cv2.FONT_HERSHEY_DUPLEX, 2.4, (20, 20, 20), 6)
        turn = cv2.getRotationMatrix2D((157, 220), 2, 1)
        save(folder / f"{number}.png", cv2.warpAffine(card, turn, (315, 440), borderMode=cv2.BORDER_REPLICATE))
    assert run("teach", folder, tmp_path / "mine.set").exit_code == 0


def test_photographs_that_all_cut_their_cards_off_are_remarked_on(folder):
    photograph_each(folder)
    for path in folder.iterdir():
        save(path, cv2.imread(str(path))[200:])
    assert "show no card's whole edge" in run("teach", folder, folder.parent / "mine.set").stderr


def test_a_photograph_that_cuts_its_card_off_is_named(folder):
    path, photo = photograph_each(folder)
    save(path, photo[200:])
    assert f"{path} does not show one whole card" in refusal(run("teach", folder, folder.parent / "mine.set"))


@pytest.mark.parametrize(
    "spoil", [lambda it: b"", lambda it: it[:-40], lambda it: it[:900] + b"?" + it[901:], lambda it: it[::-1]]
)
def test_a_damaged_set_is_named(table, spoil):
    (file := table.with_name("mine.set")).write_bytes(spoil(STORED.read_bytes()))
    assert f"{file} is damaged" in refusal(run("scan", "--set", file, table))


def test_a_set_of_a_later_format_says_so(table):
    with zipfile.ZipFile(file := table.with_name("mine.set"), "w") as archive:
        archive.writestr("set.json", '{"format": 2}')
    assert f"{file} is a set from a later version" in refusal(run("scan", "--set", file, table))
