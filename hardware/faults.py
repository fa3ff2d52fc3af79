"""The one way in which a device fails."""


class DeviceFault(Exception):
    """A plain sentence, short enough for the OLED, with advice on how to mend it."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.advice = advice
