"""The settings file: what it can say, where it is found, and what is used without one."""

from companion.settings.reading import find, load, played_in
from companion.settings.values import Settings

__all__ = ["Settings", "find", "load", "played_in"]
