"""The box's log, which outlives a boot as the system's journal does not."""

from __future__ import annotations

import faulthandler
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.runtime.window import TOKEN_LENGTH, TOKEN_LETTERS

NAME = "companion.log"
LOG_BYTES = 256 * 1024  # and as much again in the file before
# The web server names the address at which a page failed, and some addresses begin with the phone view's token.
TOKEN = re.compile(rf"(?<=[ \d]/)[{TOKEN_LETTERS}]{{{TOKEN_LENGTH}}}(?=[/\s]|$)", re.IGNORECASE)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("TOKEN", super().format(record))


class _LogFile(RotatingFileHandler):
    """Whichever file is open also gets where each thread stood, if the watchdog ends a hang."""

    def _open(self) -> TextIOWrapper:
        faulthandler.enable(stream := super()._open())
        return stream

    def close(self) -> None:
        faulthandler.disable()
        super().close()


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    handlers[0].setFormatter(_Formatter())
    with suppress(OSError):
        handlers.append(_LogFile(folder / NAME, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8"))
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


@contextmanager
def last_words() -> Iterator[None]:
    """Logs a crash. No variable is shown, so no role."""
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception("The program has stopped")
        raise


def read(folder: Path) -> str:
    """All that is kept, the oldest first."""
    texts = []
    for name in (f"{NAME}.1", NAME):
        with suppress(OSError):
            texts.append((folder / name).read_text("utf-8", "replace"))
    # A power cut leaves zeros in place of the last lines, and a file that has any is taken for a binary one.
    return TOKEN.sub("TOKEN", "".join(texts).replace("\0", ""))
