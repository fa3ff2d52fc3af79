"""The ways in which input can be wrong."""

from __future__ import annotations


class Unusable(Exception):
    """A file or an argument cannot be used. The message is the one sentence that the user sees."""


class LaterFormat(Unusable):
    """A later release wrote this file. It is not damaged, so it must be left as it is."""

    @classmethod
    def of(cls, place: object, version: int, known: int) -> LaterFormat:
        cause = f"is in format {version}, but this version reads up to format {known}"
        return cls(f"{place}: {cause}; upgrade to open it.")


def cause_of(error: OSError) -> str:
    """In words that can end such a sentence."""
    return (error.strerror or str(error)).lower()


class Malformed(Exception):
    """A line of a record says nothing that the rules could judge. Its reader adds the file and the line."""


class Foul(Exception):
    """A well-formed move breaks a rule. Both texts are short enough for the OLED."""

    def __init__(self, rule: str, remedy: str = "Take it back") -> None:
        super().__init__(rule)
        self.rule = rule
        self.remedy = remedy
