import json
import os
import struct

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.commands.album import HAND_INK, marked
from companion.commands.cli import main
from companion.games.jolly_roger.players.art import PiratePack
from companion.simulator.props import Hand
from companion.simulator.stage import Stage
from vision.pictures import Photo
from vision.scanner import Scan, Scanner
from vision.scene import Sighting
from vision.videos import Moment, rests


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


def test_marked_copies_beside_their_originals_are_not_read_next_time(tmp_path, file):
    assert [scan("--annotate", tmp_path, tmp_path).stdout for _ in range(2)] == [f"{file}: 10H QS\n"] * 2


def test_a_marked_copy_spells_a_name_in_any_script_even_at_its_edge():
    photo, names = Photo(np.zeros((300, 400, 3), np.uint8), 1.0), ("??", "????", "rö", "ro", "女王", "国王", "Да", "של")
    copies = {marked(photo, Scan((Sighting(name, 8, 2, size=90),), (), (), 0)).tobytes() for name in names}
    assert len(copies) == len(names)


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


def read_of(tmp_path, pixels, *options):
    Image.fromarray(np.asarray(pixels).astype(np.uint8)).save(tmp_path / "one.png")
    (entry,) = entries(scan("--json", *options, tmp_path / "one.png"))
    return entry, [card["card"] for card in entry["cards"]]


def test_a_mirrored_picture_is_read_as_printed_with_places_as_they_are(tmp_path):
    picture = np.asarray(photograph("10H", "3D"))
    entry, cards = read_of(tmp_path, picture[:, ::-1])
    assert (entry["mirrored"], cards) == (True, ["3D", "10H"])
    assert entry["cards"][1]["x"] == pytest.approx(700 - 195, abs=20)
    assert read_of(tmp_path, picture)[0]["mirrored"] is False


@pytest.mark.parametrize("axis", [0, 1])
def test_a_lamps_bands_are_divided_out(tmp_path, axis):
    picture = np.asarray(photograph("3D", "6S"))
    light = np.where(np.arange(picture.shape[axis]) % 22 < 11, 1, 0.35)
    assert read_of(tmp_path, picture * np.expand_dims(light, (1 - axis, 2)))[1] == ["3D", "6S"]


def test_tags_are_read_under_a_lamps_bands(tmp_path):
    picture = np.asarray(photograph("G5", "SHIP-RED"))
    light = np.where(np.arange(len(picture)) % 22 < 11, 1, 0.25)
    assert sorted(tag["tag"] for tag in read_of(tmp_path, picture * light[:, None, None])[0]["tags"]) == [
        "G5",
        "SHIP-RED",
    ]


def test_a_corner_is_a_playing_card_where_it_peeps_from_under_a_piece_but_not_where_it_is_printed_on_one():
    stage = Stage(1, pack=PiratePack())
    stage.lay("QC", 70, 70, 0), stage.lay("G5", 85, 76, 0)
    frame = stage.frame()[:450, :700].copy()
    assert [card.label for card in Scanner().scan(frame).cards] == ["QC"]
    (left, top), (right, foot) = (map(round, stage.to_pixels(*corner)) for corner in ((39, 27), (53, 53)))
    frame[top + 30 : foot + 30, right : 2 * right - left] = frame[top:foot, left:right]
    frame[top:foot, left:right] = 255
    scan = Scanner().scan(frame)
    assert ([tag.label for tag in scan.tags], scan.cards) == (["G5"], ())


def test_a_black_pack_in_one_ink_is_read_by_the_shapes_of_its_suits(tmp_path):
    green = np.asarray(photograph("7D", "4H"))[..., [1, 1, 1]]
    assert read_of(tmp_path, 255 - green)[1] == ["7D", "4H"]


def test_a_heap_gets_its_top_and_a_bare_table_none(tmp_path):
    stage = Stage(1)
    for card, x, angle in (("4C", 95, -25), ("9H", 105, 30), ("6D", 100, 5)):
        stage.lay(card, x, 75, angle)
    assert read_of(tmp_path, stage.frame()[:500, :700, ::-1], "--pile")[0]["top"] == "6D"
    assert read_of(tmp_path, np.full((300, 300, 3), 90), "--pile")[0]["top"] is None
    assert "top" not in read_of(tmp_path, np.full((300, 300, 3), 90))[0]


def test_hands_are_regions_of_the_picture(tmp_path):
    stage = Stage(1)
    stage.lay("4C", 100, 100)
    assert read_of(tmp_path, stage.frame()[::2, ::2, ::-1], "--hands")[0]["hands"] == []
    stage.lay(Hand(), 400, 300)
    (hand,) = read_of(tmp_path, stage.frame()[::2, ::2, ::-1], "--hands")[0]["hands"]
    x, y = np.divide(stage.to_pixels(400, 300), 2)
    assert hand["left"] < x < hand["right"] and hand["top"] < y < hand["bottom"]
    said = scan("--hands", "--pile", "--annotate", tmp_path / "marked", *tmp_path.glob("*.*")).stdout
    assert said.endswith("4C; top: 4C; a hand from {left},{top} to {right},{bottom}\n".format(**hand))
    (copy,) = (tmp_path / "marked").iterdir()
    assert cv2.imread(str(copy))[hand["top"], round(x)].tolist() == pytest.approx(HAND_INK, abs=60)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Two cards slide in, one after the other, and each then lies for half a second."""
    stage, file = Stage(1), tmp_path_factory.mktemp("video") / "deal.avi"
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter_fourcc(*"MJPG"), 10, (704, 448))
    for label, x in (("10H", 60), ("QS", 150)):
        card = stage.lay(label, x, 200)
        for y in (140, 120, 100, 80, *[70] * 5):
            stage.slide(card, x, y)
            writer.write(stage.frame()[:448, :704].copy())
    writer.release()
    return file


def test_twins_that_change_places_in_the_list_are_no_new_rest():
    upper, lower = (Sighting("7H", 100, y, size=200) for y in (100, 400))
    assert Scan((upper, lower), (), (), 0).is_like(Scan((lower, upper), (), (), 0))


def test_a_video_gives_a_row_for_each_rest(video):
    rows = entries(scan("--json", video.parent))
    assert [(row["seconds"], [card["card"] for card in row["cards"]]) for row in rows] == [
        (0.4, ["10H"]),
        (1.3, ["10H", "QS"]),
    ]
    assert scan(video).stdout.splitlines()[0] == f"{video} at 0.4 s: 10H"


@pytest.mark.parametrize(
    ("times", "begun"),
    [
        ([0, 3, 6], [0, 3, 6]),
        ([0, 0.1, 0.2, 1.2, 1.3, 1.4], [0.2]),
        ([0, 0.25, 0.5, 0.75], []),
        ([0, 0.1, 0.3, 0.4], []),
    ],
    ids=["slides", "a still between moves", "a slow camera", "a dropped frame"],
)
def test_a_frame_that_a_recorder_stored_once_and_held_is_a_rest(times, begun):
    frames = [np.array(photograph(*["10H", "QS"][: 1 + each])) for each in range(2)]
    moments = (Moment(seconds, frames[index % 2]) for index, seconds in enumerate(times))
    assert [rest.seconds for rest in rests(moments)] == begun


@pytest.fixture
def mp4(tmp_path):
    """Of one card, for twenty seconds."""
    file, frame = tmp_path / "card.mp4", np.array(photograph("10H"))[..., ::-1].copy()
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter_fourcc(*"mp4v"), 2, (700, 450))
    for _ in range(40):
        writer.write(frame)
    writer.release()
    return file


@pytest.mark.parametrize("start", [0, 4])
def test_a_video_that_was_trimmed_without_encoding_it_again_is_whole(mp4, start):
    """A phone then only changes its edit list, and the header still counts every frame."""
    data = bytearray(mp4.read_bytes())
    struct.pack_into(">II", data, data.index(b"elst") + 12, 1500, start * 16384)  # 1.5 seconds are kept
    mp4.write_bytes(data)
    result = scan(mp4)
    assert (result.exit_code, result.stdout) == (0, f"{mp4} at 0.0 s: 10H\n")


def test_so_is_one_whose_edit_list_has_several_parts(mp4):
    data, parts = mp4.read_bytes(), struct.pack(">7I", 2, 500, 0, 65536, 1000, 16384, 65536)
    at = data.index(b"elst") + 8
    data = bytearray(data[:at] + parts + data[at + 16 :])
    for box in (b"moov", b"trak", b"edts", b"elst"):
        at = data.index(box) - 4
        struct.pack_into(">I", data, at, int.from_bytes(data[at : at + 4]) + 12)
    mp4.write_bytes(data)
    assert scan(mp4).exit_code == 0


@pytest.mark.parametrize(
    ("harm", "status"),
    [
        (lambda data: data, 0),
        (lambda data: data[: len(data) // 2], 2),
        (lambda data: data[: len(data) // 2].ljust(len(data) - 500, b"\0") + data[-500:], 2),
    ],
    ids=["whole", "cut short", "part blanked"],
)
def test_an_mkv_whose_sound_outlasts_its_picture_is_called_damaged_only_if_it_is(tmp_path, harm, status):
    """Its header then gives the length of the sound."""
    file, frame = tmp_path / "card.mkv", np.array(photograph("10H"))[..., ::-1].copy()
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter_fourcc(*"MJPG"), 2, (700, 450))
    for _ in range(8):
        writer.write(frame)
    writer.release()
    data = bytearray(file.read_bytes())
    struct.pack_into(">d", data, data.index(b"\x44\x89\x88") + 3, 12_000)  # the duration, in milliseconds
    file.write_bytes(harm(data))
    result = scan(file)
    assert (result.exit_code, "cut short" in result.stderr) == (status, bool(status))


def test_a_video_that_breaks_off_says_where(tmp_path, video):
    (tmp_path / "half.avi").write_bytes(video.read_bytes()[: video.stat().st_size // 5])
    assert "cut short, at 0." in scan(tmp_path / "half.avi").stderr


def test_an_mp4_that_lacks_only_its_last_frames_is_cut_short(mp4):
    """As it is saved for the web, with its header first."""
    data = mp4.read_bytes()
    frames, header = data.index(b"mdat") - 4, data.index(b"moov") - 4
    moov = bytearray(data[header:])
    place = moov.index(b"stco") + 8
    for at in range(place + 4, place + 4 + 4 * struct.unpack_from(">I", moov, place)[0], 4):
        struct.pack_into(">I", moov, at, struct.unpack_from(">I", moov, at)[0] + len(moov))
    mp4.write_bytes(whole := data[:frames] + moov + data[frames:header])
    assert scan(mp4).exit_code == 0
    mp4.write_bytes(whole[: -(header - frames) // 6])  # from within the last of its four key frames
    assert "cut short" in scan(mp4).stderr


def test_a_video_whose_name_is_not_utf_8_is_read(tmp_path, video):
    (file := tmp_path / os.fsdecode(b"vid\xe9o.avi")).write_bytes(video.read_bytes())
    assert entries(scan("--json", file))[-1]["cards"][1]["card"] == "QS"


def test_a_video_in_a_codec_that_cannot_be_read_is_not_called_damaged(mp4):
    mp4.write_bytes(mp4.read_bytes().replace(b"mp4v", b"av01").replace(b"esds", b"free"))
    assert "save it as H.264" in scan(mp4).stderr


def test_videos_beside_pictures_are_said_to_be_left_out_but_for_those_of_live_photographs(tmp_path, video):
    photograph("10H").save(tmp_path / "live.jpg")
    for name in ("live.mov", "game.avi"):
        (tmp_path / name).write_bytes(video.read_bytes())
    photograph("QS").save(tmp_path / "misnamed.mp4", "JPEG")
    result = scan("--json", tmp_path)
    assert (result.exit_code, [row["cards"][0]["card"] for row in entries(result)]) == (0, ["10H", "QS"])
    assert result.stderr.startswith(f"Left out {tmp_path / 'game.avi'}: ")


def test_a_file_that_is_only_named_as_a_video_is_said_to_be_none(tmp_path):
    (tmp_path / "game.MP4").write_text("<html>Sign in to download</html>")
    assert "game.MP4 is not an MP4, MOV, WebM, MKV or AVI video." in scan(tmp_path).stderr


def test_a_damaged_video_gets_one_sentence(tmp_path, video, capfd):
    (tmp_path / "bad.avi").write_bytes(video.read_bytes()[:200])
    result = scan(tmp_path / "bad.avi")
    assert (result.exit_code, result.stderr.count("\n"), "damaged" in result.stderr) == (2, 1, True)
    assert capfd.readouterr().err == ""
