"""The part of lgpio 0.2.2.0 that gpiozero's real factory calls, with its one unguarded callback loop."""

from pathlib import Path
from types import SimpleNamespace

BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
OUTPUT = 2
IMPORTED_IN = Path.cwd()

labels = {}  # by chip; one without a label cannot be opened
busy = set()
handles, modes, levels, debounce, callbacks = [], {}, {}, {}, {}


class error(Exception):
    pass


def gpiochip_open(chip):
    if not labels.get(chip):
        raise error("can not open gpiochip")
    handles.append(chip)
    return chip


def gpiochip_close(handle):
    handles.remove(handle)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", labels[handle]]


def gpio_claim_input(handle, gpio, lFlags=0):
    if gpio in busy:
        raise error("GPIO busy")
    modes[gpio] = lFlags


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    modes[gpio], levels[gpio] = OUTPUT, level


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0):
    modes[gpio] = lFlags


def gpio_free(handle, gpio):
    del modes[gpio]


def gpio_get_mode(handle, gpio):
    return modes[gpio]


def gpio_read(handle, gpio):
    return levels.get(gpio, int(bool(modes[gpio] & SET_PULL_UP)))


def gpio_write(handle, gpio, level):
    levels[gpio] = int(level)


def gpio_set_debounce_micros(handle, gpio, debounce_micros):
    debounce[gpio] = debounce_micros


def callback(handle, gpio, edge, func):
    callbacks[gpio] = func
    return SimpleNamespace(cancel=lambda: callbacks.pop(gpio, None))


def drive(gpio, level):
    levels[gpio] = level
    callbacks[gpio](handles[0], gpio, level, 0)
