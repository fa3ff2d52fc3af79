import os
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from vision.pictures import PictureError, load, read, under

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
        ("download.avif", "RGB", {"subsampling": "4:4:4"}),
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


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "CMYK"])
def test_so_is_a_tiff_that_is_not_compressed(tmp_path, flag, mode):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    flag.convert(mode).rotate(90, expand=True).save(tmp_path / "scan.tif", exif=exif)
    assert looks_like(load(tmp_path / "scan.tif"), flag.convert(mode))


@pytest.mark.parametrize("name", ["deep.png", "deep.tiff"])
@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
def test_sixteen_bits_are_scaled_however_many_of_them_are_used(tmp_path, flag, mode, bits, name):
    image = flag.convert(mode)
    levels = (np.asarray(image) / 255 * (2**bits - 1)).astype(np.uint16)
    cv2.imwrite(str(tmp_path / name), levels if mode == "L" else levels[..., [2, 1, 0, 3][: len(mode)]])
    assert looks_like(load(tmp_path / name), image)


def test_a_phones_heic_is_read_and_turned_once(flag):
    """The file is the flag, stored on its side with both the marks that an iPhone sets."""
    assert looks_like(load(Path(__file__).with_name("flag.heic")), flag)


def test_a_png_with_an_editors_long_history_is_read(tmp_path, flag):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "<rdf:li>an ancestor</rdf:li>" * 300_000, zip=True)
    flag.save(tmp_path / "edited.png", pnginfo=notes)
    assert looks_like(load(tmp_path / "edited.png"), flag)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"optimize": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_may_lack_its_end_marker_but_none_of_its_pixels(tmp_path, options):
    path = tmp_path / "noise.jpg"
    Image.fromarray(np.random.default_rng(1).integers(256, size=(96, 96, 3), dtype=np.uint8)).save(path, **options)
    data, whole = path.read_bytes(), load(path)
    for lost in (1, 2):
        path.write_bytes(data[:-lost])
        assert np.array_equal(load(path), whole)
    for lost in (40, 500, len(data) // 2):
        path.write_bytes(data[:-lost])
        with pytest.raises(PictureError, match="cut short"):
            load(path)


def test_a_huge_jpeg_is_decoded_at_a_reduced_size(tmp_path):
    Image.new("L", (16320, 12240), 200).save(tmp_path / "200 megapixels.jpg")
    photo = read(tmp_path / "200 megapixels.jpg")
    assert (photo.frame.shape, photo.scale, photo.frame[-1, -1, 0]) == ((3060, 4080, 3), 0.25, 200)


@pytest.mark.parametrize("size", [(40_000, 2), (1, 3000)])
def test_a_sliver_is_refused_by_its_shape(tmp_path, size):
    Image.new("L", size).save(tmp_path / "sliver.png")
    with pytest.raises(PictureError, match=rf"sliver\.png is {size[0]}×{size[1]} pixels, too narrow"):
        load(tmp_path / "sliver.png")


def test_what_is_transparent_becomes_white(tmp_path, flag):
    image = flag.convert("RGBA")
    image.paste((0, 0, 0, 0), (32, 0, 64, 16))
    image.save(tmp_path / "cut-out.png")
    assert looks_like(load(tmp_path / "cut-out.png"), flag)


@pytest.mark.parametrize("side", [8100, 60_000])
def test_a_huge_picture_is_refused_from_its_header_alone(tmp_path, side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    (tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"no pixels"))
    with pytest.raises(PictureError, match=r"huge\.png is larger than \d+ megapixels"):
        load(tmp_path / "huge.png")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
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
