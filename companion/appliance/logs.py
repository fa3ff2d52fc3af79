"""The box's log, which outlives a boot as the system's journal does not."""

from __future__ import annotations

import faulthandler
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TextIO

from companion.runtime.window import TOKEN_LENGTH, TOKEN_LETTERS

NAME = "companion.log"
LOG_BYTES = 256 * 1024  # and as much again in the file before
# The web server names the address at which a page failed, and some addresses begin with the phone view's token.
TOKEN = re.compile(rf"(?<=[ \d]/)[{TOKEN_LETTERS}]{{{TOKEN_LENGTH}}}(?=[/\s]|$)", re.IGNORECASE)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("TOKEN", super().format(record))


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    handlers[0].setFormatter(_Formatter())
    with suppress(OSError):
        handlers.append(RotatingFileHandler(folder / NAME, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8"))
        handlers[-1].setFormatter(_Formatter("%(asctime)s %(message)s"))
    logging.raiseExceptions = False  # a full disk must not turn each line into a traceback
    for handler in handlers:
        logging.root.addHandler(handler)
    try:
        yield
    finally:
        for handler in handlers:
            logging.root.removeHandler(handler)
            with suppress(OSError):
                handler.close()


class _StackWriter(logging.Handler):
    """Aims faulthandler at the log's file, and again after each line, since any may have made the log rotate."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._file: TextIO | None = None
        self._aim()

    def emit(self, record: logging.LogRecord) -> None:
        self._aim()

    def close(self) -> None:
        if self._file:
            faulthandler.disable()
            self._file.close()
            self._file = None
        super().close()

    def _aim(self) -> None:
        with suppress(OSError):
            before, self._file = self._file, self._path.open("a")
            faulthandler.enable(self._file)
            if before:
                before.close()


@contextmanager
def last_words(folder: Path) -> Iterator[None]:
    """Logs a crash, or where each thread stood when the watchdog ended a hang. No variable is shown, so no role.

    It goes inside `logging_to`, so that its handler comes after the one that rotates the file.
    """
    logging.root.addHandler(writer := _StackWriter(folder / NAME))
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception("The program has stopped")
        raise
    finally:
        logging.root.removeHandler(writer)
        writer.close()


def read(folder: Path) -> str:
    """All that is kept, the oldest first."""
    texts = []
    for name in (f"{NAME}.1", NAME):
        with suppress(OSError):
            texts.append((folder / name).read_text("utf-8", "replace"))
    # A power cut leaves zeros in place of the last lines, and a file that has any is taken for a binary one.
    return TOKEN.sub("TOKEN", "".join(texts).replace("\0", ""))
