"""The settings file: what it can say, where it is found, and what is used without one."""

from companion.storage.settings.reading import find, load, played_in
from companion.storage.settings.values import Settings

__all__ = ["Settings", "find", "load", "played_in"]
