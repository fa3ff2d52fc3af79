"""The part of lgpio 0.2.2.0 that gpiozero's real factory calls, with its one unguarded callback loop."""

from pathlib import Path
from types import SimpleNamespace

BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
OUTPUT = 2
IMPORTED_IN = Path.cwd()

labels = {}  # by chip; one without a label cannot be opened
busy = set()
pulled_high = set()  # by what is wired to them, more strongly than the Pi pulls
driven = []  # each pin and level that was put out; None where the pin was let go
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
    if modes.get(gpio) == OUTPUT:
        del levels[gpio]
        driven.append((gpio, None))
    modes[gpio] = lFlags


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    modes[gpio] = OUTPUT
    gpio_write(handle, gpio, level)


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0):
    modes[gpio] = lFlags


def gpio_free(handle, gpio):
    del modes[gpio]


def gpio_get_mode(handle, gpio):
    return modes[gpio]


def gpio_read(handle, gpio):
    return levels.get(gpio, int(gpio in pulled_high or bool(modes[gpio] & SET_PULL_UP)))


def gpio_write(handle, gpio, level):
    levels[gpio] = int(level)
    driven.append((gpio, int(level)))


def tx_pwm(handle, gpio, pwm_frequency, pwm_duty_cycle):
    levels[gpio] = pwm_duty_cycle / 100
    driven.append((gpio, levels[gpio]))


def gpio_set_debounce_micros(handle, gpio, debounce_micros):
    debounce[gpio] = debounce_micros


def callback(handle, gpio, edge, func):
    callbacks[gpio] = func
    return SimpleNamespace(cancel=lambda: callbacks.pop(gpio, None))


def drive(gpio, level):
    levels[gpio] = level
    callbacks[gpio](handles[0], gpio, level, 0)
