"""Times the box itself: from starting to its first screen, and from a press to its screen, with and without phones.

The panel is luma's real driver on a bus that takes no time, so a real panel adds its transfer to each figure.
"""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from companion.bench import marathon
from companion.bench.measure import Measure
from companion.errors import Unusable

STARTS = 5
PRESSES = 60
PHONES = 20
# Longer than a bounce, and no multiple of the phones' pace, so that presses meet them at every phase.
PAUSE_SECONDS = 0.047


def measures() -> Iterator[Measure]:
    with tempfile.TemporaryDirectory() as folder:
        yield Measure("start to first screen", statistics.median(start_ms(Path(folder)) for _ in range(STARTS)))
        alone, crowded = _press_ms(Path(folder))
    yield Measure("press to screen", alone)
    yield Measure(f"press to screen, {PHONES} phones and one stalled", crowded, base="press to screen")
    yield from marathon.measures()


def start_ms(state: Path) -> float:
    """From a new process's launch to a lit panel. Raises Unusable if OpenCV was loaded before that."""
    began = time.perf_counter()
    with _child("start", str(state)) as child:
        said = child.stdout.readline() if child.stdout else ""
        took = time.perf_counter() - began
    if said != "lit\n":
        raise Unusable(f"The box did not come to its first screen as it should: {said.strip() or 'it failed'}.")
    return 1000 * took


def _press_ms(state: Path) -> tuple[float, float]:
    """The medians alone and among phones, taken in turns so that both meet the same load from elsewhere."""
    from companion.bench.wired_box import WiredBox
    from companion.runtime import loop
    from companion.web import phone

    wired, stop = WiredBox(state), threading.Event()
    times: dict[bool, list[float]] = {False: [], True: []}
    with ExitStack() as stack:
        thread = threading.Thread(target=loop.run, args=(wired.box, stop))
        thread.start()
        stack.callback(thread.join)
        stack.callback(stop.set)
        server = phone.serve("127.0.0.1", 0, wired.box.window)
        stack.callback(server.close)
        for crowded in (False, True) * 2:
            with _phones(server.port, PHONES * crowded):
                times[crowded] += _timed(wired.press, PRESSES // 2)
    return statistics.median(times[False]), statistics.median(times[True])


def _timed(press: Callable[[], float], count: int) -> Sequence[float]:
    times = []
    for _ in range(count):
        time.sleep(2 * PAUSE_SECONDS)
        times.append(1000 * press())
    return times


@contextmanager
def _phones(port: int, count: int) -> Iterator[None]:
    if not count:
        yield
        return
    with _child("phones", str(port), str(count)) as child:
        if not child.stdout or child.stdout.readline() != "polling\n":
            raise Unusable("The phones of the benchmark could not reach the box.")
        yield


@contextmanager
def _child(*arguments: str) -> Iterator[subprocess.Popen[str]]:
    command = [sys.executable, "-m", "companion.bench.wired_box", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.kill()
