"""Pictures as people save them, turned into frames."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

# Phones sold as 50 megapixels save up to 8192×6144, which is a little more.
MAX_MEGAPIXELS = 52
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
# In a folder, a file with one of these endings that cannot be read is reported, where any other is passed over.
SUFFIXES = {
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".png",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".gif",
    ".heic",
    ".heif",
    ".avif",
}
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a")


class PictureError(Exception):
    """One sentence that names the file and what is wrong with it."""


def load(path: str | os.PathLike[str]) -> np.ndarray:
    """The picture in 8-bit BGR, the way up that it was taken, with white behind whatever is transparent."""
    path = Path(path)
    too_large = f"{path} is larger than {MAX_MEGAPIXELS} megapixels: save a smaller copy."
    try:
        _check_file(path)
        with warnings.catch_warnings():
            # Pillow warns of odd EXIF, which is harmless, and of huge pictures, which are refused here.
            warnings.simplefilter("ignore")
            with Image.open(path, formats=FORMATS) as image:
                if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                    raise PictureError(too_large)
                image.load()
                return cv2.cvtColor(np.asarray(_rgb(_upright(image))), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise PictureError(too_large) from None
    except UnidentifiedImageError:
        raise PictureError(f"{path} is not a JPEG, PNG, WebP, BMP, TIFF or GIF picture.") from None
    except MemoryError:
        raise PictureError(f"{path} does not fit in memory: save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise PictureError(f"{path} cannot be opened: {error.strerror.lower()}.") from None
        raise PictureError(f"{path} is damaged or cut short.") from None


def under(folder: Path) -> Iterator[Path]:
    """The pictures in a folder at any depth, by name, hidden ones apart. Then the folders that could not be listed."""
    closed: list[OSError] = []
    visited: set[str] = set()
    for parent, folders, files in os.walk(folder, onerror=closed.append, followlinks=True):
        visited.add(os.path.realpath(parent))
        folders[:] = sorted(
            name for name in folders if name[0] != "." and os.path.realpath(Path(parent, name)) not in visited
        )
        paths = (Path(parent, name) for name in sorted(files) if name[0] != ".")
        yield from (path for path in paths if path.suffix.lower() in SUFFIXES or _starts_like_a_picture(path))
    yield from (Path(error.filename) for error in closed)


def _starts_like_a_picture(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(12)
    except OSError:
        return False
    return head.startswith(SIGNATURES) or (head.startswith(b"RIFF") and head.endswith(b"WEBP"))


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
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey at 255, which leaves a white sheet.
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
