from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
import segno
from pyzbar.pyzbar import ZBarSymbol, decode

from vision.tags import NAMES, TagReader, TagReaderFault, payload, zbar

# Cut from a printed deck. Sets like it are in players' boxes, so this picture must never be made anew.
FORMAT_1 = Path(__file__).with_name("format-1.png")
NAMES_IN_FORMAT_1 = """
    R1 R2 R3 R4 R5
    B1 B2 B3 B4 B5
    Y1 Y2 Y3 Y4 Y5
    G1 G2 G3 G4 G5
    KRAKEN SKELETON TORTUGA PARROT SHIP-RED
    SHIP-BLUE SHIP-YELLOW SHIP-GREEN CHEST-1 CHEST-2
"""


@pytest.fixture(scope="module")
def reader():
    with closing(TagReader()) as reader:
        yield reader


def tag(name):
    return segno.make(payload(name), version=1, error="Q")


def table(*codes, module=3.0, angle=0, ground=None):
    """A row of codes, each in the middle of a square of 60 modules."""
    cell = round(60 * module)
    frame = np.full((cell, cell * len(codes)), 110, np.uint8) if ground is None else ground.copy()
    for place, code in enumerate(codes):
        fine = np.kron(np.pad(np.where(np.array(code.matrix), 40, 220), 3, constant_values=220), np.ones((8, 8)))
        middle = (len(fine) - 1) / 2
        turn = cv2.getRotationMatrix2D((middle, middle), -angle, module / 8)
        turn[:, 2] += (place + 0.5) * cell - middle, cell / 2 - middle
        fine = cv2.blur(fine.astype(np.uint8), (3, 3))
        cv2.warpAffine(fine, turn, frame.shape[::-1], frame, borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.GaussianBlur(frame, (0, 0), 0.6)


def labels(sightings):
    return [seen.label for seen in sorted(sightings, key=lambda seen: (seen.y // 107, seen.x))]


def test_tags_printed_in_format_1_are_read(reader):
    assert labels(reader.read(cv2.imread(str(FORMAT_1)))) == NAMES_IN_FORMAT_1.split()


def test_new_tags_say_in_ascii_just_what_format_1_says():
    squares = [square for row in np.vsplit(cv2.imread(str(FORMAT_1)), 6) for square in np.hsplit(row, 5)]
    printed = [code.data for square in squares for code in decode(square, [ZBarSymbol.QRCODE])]
    assert printed == [payload(name).encode("ascii") for name in NAMES]
    assert payload("R3") == "JR1:R3"


def test_no_tag_is_made_for_an_unknown_name():
    with pytest.raises(ValueError, match="R6"):
        payload("R6")


@pytest.mark.parametrize("angle", range(0, 360, 35))
def test_a_sighting_has_the_place_size_and_angle_of_its_tag(reader, angle):
    (seen,) = reader.read(table(tag("B4"), angle=angle))
    assert (seen.label, seen.sure) == ("B4", True)
    assert (seen.x, seen.y, seen.size) == pytest.approx((90, 90, 63), abs=1.5)
    assert (seen.angle - angle + 180) % 360 == pytest.approx(180, abs=2)


@pytest.mark.parametrize("module", [2.2, 4, 5.5, 7, 11, 20])
@pytest.mark.parametrize("told", [None, 0.8, 1, 1.25])
def test_a_tag_of_any_size_is_read_once_with_a_rough_size_or_none(reader, module, told):
    frame = table(tag("KRAKEN"), module=module, angle=40)
    assert labels(reader.read(frame, size=told and told * 21 * module)) == ["KRAKEN"]


@pytest.mark.parametrize("blur", [0.1, 1.5])
def test_in_a_mirror_each_printed_tag_is_read_and_still_points_to_its_head(reader, blur):
    turn = cv2.getRotationMatrix2D((500, 500), 20, 1)
    plain = cv2.warpAffine(np.pad(cv2.imread(str(FORMAT_1), 0), 200, "edge"), turn, (1400, 1400), borderValue=255)
    plain = cv2.GaussianBlur(plain, (0, 0), blur)
    for picture, angle in (plain, 340), (plain[:, ::-1], 20):
        assert [tag.angle for tag in reader.read(picture)] == pytest.approx([angle] * len(NAMES), abs=3)


def test_parrots_side_by_side_are_each_seen(reader):
    assert labels(reader.read(table(*[tag("PARROT")] * 4))) == ["PARROT"] * 4


def test_a_half_covered_tag_is_not_guessed_at(reader):
    frame = table(tag("G5"))
    frame[85:, 85:] = 200
    assert reader.read(frame) == []


@pytest.mark.parametrize(
    "text", ["R5", "JR2:R5", "JR1:R6", "JR1:R5 ", "jr1:r5", "JR1:", "José", b"\xff\x00\n", "https://example.org/menu"]
)
def test_a_foreign_code_is_ignored(reader, text):
    assert labels(reader.read(table(segno.make(text, micro=False), tag("G1")))) == ["G1"]


def test_a_multi_part_code_is_ignored_even_where_its_parts_spell_tags(reader):
    parts = segno.make_sequence("JR1:R5JR1:B5", symbol_count=2)
    assert [part.version for part in parts] == [1, 1]
    assert labels(reader.read(table(*parts, tag("G1")))) == ["G1"]


@pytest.mark.parametrize("cloth", ["checks", "dots", "noise"])
def test_a_tag_is_found_on_a_finely_patterned_cloth(reader, cloth):
    y, x = np.indices((360, 540))
    dark = {
        "checks": (x // 9 + y // 9) % 2,
        "dots": np.hypot(x % 16 - 8, y % 16 - 8) < 5,
        "noise": np.random.default_rng(1).integers(0, 2, (120, 180))[y // 3, x // 3],
    }[cloth]
    ground = np.where(dark, 50, 210).astype(np.uint8)
    assert labels(reader.read(table(tag("TORTUGA"), angle=25, ground=ground))) == ["TORTUGA"]


@pytest.mark.parametrize("shape", [(0, 0), (1, 1, 3), (40, 2000), (300, 300, 3)])
@pytest.mark.parametrize("size", [None, 1, 62, 5000])
def test_an_empty_picture_of_any_shape_has_no_tags(reader, shape, size):
    assert reader.read(np.zeros(shape, np.uint8), size=size) == []


@pytest.fixture
def spoilt(tmp_path, monkeypatch):
    """Gives a reader whose child process runs this code first."""
    with closing(TagReader()) as reader:

        def spoil(code):
            (tmp_path / "sitecustomize.py").write_text(code)
            monkeypatch.setenv("PYTHONPATH", str(tmp_path))
            return reader

        yield spoil


def on_decoding(statement):
    return f"import os, time, pyzbar.pyzbar\ndef decode(*_, **__): {statement}\npyzbar.pyzbar.decode = decode\n"


def test_a_crash_in_zbar_is_a_fault_and_the_next_reading_works(spoilt, monkeypatch):
    reader = spoilt(on_decoding("os.kill(os.getpid(), 9)"))
    with pytest.raises(TagReaderFault, match="crashed"):
        reader.read(table(tag("R1")))
    monkeypatch.delenv("PYTHONPATH")
    assert labels(reader.read(table(tag("R1")))) == ["R1"]


def test_a_single_crash_goes_unnoticed(spoilt, monkeypatch):
    reader = spoilt(on_decoding("os.kill(os.getpid(), 9)"))
    reader.check()
    monkeypatch.delenv("PYTHONPATH")
    assert labels(reader.read(table(tag("R1")))) == ["R1"]


def test_a_hung_zbar_is_given_up_on(spoilt, monkeypatch):
    reader = spoilt(on_decoding("time.sleep(600)"))
    reader.check()
    monkeypatch.setattr(zbar, "PATIENCE_S", 0.2)
    with pytest.raises(TagReaderFault):
        reader.read(table(tag("R1")))


def test_without_zbar_the_fault_says_how_to_install_it_and_only_tags_meet_it(spoilt):
    reader = spoilt("import ctypes.util\nctypes.util.find_library = lambda name: None\n")
    assert reader.read(np.full((200, 200), 110, np.uint8)) == []
    with pytest.raises(TagReaderFault, match=r"install (libzbar0|zbar)"):
        reader.read(table(tag("R1")))


def test_a_child_that_dies_at_birth_is_not_blamed_on_a_missing_library(spoilt):
    with pytest.raises(TagReaderFault, match="stopped as it started"):
        spoilt("import os\nos._exit(1)\n").check()


def test_tags_printed_white_on_black_are_read(reader):
    assert labels(reader.read(255 - table(tag("R1"), tag("KRAKEN"), angle=20))) == ["R1", "KRAKEN"]


@pytest.mark.parametrize("angle", [0, 45, 90])
def test_tags_in_a_wide_view_squeezed_to_four_by_three_are_read(reader, angle):
    frame = table(tag("Y3"), tag("PARROT"), module=4, angle=angle)
    assert labels(reader.read(cv2.resize(frame, None, fx=0.75, fy=1, interpolation=cv2.INTER_AREA))) == ["Y3", "PARROT"]
