"""The voice's files, which are too large for the package. The installer runs this module to download them."""

from __future__ import annotations

import hashlib
import os
import sys
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

# Piper's voice that was trained on LJ Speech, whose recordings are in the public domain.
SOURCE = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/"
NETWORK, ALPHABET = "en_US-ljspeech-medium.onnx", "en_US-ljspeech-medium.onnx.json"
SHA256 = {
    ALPHABET: "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    NETWORK: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
}
FOLDER = Path("/opt/companion/voice")
STALL_SECONDS = 30


def lacking(folder: Path) -> list[Path]:
    """The files that are missing or damaged. A network with a few wrong bytes may load and then make noise."""
    return [folder / name for name in SHA256 if not _is_whole(folder / name)]


def _is_whole(file: Path) -> bool:
    try:
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() == SHA256[file.name]
    except OSError:
        return False


def download(folder: Path) -> None:
    """Fetch what is missing or damaged. A file gets its name only once it is whole and on the disk."""
    for file in lacking(folder):
        with urlopen(SOURCE + file.name, timeout=STALL_SECONDS) as response:
            content = response.read()
        if hashlib.sha256(content).hexdigest() != SHA256[file.name]:
            raise OSError(f"{file.name} is not the file that was expected")
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "partial").open("wb") as partial:
            partial.write(content)
            partial.flush()
            os.fsync(partial)
        (folder / "partial").replace(file)


if __name__ == "__main__":
    try:
        download(Path(sys.argv[1]))
    except (OSError, HTTPException) as error:
        sys.exit(f"The natural voice could not be downloaded: {error}.")
