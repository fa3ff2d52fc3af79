"""The process in which zbar runs. It is started as a script, so that it loads neither this package nor numpy.

In: a line "WIDTH HEIGHT", then that many grey bytes. Out: a line of JSON, the texts of the codes in the picture.
The first line out is READY once zbar has loaded, or ABSENT if it is not installed.
"""

from __future__ import annotations

import json
import sys

READY, ABSENT = b"ready\n", b"absent\n"


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    try:
        from pyzbar.pyzbar import ZBarSymbol, decode
    except (ImportError, OSError):
        answers.write(ABSENT)
        return
    answers.write(READY)
    answers.flush()
    for header in requests:
        width, height = map(int, header.split())
        try:
            codes = decode((requests.read(width * height), width, height), symbols=[ZBarSymbol.QRCODE])
        except ValueError:  # how pyzbar meets one part of a multi-part code
            codes = []
        answers.write(json.dumps([code.data.decode("latin-1") for code in codes]).encode() + b"\n")
        answers.flush()


if __name__ == "__main__":
    serve()
