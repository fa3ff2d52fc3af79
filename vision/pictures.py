"""Pictures as people save them, turned into frames."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import pillow_avif  # noqa: F401 (the Pillow of Raspberry Pi OS has no AVIF of its own)
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile

# A little more than phones sold as 64 and as 200 megapixels save. Only a JPEG can be decoded at a reduced size.
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 65, 210
# A picture of more than this is reduced, though not below the long side of a phone's ordinary photograph.
WHOLE_MEGAPIXELS, REDUCED_SIDE = 52, 4000
# Length over width. A whole suit laid side by side is 9, and a phone's panorama less.
LONGEST_SHAPE = 25
FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "BMP", "TIFF", "GIF")
# In a folder, a file with one of these endings that cannot be read is reported, where any other is passed over.
SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".heic", ".heif", ".hif", ".avif"}
SUFFIXES |= {".webp", ".bmp", ".tif", ".tiff", ".gif"}
VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".3gp"}
# These formats are not read, but their message should speak of videos.
VIDEO_SUFFIXES |= {".h264", ".mts", ".m2ts", ".mpg", ".wmv"}
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a")
BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif")
JPEG_END = b"\xff\xd9"
# More than a JPEG decoder reads ahead, and bits that change any pixel which they reach.
FILLER = b"\xa5" * 16

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own limits, which would refuse a phone's largest photograph and the history that an editor keeps in a PNG.
Image.MAX_IMAGE_PIXELS = MOST_JPEG_MEGAPIXELS * 10**6
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


class PictureError(Exception):
    """One sentence that names the file and what is wrong with it."""


@dataclass(frozen=True)
class Photo:
    """A picture in 8-bit BGR, the way up that it was taken, with white behind whatever is transparent."""

    frame: np.ndarray
    scale: float  # the frame's pixels to one of the file's


def load(path: str | os.PathLike[str], long_side: int | None = None) -> np.ndarray:
    """The frame alone, for those who need no place in the file's own pixels."""
    return read(path, long_side).frame


def read(path: str | os.PathLike[str], long_side: int | None = None) -> Photo:
    """Shrunk to `long_side` if it is larger. Without one, only a huge picture is reduced."""
    path = Path(path)
    try:
        _check_file(path)
        with warnings.catch_warnings():
            # Pillow warns of odd EXIF, which is harmless, and of huge pictures, which are refused here.
            warnings.simplefilter("ignore")
            return _read(path, long_side)
    except Image.DecompressionBombError:
        raise _too_large(path, MOST_JPEG_MEGAPIXELS) from None
    except UnidentifiedImageError:
        if starts_like_a_picture(path):
            raise PictureError(f"{path} is damaged or cut short.") from None
        if path.suffix.lower() in VIDEO_SUFFIXES:
            raise PictureError(f"{path} is not an MP4, MOV, WebM, MKV or AVI video.") from None
        raise PictureError(f"{path} is not a JPEG, PNG, HEIC, AVIF, WebP, BMP, TIFF or GIF picture.") from None
    except MemoryError:
        raise PictureError(f"{path} does not fit in memory: save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise PictureError(f"{path} cannot be opened: {error.strerror.lower()}.") from None
        raise PictureError(f"{path} is damaged or cut short.") from None


def under(folder: Path, suffixes: Collection[str] = SUFFIXES) -> Iterator[Path]:
    """The pictures in a folder at any depth, by name, hidden ones apart. Then the folders that could not be listed."""
    closed: list[OSError] = []
    visited: set[str] = set()
    for parent, folders, files in os.walk(folder, onerror=closed.append, followlinks=True):
        visited.add(os.path.realpath(parent))
        folders[:] = sorted(
            name for name in folders if name[0] != "." and os.path.realpath(Path(parent, name)) not in visited
        )
        paths = (Path(parent, name) for name in sorted(files) if name[0] != ".")
        yield from (path for path in paths if path.suffix.lower() in suffixes or starts_like_a_picture(path))
    yield from (Path(error.filename) for error in closed)


def starts_like_a_picture(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(12)
    except OSError:
        return False
    return head.startswith(SIGNATURES) or head[8:] == b"WEBP" or head[4:] in BRANDS


def _read(path: Path, long_side: int | None) -> Photo:
    # Given the path, Pillow would map a plain TIFF into memory, and scramble one that is to be turned.
    with path.open("rb") as file, Image.open(file, formats=FORMATS) as opened:
        _check_size(path, opened)
        whole = max(opened.size)
        huge = opened.width * opened.height > WHOLE_MEGAPIXELS * 1e6
        enough = long_side or (REDUCED_SIDE if huge else whole)
        if isinstance(opened, JpegImageFile):
            image = _decoded_jpeg(path, opened, enough)
        else:
            image = _in_eight_bits(path, opened)
        image = _rgb(_upright(image))
    if (factor := max(image.size) // enough) > 1:
        image = image.reduce(factor)
    frame = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    if long_side and (scale := long_side / max(image.size)) < 1:
        frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Photo(frame, max(frame.shape[:2]) / whole)


def _check_size(path: Path, image: Image.Image) -> None:
    most = MOST_JPEG_MEGAPIXELS if isinstance(image, JpegImageFile) else MOST_MEGAPIXELS
    if image.width * image.height > most * 1e6:
        raise _too_large(path, most)
    if max(image.size) > LONGEST_SHAPE * min(image.size):
        raise PictureError(f"{path} is {image.width}×{image.height} pixels, too narrow to be a picture of cards.")


def _too_large(path: Path, megapixels: int) -> PictureError:
    return PictureError(f"{path} is larger than {megapixels} megapixels: save a smaller copy.")


def _decoded_jpeg(path: Path, image: Image.Image, enough: int) -> Image.Image:
    """One that lacks its end marker is whole if it gives the same pixels whatever follows it."""
    try:
        return _drafted(image, enough)
    except OSError:
        data = path.read_bytes().removesuffix(JPEG_END[:1])
        # With an end marker a decoder makes up what is missing, so it gets one only if it cannot do without.
        endings = (JPEG_END, FILLER + JPEG_END if image.info.get("progressive") else FILLER)
        ended, filled = (_drafted(Image.open(io.BytesIO(data + ending)), enough) for ending in endings)
        if ended.tobytes() != filled.tobytes():
            raise
        return ended


def _drafted(image: Image.Image, enough: int) -> Image.Image:
    """Decoded at a half, a quarter or an eighth of its size, if that leaves a long side of `enough`."""
    width, height = (max(side * enough // max(image.size), 1) for side in image.size)
    image.draft(None, (width, height))
    image.load()
    return image


def _in_eight_bits(path: Path, image: Image.Image) -> Image.Image:
    """A camera may fill only 10, 12 or 14 of 16 bits. Pillow would clip such grey, and keep the top 8 of colour."""
    deep = isinstance(image, (PngImageFile, TiffImageFile)) and any(";16" in str(tile[3]) for tile in image.tile)
    image.load()
    if image.mode[0] in "IF":
        eight = _scaled(np.asarray(image))
    elif deep and (levels := cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED)) is not None:
        levels = cv2.cvtColor(levels, cv2.COLOR_BGRA2RGBA)
        eight = _scaled(levels[..., :3])
        eight.putalpha(_scaled(levels[..., 3]))
    else:
        return image
    eight.info["exif"] = image.info.get("exif", b"")
    return eight


def _scaled(levels: np.ndarray) -> Image.Image:
    """White is the top of the fewest bits that hold the brightest level: 4095, 65535, or 1 for fractions."""
    white = 2 ** max(int(np.nan_to_num(levels.max())).bit_length(), 1) - 1
    return Image.fromarray((levels * np.float32(255 / white)).round().clip(0, 255).astype(np.uint8))


def _check_file(path: Path) -> None:
    size = path.stat().st_size
    if path.is_dir():
        next(path.iterdir(), None)  # raises if it may not be listed
        raise PictureError(f"{path} is a folder with no pictures in it.")
    if not path.is_file():
        raise PictureError(f"{path} is not an ordinary file.")
    if not size:
        raise PictureError(f"{path} is empty.")


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image) or image
    except Exception:  # Pillow raises all sorts on broken EXIF, and the pixels are still good
        return image


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
