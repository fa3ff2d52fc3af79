"""Speech through a USB speaker. The sound is made and played in other processes."""

from __future__ import annotations

import logging
import os
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from hardware.faults import DeviceFault, in_full
from hardware.voice import files
from hardware.voice.process import NaturalVoice

log = logging.getLogger(__name__)

SOUND_CARDS = Path("/proc/asound")
# Flite is the plain voice, for a machine without the natural one. Of its speakers, this one says the cards best.
VOICE = ("-voice", "slt", "--setf", "duration_stretch=1.1")
# The text comes on its standard input, where none of it can be taken for an option.
FLITE = ("flite", *VOICE, "-f", "-", "-o")
UNNAMED = {"þ": "th", "ð": "d", "ə": "e", "ŋ": "ng"}  # Latin letters whose names in Unicode spell no sound
# No sentence takes so long, so a program that does has hung.
LONGEST_SECONDS = 30.0


class Speaker:
    """Says one sentence at a time. With no speaker, or a program missing, it says nothing."""

    def __init__(self, device: str | None = None) -> None:
        """`device` is ALSA's name for it. With none, a USB speaker is looked for, which may be plugged in later."""
        self.on_failure: Callable[[], None] = lambda: None  # `say` has lost a sentence to a fault
        self.damage: DeviceFault | None = None  # to the natural voice's files, known from the first sentence on
        self._device = device
        self._logged: set[str] = set()

    def say(self, text: str, stands: Callable[[], bool] = lambda: True) -> None:
        """Returns when it has been said. Its sound takes time to make, and is played only if it still `stands`."""
        try:
            self.try_to_say(text, stands)
        except DeviceFault as fault:
            self._log_once(fault)
            self.on_failure()
        if self.damage:
            self._log_once(self.damage)

    def try_to_say(self, text: str, stands: Callable[[], bool] = lambda: True) -> str | None:
        """Returns the device that played it, if there is one, or raises DeviceFault."""
        if (device := self._device or usb_speaker()) is None:
            return None
        try:
            with tempfile.TemporaryDirectory() as folder:
                self._synthesise(text, sound := Path(folder, "speech.wav"))
                if stands():
                    _run("aplay", "--quiet", f"--device={device}", sound)
        except FileNotFoundError as error:
            raise DeviceFault(
                f"{error.filename} is not installed.", "Run: sudo apt install flite alsa-utils espeak-ng"
            ) from error
        except (OSError, subprocess.SubprocessError) as error:
            advice = "Plug it in again, and join the audio group. `aplay -L` lists the names for voice.speaker."
            raise DeviceFault(f"The speaker {device} will not play.", advice) from error
        return device

    @cached_property
    def _synthesise(self) -> Callable[[str, Path], None]:
        """Chosen at the first sentence, since the box's start must not wait while the voice's files are checked."""
        return synthesiser(files.FOLDER, self._note_damage)

    def _note_damage(self, name: str) -> None:
        advice = "Run the installer again, which downloads it afresh."
        self.damage = DeviceFault(f"The natural voice's file {name} is damaged, so Flite speaks.", advice)

    def _log_once(self, fault: DeviceFault) -> None:
        if str(fault) not in self._logged:
            self._logged.add(str(fault))
            log.warning("voice: %s", in_full(fault))


def synthesiser(folder: Path, on_damage: Callable[[str], None] = lambda name: None) -> Callable[[str, Path], None]:
    """What writes a text, spoken, as a WAV file: the natural voice if this folder has it whole, or else Flite."""
    lacking = files.lacking(folder)
    if damaged := next(filter(os.path.exists, lacking), None):
        on_damage(damaged.name)
    write = _flite if lacking else NaturalVoice(folder).write
    return lambda text, sound: write("".join(map(_unaccented, text)).encode("ascii", "ignore").decode(), sound)


def usb_speaker() -> str | None:
    """A webcam's microphone is a USB sound card too, but one that cannot play."""
    streams = (stream for usb in sorted(SOUND_CARDS.glob("card*/usbid")) for stream in sorted(usb.parent.glob("pcm*p")))
    if (stream := next(streams, None)) is None:
        return None
    return f"plughw:{stream.parent.name.removeprefix('card')},{stream.name[len('pcm') : -1]}"


def _flite(text: str, sound: Path) -> None:
    _run(*FLITE, sound, given=text.encode())


def _unaccented(character: str) -> str:
    """English voices know only ASCII. Decomposing would lose ø, ł and ß, but their names say what they are."""
    named = re.match(r"LATIN \w+ \w+ (?:DOTLESS |SHARP )?([A-Z]{1,2})\b", unicodedata.name(character, ""))
    if named is None:
        return UNNAMED.get(character.lower(), character)
    return named[1] if character.isupper() else named[1].lower()


def _run(*command: str | Path, given: bytes = b"") -> None:
    done = subprocess.run(command, input=given, capture_output=True, timeout=LONGEST_SECONDS, check=False)
    if done.returncode:
        raise OSError(f"{command[0]} ended with {done.returncode}: {done.stderr.decode(errors='replace').strip()}")
