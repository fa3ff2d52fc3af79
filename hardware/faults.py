"""The one way in which a device fails."""

import traceback


class DeviceFault(Exception):
    """A plain sentence, short enough for the OLED, with advice on how to mend it."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.advice = advice


def in_full(error: BaseException) -> str:
    """For the log: a device's fault with its mend and its cause, or a bug with its traceback."""
    if not isinstance(error, DeviceFault):
        return "".join(traceback.format_exception(error)).strip()
    cause = f"\nCause: {''.join(traceback.format_exception_only(error.__cause__)).strip()}" if error.__cause__ else ""
    return f"{error} {error.advice}".strip() + cause
