"""The ways in which input can be wrong."""

from __future__ import annotations


class Unusable(Exception):
    """A file or an argument cannot be used. The message is the one sentence that the user sees."""


class LaterFormat(Unusable):
    """A later release wrote this file. It is not damaged, so it must be left as it is."""


class Malformed(Exception):
    """A line of a record says nothing that the rules could judge. Its reader adds the file and the line."""


class Foul(Exception):
    """A well-formed move breaks a rule. Both texts are short enough for the OLED."""

    def __init__(self, rule: str, remedy: str = "Take it back") -> None:
        super().__init__(rule)
        self.rule = rule
        self.remedy = remedy
