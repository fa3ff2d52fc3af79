import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from vision.pictures import PictureError, load, under

ORIENTATION = 0x0112


@pytest.fixture
def flag():
    """Red at the top left, blue at the bottom right, and white elsewhere."""
    image = Image.new("RGB", (64, 32), "white")
    image.paste("red", (0, 0, 32, 16))
    image.paste("blue", (32, 16, 64, 32))
    return image


def looks_like(frame, image):
    wanted = np.asarray(image.convert("RGB"))[..., ::-1]
    return frame.dtype == np.uint8 and frame.shape == wanted.shape and cv2.absdiff(frame, wanted).mean() < 8


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("plain.jpg", "RGB", {}),
        ("SHOUTING.JPEG", "RGB", {"progressive": True}),
        ("press.jpg", "CMYK", {}),
        ("grey.jpg", "L", {}),
        ("palette.png", "P", {}),
        ("web.webp", "RGB", {}),
        ("old.bmp", "RGB", {}),
        ("scanner.tiff", "RGB", {}),
        ("misnamed.png", "RGB", {"format": "JPEG"}),
        ("kort på bordet", "RGB", {"format": "PNG"}),
    ],
)
def test_a_picture_loads_however_it_was_saved(tmp_path, flag, name, mode, options):
    image = flag.convert(mode)
    image.save(tmp_path / name, **options)
    assert looks_like(load(tmp_path / name), image)


@pytest.mark.parametrize(("orientation", "stored"), [(3, 180), (6, 90), (8, 270)])
def test_a_picture_is_turned_as_its_exif_says(tmp_path, flag, orientation, stored):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    flag.rotate(stored, expand=True).save(tmp_path / "phone.jpg", exif=exif)
    assert looks_like(load(tmp_path / "phone.jpg"), flag)


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_sixteen_bits_are_scaled_and_not_clipped(tmp_path, flag, mode):
    image = flag.convert(mode)
    levels = np.asarray(image).astype(np.uint16) * 257
    cv2.imwrite(str(tmp_path / "deep.png"), levels[..., ::-1] if mode == "RGB" else levels)
    assert looks_like(load(tmp_path / "deep.png"), image)


def test_what_is_transparent_becomes_white(tmp_path, flag):
    image = flag.convert("RGBA")
    image.paste((0, 0, 0, 0), (32, 0, 64, 16))
    image.save(tmp_path / "cut-out.png")
    assert looks_like(load(tmp_path / "cut-out.png"), flag)


@pytest.mark.parametrize("side", [7300, 60_000])
def test_a_huge_picture_is_refused_from_its_header_alone(tmp_path, side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    (tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"no pixels"))
    with pytest.raises(PictureError, match=r"huge\.png is larger than 52 megapixels"):
        load(tmp_path / "huge.png")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_cut_short_is_refused(tmp_path, kind):
    path = tmp_path / "cut"
    Image.effect_noise((200, 200), 60).save(path, kind)
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(PictureError, match="cut is damaged or cut short"):
        load(path)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("Dear crew"), "is not a JPEG"),
        (lambda path: path.mkdir(), "folder with no pictures"),
        (os.mkfifo, "not an ordinary file"),
    ],
)
def test_what_is_no_picture_is_named_with_the_cause(tmp_path, make, cause):
    make(tmp_path / "table.jpg")
    with pytest.raises(PictureError, match=rf"table\.jpg .*{cause}"):
        load(tmp_path / "table.jpg")


def test_a_folder_gives_its_pictures_at_any_depth_and_nothing_else(tmp_path, flag):
    (tmp_path / "deep/er").mkdir(parents=True)
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    for name in ("b.JPG", "no ending", "deep/er/a.png", "._b.JPG"):
        flag.save(tmp_path / name, "PNG")
    (tmp_path / "broken.jpg").touch()
    (tmp_path / "notes.txt").write_text("Dear crew")
    found = [str(path.relative_to(tmp_path)) for path in under(tmp_path)]
    assert found == ["b.JPG", "broken.jpg", "no ending", "deep/er/a.png"]
