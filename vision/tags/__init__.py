"""QR tags: what they say, and reading them from a picture."""

from vision.tags.names import NAMES, payload
from vision.tags.reader import TagReader
from vision.tags.zbar import TagReaderFault

__all__ = ["NAMES", "TagReader", "TagReaderFault", "payload"]
